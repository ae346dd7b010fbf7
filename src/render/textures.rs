//! The pictures and the glyph atlas on the GPU.

use super::{Gpu, PixelOrder};
use crate::media::{Coverage, Picture, PictureKey};
use crate::text::Atlas;
use std::collections::HashMap;
use std::ops::Range;

/// What is uploaded at a time: little enough to fit between two frames, and to need no large staging buffer.
const PIECE_BYTES: usize = 1 << 20;

pub(super) struct Texture {
    texture: wgpu::Texture,
    pub bilinear: wgpu::BindGroup,
    /// Dearer, so only for a picture with levels while it is drawn reduced.
    pub trilinear: Option<wgpu::BindGroup>,
}

impl Texture {
    pub fn size(&self) -> [u32; 2] {
        [self.texture.width(), self.texture.height()]
    }

    fn write(&self, gpu: &Gpu, mip_level: u32, rows: Range<u32>, rgba: &[u8]) {
        let width = (self.texture.width() >> mip_level).max(1);
        let origin = wgpu::Origin3d { x: 0, y: rows.start, z: 0 };
        gpu.queue.write_texture(
            wgpu::TexelCopyTextureInfo { mip_level, origin, ..self.texture.as_image_copy() },
            rgba,
            wgpu::TexelCopyBufferLayout { offset: 0, bytes_per_row: Some(4 * width), rows_per_image: None },
            wgpu::Extent3d { width, height: rows.len() as u32, depth_or_array_layers: 1 },
        );
    }
}

pub(super) struct Stored {
    pub texture: Texture,
    pub coverage: Coverage,
    /// The levels that are not uploaded yet, and how many rows of the last of them are.
    waiting: Vec<([u32; 2], Vec<u8>)>,
    rows_sent: u32,
}

pub(crate) struct Textures {
    pub pixel_order: PixelOrder,
    layout: wgpu::BindGroupLayout,
    samplers: [wgpu::Sampler; 2],
    pictures: HashMap<PictureKey, Stored>,
    pub(super) atlas: Option<Texture>,
}

pub(super) fn texture(
    gpu: &Gpu,
    [width, height]: [u32; 2],
    mip_level_count: u32,
    format: wgpu::TextureFormat,
    usage: wgpu::TextureUsages,
) -> wgpu::Texture {
    gpu.device.create_texture(&wgpu::TextureDescriptor {
        label: None,
        size: wgpu::Extent3d { width, height, depth_or_array_layers: 1 },
        mip_level_count,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format,
        usage,
        view_formats: &[],
        texture_binding_view_dimension: None,
    })
}

impl Textures {
    pub(super) fn new(gpu: &Gpu, pixel_order: PixelOrder, layout: wgpu::BindGroupLayout) -> Self {
        let sampler = |(mipmap_filter, lod_max_clamp)| {
            let (mag_filter, min_filter) = (wgpu::FilterMode::Linear, wgpu::FilterMode::Linear);
            gpu.device.create_sampler(&wgpu::SamplerDescriptor {
                mag_filter,
                min_filter,
                mipmap_filter,
                lod_max_clamp,
                ..Default::default()
            })
        };
        let samplers = [(wgpu::MipmapFilterMode::Nearest, 0.0), (wgpu::MipmapFilterMode::Linear, 32.0)].map(sampler);
        Self { pixel_order, layout, samplers, pictures: HashMap::new(), atlas: None }
    }

    fn create(&self, gpu: &Gpu, size: [u32; 2], levels: u32) -> Texture {
        let texture = texture(
            gpu,
            size,
            levels,
            self.pixel_order.format(),
            wgpu::TextureUsages::TEXTURE_BINDING | wgpu::TextureUsages::COPY_DST,
        );
        let bind = |sampler, levels| {
            let view = texture
                .create_view(&wgpu::TextureViewDescriptor { mip_level_count: Some(levels), ..Default::default() });
            let entries = &[
                wgpu::BindGroupEntry { binding: 0, resource: wgpu::BindingResource::TextureView(&view) },
                wgpu::BindGroupEntry { binding: 1, resource: wgpu::BindingResource::Sampler(sampler) },
            ];
            gpu.device.create_bind_group(&wgpu::BindGroupDescriptor { label: None, layout: &self.layout, entries })
        };
        Texture {
            bilinear: bind(&self.samplers[0], 1),
            trilinear: (levels > 1).then(|| bind(&self.samplers[1], levels)),
            texture,
        }
    }

