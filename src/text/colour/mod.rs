//! Glyphs that have colours of their own, such as emoji: painted layers (COLR), or pictures (CBDT and sbix).

mod brush;
mod glyph;
mod layers;
mod mixing;
mod picture;

pub(super) use glyph::{ColourBitmap, bounds, is_in, paint};
pub(super) use layers::to_bytes;
