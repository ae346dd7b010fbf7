//! What can be said of a glyph whichever form it has, an outline or a picture in colour.

use super::colour;
use super::outline::{Outline, to_pixels};
use crate::model::Rect;
use crate::source::limits;
use harfrust::{Font, GlyphId};

/// The size at which a glyph is drawn to see whether it can be.
const TRIAL_PIXELS: f64 = 16.0;

/// The rectangle around a glyph's ink, in ems from its origin. A glyph that is blank, damaged or vast has none.
pub(super) fn bounds(font: &Font, glyph: GlyphId) -> Option<Rect> {
    let bounds = colour::bounds(font, glyph).or_else(|| Outline::of(font, glyph, to_pixels(font, 1.0))?.bounds())?;
    let allowed = Rect::default().grown(limits::GLYPH_REACH_IN_EMS);
    (bounds.size().x > 0.0 && bounds.size().y > 0.0 && allowed.encloses(bounds)).then_some(bounds)
}

/// Whether a glyph gives any pixels. A picture may have bounds, and yet be damaged.
pub(super) fn can_draw(font: &Font, glyph: GlyphId) -> bool {
    let is_in_colour = colour::bounds(font, glyph).is_some();
    bounds(font, glyph).is_some() && (!is_in_colour || colour::paint(font, glyph, TRIAL_PIXELS).is_some())
}
