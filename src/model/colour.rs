//! Colours.

use serde::{Deserialize, Serialize};

/// Red, green, blue and alpha from 0 to 1: sRGB-encoded, and premultiplied by the alpha.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Colour(pub [f32; 4]);

impl Colour {
    pub const CLEAR: Self = Self([0.0; 4]);
    pub const BLACK: Self = Self::hex(0x000000ff);
    pub const WHITE: Self = Self::hex(0xffffffff);

    /// What red, green and blue each add to a colour's grey.
    pub const GREY_SHARES: Self = Self([0.2126, 0.7152, 0.0722, 0.0]);

    /// Reads `0xRRGGBBAA`, as a paint program shows a colour: not premultiplied.
    pub const fn hex(rgba: u32) -> Self {
        let [red, green, blue, alpha] = rgba.to_be_bytes();
        let alpha = alpha as f32 / 255.0;
        Self([red as f32 / 255.0 * alpha, green as f32 / 255.0 * alpha, blue as f32 / 255.0 * alpha, alpha])
    }

    /// As `#rrggbb`, with the alpha after it if the colour is not opaque.
    pub fn written(self) -> String {
        let [red, green, blue, _] = self.opaque().0;
        let bytes = [red, green, blue, self.alpha()].map(|part| (part * 255.0).round() as u8);
        let rgba = u32::from_be_bytes(bytes);
        if bytes[3] == u8::MAX { format!("#{:06x}", rgba >> 8) } else { format!("#{rgba:08x}") }
    }

    pub fn alpha(self) -> f32 {
        self.0[3]
    }

    /// The colour that lies `share` of the way to `other`.
    pub fn towards(self, other: Self, share: f64) -> Self {
        let mix = |from: f32, to: f32| from + (to - from) * share as f32;
        Self(std::array::from_fn(|channel| mix(self.0[channel], other.0[channel])))
    }

    /// This colour made more transparent. An `opacity` of 0 leaves nothing of it.
    pub fn faded(self, opacity: f64) -> Self {
        Self(self.0.map(|channel| channel * opacity as f32))
    }

    /// This colour with nothing showing through. A clear one gives black.
    pub fn opaque(self) -> Self {
        if self.alpha() > 0.0 { Self(self.0.map(|channel| channel / self.alpha())) } else { Self::BLACK }
    }

    /// How light the colour is, from 0 to 1.
    pub fn grey(self) -> f32 {
        self.tinted(Self::GREY_SHARES).0.iter().sum()
    }

    /// This colour, multiplied by another.
    pub fn tinted(self, tint: Self) -> Self {
        Self(std::array::from_fn(|channel| self.0[channel] * tint.0[channel]))
    }

    /// This colour moved away from its grey. A `saturation` of 0 gives the grey, and 1 changes nothing.
    pub fn saturated(self, saturation: f64) -> Self {
        let grey = self.grey();
        let alpha = self.alpha();
        let Self(channels) = self.towards(Self([grey, grey, grey, alpha]), 1.0 - saturation);
        Self(channels.map(|channel| channel.clamp(0.0, alpha)))
    }

    /// This colour made darker, and as opaque as before. A `light` of 0 gives black.
    pub fn dimmed(self, light: f64) -> Self {
        let Self([red, green, blue, _]) = self.faded(light);
        Self([red, green, blue, self.alpha()])
    }
}
