//! Drawing frames without a window, and reading their pixels back.

use super::Streamer;
use crate::compose::Frame;
use crate::render::{GpuSearch, Offscreen, PixelOrder, Renderer};
use crate::source::Problem;
use std::time::Duration;

/// Is lent a frame's premultiplied RGBA, top row first.
pub(crate) type PixelSink<'a> = dyn FnMut(&[u8]) -> Result<(), Problem> + 'a;

/// A GPU and the offscreen targets that it draws frames into.
pub(crate) struct Capture {
    /// One for each slot, so that a frame can be drawn while another is read.
    targets: Vec<Offscreen>,
    renderer: Option<Renderer>,
    gpu_search: Option<GpuSearch>,
}

impl Capture {
    /// The GPU starts meanwhile, and is waited for at the first frame.
    pub fn begin() -> Self {
        Self { targets: Vec::new(), renderer: None, gpu_search: Some(GpuSearch::begin()) }
    }

    pub fn has_lost_its_gpu(&self) -> bool {
        self.renderer.as_ref().is_some_and(|renderer| renderer.gpu.health().is_err())
    }

    pub fn gpu_name(&self) -> String {
        self.renderer.as_ref().map(|renderer| renderer.gpu.name()).unwrap_or_default()
    }

    pub fn texture_bytes(&self) -> usize {
        self.renderer.as_ref().map_or(0, |renderer| renderer.textures.bytes())
    }

    /// If there is no GPU yet, the frame's pictures are decoded while it starts.
    fn take_renderer(&mut self, streamer: &mut Streamer, frame: &Frame) -> Result<Renderer, Problem> {
        if let Some(renderer) = self.renderer.take() {
            return Ok(renderer);
        }
        streamer.start_decoding(frame);
        let gpu = self.gpu_search.take().unwrap_or_else(GpuSearch::begin).finish()?;
        let pixel_order = PixelOrder::for_reading_back(&gpu);
        Ok(Renderer::new(gpu, pixel_order))
    }

    /// A GPU that has been reset comes back as a new device.
    fn forget_lost_gpu(&mut self) {
        if self.has_lost_its_gpu() {
            self.targets.clear();
            self.renderer = None;
        }
    }

    /// Compiles the shaders, and waits until all that is preloaded is on the GPU.
    pub(super) fn upload_preloaded(&mut self, streamer: &mut Streamer, frame: &Frame) -> Result<(), Problem> {
        self.forget_lost_gpu();
        let renderer = self.take_renderer(streamer, frame)?;
        let renderer = self.renderer.insert(renderer);
        streamer.warm_up(renderer, renderer.textures.pixel_order.format());

        while !streamer.is_preloaded() {
            if !streamer.supply_in_full(renderer, frame).busy {
                std::thread::sleep(Duration::from_millis(1));
            }
        }
        Ok(())
    }

    /// Draws one frame and reads it, on a new GPU if the last one was lost.
    pub(super) fn draw(&mut self, streamer: &mut Streamer, frame: &Frame, sink: &mut PixelSink) -> Result<(), Problem> {
        self.forget_lost_gpu();
        self.submit(0, streamer, frame)?;
        self.read(0, sink)
    }

    /// Starts drawing a frame into a slot, once its pictures are there.
    pub(super) fn submit(&mut self, slot: usize, streamer: &mut Streamer, frame: &Frame) -> Result<(), Problem> {
        let renderer = self.take_renderer(streamer, frame)?;
        let renderer = self.renderer.insert(renderer);
        let targets = &mut self.targets;
        targets.retain(|target| target.size() == frame.list.size);
        while targets.len() <= slot {
            targets.push(Offscreen::new(renderer, frame.list.size)?);
        }

        streamer.supply_in_full(renderer, frame);
        targets[slot].draw(renderer, &frame.list, streamer.atlas());
        Ok(())
    }

    /// Waits for the frame in a slot, if that has one which has not been read.
    pub(super) fn read(&mut self, slot: usize, sink: &mut PixelSink) -> Result<(), Problem> {
        match (&self.renderer, self.targets.get_mut(slot)) {
            (Some(renderer), Some(target)) => target.read(&renderer.gpu, sink)?.unwrap_or(Ok(())),
            _ => Ok(()),
        }
    }
}
