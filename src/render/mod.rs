//! Draws a `DrawList` with wgpu. A window and a texture take the same path.

mod backends;
mod gpu;
mod layer_quads;
mod mesh;
mod offscreen;
mod outline;
mod paint;
mod pipelines;
mod pixel_order;
mod quad;
mod renderer;
mod stencil;
mod surface;
mod texture;
mod textures;
mod tiles;
mod visible_quads;

pub(crate) use backends::{Backends, may_have_hardware};
pub(crate) use gpu::{Gpu, GpuSearch, driver_failure};
pub(crate) use offscreen::Offscreen;
pub(crate) use pixel_order::PixelOrder;
pub(crate) use renderer::Renderer;
pub(crate) use surface::{Presented, Surface};
pub(crate) use textures::Textures;
