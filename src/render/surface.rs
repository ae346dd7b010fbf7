//! Drawing into a window.

use super::backends::{Backends, Candidate, new_instance};
use super::gpu::no_gpu;
use super::{Gpu, Renderer};
use crate::compose::DrawList;
use crate::source::Problem;
use crate::text::Atlas;
use std::fmt::Debug;
use std::sync::Arc;
use wgpu::CurrentSurfaceTexture;
use wgpu::rwh::{HasDisplayHandle, HasWindowHandle};

/// The formats that a window may have, the best first. An sRGB format would blend in linear light, unlike a paint
/// program, and costs half as much again.
const FORMATS: [wgpu::TextureFormat; 3] =
    [wgpu::TextureFormat::Bgra8Unorm, wgpu::TextureFormat::Rgba8Unorm, wgpu::TextureFormat::Rgb10a2Unorm];

/// The inside of a window, as a target to draw into.
pub(crate) struct Surface {
    surface: wgpu::Surface<'static>,
    pub format: wgpu::TextureFormat,
    /// The size of the frames that the surface takes. With none, it is configured before the next frame.
    configured_size: Option<[u32; 2]>,
    /// Whether the driver said of the last frame that the configuration no longer suits the window.
    was_suboptimal: bool,
}

/// Whether a frame reached the window.
#[derive(PartialEq)]
pub(crate) enum Presented {
    Yes,
    /// The window cannot take a frame just now.
    NotYet,
    /// The surface or the device is gone, and must be made again.
    Lost,
}

impl Surface {
    /// Opens a surface on the GPU `at_hand` if that reaches the window, or else on one that does.
    pub fn open(
        window: &Arc<impl HasWindowHandle + HasDisplayHandle + Send + Sync + 'static>,
        display: &(impl HasDisplayHandle + Clone + Debug + Send + Sync + 'static),
        at_hand: Option<Gpu>,
        backends: &Backends,
    ) -> Result<(Self, Gpu), Problem> {
        // OpenGL reaches a window only if it was told of the display from the start.
        if let Some(gpu) = at_hand.filter(|gpu| !gpu.is_opengl())
            && let Some(surface) = Self::on(&gpu, window)
        {
            return Ok((surface, gpu));
        }

        let find = |backends| {
            let descriptor = wgpu::InstanceDescriptor::new_with_display_handle(Box::new(display.clone()));
            let instance = new_instance(backends, descriptor);
            let surface = instance.create_surface(window.clone()).ok()?;
            Candidate::find(instance, Some(surface))
        };
        let open = |Candidate { instance, adapter, surface }| {
            let gpu = Gpu::open(instance, adapter)?;
            Some((Self::new(surface?, &gpu)?, gpu))
        };
        backends.candidates(find).find_map(open).ok_or_else(|| no_gpu("no adapter reaches the window"))
    }

    /// There is none if the GPU does not reach the window.
    pub fn on(
        gpu: &Gpu,
        window: &Arc<impl HasWindowHandle + HasDisplayHandle + Send + Sync + 'static>,
    ) -> Option<Self> {
        Self::new(gpu.instance.create_surface(window.clone()).ok()?, gpu)
    }

    fn new(surface: wgpu::Surface<'static>, gpu: &Gpu) -> Option<Self> {
        let supported = surface.get_capabilities(&gpu.adapter).formats;
        let format = FORMATS.into_iter().find(|format| supported.contains(format))?;
        Some(Self { surface, format, configured_size: None, was_suboptimal: false })
    }

    /// `announce` is called just before a frame goes to the display.
    pub fn present(
        &mut self,
        renderer: &mut Renderer,
        list: &DrawList,
        atlas: &mut Atlas,
        announce: impl FnOnce(),
    ) -> Presented {
        let mut next = self.next_frame(&renderer.gpu, list.size);
        // A resize outdates the surface, and configuring it again is all that it needs.
        if next.is_err() && self.configured_size.is_none() {
            next = self.next_frame(&renderer.gpu, list.size);
        }
        let frame = match next {
            Ok(frame) => frame,
            Err(outcome) => return outcome,
        };

        let encoder = renderer.record(list, atlas, &frame.texture);
        renderer.gpu.queue.submit([encoder.finish()]);
        announce();
        renderer.gpu.queue.present(frame);
        if renderer.gpu.health().is_ok() { Presented::Yes } else { Presented::Lost }
    }

    /// The texture to draw the next frame into, or why there is none.
    fn next_frame(&mut self, gpu: &Gpu, size: [u32; 2]) -> Result<wgpu::SurfaceTexture, Presented> {
        if self.configured_size != Some(size) {
            self.configure(gpu, size)?;
        }
        if gpu.health().is_err() {
            return Err(Presented::Lost);
        }

        let current = self.surface.get_current_texture();
        let is_suboptimal = matches!(current, CurrentSurfaceTexture::Suboptimal(_));
        // Configuring again usually cures it. Once is enough, since some drivers say so of every frame.
        if is_suboptimal && !self.was_suboptimal {
            self.configured_size = None;
        }
        self.was_suboptimal = is_suboptimal;

        match current {
            CurrentSurfaceTexture::Success(frame) | CurrentSurfaceTexture::Suboptimal(frame) => Ok(frame),
            CurrentSurfaceTexture::Timeout | CurrentSurfaceTexture::Occluded => Err(Presented::NotYet),
            CurrentSurfaceTexture::Outdated => {
                self.configured_size = None;
                Err(Presented::NotYet)
            }
            CurrentSurfaceTexture::Lost | CurrentSurfaceTexture::Validation => Err(Presented::Lost),
        }
    }

    fn configure(&mut self, gpu: &Gpu, [width, height]: [u32; 2]) -> Result<(), Presented> {
        let usual = self.surface.get_default_config(&gpu.adapter, width, height).ok_or(Presented::Lost)?;
        let config = wgpu::SurfaceConfiguration { format: self.format, present_mode: wgpu::PresentMode::Fifo, ..usual };
        self.surface.configure(&gpu.device, &config);
        self.configured_size = Some([width, height]);
        Ok(())
    }
}
