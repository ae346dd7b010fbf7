//! The window itself, and when to draw in it.

use super::no_display::no_display;
use super::parent::Parent;
use crate::compose::{DrawList, Frame};
use crate::model::Millis;
use crate::present::Streamer;
use crate::render::{Gpu, GpuSearch, PixelOrder, Presented, Renderer, Surface};
use crate::source::Problem;
use std::sync::Arc;
use std::time::{Duration, Instant};
use winit::dpi::{PhysicalPosition, PhysicalSize};
use winit::event_loop::ActiveEventLoop;
use winit::window::{Fullscreen, Window, WindowAttributes};

/// How long to leave a window that takes no frames, and how often to look at a parent's size.
const RETRY: Duration = Duration::from_millis(100);
/// How long to wait before looking for a GPU again, when none was found.
const GPU_RETRY: Duration = Duration::from_secs(1);

pub(in crate::app) struct WindowOptions {
    pub title: String,
    pub fullscreen: bool,
    /// The game's window, to be a child of.
    pub parent: Option<u64>,
}

pub(super) struct OpenWindow {
    /// There is none after the GPU was lost, until another is found.
    graphics: Option<Graphics>,
    window: Arc<Window>,
    /// The size that was last told. Under X11 winit panics if it is asked about a window that has been destroyed.
    inner_size: PhysicalSize<u32>,
    parent: Option<Parent>,
    is_visible: bool,
    is_warmed_up: bool,
    /// What the window shows, while that is known.
    shown: Option<DrawList>,
    /// No frame is drawn before this. Not every display holds a program back to its own rate.
    next_frame: Instant,
    frame_period: Duration,
}

