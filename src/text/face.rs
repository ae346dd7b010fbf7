//! A font that has been opened, at the weights that it is drawn at.

use super::bitmap::Bitmap;
use super::colour::{self, ColourBitmap};
use super::fontdue_pages::{Curves, FontduePages};
use super::glyph_bounds;
use super::outline::{self, Outline};
use crate::model::{Colour, Rect};
use crate::source::files::Mapping;
use harfrust::font::{Blob, Variation};
use harfrust::{Font, GlyphId, ShaperFont, Tag};
use std::cell::RefCell;
use std::collections::HashMap;
use std::sync::Arc;

/// Its hinting, which nothing here uses, has been taken out with `pyftsubset --no-hinting`. Every glyph is kept.
const BUILT_IN: &[u8] = include_bytes!("../../assets/fonts/NotoSans-Regular.ttf");
/// A font with more glyphs than this is drawn glyph by glyph, since its texts would touch every page.
const MOST_GLYPHS_FOR_FONTDUE: u32 = 8000;

const WEIGHT_AXIS: Tag = Tag::new(b"wght");
const REGULAR_WEIGHT: f32 = 400.0;
const BOLD_WEIGHT: f32 = 700.0;
/// A variable font that gets no heavier than this is thickened instead.
const LIGHTEST_BOLD_WEIGHT: f32 = 600.0;

/// A font file that has been opened.
pub(super) struct Face {
    regular: Instance,
    /// Only a variable font has one.
    bold: Option<Instance>,
    /// The file of a large font, which is read as its glyphs are used.
    mapping: Option<Arc<Mapping>>,
}

/// Which instance of a variable font is meant. Any other font has only the regular one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Weight {
    Regular,
    Bold,
}

/// A font at one weight, which can shape text and rasterise glyphs.
pub(super) struct Instance {
    font: Font,
    /// Only an ordinary font has one: it is not large, and is at its default weight.
    fontdue: Option<FontduePages>,
    /// Those that have been asked for.
    bounds: RefCell<HashMap<u16, Option<Rect>>>,
}

impl Face {
    pub fn built_in() -> Self {
        Self::in_memory(Font::new(BUILT_IN, 0).expect("the built-in font is sound"), BUILT_IN.into())
    }

    pub fn in_memory(font: Font, bytes: Blob) -> Self {
        let mut face = Self::new(&font);
        let is_default_weight = face.regular.font.normalized_coords().iter().all(|coord| coord.to_bits() == 0);
        if is_default_weight && font.num_glyphs() <= MOST_GLYPHS_FOR_FONTDUE {
            face.regular.fontdue = Some(FontduePages::new(bytes, font.num_glyphs()));
        }
        face
    }

    pub fn mapped(font: Font, mapping: Arc<Mapping>) -> Self {
        Self { mapping: Some(mapping), ..Self::new(&font) }
    }

    fn new(font: &Font) -> Self {
        let has_bold = font.axes().get_by_tag(WEIGHT_AXIS).is_some_and(|axis| axis.max_value() >= LIGHTEST_BOLD_WEIGHT);
        let bold = has_bold.then(|| Instance::new(font, BOLD_WEIGHT));
        Self { regular: Instance::new(font, REGULAR_WEIGHT), bold, mapping: None }
    }

    pub fn at(&self, weight: Weight) -> &Instance {
        self.bold.as_ref().filter(|_| weight == Weight::Bold).unwrap_or(&self.regular)
    }

    pub fn has_bold(&self) -> bool {
        self.bold.is_some()
    }

    /// Whether its file has changed under it, so that it can no longer be used.
    pub fn is_overwritten(&self) -> bool {
        self.mapping.as_deref().is_some_and(Mapping::is_overwritten)
    }
}

impl Instance {
    fn new(font: &Font, weight: f32) -> Self {
        let font = font.instance_builder().variations([Variation::new(WEIGHT_AXIS, weight)]).build();
        Self { font, fontdue: None, bounds: RefCell::default() }
    }

    pub fn shaper(&self) -> ShaperFont<'_, '_> {
        ShaperFont::new(&self.font)
    }

    pub fn units_per_em(&self) -> f64 {
        f64::from(self.font.units_per_em())
    }

    pub fn has_colours(&self) -> bool {
        colour::is_in(&self.font)
    }

    pub fn has_layers(&self) -> bool {
        !self.font.color_glyphs().is_empty()
    }

    /// The rectangle around a glyph's ink, in ems from its origin. A glyph that is blank or damaged has none.
    pub fn bounds(&self, glyph_id: u16) -> Option<Rect> {
        let mut known = self.bounds.borrow_mut();
        *known.entry(glyph_id).or_insert_with(|| glyph_bounds::of(&self.font, glyph_id.into()))
    }

    /// Draws a glyph at a size of `pixels` to the em, if it has colours of its own.
    pub fn paint(&self, glyph_id: u16, pixels: f64, text_colour: Colour) -> Option<ColourBitmap> {
        self.bounds(glyph_id)?;
        colour::paint(&self.font, glyph_id.into(), pixels, text_colour)
    }

    /// Draws a glyph at a size of `pixels` to the em. A glyph without ink has no bitmap.
    pub fn rasterize(&self, glyph_id: u16, pixels: f64, curves: Curves) -> Option<Bitmap> {
        self.bounds(glyph_id)?;
        let by_fontdue = self.fontdue.as_ref().and_then(|fontdue| fontdue.rasterize(glyph_id, pixels, curves));
        by_fontdue.or_else(|| {
            let to_pixels = outline::to_pixels(&self.font, pixels);
            Outline::of(&self.font, GlyphId::from(glyph_id), to_pixels)?.bitmap()
        })
    }
}
