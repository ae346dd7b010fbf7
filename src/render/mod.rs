//! Draws a `DrawList` with wgpu. A window and a texture take the same path.

mod gpu;
mod mesh;
mod offscreen;
mod pipelines;
mod pixel_order;
mod quad;
mod renderer;
mod surface;
mod texture;
mod textures;
mod tiles;
mod visible_quads;

pub(crate) use gpu::{Gpu, GpuSearch};
pub(crate) use offscreen::Offscreen;
pub(crate) use pixel_order::PixelOrder;
pub(crate) use renderer::Renderer;
pub(crate) use surface::{Presented, Surface};
