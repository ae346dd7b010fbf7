//! The window itself: showing it, sizing it and drawing in it.

use super::WindowOptions;
use super::graphics::Graphics;
use super::no_display::no_display;
use super::pacer::Pacer;
use super::parent::{self, Parent};
use super::quirks::Quirks;
use crate::compose::{DrawList, Frame};
use crate::media::Waker;
use crate::model::Millis;
use crate::present::Streamer;
use crate::render::{GpuSearch, Presented};
use crate::source::Problem;
use std::sync::Arc;
use std::time::{Duration, Instant};
use winit::dpi::PhysicalSize;
use winit::event_loop::ActiveEventLoop;
use winit::window::{Fullscreen, Window, WindowAttributes, WindowId};

/// How long to leave a window that takes no frames, and how often to look at a parent's size.
const RETRY: Duration = Duration::from_millis(100);
/// How long to wait before looking for a GPU again, when none was found.
const GPU_RETRY: Duration = Duration::from_secs(1);

const FULL_SCREEN: Fullscreen = Fullscreen::Borderless(None);

pub(super) struct OpenWindow {
    graphics: Graphics,
    window: Arc<Window>,
    options: WindowOptions,
    quirks: Quirks,
    /// What another window in this one's place would be made with.
    attributes: WindowAttributes,
    /// The size that was last told. Under X11 winit panics if it is asked about a window that has been destroyed.
    inner_size: PhysicalSize<u32>,
    parent: Option<Parent>,
    is_visible: bool,
    /// What the window shows, while that is known.
    shown: Option<DrawList>,
    pacer: Pacer,
    /// Whether the display has yet to ask for the next frame.
    awaits_request: bool,
}

/// What came of trying to draw a frame.
pub(super) struct DrawOutcome {
    pub had_its_pictures: bool,
    /// Whether there is work for the next frame's time, even if nothing moves.
    pub has_more_to_do: bool,
}

impl OpenWindow {
    /// The window stays hidden until it has something to show.
    pub fn open(
        event_loop: &ActiveEventLoop,
        options: &WindowOptions,
        size: [u32; 2],
        gpu_search: GpuSearch,
        waker: &Waker,
    ) -> Result<Self, Problem> {
        let quirks = Quirks::of(event_loop);
        let parent = options.parent.map(Parent::open).transpose()?;
        let fullscreen = (options.fullscreen && !quirks.full_screen_takes_focus).then_some(FULL_SCREEN);
        let attributes = options.attributes(size, parent.as_ref()).with_fullscreen(fullscreen);

        let window = Arc::new(event_loop.create_window(attributes.clone()).map_err(no_display)?);
        if let Some(parent) = &parent {
            parent.wake_on_focus(waker.clone());
        }

        let mut opened = Self {
            graphics: Graphics::open(&window, event_loop.owned_display_handle(), gpu_search.finish().ok())?,
            inner_size: window.inner_size(),
            window,
            options: options.clone(),
            quirks,
            attributes,
            parent,
            is_visible: false,
            shown: None,
            pacer: Pacer::new(Instant::now()),
            awaits_request: false,
        };
        opened.follow_monitor();
        Ok(opened)
    }

    pub fn id(&self) -> WindowId {
        self.window.id()
    }

    pub fn follow_monitor(&mut self) {
        let millihertz = self.window.current_monitor().and_then(|monitor| monitor.refresh_rate_millihertz());
        self.pacer.follow_rate(millihertz, self.quirks.rounds_rate_down);
    }

    pub fn until_next_frame(&self, now: Instant) -> Millis {
        self.pacer.until_next_frame(now)
    }

    pub fn note_size(&mut self, size: PhysicalSize<u32>) {
        self.inner_size = size;
    }

    /// There is none while the window is minimised.
    pub fn size(&self) -> Option<[u32; 2]> {
        let limit = self.graphics.longest_side();
        let size = [self.inner_size.width.min(limit), self.inner_size.height.min(limit)];
        (!size.contains(&0)).then_some(size)
    }

