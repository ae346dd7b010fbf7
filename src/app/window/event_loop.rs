//! The window's loop: wake, let the time pass, draw if anything changed, and sleep until something will.

use super::input::Translator;
use super::screen::Screen;
use super::{Driver, Gesture, Opening, Options, Wish};
use crate::model::Millis;
use crate::show::Theatre;
use crate::source::Problems;
use std::time::{Duration, Instant};
use winit::application::ApplicationHandler;
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, ControlFlow};
use winit::keyboard::KeyCode;
use winit::window::WindowId;

pub(super) struct App<'a> {
    pub outcome: Result<(), Problems>,
    options: Options,
    theatre: Theatre,
    driver: &'a mut dyn Driver,
    opening: &'a mut Opening,
    screen: Option<Screen>,
    translator: Translator,
    /// The moment that the theatre's clock has reached.
    clock: Instant,
}

impl<'a> App<'a> {
    pub fn new(options: Options, theatre: Theatre, driver: &'a mut dyn Driver, opening: &'a mut Opening) -> Self {
        let (translator, clock) = (Translator::default(), Instant::now());
        Self { outcome: Ok(()), options, theatre, driver, opening, screen: None, translator, clock }
    }

    fn catch_up(&mut self) {
        let earlier = std::mem::replace(&mut self.clock, Instant::now());
        self.theatre.pass((self.clock - earlier).into());
    }

    /// Gives how long to sleep, or nothing to quit.
    fn turn(&mut self) -> Result<Option<Millis>, Problems> {
        self.catch_up();
        let (show, wake_in) = match self.driver.update(&mut self.theatre)? {
            Wish::Show { wake_in } => (true, wake_in),
            Wish::Hide { wake_in } => (false, wake_in),
            Wish::Quit => return Ok(None),
        };
        let refit_in =
            self.screen.as_ref().map_or(Millis::NEVER, |screen| screen.fit(self.theatre.wanted_size.take(), show));
        let sleep = self.draw(show)?.min(refit_in);
        self.theatre.sound(Millis::NEVER);
        Ok(Some(if self.theatre.events.is_empty() { sleep.min(wake_in) } else { Millis::ZERO }))
    }

    fn draw(&mut self, show: bool) -> Result<Millis, Problems> {
        let (Some(screen), theatre) = (&mut self.screen, &mut self.theatre) else { return Ok(Millis::NEVER) };
        if !show {
            screen.set_visible(false);
        }
        let until_next_frame =
            |screen: &Screen, clock| Millis::from(screen.next_frame.saturating_duration_since(clock));
        if screen.next_frame > self.clock {
            return Ok(until_next_frame(screen, self.clock));
        }
        theatre.size = screen.size().unwrap_or(theatre.size);
        let frame = theatre.compose(|canvas| self.driver.overlay(canvas));
        let (drawable, busy) = screen.draw(theatre, &frame, show);
        let problems = theatre.projector.composer.take_problems();
        if !problems.is_empty() {
            self.driver.trouble(theatre, problems)?;
            return Ok(Millis::ZERO);
        }
        if drawable && std::mem::take(&mut theatre.curtain_down) {
            self.clock = Instant::now();
        }
        // Even a frame that came out the same is not worth composing again at once.
        let idle = if busy { Millis::ZERO } else { theatre.idle_for(&frame) };
        Ok(idle.max(until_next_frame(screen, self.clock)).max(Millis(if idle > Millis::ZERO { 0.0 } else { 4.0 })))
    }

    fn quit(&mut self, event_loop: &ActiveEventLoop, outcome: Result<(), Problems>) {
        self.outcome = outcome;
        event_loop.exit();
    }
}

impl ApplicationHandler for App<'_> {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        if self.screen.is_none() {
            match Screen::open(event_loop, &self.options, self.theatre.size, || self.opening.take_gpu()) {
                Ok(screen) => self.screen = Some(screen),
                Err(problem) => self.quit(event_loop, Err(problem.into())),
            }
        }
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        let Some(screen) = self.screen.as_mut().filter(|_| !event_loop.exiting()) else { return };
        match event {
            WindowEvent::RedrawRequested => screen.invalidate(),
            WindowEvent::Resized(size) => screen.inner_size.set(size),
            WindowEvent::Moved(_) | WindowEvent::ScaleFactorChanged { .. } => screen.follow_monitor(),
            WindowEvent::CloseRequested | WindowEvent::Destroyed => match self.driver.close(&mut self.theatre) {
                Ok(Wish::Show { .. } | Wish::Hide { .. }) if event == WindowEvent::CloseRequested => {}
                outcome => self.quit(event_loop, outcome.map(drop)),
            },
            _ => {}
        }
        for gesture in self.translator.translate(&event) {
            self.catch_up();
            match (gesture, &self.screen) {
                (Gesture::Key { code: KeyCode::F11, down: true, repeat: false, .. }, Some(screen)) => {
                    screen.toggle_fullscreen()
                }
                _ => self.driver.gesture(&mut self.theatre, gesture),
            }
        }
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        if event_loop.exiting() {
            return;
        }
        match self.turn() {
            Ok(Some(Millis::NEVER)) => event_loop.set_control_flow(ControlFlow::Wait),
            Ok(Some(sleep)) => event_loop.set_control_flow(ControlFlow::WaitUntil(self.clock + Duration::from(sleep))),
            outcome => self.quit(event_loop, outcome.map(drop)),
        }
    }

    fn exiting(&mut self, _: &ActiveEventLoop) {
        // The surface must go before the display that it is on.
        self.screen = None;
    }
}
