//! The ways in which a glyph's layers are put together.

use crate::model::Colour;
use harfrust::font::glyph::color::CompositeMode;

/// The four modes that exchange hue, saturation or lightness are taken as plain covering.
pub(super) fn mix(above: Colour, below: Colour, mode: CompositeMode) -> Colour {
    let upper = above.alpha();
    let lower = below.alpha();
    let [share_above, share_below] = match mode {
        CompositeMode::Clear => [0.0, 0.0],
        CompositeMode::Src => [1.0, 0.0],
        CompositeMode::Dest => [0.0, 1.0],
        CompositeMode::SrcOver => [1.0, 1.0 - upper],
        CompositeMode::DestOver => [1.0 - lower, 1.0],
        CompositeMode::SrcIn => [lower, 0.0],
        CompositeMode::DestIn => [0.0, upper],
        CompositeMode::SrcOut => [1.0 - lower, 0.0],
        CompositeMode::DestOut => [0.0, 1.0 - upper],
        CompositeMode::SrcAtop => [lower, 1.0 - upper],
        CompositeMode::DestAtop => [1.0 - lower, upper],
        CompositeMode::Xor => [1.0 - lower, 1.0 - upper],
        CompositeMode::Plus => [1.0, 1.0],
        _ => return blend(above, below, mode),
    };
    Colour(std::array::from_fn(|channel| (above.0[channel] * share_above + below.0[channel] * share_below).min(1.0)))
}

fn blend(above: Colour, below: Colour, mode: CompositeMode) -> Colour {
    let shared = above.alpha() * below.alpha();
    let mut mixed = mix(above, below, CompositeMode::Xor);
    if shared > 0.0 {
        for (channel, value) in mixed.0[..3].iter_mut().enumerate() {
            *value += shared * blend_channel(above.0[channel] / above.alpha(), below.0[channel] / below.alpha(), mode);
        }
        mixed.0[3] += shared;
    }
    mixed
}

/// The channels are not premultiplied.
fn blend_channel(above: f32, below: f32, mode: CompositeMode) -> f32 {
    match mode {
        CompositeMode::Multiply => above * below,
        CompositeMode::Screen => above + below - above * below,
        CompositeMode::Darken => above.min(below),
        CompositeMode::Lighten => above.max(below),
        CompositeMode::Difference => (above - below).abs(),
        CompositeMode::Exclusion => above + below - 2.0 * above * below,
        CompositeMode::ColorDodge => (below / (1.0 - above).max(f32::EPSILON)).min(1.0),
        CompositeMode::ColorBurn => 1.0 - ((1.0 - below) / above.max(f32::EPSILON)).min(1.0),
        CompositeMode::Overlay => blend_channel(below, above, CompositeMode::HardLight),
        CompositeMode::HardLight if above <= 0.5 => 2.0 * above * below,
        CompositeMode::HardLight => blend_channel(2.0 * above - 1.0, below, CompositeMode::Screen),
        CompositeMode::SoftLight if above <= 0.5 => below - (1.0 - 2.0 * above) * below * (1.0 - below),
        CompositeMode::SoftLight => below + (2.0 * above - 1.0) * (below.sqrt() - below),
        _ => above,
    }
}