    /// Takes the parent's size, or else the one that is asked for. Gives how soon to look at the parent again,
    /// since it tells us nothing by itself.
    pub fn fit(&mut self, wanted: Option<[u32; 2]>, is_shown: bool) -> Millis {
        let size = self.parent.as_ref().map_or(wanted, Parent::size);
        if let Some([width, height]) = size.filter(|size| Some(*size) != self.size() && !size.contains(&0)) {
            let size = PhysicalSize::new(width, height);
            self.attributes.inner_size = Some(size.into());
            if let Some(granted_at_once) = self.window.request_inner_size(size) {
                self.inner_size = granted_at_once;
            }
        }

        let Some(parent) = self.parent.as_ref().filter(|_| is_shown) else { return Millis::NEVER };
        if !self.options.leaves_input {
            parent.lend_focus(&self.window);
        }
        RETRY.into()
    }

    pub fn toggle_fullscreen(&mut self) {
        if self.parent.is_none() {
            self.options.fullscreen = self.window.fullscreen().is_none();
            self.window.set_fullscreen(self.options.fullscreen.then_some(FULL_SCREEN));
        }
    }

    fn show(&mut self) {
        if self.is_visible {
            return;
        }
        self.is_visible = true;
        if self.options.fullscreen && self.quirks.full_screen_takes_focus {
            self.window.set_fullscreen(Some(FULL_SCREEN));
        }
        self.window.set_visible(true);

        // Each time, since on Windows winit forgets it whenever the window is shown.
        if self.options.leaves_input {
            parent::leave_input(&self.window);
        }
        if self.quirks.must_ask_for_focus {
            self.window.focus_window();
        }
    }

    pub fn hide(&mut self, event_loop: &ActiveEventLoop) -> Result<(), Problem> {
        if !self.is_visible {
            return Ok(());
        }
        self.is_visible = false;
        self.shown = None;

        if self.quirks.cannot_hide {
            return self.replace_window(event_loop);
        }
        self.return_focus();
        self.window.set_visible(false);
        Ok(())
    }

    pub fn return_focus(&self) {
        if let Some(parent) = &self.parent {
            parent.return_focus(&self.window);
        }
    }

    fn replace_window(&mut self, event_loop: &ActiveEventLoop) -> Result<(), Problem> {
        let attributes = self.attributes.clone().with_fullscreen(self.options.fullscreen.then_some(FULL_SCREEN));
        let window = Arc::new(event_loop.create_window(attributes).map_err(no_display)?);
        self.graphics.move_to(&window);
        self.inner_size = window.inner_size();
        self.window = window;

        self.awaits_request = false;
        self.pacer.retry_at(None);
        Ok(())
    }

    /// The display asks for the next frame, or else has lost the last.
    pub fn note_redraw_request(&mut self) {
        if !self.awaits_request {
            self.shown = None;
            return;
        }

        self.awaits_request = false;
        self.pacer.retry_at(None);
        // Such a display tells which monitor a window is on only once it shows.
        self.follow_monitor();
    }

    /// Brings a frame's pictures along and, if the window `is_shown` and the frame is new, draws it. Fails when no GPU
    /// can draw any more.
    pub fn draw(&mut self, streamer: &mut Streamer, frame: &Frame, is_shown: bool) -> Result<DrawOutcome, Problem> {
        let now = Instant::now();
        let Some(renderer) = self.graphics.renderer(streamer) else {
            let was_found = self.graphics.search_again(&self.window)?;
            self.pacer.retry_at((!was_found).then_some(now + GPU_RETRY));
            return Ok(DrawOutcome { had_its_pictures: false, has_more_to_do: true });
        };

        let readiness = streamer.supply(renderer, frame);
        if readiness.improved {
            self.shown = None;
        }

        let is_due = is_shown && readiness.drawable && self.shown.as_ref() != Some(&frame.list);
        let was_refused = is_due && self.present(streamer, &frame.list) != Presented::Yes;
        if was_refused {
            self.pacer.retry_at(Some(now + RETRY));
        } else if is_due || readiness.busy {
            self.pacer.note_frame(now);
        }
        Ok(DrawOutcome { had_its_pictures: readiness.drawable, has_more_to_do: readiness.busy || was_refused })
    }

    fn present(&mut self, streamer: &mut Streamer, list: &DrawList) -> Presented {
        self.show();
        let is_minimised = self.size().is_none();
        if is_minimised || self.awaits_request {
            return Presented::NotYet;
        }

        let presented = self.graphics.present(&self.window, streamer, list);
        self.shown = (presented == Presented::Yes).then(|| list.clone());
        if presented == Presented::Yes && self.quirks.asks_for_frames {
            self.awaits_request = true;
            self.window.request_redraw();
        }
        presented
    }
}