    /// Takes a picture in; `upload` sends its pixels.
    pub fn add(&mut self, gpu: &Gpu, key: PictureKey, picture: Picture) {
        let Picture { levels, coverage } = picture.within(gpu.longest_side());
        let texture = self.create(gpu, levels[0].0, levels.len() as u32);
        // Or else the first piece has wgpu clear the whole texture, which for a large one takes several frames.
        // SAFETY: `best` gives a picture to draw only once every row of every level has been written.
        unsafe { texture.texture.mark_externally_initialized() };
        self.pictures.insert(key, Stored { texture, coverage, waiting: levels, rows_sent: 0 });
    }

    /// Sends one more piece of a picture, and tells whether there was one to send.
    pub fn upload(&mut self, gpu: &Gpu, key: &PictureKey) -> bool {
        let Some(stored) = self.pictures.get_mut(key) else { return false };
        let Some(([width, height], pixels)) = stored.waiting.last() else { return false };
        let stride = *width as usize * 4;
        let rows = stored.rows_sent..(stored.rows_sent + (PIECE_BYTES / stride) as u32).min(*height);
        stored.texture.write(
            gpu,
            stored.waiting.len() as u32 - 1,
            rows.clone(),
            &self.pixel_order.pixels(&pixels[rows.start as usize * stride..rows.end as usize * stride]),
        );
        stored.rows_sent = rows.end % height;
        if stored.rows_sent == 0 {
            stored.waiting.pop();
        }
        gpu.queue.submit([]);
        true
    }

    pub fn has(&self, key: &PictureKey) -> bool {
        self.pictures.contains_key(key)
    }

    /// This picture, or until it is ready the same file at another size or as it was before it was saved.
    pub(super) fn best(&self, key: &PictureKey) -> Option<(&PictureKey, &Stored)> {
        let exact = self.pictures.get_key_value(key).filter(|(_, stored)| stored.waiting.is_empty());
        let others = self.pictures.iter().filter(|(other, stored)| other.file == key.file && stored.waiting.is_empty());
        exact.or_else(|| others.max_by_key(|(other, _)| (other.version, other.bytes())))
    }

    /// The picture that would be drawn for this one.
    pub fn shown_for(&self, key: &PictureKey) -> Option<&PictureKey> {
        self.best(key).map(|(key, _)| key)
    }

    pub fn retain(&mut self, keep: impl Fn(&PictureKey) -> bool) {
        self.pictures.retain(|key, _| keep(key));
    }

    pub fn bytes(&self) -> usize {
        self.pictures.keys().map(PictureKey::bytes).sum()
    }

    pub(super) fn follow(&mut self, gpu: &Gpu, atlas: &mut Atlas) {
        let mut rows = atlas.take_changes();
        if self.atlas.as_ref().is_none_or(|texture| texture.size()[0] != atlas.side) {
            (self.atlas, rows) = (Some(self.create(gpu, [atlas.side; 2], 1)), 0..atlas.side);
        }
        if let Some(texture) = self.atlas.as_ref().filter(|_| !rows.is_empty()) {
            let coverage = &atlas.pixels[(rows.start * atlas.side) as usize..(rows.end * atlas.side) as usize];
            // As premultiplied white, a glyph is drawn like any tinted picture.
            let white: Vec<_> = coverage.iter().map(|coverage| [*coverage; 4]).collect();
            texture.write(gpu, 0, rows, white.as_flattened());
        }
    }
}
