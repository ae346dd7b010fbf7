//! Where a glyph's ink lies, whether it is an outline or is in colour.

use super::colour;
use super::outline::{Outline, to_pixels};
use crate::model::{Colour, Rect};
use crate::source::limits;
use harfrust::{Font, GlyphId};

/// A glyph in colour may have bounds and yet be damaged, so it is drawn at this size to see.
const TRIAL_PIXELS: f64 = 8.0;

/// The rectangle around a glyph's ink, in ems from its origin. A glyph that is blank, damaged or vast has none.
pub(super) fn of(font: &Font, glyph: GlyphId) -> Option<Rect> {
    let allowed = Rect::default().grown(limits::GLYPH_REACH_IN_EMS);
    let is_usable = |bounds: &Rect| bounds.size().x > 0.0 && bounds.size().y > 0.0 && allowed.encloses(*bounds);

    match colour::bounds(font, glyph) {
        Some(bounds) if is_usable(&bounds) => colour::paint(font, glyph, TRIAL_PIXELS, Colour::WHITE).map(|_| bounds),
        Some(_) => None,
        None => Outline::of(font, glyph, to_pixels(font, 1.0))?.bounds().filter(is_usable),
    }
}
