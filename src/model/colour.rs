//! Colours.

/// Red, green, blue and alpha from 0 to 1: sRGB-encoded, and premultiplied by the alpha.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Colour(pub [f32; 4]);

impl Colour {
    pub const BLACK: Self = Self::hex(0x000000ff);
    pub const WHITE: Self = Self::hex(0xffffffff);

    /// From `0xRRGGBBAA`, as a paint program shows it.
    pub const fn hex(rgba: u32) -> Self {
        let [red, green, blue, alpha] = rgba.to_be_bytes();
        let alpha = alpha as f32 / 255.0;
        Self([red as f32 / 255.0 * alpha, green as f32 / 255.0 * alpha, blue as f32 / 255.0 * alpha, alpha])
    }

    pub fn alpha(self) -> f32 {
        self.0[3]
    }

    pub fn towards(self, other: Self, share: f64) -> Self {
        Self(std::array::from_fn(|channel| self.0[channel] + (other.0[channel] - self.0[channel]) * share as f32))
    }

    /// More transparent.
    pub fn faded(self, opacity: f64) -> Self {
        Self(self.0.map(|channel| channel * opacity as f32))
    }

    /// Darker, and as opaque as before.
    pub fn dimmed(self, light: f64) -> Self {
        let Self([red, green, blue, _]) = self.faded(light);
        Self([red, green, blue, self.alpha()])
    }
}
