//! Records the commands that draw one frame.

use super::mesh::{Batch, Mesh};
use super::pipelines::{Pipelines, Style};
use super::texture::Binder;
use super::textures::Textures;
use super::{Gpu, PixelOrder};
use crate::compose::DrawList;
use crate::model::Blend;
use crate::text::Atlas;

const FIRST_VERTEX_BUFFER_BYTES: u64 = 1 << 16;
const WARM_UP_SIZE: [u32; 2] = [4, 4];

/// A GPU, with everything on it that lasts from one frame to the next.
pub(crate) struct Renderer {
    pub textures: Textures,
    pipelines: Pipelines,
    binder: Binder,
    /// The format that `warm_up` was given.
    warm_format: Option<wgpu::TextureFormat>,
    vertex_buffer: wgpu::Buffer,
    pub gpu: Gpu,
}

impl Renderer {
    pub fn new(gpu: Gpu, pixel_order: PixelOrder) -> Self {
        let pipelines = Pipelines::new(&gpu.device);
        let textures = Textures::new(&gpu, pixel_order);
        let binder = Binder::new(pipelines.picture_layout.clone());
        let vertex_buffer = new_vertex_buffer(&gpu, FIRST_VERTEX_BUFFER_BYTES);
        Self { textures, pipelines, binder, warm_format: None, vertex_buffer, gpu }
    }

    /// Draws a few pixels in every common style, unseen. Drivers compile a shader at its first use, which would
    /// otherwise make a frame late.
    pub fn warm_up(&mut self, format: wgpu::TextureFormat, atlas: &mut Atlas) {
        self.warm_format = Some(format);
        self.warm_up_styles(Style::common(), atlas);
    }

    /// Does the same for layers with these blends, if frames are to be on time: that is, after `warm_up`.
    pub fn warm_up_blends(&mut self, blends: &[Blend], atlas: &mut Atlas) {
        self.warm_up_styles(blends.iter().copied().flat_map(Style::of_layers).collect(), atlas);
    }

    fn warm_up_styles(&mut self, mut styles: Vec<Style>, atlas: &mut Atlas) {
        let Some(format) = self.warm_format else { return };
        styles.retain(|style| !self.pipelines.has(*style, format));
        if styles.is_empty() {
            return;
        }

        let target = self.gpu.new_texture(WARM_UP_SIZE, 1, format, wgpu::TextureUsages::RENDER_ATTACHMENT);
        let encoder = self.record_mesh(|textures| Mesh::of_styles(&styles, textures), atlas, &target);
        self.gpu.queue.submit([encoder.finish()]);
    }

    /// Frees what is made again for the next frame, and has the driver take back all that has been dropped.
    pub fn trim(&mut self) {
        self.textures.drop_targets_and_atlas();
        if let Some(submission) = self.gpu.queue.submit([]) {
            // A GPU that has failed is found out at the next frame.
            let _ = self.gpu.wait_for(submission);
        }
    }

    /// Records the commands that draw a list into a target of its size.
    pub(super) fn record(
        &mut self,
        list: &DrawList,
        atlas: &mut Atlas,
        target: &wgpu::Texture,
    ) -> wgpu::CommandEncoder {
        self.textures.reserve_group_targets(&self.gpu, list.size, list.depth());
        self.record_mesh(|textures| Mesh::new(list, textures), atlas, target)
    }

    fn record_mesh(
        &mut self,
        build_mesh: impl FnOnce(&Textures) -> Mesh,
        atlas: &mut Atlas,
        target: &wgpu::Texture,
    ) -> wgpu::CommandEncoder {
        let gpu = &self.gpu;
        self.textures.update_atlas(gpu, atlas);
        let mesh = build_mesh(&self.textures);

        let vertex_bytes: &[u8] = bytemuck::cast_slice(&mesh.vertices);
        if vertex_bytes.len() as u64 > self.vertex_buffer.size() {
            self.vertex_buffer = new_vertex_buffer(gpu, vertex_bytes.len().next_power_of_two() as u64);
        }
        gpu.queue.write_buffer(&self.vertex_buffer, 0, vertex_bytes);

        let mut encoder = gpu.device.create_command_encoder(&Default::default());
        let background = mesh.background.map(|colour| self.textures.pixel_order.colour(colour));
        let mut pass = begin_pass(&mut encoder, target, clearing_to(background));
        let mut pass_depth = 0;

        for Batch { style, depth, textures, vertices } in mesh.batches {
            // A group is drawn into a texture in the midst of what it lies between, so that one serves a whole depth.
            let drawn_into = if depth == 0 { target } else { &self.textures.group_target(depth).raw };
            if depth != pass_depth {
                drop(pass);
                pass = begin_pass(&mut encoder, drawn_into, wgpu::LoadOp::Load);
                pass_depth = depth;
            }

            pass.set_pipeline(self.pipelines.get(&gpu.device, style, drawn_into.format()));
            pass.set_vertex_buffer(0, self.vertex_buffer.slice(..));
            for (index, texture) in (0..).zip(textures.into_iter().flatten()) {
                pass.set_bind_group(index, &self.binder.bind_group(gpu, texture), &[]);
            }
            pass.draw(vertices, 0..1);
        }
        drop(pass);
        encoder
    }
}

fn new_vertex_buffer(gpu: &Gpu, bytes: u64) -> wgpu::Buffer {
    gpu.new_buffer(bytes, wgpu::BufferUsages::VERTEX | wgpu::BufferUsages::COPY_DST)
}

/// With no colour the target is left as it is, which saves the software GPU a tenth of a frame.
fn clearing_to(colour: Option<[f32; 4]>) -> wgpu::LoadOp<wgpu::Color> {
    match colour.map(|colour| colour.map(f64::from)) {
        Some([r, g, b, a]) => wgpu::LoadOp::Clear(wgpu::Color { r, g, b, a }),
        // SAFETY: a mesh has no background only if it writes something opaque to every pixel.
        None => wgpu::LoadOp::DontCare(unsafe { wgpu::LoadOpDontCare::enabled() }),
    }
}

fn begin_pass<'a>(
    encoder: &'a mut wgpu::CommandEncoder,
    target: &wgpu::Texture,
    load: wgpu::LoadOp<wgpu::Color>,
) -> wgpu::RenderPass<'a> {
    let view = target.create_view(&Default::default());
    let attachment = wgpu::RenderPassColorAttachment {
        view: &view,
        depth_slice: None,
        resolve_target: None,
        ops: wgpu::Operations { load, store: wgpu::StoreOp::Store },
    };

    let color_attachments = &[Some(attachment)];
    encoder.begin_render_pass(&wgpu::RenderPassDescriptor { color_attachments, ..Default::default() })
}
