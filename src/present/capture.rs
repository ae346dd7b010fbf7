//! Drawing frames without a window, and reading their pixels back.

use super::Streamer;
use super::streamer::Readiness;
use crate::compose::Frame;
use crate::media::Task;
use crate::render::{Gpu, GpuSearch, Offscreen, PixelOrder, Renderer, driver_failure};
use crate::source::Problem;
use crate::text::Atlas;
use std::time::Duration;

/// Is lent a frame's premultiplied RGBA, top row first.
pub(crate) type PixelSink<'a> = dyn FnMut(&[u8]) -> Result<(), Problem> + 'a;

/// A GPU and the offscreen targets that it draws frames into.
pub(crate) struct Capture {
    /// One for each slot, so that a frame can be drawn while another is read.
    targets: Vec<Offscreen>,
    renderer: Option<Renderer>,
    gpu_search: Option<GpuSearch>,
    /// Compiles the shaders, for a caller that does not wait.
    warming_up: Option<Task<Result<Renderer, Problem>>>,
    /// Reads the frame that was drawn for such a caller.
    reading: Option<Task<ReadFrame>>,
}

struct ReadFrame {
    target: Offscreen,
    /// The GPU that the target is on, which may have been lost since.
    gpu: Gpu,
    outcome: Result<(), Problem>,
}

impl Capture {
    /// The GPU starts meanwhile, and is waited for at the first frame.
    pub fn begin() -> Self {
        Self {
            targets: Vec::new(),
            renderer: None,
            gpu_search: Some(GpuSearch::begin()),
            warming_up: None,
            reading: None,
        }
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
        match self.warming_up.take() {
            Some(warming_up) => warming_up.finish().unwrap_or_else(|| Err(driver_failure())),
            None => new_renderer(self.gpu_search.take()),
        }
    }

    /// Frees the pictures that the frame does not need, and whatever else can be made again.
    pub(super) fn trim(&mut self, streamer: &mut Streamer, frame: &Frame) {
        self.targets.clear();
        if let Some(renderer) = &mut self.renderer {
            streamer.supply(renderer, frame);
            renderer.trim();
        }
    }

    pub(super) fn forget_pictures(&mut self) {
        if let Some(renderer) = &mut self.renderer {
            renderer.textures.retain(|_| false);
        }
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

/// For a caller that must not be held up.
impl Capture {
    /// Moves a frame's pictures along towards the GPU. Gives nothing while that is still starting.
    pub(super) fn supply(&mut self, streamer: &mut Streamer, frame: &Frame) -> Result<Option<Readiness>, Problem> {
        self.forget_lost_gpu();
        if self.renderer.is_none() {
            let gpu_search = self.gpu_search.take();
            let warm_up = || Task::spawn(streamer.waker(), || warm_renderer(gpu_search));
            if !self.warming_up.get_or_insert_with(warm_up).is_done() {
                streamer.start_decoding(frame);
                return Ok(None);
            }
        }

        let renderer = self.take_renderer(streamer, frame)?;
        Ok(Some(streamer.supply(self.renderer.insert(renderer), frame)))
    }

    /// Draws a frame that `supply` has found drawable. `sink` gets its pixels on another thread.
    pub(super) fn draw_in_background(
        &mut self,
        streamer: &mut Streamer,
        frame: &Frame,
        sink: impl FnOnce(&[u8]) -> Result<(), Problem> + Send + 'static,
    ) -> Result<(), Problem> {
        let renderer = self.renderer.as_mut().ok_or_else(driver_failure)?;
        let mut target = match self.targets.pop().filter(|target| target.size() == frame.list.size) {
            Some(target) => target,
            None => Offscreen::new(renderer, frame.list.size)?,
        };
        target.draw(renderer, &frame.list, streamer.atlas());

        let gpu = renderer.gpu.clone();
        self.reading = Some(Task::spawn(streamer.waker(), move || {
            let outcome = target.read(&gpu, sink).and_then(|written| written.unwrap_or(Ok(())));
            ReadFrame { target, gpu, outcome }
        }));
        Ok(())
    }

    /// How the frame of `draw_in_background` went, once that is known.
    pub fn take_background_outcome(&mut self) -> Option<Result<(), Problem>> {
        let Some(ReadFrame { target, gpu, outcome }) = self.reading.take_if(|reading| reading.is_done())?.finish()
        else {
            return Some(Err(driver_failure()));
        };
        if gpu.health().is_ok() && self.targets.is_empty() {
            self.targets.push(target);
        }
        Some(outcome)
    }
}

fn new_renderer(gpu_search: Option<GpuSearch>) -> Result<Renderer, Problem> {
    let gpu = gpu_search.unwrap_or_else(GpuSearch::begin).finish()?;
    let pixel_order = PixelOrder::for_reading_back(&gpu);
    Ok(Renderer::new(gpu, pixel_order))
}

fn warm_renderer(gpu_search: Option<GpuSearch>) -> Result<Renderer, Problem> {
    let mut renderer = new_renderer(gpu_search)?;
    renderer.warm_up(renderer.textures.pixel_order.format(), &mut Atlas::default());
    // The atlas that it was warmed up with is not the one that frames are drawn from.
    renderer.trim();
    Ok(renderer)
}
