//! One picture on the GPU, and the ways to sample it.

use super::Gpu;
use super::pipelines::{SAMPLER_BINDING, TEXTURE_BINDING};
use super::pixel_order::BYTES_PER_PIXEL;
use std::ops::Range;

/// A level of detail past the last of any texture, and so no limit.
const ANY_LEVEL: f32 = 32.0;

/// A texture that quads can be drawn with.
pub(super) struct Texture {
    texture: wgpu::Texture,
    pub bilinear: wgpu::BindGroup,
    /// Trilinear filtering is dearer, so it is only for a picture with levels while that is drawn reduced.
    pub trilinear: Option<wgpu::BindGroup>,
}

impl Texture {
    pub fn size(&self) -> [u32; 2] {
        [self.texture.width(), self.texture.height()]
    }

    pub fn write_rows(&self, gpu: &Gpu, mip_level: u32, rows: Range<u32>, pixels: &[u8]) {
        let width = (self.texture.width() >> mip_level).max(1);
        let origin = wgpu::Origin3d { x: 0, y: rows.start, z: 0 };
        let destination = wgpu::TexelCopyTextureInfo { mip_level, origin, ..self.texture.as_image_copy() };

        let bytes_per_row = Some(BYTES_PER_PIXEL * width);
        let layout = wgpu::TexelCopyBufferLayout { offset: 0, bytes_per_row, rows_per_image: None };
        let extent = wgpu::Extent3d { width, height: rows.len() as u32, depth_or_array_layers: 1 };
        gpu.queue.write_texture(destination, pixels, layout, extent);
    }

    /// Keeps wgpu from clearing the whole texture at the first write, which for a large one takes several frames.
    ///
    /// # Safety
    ///
    /// Every row of every level must be written before the texture is drawn.
    pub unsafe fn skip_clearing(&self) {
        // SAFETY: the caller sees to it that nothing unwritten is read.
        unsafe { self.texture.mark_externally_initialized() };
    }
}

/// Makes textures, which all share one format and two samplers.
pub(super) struct TextureFactory {
    format: wgpu::TextureFormat,
    layout: wgpu::BindGroupLayout,
    bilinear: wgpu::Sampler,
    trilinear: wgpu::Sampler,
}

impl TextureFactory {
    pub fn new(gpu: &Gpu, format: wgpu::TextureFormat, layout: wgpu::BindGroupLayout) -> Self {
        Self {
            format,
            layout,
            bilinear: new_sampler(gpu, wgpu::MipmapFilterMode::Nearest, 0.0),
            trilinear: new_sampler(gpu, wgpu::MipmapFilterMode::Linear, ANY_LEVEL),
        }
    }

    pub fn create(&self, gpu: &Gpu, size: [u32; 2], level_count: u32) -> Texture {
        let usage = wgpu::TextureUsages::TEXTURE_BINDING | wgpu::TextureUsages::COPY_DST;
        let texture = gpu.new_texture(size, level_count, self.format, usage);

        let bilinear = self.bind(gpu, &texture, &self.bilinear, 1);
        let trilinear = (level_count > 1).then(|| self.bind(gpu, &texture, &self.trilinear, level_count));
        Texture { texture, bilinear, trilinear }
    }

    fn bind(&self, gpu: &Gpu, texture: &wgpu::Texture, sampler: &wgpu::Sampler, level_count: u32) -> wgpu::BindGroup {
        let levels = wgpu::TextureViewDescriptor { mip_level_count: Some(level_count), ..Default::default() };
        let view = texture.create_view(&levels);

        let entries = &[
            wgpu::BindGroupEntry { binding: TEXTURE_BINDING, resource: wgpu::BindingResource::TextureView(&view) },
            wgpu::BindGroupEntry { binding: SAMPLER_BINDING, resource: wgpu::BindingResource::Sampler(sampler) },
        ];
        gpu.device.create_bind_group(&wgpu::BindGroupDescriptor { label: None, layout: &self.layout, entries })
    }
}

fn new_sampler(gpu: &Gpu, mipmap_filter: wgpu::MipmapFilterMode, last_level: f32) -> wgpu::Sampler {
    gpu.device.create_sampler(&wgpu::SamplerDescriptor {
        mag_filter: wgpu::FilterMode::Linear,
        min_filter: wgpu::FilterMode::Linear,
        mipmap_filter,
        lod_max_clamp: last_level,
        ..Default::default()
    })
}
