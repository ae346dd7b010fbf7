//! Drawing into a window.

use super::gpu::no_gpu;
use super::{Gpu, Renderer};
use crate::compose::DrawList;
use crate::source::Problem;
use crate::text::Atlas;
use std::sync::Arc;
use wgpu::CurrentSurfaceTexture as Current;
use wgpu::rwh::{HasDisplayHandle, HasWindowHandle};

pub(crate) struct Surface {
    surface: wgpu::Surface<'static>,
    pub format: wgpu::TextureFormat,
    configured_for: Option<[u32; 2]>,
    was_suboptimal: bool,
}

#[derive(PartialEq)]
pub(crate) enum Presented {
    Yes,
    /// The window cannot take a frame just now.
    NotYet,
    /// The surface or the device is gone, and must be made again.
    Lost,
}

impl Surface {
    /// On the GPU `at_hand` if that reaches the window, or else on one that does.
    pub fn open<W>(window: &Arc<W>, at_hand: Option<Gpu>) -> Result<(Self, Gpu), Problem>
    where
        W: HasWindowHandle + HasDisplayHandle + std::fmt::Debug + Send + Sync + 'static,
    {
        let reuse = |gpu: Gpu| Some((Self::on(gpu.instance.create_surface(window.clone()).ok()?, &gpu)?, gpu));
        let find = |backends| {
            // OpenGL reaches a window only if it was told of the display from the start.
            let instance =
                Gpu::instance(backends, wgpu::InstanceDescriptor::new_with_display_handle(Box::new(window.clone())));
            let surface = instance.create_surface(window.clone()).ok()?;
            let gpu = Gpu::on(instance, Some(&surface))?;
            Some((Self::on(surface, &gpu)?, gpu))
        };
        let at_hand = at_hand.filter(|gpu| gpu.adapter.get_info().backend != wgpu::Backend::Gl);
        at_hand
            .and_then(reuse)
            .or_else(|| Gpu::backends().into_iter().find_map(find))
            .ok_or_else(|| no_gpu("no adapter reaches the window"))
    }

    fn on(surface: wgpu::Surface<'static>, gpu: &Gpu) -> Option<Self> {
        // An sRGB format would blend in linear light, unlike a paint program, and costs half as much again.
        let formats = surface.get_capabilities(&gpu.adapter).formats;
        let plain =
            [wgpu::TextureFormat::Bgra8Unorm, wgpu::TextureFormat::Rgba8Unorm, wgpu::TextureFormat::Rgb10a2Unorm];
        let format = plain.into_iter().find(|format| formats.contains(format))?;
        Some(Self { surface, format, configured_for: None, was_suboptimal: false })
    }

    pub fn present(&mut self, renderer: &mut Renderer, list: &DrawList, atlas: &mut Atlas) -> Presented {
        if self.configured_for != Some(list.size) {
            let Some(usual) = self.surface.get_default_config(&renderer.gpu.adapter, list.size[0], list.size[1]) else {
                return Presented::Lost;
            };
            let config =
                wgpu::SurfaceConfiguration { format: self.format, present_mode: wgpu::PresentMode::Fifo, ..usual };
            self.surface.configure(&renderer.gpu.device, &config);
            self.configured_for = Some(list.size);
        }
        if renderer.gpu.health().is_err() {
            return Presented::Lost;
        }
        let current = self.surface.get_current_texture();
        // Configuring again usually cures it. Once is enough, since some drivers say so of every frame.
        let is_suboptimal = matches!(current, Current::Suboptimal(_));
        if !std::mem::replace(&mut self.was_suboptimal, is_suboptimal) && is_suboptimal {
            self.configured_for = None;
        }
        let frame = match current {
            Current::Success(frame) | Current::Suboptimal(frame) => frame,
            Current::Timeout | Current::Occluded => return Presented::NotYet,
            Current::Outdated => {
                self.configured_for = None;
                return Presented::NotYet;
            }
            Current::Lost | Current::Validation => return Presented::Lost,
        };
        let commands = renderer.record(list, atlas, &frame.texture).finish();
        renderer.gpu.queue.submit([commands]);
        renderer.gpu.queue.present(frame);
        if renderer.gpu.health().is_ok() { Presented::Yes } else { Presented::Lost }
    }
}
