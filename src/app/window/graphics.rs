//! The GPU that draws in the window, and finding another when it fails.

use crate::app::{process, terminal};
use crate::compose::DrawList;
use crate::present::Streamer;
use crate::render::{Backends, Gpu, PixelOrder, Presented, Renderer, Surface};
use crate::source::Problem;
use std::sync::Arc;
use winit::event_loop::OwnedDisplayHandle;
use winit::window::Window;

/// A backend that has lost so many devices without showing a frame in between is given up.
const MOST_LOSSES: u32 = 3;
/// A driver that is being reset offers no GPU for a while, so the search is made this often.
const MOST_SEARCHES: u32 = 15;

pub(super) struct Graphics {
    /// There is none after it was lost, until another is found.
    device: Option<Device>,
    display: OwnedDisplayHandle,
    backends: Backends,
    losses: u32,
    failed_searches: u32,
    /// What made a backend be given up.
    lasting_fault: Option<Problem>,
}

struct Device {
    surface: Surface,
    renderer: Renderer,
    is_warmed_up: bool,
}

impl Graphics {
    /// Uses the GPU `at_hand` if that reaches the window.
    pub fn open(window: &Arc<Window>, display: OwnedDisplayHandle, at_hand: Option<Gpu>) -> Result<Self, Problem> {
        let backends = Backends::all();
        let mut graphics = Self { device: None, display, backends, losses: 0, failed_searches: 0, lasting_fault: None };
        graphics.attach(window, at_hand)?;
        Ok(graphics)
    }

    fn attach(&mut self, window: &Arc<Window>, at_hand: Option<Gpu>) -> Result<(), Problem> {
        let (surface, gpu) = Surface::open(window, &self.display, at_hand, &self.backends)?;
        let pixel_order = PixelOrder::for_window(&gpu);
        self.device = Some(Device { surface, renderer: Renderer::new(gpu, pixel_order), is_warmed_up: false });
        Ok(())
    }

    /// Tells whether a GPU was found in place of the lost one. Fails once there is no more hope of any.
    pub fn search_again(&mut self, window: &Arc<Window>) -> Result<bool, Problem> {
        let Err(problem) = self.attach(window, None) else {
            self.failed_searches = 0;
            return Ok(true);
        };

        self.failed_searches += 1;
        match self.lasting_fault.take() {
            Some(fault) => Err(fault),
            None if self.failed_searches == MOST_SEARCHES => Err(problem),
            None => Ok(false),
        }
    }

    /// The pictures stay on the GPU.
    pub fn move_to(&mut self, window: &Arc<Window>) {
        self.device = self.device.take().and_then(|Device { renderer, is_warmed_up, .. }| {
            Some(Device { surface: Surface::on(&renderer.gpu, window)?, renderer, is_warmed_up })
        });
    }

    pub fn longest_side(&self) -> u32 {
        self.device.as_ref().map_or(u32::MAX, |device| device.renderer.gpu.longest_side())
    }

    /// Its shaders are compiled.
    pub fn renderer(&mut self, streamer: &mut Streamer) -> Option<&mut Renderer> {
        let Device { surface, renderer, is_warmed_up } = self.device.as_mut()?;
        if !*is_warmed_up {
            streamer.warm_up(renderer, surface.format);
            *is_warmed_up = true;
        }
        Some(renderer)
    }

    pub fn present(&mut self, window: &Window, streamer: &mut Streamer, list: &DrawList) -> Presented {
        let Some(Device { surface, renderer, .. }) = &mut self.device else { return Presented::NotYet };
        let presented = surface.present(renderer, list, streamer.atlas(), || window.pre_present_notify());
        match presented {
            Presented::Yes => {
                self.losses = 0;
                process::keep_blocks_of_frames();
            }
            Presented::NotYet => {}
            Presented::Lost => self.note_loss(),
        }
        presented
    }

    fn note_loss(&mut self) {
        let Some(Device { renderer, .. }) = self.device.take() else { return };
        self.losses += 1;
        if self.losses < MOST_LOSSES {
            return;
        }

        let fault = renderer.gpu.lasting_fault();
        terminal::tell(&fault.clone().into_warning().cure("another is looked for"));
        renderer.gpu.give_up_backend(&mut self.backends);
        self.losses = 0;
        self.lasting_fault = Some(fault);
    }
}
