//! Finding a glyph in colour, in whichever form its font has it.

use super::{layers, picture};
use crate::model::{Colour, Point, Rect, xy};
use crate::text::bitmap::Bitmap;
use crate::text::outline::{pixels_under, to_pixels};
use harfrust::font::glyph::GlyphSourceOrder;
use harfrust::font::glyph::bitmap::BitmapStrikes;
use harfrust::font::metrics::GlyphExtents;
use harfrust::{Font, GlyphId};

/// The colours of a rectangle of pixels.
pub(in crate::text) struct ColourBitmap {
    pub width: usize,
    /// Premultiplied, row by row.
    pub rgba: Vec<[u8; 4]>,
    /// The way from the pen to the top left corner, in whole pixels.
    pub bearing: Point,
}

impl ColourBitmap {
    pub fn silhouette(&self) -> Bitmap {
        Bitmap {
            width: self.width,
            alphas: self.rgba.iter().map(|[.., alpha]| *alpha).collect(),
            bearing: self.bearing,
        }
    }
}

/// Whether a font has any glyphs in colour.
pub(in crate::text) fn is_in(font: &Font) -> bool {
    !font.color_glyphs().is_empty() || !pictures(font).is_empty()
}

/// The rectangle around a glyph in colour, in ems from its origin.
pub(in crate::text) fn bounds(font: &Font, glyph: GlyphId) -> Option<Rect> {
    let extents = match font.color_glyphs().get(glyph) {
        Some(layered) => layered.extents().ok()?,
        None => pictures(font).select_bitmap(glyph, None)?.extents(),
    };
    Some(in_pixels(font, extents, 1.0))
}

/// Draws a glyph in colour at a size of `pixels` to the em.
pub(in crate::text) fn paint(font: &Font, glyph: GlyphId, pixels: f64, text_colour: Colour) -> Option<ColourBitmap> {
    let (place, rgba) = if let Some(layered) = font.color_glyphs().get(glyph) {
        let place = pixels_under(in_pixels(font, layered.extents().ok()?, pixels))?;
        (place, layers::paint(font, &layered, to_pixels(font, pixels), place, text_colour)?)
    } else {
        let stored = pictures(font).select_bitmap(glyph, Some(pixels as f32))?;
        let exact = in_pixels(font, stored.extents(), pixels);
        let place = pixels_under(Rect::at(exact.min.map(f64::round), exact.size().map(|side| side.round().max(1.0))))?;
        (place, picture::paint(&stored, place.size())?)
    };
    Some(ColourBitmap { width: place.size().x as usize, rgba, bearing: place.min })
}

fn pictures(font: &Font) -> BitmapStrikes<'_> {
    font.bitmap_strikes_with(GlyphSourceOrder::COLOR_BITMAPS)
}

fn in_pixels(font: &Font, extents: GlyphExtents<f32>, pixels: f64) -> Rect {
    let GlyphExtents { x_bearing, y_bearing, width, height } = extents;
    let in_units = Rect::at(xy(x_bearing.into(), (y_bearing - height).into()), xy(width.into(), height.into()));
    to_pixels(font, pixels).bounds(in_units)
}
