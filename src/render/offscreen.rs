//! Drawing into a texture, and reading the pixels back.

use super::gpu::gpu_failed;
use super::pixel_order::BYTES_PER_PIXEL;
use super::{Gpu, Renderer};
use crate::compose::DrawList;
use crate::source::{Code, Problem};
use crate::text::Atlas;

const BYTES_PER_MEGAPIXEL: u64 = BYTES_PER_PIXEL as u64 * 1_000_000;

/// A target of a fixed size whose pixels can be read.
pub(crate) struct Offscreen {
    target: wgpu::Texture,
    readback: wgpu::Buffer,
    /// How many bytes lie from one row of `readback` to the next, padding included.
    stride: u32,
    /// The drawing that has been submitted and not yet read.
    unread: Option<wgpu::SubmissionIndex>,
}

impl Offscreen {
    pub fn new(renderer: &Renderer, [width, height]: [u32; 2]) -> Result<Self, Problem> {
        let gpu = &renderer.gpu;
        let stride = (BYTES_PER_PIXEL * width).next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT);
        let bytes = u64::from(stride) * u64::from(height);

        let most_bytes = gpu.device.limits().max_buffer_size;
        if width.max(height) > gpu.longest_side() || bytes > most_bytes {
            let limit = format!("{} a side and {} megapixels", gpu.longest_side(), most_bytes / BYTES_PER_MEGAPIXEL);
            let message = format!("{width}x{height} is past this GPU's limit of {limit}");
            return Err(Problem::error(Code::Limit, message).cure("use a smaller size"));
        }

        let readback = gpu.new_buffer(bytes, wgpu::BufferUsages::COPY_DST | wgpu::BufferUsages::MAP_READ);
        let usage = wgpu::TextureUsages::RENDER_ATTACHMENT | wgpu::TextureUsages::COPY_SRC;
        let target = gpu.new_texture([width, height], 1, renderer.textures.pixel_order.format(), usage);
        gpu.health()?;
        Ok(Self { target, readback, stride, unread: None })
    }

    pub fn size(&self) -> [u32; 2] {
        [self.target.width(), self.target.height()]
    }

    /// Sets the GPU to work, and does not wait for it. `read` must come before the next `draw`.
    pub fn draw(&mut self, renderer: &mut Renderer, list: &DrawList, atlas: &mut Atlas) {
        let mut encoder = renderer.record(list, atlas, &self.target);

        let layout = wgpu::TexelCopyBufferLayout { offset: 0, bytes_per_row: Some(self.stride), rows_per_image: None };
        let destination = wgpu::TexelCopyBufferInfo { buffer: &self.readback, layout };
        encoder.copy_texture_to_buffer(self.target.as_image_copy(), destination, self.target.size());

        self.unread = renderer.gpu.queue.submit([encoder.finish()]);
        self.readback.map_async(wgpu::MapMode::Read, .., drop);
    }

    /// Lends the premultiplied RGBA of what was last drawn, top row first, unless that has been read already.
    pub fn read<T>(&mut self, gpu: &Gpu, use_pixels: impl FnOnce(&[u8]) -> T) -> Result<Option<T>, Problem> {
        let Some(submission) = self.unread.take() else {
            // A device that has failed takes no work, which may be why there is none to wait for.
            gpu.health()?;
            return Ok(None);
        };
        gpu.wait_for(submission)?;

        let mapped = self.readback.get_mapped_range(..).map_err(gpu_failed)?;
        let stride = self.stride as usize;
        let row_bytes = (BYTES_PER_PIXEL * self.target.width()) as usize;
        let result = if row_bytes == stride {
            use_pixels(&mapped)
        } else {
            let rows: Vec<&[u8]> = mapped.chunks(stride).map(|padded| &padded[..row_bytes]).collect();
            use_pixels(&rows.concat())
        };

        drop(mapped);
        self.readback.unmap();
        Ok(Some(result))
    }
}
