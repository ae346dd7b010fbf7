//! A theatre in a window, on the real clock. What the window is for is its `Driver`'s business.

mod event_loop;
mod input;
mod parent;
mod screen;

use crate::compose::Canvas;
use crate::media::Waker;
use crate::model::Millis;
use crate::render::{Gpu, GpuSearch};
use crate::show::Theatre;
use crate::source::{Code, Problem, Problems, without_panic};
use std::sync::{Arc, OnceLock};
use winit::event_loop::{EventLoop, EventLoopProxy};

pub(super) use input::Gesture;

pub(super) struct Options {
    pub title: String,
    pub fullscreen: bool,
    /// The game's window, to be a child of.
    pub parent: Option<u64>,
}

/// What a driver wants of the window, and how soon it wants to be asked again.
#[derive(Clone, Copy)]
pub(super) enum Wish {
    Show { wake_in: Millis },
    Hide { wake_in: Millis },
    Quit,
}

pub(super) trait Driver {
    /// Called whenever the window wakes, once the theatre's clock has caught up.
    fn update(&mut self, theatre: &mut Theatre) -> Result<Wish, Problems>;

    /// The user has asked to close the window.
    fn close(&mut self, theatre: &mut Theatre) -> Result<Wish, Problems>;

    /// Pictures, fonts or glyphs have failed.
    fn trouble(&mut self, theatre: &mut Theatre, problems: Vec<Problem>) -> Result<(), Problems>;

    fn gesture(&mut self, theatre: &mut Theatre, gesture: Gesture) {
        gesture.for_player().into_iter().for_each(|input| theatre.input(input));
    }

    /// Draws over the picture.
    fn overlay(&mut self, _canvas: &mut Canvas) {}
}

/// A window to be. The GPU takes longest to start, so it starts first, while the content loads.
pub(super) struct Opening {
    gpu: Option<GpuSearch>,
    proxy: Arc<OnceLock<EventLoopProxy<()>>>,
}

impl Opening {
    pub fn begin() -> Self {
        Self { gpu: Some(GpuSearch::begin()), proxy: Arc::default() }
    }

    /// Wakes the window, from any thread.
    pub fn waker(&self) -> Waker {
        let proxy = self.proxy.clone();
        Arc::new(move || {
            let _ = proxy.get().map(|proxy| proxy.send_event(()));
        })
    }

    pub fn run(mut self, options: Options, mut theatre: Theatre, driver: &mut dyn Driver) -> Result<(), Problems> {
        if !options.fullscreen {
            let first = theatre.compose(|_| {});
            theatre.projector.warm_up(&first);
        }
        let event_loop = open_display(&options)?;
        let _ = self.proxy.set(event_loop.create_proxy());
        let mut app = event_loop::App::new(options, theatre, driver, &mut self);
        event_loop.run_app(&mut app).map_err(no_display)?;
        app.outcome
    }

    fn take_gpu(&mut self) -> Option<Gpu> {
        self.gpu.take()?.finish().ok()
    }
}

fn open_display(options: &Options) -> Result<EventLoop<()>, Problem> {
    // winit panics when one of the libraries that it loads at run time is missing.
    let opened = without_panic(|| {
        let mut builder = EventLoop::builder();
        if options.parent.is_some() {
            parent::prefer_its_display(&mut builder);
        }
        builder.build()
    });
    opened.ok_or_else(|| no_display("a system library is missing"))?.map_err(no_display)
}

fn no_display(cause: impl std::fmt::Display) -> Problem {
    // winit's messages begin with a place in its own source.
    let cause = cause.to_string();
    Problem::error(
        Code::NoDisplay,
        format!("cannot open a window: {}", cause.rsplit(": ").next().unwrap_or_default().trim_end_matches('.')),
    )
    .cure(
        "run it on a desktop or under `xvfb-run`, or draw to a file with `cutscene render`; \
         on Debian a window needs libxkbcommon-x11-0, libxcursor1, libxi6 and libx11-xcb1",
    )
}
