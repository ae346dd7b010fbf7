//! The order of red and blue on the GPU.
//!
//! Mesa's software rasteriser has a path several times faster than its usual one, which it takes only from a BGRA
//! texture to a BGRA target. A real GPU does not mind either order.

use super::Gpu;
use crate::model::Colour;
use std::borrow::Cow;

pub(super) const BYTES_PER_PIXEL: u32 = 4;

/// How the channels of a pixel lie in textures and in the target.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum PixelOrder {
    /// Nothing is reordered. This is for OpenGL ES, which may lack BGRA.
    Rgba,
    /// Pixels are reordered as they are uploaded. This is for a window.
    Bgra,
    /// RGBA pixels go in and come out as they are, under the name of BGRA. This is for frames that are read back.
    /// Blending treats red and blue alike, so only the colours in vertices need reordering.
    RgbaAsBgra,
}

impl PixelOrder {
    pub fn for_window(gpu: &Gpu) -> Self {
        if gpu.is_opengl() { Self::Rgba } else { Self::Bgra }
    }

    pub fn for_reading_back(gpu: &Gpu) -> Self {
        if gpu.is_opengl() { Self::Rgba } else { Self::RgbaAsBgra }
    }

    pub fn format(self) -> wgpu::TextureFormat {
        match self {
            Self::Rgba => wgpu::TextureFormat::Rgba8Unorm,
            Self::Bgra | Self::RgbaAsBgra => wgpu::TextureFormat::Bgra8Unorm,
        }
    }

    /// A picture's pixels as a texture takes them.
    pub(super) fn pixels(self, rgba: &[u8]) -> Cow<'_, [u8]> {
        if self != Self::Bgra {
            return Cow::Borrowed(rgba);
        }
        let (pixels, _) = rgba.as_chunks::<4>();
        let bgra: Vec<[u8; 4]> = pixels.iter().map(|pixel| swap_red_and_blue(*pixel)).collect();
        Cow::Owned(bgra.into_flattened())
    }

    /// A plain colour as the shader takes it.
    pub(super) fn colour(self, Colour([red, green, blue, alpha]): Colour) -> [f32; 4] {
        match self {
            Self::Rgba | Self::Bgra => [red, green, blue, alpha],
            Self::RgbaAsBgra => [blue, green, red, alpha],
        }
    }
}

#[inline]
fn swap_red_and_blue(pixel: [u8; 4]) -> [u8; 4] {
    let word = u32::from_le_bytes(pixel);
    let green_and_alpha = word & 0xff00_ff00;
    let red_and_blue = word & 0x00ff_00ff;
    (green_and_alpha | red_and_blue.rotate_left(16)).to_le_bytes()
}
