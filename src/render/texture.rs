//! One picture on the GPU, and the ways to sample it.

use super::Gpu;
use super::pipelines::{SAMPLER_BINDING, TEXTURE_BINDING};
use super::pixel_order::BYTES_PER_PIXEL;
use crate::model::Axes;
use std::cell::RefCell;
use std::collections::HashMap;
use std::ops::Range;

/// A level of detail past the last of any texture, and so no limit.
const ANY_LEVEL: f32 = 32.0;

/// A texture that quads can be drawn with.
pub(super) struct Texture {
    pub raw: wgpu::Texture,
    /// One for each way in which it has been sampled.
    bind_groups: RefCell<HashMap<Sampling, wgpu::BindGroup>>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Filter {
    Nearest,
    Bilinear,
    /// This is dearer, so it is only for a picture with levels while that is drawn reduced.
    Trilinear,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Sampling {
    pub filter: Filter,
    /// The axes along which the texture repeats. Along the others its last texels go on.
    pub repeats: Axes,
}

/// A texture, and how a quad samples it.
#[derive(Clone, Copy)]
pub(super) struct Sampled<'a> {
    pub texture: &'a Texture,
    pub sampling: Sampling,
}

impl PartialEq for Sampled<'_> {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self.texture, other.texture) && self.sampling == other.sampling
    }
}

impl Texture {
    pub fn new(raw: wgpu::Texture) -> Self {
        Self { raw, bind_groups: RefCell::default() }
    }

    pub fn size(&self) -> [u32; 2] {
        [self.raw.width(), self.raw.height()]
    }

    pub fn has_levels(&self) -> bool {
        self.raw.mip_level_count() > 1
    }

    /// This texture, not repeated.
    pub fn sampled(&self, filter: Filter) -> Sampled<'_> {
        Sampled { texture: self, sampling: Sampling { filter, repeats: Axes::NEITHER } }
    }

    pub fn write_rows(&self, gpu: &Gpu, mip_level: u32, rows: Range<u32>, pixels: &[u8]) {
        let width = (self.raw.width() >> mip_level).max(1);
        let origin = wgpu::Origin3d { x: 0, y: rows.start, z: 0 };
        let destination = wgpu::TexelCopyTextureInfo { mip_level, origin, ..self.raw.as_image_copy() };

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
        unsafe { self.raw.mark_externally_initialized() };
    }
}

/// Makes the bind groups that textures are drawn through, which share their samplers.
pub(super) struct Binder {
    layout: wgpu::BindGroupLayout,
    samplers: HashMap<Sampling, wgpu::Sampler>,
}

impl Binder {
    pub fn new(layout: wgpu::BindGroupLayout) -> Self {
        Self { layout, samplers: HashMap::new() }
    }

    pub fn bind_group(&mut self, gpu: &Gpu, Sampled { texture, sampling }: Sampled) -> wgpu::BindGroup {
        let mut made = texture.bind_groups.borrow_mut();
        made.entry(sampling).or_insert_with(|| self.new_bind_group(gpu, &texture.raw, sampling)).clone()
    }

    fn new_bind_group(&mut self, gpu: &Gpu, texture: &wgpu::Texture, sampling: Sampling) -> wgpu::BindGroup {
        let sampler = self.samplers.entry(sampling).or_insert_with(|| new_sampler(gpu, sampling));
        let mip_level_count = (sampling.filter != Filter::Trilinear).then_some(1);
        let view = texture.create_view(&wgpu::TextureViewDescriptor { mip_level_count, ..Default::default() });

        let entries = &[
            wgpu::BindGroupEntry { binding: TEXTURE_BINDING, resource: wgpu::BindingResource::TextureView(&view) },
            wgpu::BindGroupEntry { binding: SAMPLER_BINDING, resource: wgpu::BindingResource::Sampler(sampler) },
        ];
        gpu.device.create_bind_group(&wgpu::BindGroupDescriptor { label: None, layout: &self.layout, entries })
    }
}

fn new_sampler(gpu: &Gpu, Sampling { filter, repeats }: Sampling) -> wgpu::Sampler {
    let address_mode = |repeats| if repeats { wgpu::AddressMode::Repeat } else { wgpu::AddressMode::ClampToEdge };
    let texel_filter = if filter == Filter::Nearest { wgpu::FilterMode::Nearest } else { wgpu::FilterMode::Linear };
    let (mipmap_filter, last_level) = match filter {
        Filter::Trilinear => (wgpu::MipmapFilterMode::Linear, ANY_LEVEL),
        Filter::Nearest | Filter::Bilinear => (wgpu::MipmapFilterMode::Nearest, 0.0),
    };

    gpu.device.create_sampler(&wgpu::SamplerDescriptor {
        address_mode_u: address_mode(repeats.x),
        address_mode_v: address_mode(repeats.y),
        mag_filter: texel_filter,
        min_filter: texel_filter,
        mipmap_filter,
        lod_max_clamp: last_level,
        ..Default::default()
    })
}
