//! A font that has been opened, at the weights that it is drawn at.

use super::bitmap::Bitmap;
use super::colour::{self, ColourBitmap};
use super::glyph_bounds;
use super::outline::{self, Outline};
use crate::model::{Colour, Rect, xy};
use crate::source::files::Mapping;
use harfrust::font::{Blob, Variation};
use harfrust::{Font, GlyphId, ShaperFont, Tag};
use read_fonts::TableProvider;
use read_fonts::tables::cmap::CmapSubtable;
use std::cell::{OnceCell, RefCell};
use std::collections::HashMap;
use std::sync::Arc;

/// Its hinting, which nothing here uses, has been taken out with `pyftsubset --no-hinting`. Every glyph is kept.
const BUILT_IN: &[u8] = include_bytes!("../../assets/fonts/NotoSans-Regular.ttf");
/// The size, in pixels to the em, that fontdue is told to make fine curves for.
const FINE_CURVE_PIXELS: f32 = 400.0;
/// fontdue outlines every glyph at load, which for more than this takes too much time and memory.
const MOST_GLYPHS_FOR_FONTDUE: u32 = 8000;
/// It also looks up every character in the font's ranges, and a damaged range may hold billions.
const MOST_CHARACTERS_FOR_FONTDUE: u64 = 1 << 20;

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
    fontdue: Option<Fontdue>,
    /// Those that have been asked for.
    bounds: RefCell<HashMap<u16, Option<Rect>>>,
}

/// All the outlines of a font, which are made when the first is drawn.
struct Fontdue {
    bytes: Blob,
    usual: OnceCell<Option<fontdue::Font>>,
    fine: OnceCell<Option<fontdue::Font>>,
}

/// How closely straight lines follow a glyph's curves.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Curves {
    Usual,
    /// For text that may be enlarged until the usual lines would show as corners.
    Fine,
}

impl Face {
    pub fn built_in() -> Self {
        Self::in_memory(Font::new(BUILT_IN, 0).expect("the built-in font is sound"), BUILT_IN.into())
    }

    pub fn in_memory(font: Font, bytes: Blob) -> Self {
        let mut face = Self::new(&font);
        let is_default_weight = face.regular.font.normalized_coords().iter().all(|coord| coord.to_bits() == 0);
        if is_default_weight && suits_fontdue(&font) {
            face.regular.fontdue = Some(Fontdue { bytes, usual: OnceCell::new(), fine: OnceCell::new() });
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
        // fontdue cannot read CFF2, and passes over some glyphs that only shaping reaches.
        let by_fontdue = self.fontdue.as_ref().and_then(|fontdue| fontdue.rasterize(glyph_id, pixels, curves));
        by_fontdue.or_else(|| {
            let to_pixels = outline::to_pixels(&self.font, pixels);
            Outline::of(&self.font, GlyphId::from(glyph_id), to_pixels)?.bitmap()
        })
    }
}

fn suits_fontdue(font: &Font) -> bool {
    let has_few_characters = characters_in_long_ranges(font).is_some_and(|count| count <= MOST_CHARACTERS_FOR_FONTDUE);
    font.num_glyphs() <= MOST_GLYPHS_FOR_FONTDUE && has_few_characters
}

/// Counts those in the ranges that have 32-bit ends. There is no count if the table of characters is damaged.
fn characters_in_long_ranges(font: &Font) -> Option<u64> {
    let length = |first: u32, last: u32| u64::from(last.saturating_sub(first));
    let table = font.tables().cmap().ok()?;

    let mut count = 0;
    for record in table.encoding_records() {
        count += match record.subtable(table.offset_data()).ok()? {
            CmapSubtable::Format12(ranges) => {
                ranges.groups().iter().map(|range| length(range.start_char_code(), range.end_char_code())).sum()
            }
            CmapSubtable::Format13(ranges) => {
                ranges.groups().iter().map(|range| length(range.start_char_code(), range.end_char_code())).sum()
            }
            _ => 0,
        };
    }
    Some(count)
}

impl Fontdue {
    fn rasterize(&self, glyph_id: u16, pixels: f64, curves: Curves) -> Option<Bitmap> {
        let usual = fontdue::FontSettings::default();
        let (outlines, settings) = match curves {
            Curves::Usual => (&self.usual, usual),
            Curves::Fine => (&self.fine, fontdue::FontSettings { scale: FINE_CURVE_PIXELS, ..usual }),
        };
        let outlines = outlines.get_or_init(|| fontdue::Font::from_bytes(&self.bytes[..], settings).ok());
        let outlines = outlines.as_ref().filter(|outlines| glyph_id < outlines.glyph_count())?;

        let (metrics, alphas) = outlines.rasterize_indexed(glyph_id, pixels as f32);
        // fontdue measures upwards, to the glyph's bottom edge.
        let bearing = xy(f64::from(metrics.xmin), -f64::from(metrics.ymin) - metrics.height as f64);
        (!alphas.is_empty()).then_some(Bitmap { width: metrics.width, alphas, bearing })
    }
}
