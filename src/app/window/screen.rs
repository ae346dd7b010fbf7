//! The window itself, and when to draw in it.

use super::parent::Parent;
use super::{Options, no_display};
use crate::compose::{DrawList, Frame};
use crate::model::Millis;
use crate::render::{Gpu, PixelOrder, Presented, Renderer, Surface};
use crate::show::Theatre;
use crate::source::Problem;
use std::cell::Cell;
use std::sync::Arc;
use std::time::{Duration, Instant};
use winit::dpi::{PhysicalPosition, PhysicalSize};
use winit::event_loop::ActiveEventLoop;
use winit::window::{Fullscreen, Window};

/// How long to leave a window that takes no frames, or a GPU that has gone.
const RETRY: Duration = Duration::from_millis(100);

pub(super) struct Screen {
    graphics: Option<(Surface, Renderer)>,
    window: Arc<Window>,
    /// As last told. Under X11 winit panics if it is asked about a window that has just been destroyed.
    pub inner_size: Cell<PhysicalSize<u32>>,
    parent: Option<Parent>,
    visible: bool,
    rehearsed: bool,
    /// What the window shows, while that is known.
    shown: Option<DrawList>,
    /// No frame is drawn before this. Not every display holds a program back to its own rate.
    pub next_frame: Instant,
    period: Duration,
}

impl Screen {
    pub fn open(
        event_loop: &ActiveEventLoop,
        options: &Options,
        [width, height]: [u32; 2],
        gpu: impl FnOnce() -> Option<Gpu>,
    ) -> Result<Self, Problem> {
        let parent = options.parent.map(Parent::open).transpose()?;
        let [width, height] = parent.as_ref().and_then(Parent::size).unwrap_or([width, height]);
        let mut attributes = Window::default_attributes()
            .with_title(if options.title.is_empty() {
                "cutscene".into()
            } else {
                format!("{} — cutscene", options.title.replace('\0', ""))
            })
            .with_inner_size(PhysicalSize::new(width, height))
            .with_visible(false)
            .with_fullscreen(options.fullscreen.then_some(Fullscreen::Borderless(None)));
        if let Some(parent) = &parent {
            // SAFETY: the handle is that of a window which has just answered for its size.
            attributes = unsafe { attributes.with_parent_window(Some(parent.handle())) };
            attributes = attributes.with_position(PhysicalPosition::new(0, 0)).with_decorations(false);
        }
        let window = Arc::new(event_loop.create_window(attributes).map_err(no_display)?);
        let mut screen = Self {
            graphics: None,
            inner_size: Cell::new(window.inner_size()),
            window,
            parent,
            rehearsed: false,
            visible: false,
            shown: None,
            next_frame: Instant::now(),
            period: RETRY,
        };
        screen.follow_monitor();
        screen.attach(gpu())?;
        Ok(screen)
    }

    fn attach(&mut self, gpu: Option<Gpu>) -> Result<(), Problem> {
        let (surface, gpu) = Surface::open(&self.window, gpu)?;
        let pixel_order = PixelOrder::for_window(&gpu);
        self.graphics = Some((surface, Renderer::new(gpu, pixel_order)));
        Ok(())
    }

    pub fn follow_monitor(&mut self) {
        let rate = self.window.current_monitor().and_then(|monitor| monitor.refresh_rate_millihertz());
        self.period = Duration::from_secs(1000) / rate.filter(|rate| *rate >= 20_000).unwrap_or(60_000);
    }

    /// Nothing while the window is minimised.
    pub fn size(&self) -> Option<[u32; 2]> {
        let limit = self.graphics.as_ref().map_or(u32::MAX, |(_, renderer)| renderer.gpu.longest_side());
        Some(<[u32; 2]>::from(self.inner_size.get()).map(|side| side.min(limit))).filter(|size| !size.contains(&0))
    }

    /// Takes the parent's size, or else the one that is asked for. Gives how soon to look at the parent again,
    /// since it tells us nothing by itself.
    pub fn fit(&self, wanted: Option<[u32; 2]>, showing: bool) -> Millis {
        let size = self.parent.as_ref().map_or(wanted, Parent::size);
        if let Some([width, height]) = size.filter(|size| Some(*size) != self.size() && !size.contains(&0)) {
            let at_once = self.window.request_inner_size(PhysicalSize::new(width, height));
            self.inner_size.set(at_once.unwrap_or(self.inner_size.get()));
        }
        let Some(parent) = self.parent.as_ref().filter(|_| showing) else { return Millis::NEVER };
        parent.lend_focus(&self.window);
        RETRY.into()
    }

    pub fn toggle_fullscreen(&self) {
        if self.parent.is_none() {
            self.window.set_fullscreen(self.window.fullscreen().xor(Some(Fullscreen::Borderless(None))));
        }
    }

    pub fn set_visible(&mut self, visible: bool) {
        if std::mem::replace(&mut self.visible, visible) != visible {
            self.window.set_visible(visible);
            self.invalidate();
        }
    }

    pub fn invalidate(&mut self) {
        self.shown = None;
    }

    /// Brings a frame's pictures along and, with `show`, draws it if it is new. Tells whether it could be drawn,
    /// and whether there is more to do at the next frame's time.
    pub fn draw(&mut self, theatre: &mut Theatre, frame: &Frame, show: bool) -> (bool, bool) {
        let now = Instant::now();
        let Some((surface, renderer)) = &mut self.graphics else {
            self.next_frame = now + if self.attach(None).is_ok() { Duration::ZERO } else { 10 * RETRY };
            return (false, true);
        };
        if !std::mem::replace(&mut self.rehearsed, true) {
            theatre.projector.rehearse(renderer, surface.format);
        }
        let ready = theatre.projector.supply(renderer, frame, false);
        if ready.improved {
            self.invalidate();
        }
        let mut presented = Presented::Yes;
        let drawing = show && ready.drawable && self.shown.as_ref() != Some(&frame.list);
        if drawing {
            self.set_visible(true);
            presented = self.present(theatre, &frame.list);
        }
        if presented != Presented::Yes {
            self.next_frame = now + RETRY;
        } else if drawing || ready.busy {
            // Keeps the beat after a frame that is a little late, and takes a new one after a rest.
            self.next_frame =
                Some(self.next_frame + self.period).filter(|next| *next > now).unwrap_or(now + self.period / 2);
        }
        (ready.drawable, ready.busy || presented != Presented::Yes)
    }

    fn present(&mut self, theatre: &mut Theatre, list: &DrawList) -> Presented {
        let minimised = self.size().is_none();
        let Some((surface, renderer)) = self.graphics.as_mut().filter(|_| !minimised) else { return Presented::NotYet };
        let presented = surface.present(renderer, list, &mut theatre.projector.composer.typesetter.atlas);
        match presented {
            Presented::Yes => self.shown = Some(list.clone()),
            Presented::NotYet => {}
            Presented::Lost => (self.graphics, self.shown) = (None, None),
        }
        presented
    }
}