struct Graphics {
    surface: Surface,
    renderer: Renderer,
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
    ) -> Result<Self, Problem> {
        let parent = options.parent.map(Parent::open).transpose()?;
        let window = event_loop.create_window(attributes(options, size, parent.as_ref())).map_err(no_display)?;

        let mut opened = Self {
            graphics: None,
            inner_size: window.inner_size(),
            window: Arc::new(window),
            parent,
            is_visible: false,
            is_warmed_up: false,
            shown: None,
            next_frame: Instant::now(),
            frame_period: RETRY,
        };
        opened.follow_monitor();
        opened.attach(gpu_search.finish().ok())?;
        Ok(opened)
    }

    fn attach(&mut self, gpu: Option<Gpu>) -> Result<(), Problem> {
        let (surface, gpu) = Surface::open(&self.window, gpu)?;
        let pixel_order = PixelOrder::for_window(&gpu);
        self.graphics = Some(Graphics { surface, renderer: Renderer::new(gpu, pixel_order) });
        Ok(())
    }

    pub fn follow_monitor(&mut self) {
        let reported = self.window.current_monitor().and_then(|monitor| monitor.refresh_rate_millihertz());
        let millihertz = reported.filter(|rate| *rate >= 20_000).unwrap_or(60_000);
        self.frame_period = Duration::from_secs(1000) / millihertz;
    }

    pub fn until_next_frame(&self, now: Instant) -> Millis {
        self.next_frame.saturating_duration_since(now).into()
    }

    pub fn note_size(&mut self, size: PhysicalSize<u32>) {
        self.inner_size = size;
    }

    /// There is none while the window is minimised.
    pub fn size(&self) -> Option<[u32; 2]> {
        let limit = self.graphics.as_ref().map_or(u32::MAX, |graphics| graphics.renderer.gpu.longest_side());
        let size = [self.inner_size.width.min(limit), self.inner_size.height.min(limit)];
        (!size.contains(&0)).then_some(size)
    }

    /// Takes the parent's size, or else the one that is asked for. Gives how soon to look at the parent again,
    /// since it tells us nothing by itself.
    pub fn fit(&mut self, wanted: Option<[u32; 2]>, is_shown: bool) -> Millis {
        let size = self.parent.as_ref().map_or(wanted, Parent::size);
        if let Some([width, height]) = size.filter(|size| Some(*size) != self.size() && !size.contains(&0))
            && let Some(granted_at_once) = self.window.request_inner_size(PhysicalSize::new(width, height))
        {
            self.inner_size = granted_at_once;
        }

        let Some(parent) = self.parent.as_ref().filter(|_| is_shown) else { return Millis::NEVER };
        parent.lend_focus(&self.window);
        RETRY.into()
    }

    pub fn toggle_fullscreen(&self) {
        if self.parent.is_none() {
            let is_windowed = self.window.fullscreen().is_none();
            self.window.set_fullscreen(is_windowed.then_some(Fullscreen::Borderless(None)));
        }
    }

    pub fn set_visible(&mut self, is_visible: bool) {
        if self.is_visible != is_visible {
            self.is_visible = is_visible;
            self.window.set_visible(is_visible);
            self.invalidate();
        }
    }

    /// Has the next frame drawn, even if it is the same as the last.
    pub fn invalidate(&mut self) {
        self.shown = None;
    }

    /// Brings a frame's pictures along and, if the window `is_shown` and the frame is new, draws it.
    pub fn draw(&mut self, streamer: &mut Streamer, frame: &Frame, is_shown: bool) -> DrawOutcome {
        let now = Instant::now();
        let Some(Graphics { surface, renderer }) = &mut self.graphics else {
            self.next_frame = if self.attach(None).is_ok() { now } else { now + GPU_RETRY };
            return DrawOutcome { had_its_pictures: false, has_more_to_do: true };
        };
        if !self.is_warmed_up {
            streamer.warm_up(renderer, surface.format);
            self.is_warmed_up = true;
        }

        let readiness = streamer.supply(renderer, frame);
        if readiness.improved {
            self.invalidate();
        }

        let is_due = is_shown && readiness.drawable && self.shown.as_ref() != Some(&frame.list);
        let was_refused = is_due && self.present(streamer, &frame.list) != Presented::Yes;
        if was_refused {
            self.next_frame = now + RETRY;
        } else if is_due || readiness.busy {
            // Keeps the beat after a frame that is a little late, and takes a new one after a rest.
            let on_the_beat = self.next_frame + self.frame_period;
            self.next_frame = if on_the_beat > now { on_the_beat } else { now + self.frame_period / 2 };
        }
        DrawOutcome { had_its_pictures: readiness.drawable, has_more_to_do: readiness.busy || was_refused }
    }

    fn present(&mut self, streamer: &mut Streamer, list: &DrawList) -> Presented {
        self.set_visible(true);
        let is_minimised = self.size().is_none();
        let Some(graphics) = self.graphics.as_mut().filter(|_| !is_minimised) else { return Presented::NotYet };

        let presented = graphics.surface.present(&mut graphics.renderer, list, streamer.atlas());
        match presented {
            Presented::Yes => self.shown = Some(list.clone()),
            Presented::NotYet => {}
            Presented::Lost => {
                self.graphics = None;
                self.invalidate();
            }
        }
        presented
    }
}

fn attributes(options: &WindowOptions, size: [u32; 2], parent: Option<&Parent>) -> WindowAttributes {
    let title = match options.title.as_str() {
        "" => "cutscene".into(),
        title => format!("{} — cutscene", title.replace('\0', "")),
    };
    let [width, height] = parent.and_then(Parent::size).unwrap_or(size);
    let attributes = Window::default_attributes()
        .with_title(title)
        .with_inner_size(PhysicalSize::new(width, height))
        .with_visible(false)
        .with_fullscreen(options.fullscreen.then_some(Fullscreen::Borderless(None)));

    let Some(parent) = parent else { return attributes };
    // SAFETY: the handle is that of a window which has just answered for its size.
    let as_child = unsafe { attributes.with_parent_window(Some(parent.handle())) };
    as_child.with_position(PhysicalPosition::new(0, 0)).with_decorations(false)
}
