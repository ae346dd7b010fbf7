//! The window's loop: wake, let the time pass, draw if anything changed, and sleep until something will.

use super::alarm::Alarm;
use super::open_window::OpenWindow;
use super::quirks::Quirks;
use super::ui_event::Translator;
use super::{UiEvent, WindowClient, WindowOptions, WindowRequest};
use crate::media::Waker;
use crate::model::Millis;
use crate::present::Presenter;
use crate::render::GpuSearch;
use crate::source::Problems;
use std::time::{Duration, Instant};
use winit::application::ApplicationHandler;
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, ControlFlow};
use winit::window::WindowId;

/// Even a frame that came out the same is not worth laying out again at once.
const SHORTEST_SLEEP: Millis = Millis(4.0);

pub(super) struct WindowLoop<'a> {
    options: WindowOptions,
    presenter: Presenter,
    client: &'a mut dyn WindowClient,
    gpu_search: Option<GpuSearch>,
    window: Option<OpenWindow>,
    translator: Translator,
    waker: Waker,
    /// There is one where the system has modal loops.
    alarm: Option<Alarm>,
    /// The moment that the presenter's clock has reached.
    clock: Instant,
    outcome: Result<(), Problems>,
}

enum NextStep {
    Sleep(Millis),
    Quit,
}

impl<'a> WindowLoop<'a> {
    pub fn new(
        options: WindowOptions,
        presenter: Presenter,
        client: &'a mut dyn WindowClient,
        gpu_search: GpuSearch,
        waker: Waker,
    ) -> Self {
        Self {
            options,
            presenter,
            client,
            gpu_search: Some(gpu_search),
            window: None,
            translator: Translator::default(),
            waker,
            alarm: None,
            clock: Instant::now(),
            outcome: Ok(()),
        }
    }

    pub fn into_outcome(self) -> Result<(), Problems> {
        self.outcome
    }

    fn catch_up(&mut self) {
        let now = Instant::now();
        self.presenter.pass((now - self.clock).into());
        self.clock = now;
    }

    /// Does what is due, and sets the timer for what is next.
    fn work(&mut self, event_loop: &ActiveEventLoop) {
        if event_loop.exiting() {
            return;
        }
        let due = match self.wake(event_loop) {
            Ok(NextStep::Sleep(time)) => time.finite().map(|time| self.clock + Duration::from(time)),
            Ok(NextStep::Quit) => return self.quit(event_loop, Ok(())),
            Err(problems) => return self.quit(event_loop, Err(problems)),
        };

        event_loop.set_control_flow(due.map_or(ControlFlow::Wait, ControlFlow::WaitUntil));
        if let Some(alarm) = &mut self.alarm {
            alarm.set(due);
        }
    }

    /// A modal loop hands out events, but never comes to wait.
    fn work_in_case_of_modal_loop(&mut self, event_loop: &ActiveEventLoop) {
        if self.alarm.as_ref().is_some_and(Alarm::is_time_to_work) {
            self.work(event_loop);
        }
    }

    fn wake(&mut self, event_loop: &ActiveEventLoop) -> Result<NextStep, Problems> {
        self.catch_up();
        let request = self.client.update(&mut self.presenter)?;
        let (WindowRequest::Show { wake_in } | WindowRequest::Hide { wake_in }) = request else {
            return Ok(NextStep::Quit);
        };
        let is_shown = matches!(request, WindowRequest::Show { .. });

        let refit_in = match &mut self.window {
            Some(window) => window.fit(self.client.take_wanted_size(), is_shown),
            None => Millis::NEVER,
        };
        let redraw_in = self.draw(event_loop, is_shown)?;
        self.presenter.update_sound(Millis::NEVER);

        let sleep = if self.presenter.has_events() { Millis::ZERO } else { wake_in.min(refit_in).min(redraw_in) };
        Ok(NextStep::Sleep(sleep))
    }

    /// Gives how soon there may be something new to draw.
    fn draw(&mut self, event_loop: &ActiveEventLoop, is_shown: bool) -> Result<Millis, Problems> {
        let Some(window) = &mut self.window else { return Ok(Millis::NEVER) };
        if !is_shown {
            window.hide(event_loop)?;
        }
        let until_next_frame = window.until_next_frame(self.clock);
        if until_next_frame > Millis::ZERO {
            return Ok(until_next_frame);
        }

        let presenter = &mut self.presenter;
        if let Some(size) = window.size() {
            presenter.resize(size);
        }
        let frame = presenter.lay_out(|canvas| self.client.overlay(canvas));
        let drawn = window.draw(presenter.lend_streamer(), &frame, is_shown)?;

        let problems = presenter.take_drawing_problems();
        if !problems.is_empty() {
            self.client.drawing_failed(presenter, problems)?;
            return Ok(Millis::ZERO);
        }

        if drawn.had_its_pictures && presenter.awaits_first_picture() {
            presenter.note_picture_shown();
            self.clock = Instant::now();
        }

        let idle = if drawn.has_more_to_do { Millis::ZERO } else { presenter.idle_for(&frame) };
        let sleep = if idle > Millis::ZERO { idle } else { SHORTEST_SLEEP };
        Ok(sleep.max(window.until_next_frame(self.clock)))
    }

    fn handle(&mut self, event: UiEvent) {
        self.catch_up();
        match &mut self.window {
            Some(window) if event.switches_fullscreen() => window.toggle_fullscreen(),
            _ => self.client.handle(&mut self.presenter, event),
        }
    }

    fn quit(&mut self, event_loop: &ActiveEventLoop, outcome: Result<(), Problems>) {
        self.outcome = outcome;
        event_loop.exit();
    }
}

impl ApplicationHandler for WindowLoop<'_> {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        let Some(gpu_search) = self.gpu_search.take() else { return };
        self.alarm = Quirks::of(event_loop).has_modal_loops.then(|| Alarm::new(self.waker.clone()));
        match OpenWindow::open(event_loop, &self.options, self.presenter.size(), gpu_search, &self.waker) {
            Ok(window) => self.window = Some(window),
            Err(problem) => self.quit(event_loop, Err(problem.into())),
        }
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, id: WindowId, event: WindowEvent) {
        let Some(window) = self.window.as_mut().filter(|window| window.id() == id && !event_loop.exiting()) else {
            return;
        };
        match event {
            WindowEvent::RedrawRequested => {
                window.note_redraw_request();
                self.work_in_case_of_modal_loop(event_loop);
            }
            WindowEvent::Resized(size) => window.note_size(size),
            WindowEvent::Moved(_) | WindowEvent::ScaleFactorChanged { .. } => window.follow_monitor(),
            WindowEvent::CloseRequested | WindowEvent::Destroyed => match self.client.close(&mut self.presenter) {
                Ok(WindowRequest::Show { .. } | WindowRequest::Hide { .. }) if event != WindowEvent::Destroyed => {}
                outcome => self.quit(event_loop, outcome.map(drop)),
            },
            _ => {}
        }

        for translated in self.translator.translate(&event) {
            self.handle(translated);
        }
    }

    fn user_event(&mut self, event_loop: &ActiveEventLoop, (): ()) {
        self.work_in_case_of_modal_loop(event_loop);
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        self.work(event_loop);
    }

    fn exiting(&mut self, _: &ActiveEventLoop) {
        // The surface must go before the display that it is on.
        if let Some(window) = self.window.take() {
            window.return_focus();
        }
    }
}
