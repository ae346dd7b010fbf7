//! Text to glyphs: fonts, shaping, wrapping and the atlas. No GPU is involved.

mod atlas;
mod bitmap;
mod colour;
mod direction;
mod face;
mod font_choice;
mod font_file;
mod fontdue_pages;
mod glyph_bounds;
mod loaded_fonts;
mod outline;
mod shaping;
mod typesetter;
mod wrap;

pub(crate) use atlas::Atlas;
pub(crate) use font_file::verify as verify_font;
pub(crate) use fontdue_pages::Curves;
pub(crate) use loaded_fonts::FontFiles;
pub(crate) use shaping::Glyph;
pub(crate) use typesetter::{Ink, Typesetter};
pub(crate) use wrap::{Block, Row, Wrapping};
