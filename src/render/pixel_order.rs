//! The order of red and blue on the GPU.
//!
//! Mesa's software rasteriser has a path several times faster than its usual one, which it takes only from a BGRA
//! texture to a BGRA target. A real GPU does not mind either order.

use super::Gpu;
use crate::model::Colour;
use std::borrow::Cow;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum PixelOrder {
    /// For OpenGL ES, which may lack BGRA.
    Rgba,
    /// For a window: pixels are reordered as they are uploaded.
    Bgra,
    /// For frames that are read back: RGBA pixels go in and come out as they are, under the name of BGRA. Blending
    /// treats red and blue alike, so only plain colours need reordering.
    RgbaAsBgra,
}

impl PixelOrder {
    pub fn for_window(gpu: &Gpu) -> Self {
        if gpu.adapter.get_info().backend == wgpu::Backend::Gl { Self::Rgba } else { Self::Bgra }
    }

    pub fn for_reading_back(gpu: &Gpu) -> Self {
        if Self::for_window(gpu) == Self::Bgra { Self::RgbaAsBgra } else { Self::Rgba }
    }

    pub fn format(self) -> wgpu::TextureFormat {
        if self == Self::Rgba { wgpu::TextureFormat::Rgba8Unorm } else { wgpu::TextureFormat::Bgra8Unorm }
    }

    pub(super) fn pixels(self, rgba: &[u8]) -> Cow<'_, [u8]> {
        if self != Self::Bgra {
            return rgba.into();
        }
        let swapped = |pixel: u32| (pixel & 0xff00ff00 | (pixel & 0x00ff00ff).rotate_left(16)).to_le_bytes();
        rgba.as_chunks::<4>()
            .0
            .iter()
            .map(|pixel| swapped(u32::from_le_bytes(*pixel)))
            .collect::<Vec<_>>()
            .into_flattened()
            .into()
    }

    pub(super) fn colour(self, Colour([red, green, blue, alpha]): Colour) -> [f32; 4] {
        if self == Self::RgbaAsBgra { [blue, green, red, alpha] } else { [red, green, blue, alpha] }
    }
}
