//! Text to glyphs: fonts, shaping, wrapping and the atlas. No GPU is involved.

mod atlas;
mod bitmap;
mod fonts;
mod loaded_fonts;
mod shaping;
mod typesetter;
mod wrap;

pub(crate) use atlas::Atlas;
pub(crate) use fonts::{Curves, verify as verify_font};
pub(crate) use loaded_fonts::FontFiles;
pub(crate) use shaping::Glyph;
pub(crate) use typesetter::Typesetter;
pub(crate) use wrap::{Block, Row, Wrapping};
