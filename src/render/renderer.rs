//! Records and submits one frame.

use super::mesh::Mesh;
use super::pipelines::Pipelines;
use super::textures::{self, Textures};
use super::{Gpu, PixelOrder};
use crate::compose::DrawList;
use crate::text::Atlas;

pub(crate) struct Renderer {
    pub textures: Textures,
    pipelines: Pipelines,
    vertices: wgpu::Buffer,
    pub gpu: Gpu,
}

fn vertex_buffer(gpu: &Gpu, size: u64) -> wgpu::Buffer {
    let usage = wgpu::BufferUsages::VERTEX | wgpu::BufferUsages::COPY_DST;
    gpu.device.create_buffer(&wgpu::BufferDescriptor { label: None, size, usage, mapped_at_creation: false })
}

impl Renderer {
    pub fn new(gpu: Gpu, pixel_order: PixelOrder) -> Self {
        let pipelines = Pipelines::new(&gpu.device);
        Self {
            textures: Textures::new(&gpu, pixel_order, pipelines.picture_layout.clone()),
            pipelines,
            vertices: vertex_buffer(&gpu, 1 << 16),
            gpu,
        }
    }

    /// Draws a few pixels with every brush, unseen. Drivers compile a shader at its first use, which would
    /// otherwise make a frame late.
    pub fn warm_up(&mut self, format: wgpu::TextureFormat, atlas: &mut Atlas) {
        let target = textures::texture(&self.gpu, [4, 4], 1, format, wgpu::TextureUsages::RENDER_ATTACHMENT);
        let commands = self.record_mesh(|textures| Mesh::of_every_brush(textures), atlas, &target).finish();
        self.gpu.queue.submit([commands]);
    }

    /// The commands that draw a list into a target of its size.
    pub(super) fn record(
        &mut self,
        list: &DrawList,
        atlas: &mut Atlas,
        target: &wgpu::Texture,
    ) -> wgpu::CommandEncoder {
        self.record_mesh(|textures| Mesh::new(list, textures), atlas, target)
    }

    fn record_mesh(
        &mut self,
        mesh: impl FnOnce(&Textures) -> Mesh,
        atlas: &mut Atlas,
        target: &wgpu::Texture,
    ) -> wgpu::CommandEncoder {
        let gpu = &self.gpu;
        self.textures.follow(gpu, atlas);
        let mesh = mesh(&self.textures);
        let bytes: &[u8] = bytemuck::cast_slice(&mesh.vertices);
        if bytes.len() as u64 > self.vertices.size() {
            self.vertices = vertex_buffer(gpu, bytes.len().next_power_of_two() as u64);
        }
        gpu.queue.write_buffer(&self.vertices, 0, bytes);
        let [r, g, b, a] = self.textures.pixel_order.colour(mesh.ground).map(f64::from);
        let mut encoder = gpu.device.create_command_encoder(&Default::default());
        let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                view: &target.create_view(&Default::default()),
                depth_slice: None,
                resolve_target: None,
                ops: wgpu::Operations {
                    load: wgpu::LoadOp::Clear(wgpu::Color { r, g, b, a }),
                    store: wgpu::StoreOp::Store,
                },
            })],
            ..Default::default()
        });
        pass.set_vertex_buffer(0, self.vertices.slice(..));
        for batch in mesh.batches {
            pass.set_pipeline(self.pipelines.get(&gpu.device, batch.brush, target.format()));
            if let Some(texture) = batch.texture {
                pass.set_bind_group(0, texture, &[]);
            }
            pass.draw(batch.vertices, 0..1);
        }
        drop(pass);
        encoder
    }
}
