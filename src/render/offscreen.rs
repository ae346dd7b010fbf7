//! Drawing into a texture, and reading the pixels back.

use super::gpu::failed;
use super::{Gpu, Renderer, textures};
use crate::compose::DrawList;
use crate::source::{Code, Problem};
use crate::text::Atlas;

pub(crate) struct Offscreen {
    target: wgpu::Texture,
    readback: wgpu::Buffer,
    /// Bytes from one row of `readback` to the next.
    stride: u32,
    drawing: Option<wgpu::SubmissionIndex>,
}

impl Offscreen {
    pub fn new(Renderer { gpu, textures, .. }: &Renderer, [width, height]: [u32; 2]) -> Result<Self, Problem> {
        let stride = (4 * width).next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT);
        let (size, most_bytes) = (u64::from(stride) * u64::from(height), gpu.device.limits().max_buffer_size);
        if width.max(height) > gpu.longest_side() || size > most_bytes {
            let limit = format!("{} a side and {} megapixels", gpu.longest_side(), most_bytes / 4_000_000);
            return Err(Problem::error(Code::Limit, format!("{width}x{height} is past this GPU's limit of {limit}"))
                .cure("use a smaller size"));
        }
        let usage = wgpu::BufferUsages::COPY_DST | wgpu::BufferUsages::MAP_READ;
        let readback =
            gpu.device.create_buffer(&wgpu::BufferDescriptor { label: None, size, usage, mapped_at_creation: false });
        let target = textures::texture(
            gpu,
            [width, height],
            1,
            textures.pixel_order.format(),
            wgpu::TextureUsages::RENDER_ATTACHMENT | wgpu::TextureUsages::COPY_SRC,
        );
        gpu.health().map(|()| Self { target, readback, stride, drawing: None })
    }

    pub fn size(&self) -> [u32; 2] {
        [self.target.width(), self.target.height()]
    }

    /// Sets the GPU to work, and does not wait for it. `read` must come before the next `draw`.
    pub fn draw(&mut self, renderer: &mut Renderer, list: &DrawList, atlas: &mut Atlas) {
        let mut encoder = renderer.record(list, atlas, &self.target);
        let layout = wgpu::TexelCopyBufferLayout { offset: 0, bytes_per_row: Some(self.stride), rows_per_image: None };
        encoder.copy_texture_to_buffer(
            self.target.as_image_copy(),
            wgpu::TexelCopyBufferInfo { buffer: &self.readback, layout },
            self.target.size(),
        );
        self.drawing = renderer.gpu.queue.submit([encoder.finish()]);
        self.readback.map_async(wgpu::MapMode::Read, .., drop);
    }

    /// Lends the premultiplied RGBA of what was last drawn, top row first, unless that has been read already.
    pub fn read<T>(&mut self, gpu: &Gpu, take: impl FnOnce(&[u8]) -> T) -> Result<Option<T>, Problem> {
        // A device that has failed takes no work, so there may be none to wait for.
        let Some(drawing) = self.drawing.take() else { return gpu.health().map(|()| None) };
        gpu.wait_for(drawing)?;
        let (mapped, row) = (self.readback.get_mapped_range(..).map_err(failed)?, 4 * self.target.width() as usize);
        let taken = match row == self.stride as usize {
            true => take(&mapped),
            false => {
                take(&mapped.chunks(self.stride as usize).map(|padded| &padded[..row]).collect::<Vec<_>>().concat())
            }
        };
        drop(mapped);
        self.readback.unmap();
        Ok(Some(taken))
    }
}
