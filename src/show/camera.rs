//! Frames without a window.

use super::Projector;
use crate::compose::Frame;
use crate::render::{Gpu, GpuSearch, Offscreen, PixelOrder, Renderer};
use crate::source::Problem;

pub(crate) struct Camera {
    /// Two, so that one can be drawn while the other is read.
    targets: Vec<Offscreen>,
    pub renderer: Renderer,
}

impl Camera {
    pub fn new(gpu: Gpu) -> Self {
        let pixel_order = PixelOrder::for_reading_back(&gpu);
        Self { targets: Vec::new(), renderer: Renderer::new(gpu, pixel_order) }
    }

    /// The camera in a slot; a new one if there is none yet, or its GPU has failed.
    pub fn ready(slot: &mut Option<Self>, search: impl FnOnce() -> GpuSearch) -> Result<&mut Self, Problem> {
        let camera = match slot.take().filter(|camera| camera.renderer.gpu.health().is_ok()) {
            Some(camera) => camera,
            None => Self::new(search().finish()?),
        };
        Ok(slot.insert(camera))
    }

    /// Starts drawing a frame, once its pictures are there.
    fn expose(&mut self, projector: &mut Projector, frame: &Frame, slot: usize) -> Result<(), Problem> {
        self.targets.retain(|target| target.size() == frame.list.size);
        while self.targets.len() <= slot {
            self.targets.push(Offscreen::new(&self.renderer, frame.list.size)?);
        }
        projector.supply(&mut self.renderer, frame, true);
        self.targets[slot].draw(&mut self.renderer, &frame.list, &mut projector.composer.typesetter.atlas);
        Ok(())
    }

    pub fn rehearse(&mut self, projector: &mut Projector) {
        let format = self.renderer.textures.pixel_order.format();
        projector.rehearse(&mut self.renderer, format);
    }

    /// Waits until all that the projector holds is on the GPU, beside the present frame's pictures.
    pub fn preload(&mut self, projector: &mut Projector, frame: &Frame) {
        self.rehearse(projector);
        while !projector.is_preloaded() {
            if !projector.supply(&mut self.renderer, frame, true).busy {
                std::thread::sleep(std::time::Duration::from_millis(1));
            }
        }
    }

    /// Draws a frame, and lends its premultiplied RGBA.
    pub fn shoot(
        &mut self,
        projector: &mut Projector,
        frame: &Frame,
        take: impl FnOnce(&[u8]) -> Result<(), Problem>,
    ) -> Result<(), Problem> {
        self.expose(projector, frame, 0)?;
        self.targets[0].read(&self.renderer.gpu, take)?.unwrap_or(Ok(()))
    }

    /// Draws the frames that `next` gives. Each is handed to `take` while the one after it is being drawn.
    pub fn film(
        &mut self,
        projector: &mut Projector,
        mut next: impl FnMut(&mut Projector) -> Result<Option<Frame>, Problem>,
        mut take: impl FnMut(&[u8]) -> Result<(), Problem>,
    ) -> Result<(), Problem> {
        for slot in [0, 1].into_iter().cycle() {
            let frame = next(projector)?;
            if let Some(frame) = &frame {
                self.expose(projector, frame, slot)?;
            }
            if let Some(earlier) = self.targets.get_mut(1 - slot) {
                earlier.read(&self.renderer.gpu, &mut take)?.transpose()?;
            }
            if frame.is_none() {
                break;
            }
        }
        Ok(())
    }
}
