//! Starting a window while its content loads.

use super::event_loop::WindowLoop;
use super::no_display::no_display;
use super::{WindowClient, WindowOptions, parent, quirks};
use crate::app::process;
use crate::media::Waker;
use crate::present::Presenter;
use crate::render::GpuSearch;
use crate::source::{Problem, Problems, without_panic};
use std::sync::{Arc, OnceLock};
use winit::event_loop::{EventLoop, EventLoopProxy};

/// A window that is not open yet. The GPU takes longest to start, so it starts first.
pub(in crate::app) struct PendingWindow {
    gpu_search: GpuSearch,
    proxy: Arc<OnceLock<EventLoopProxy<()>>>,
}

impl PendingWindow {
    pub fn begin() -> Self {
        process::keep_no_large_blocks();
        Self { gpu_search: GpuSearch::begin(), proxy: Arc::default() }
    }

    /// Wakes the window, from any thread.
    pub fn waker(&self) -> Waker {
        let proxy = self.proxy.clone();
        Arc::new(move || {
            if let Some(proxy) = proxy.get() {
                let _ = proxy.send_event(());
            }
        })
    }

    /// Opens the window, and returns when its client asks to quit.
    pub fn run(
        self,
        options: WindowOptions,
        mut presenter: Presenter,
        client: &mut dyn WindowClient,
    ) -> Result<(), Problems> {
        // The size of a full screen is not known yet, and pictures are decoded for a size.
        if !options.fullscreen {
            presenter.start_decoding();
        }

        let event_loop = open_display(&options)?;
        let _ = self.proxy.set(event_loop.create_proxy());

        let waker = self.waker();
        let mut window_loop = WindowLoop::new(options, presenter, client, self.gpu_search, waker);
        event_loop.run_app(&mut window_loop).map_err(no_display)?;
        window_loop.into_outcome()
    }
}

fn open_display(options: &WindowOptions) -> Result<EventLoop<()>, Problem> {
    // winit panics when one of the libraries that it loads at run time is missing.
    let opened = without_panic(|| {
        let mut builder = EventLoop::builder();
        if options.parent.is_some() {
            parent::prefer_its_display(&mut builder);
        }
        if options.serves_game {
            quirks::stay_in_background(&mut builder);
        }
        builder.build()
    });
    opened.ok_or_else(|| no_display("a system library is missing"))?.map_err(no_display)
}
