//! Text to glyphs: fonts, shaping, wrapping and the atlas. No GPU is involved.

mod atlas;
mod fonts;
mod shaping;
mod typesetter;
mod wrap;

pub(crate) use atlas::Atlas;
pub(crate) use fonts::verify as verify_font;
pub(crate) use typesetter::Typesetter;
pub(crate) use wrap::{Block, Row};
