//! Drawing with fontdue, a page of glyphs at a time.
//!
//! fontdue outlines every glyph that a font's table of characters names, which for the built-in font takes 8 MB. So
//! for each page it is handed the font with a table that names only those.

use super::bitmap::Bitmap;
use crate::model::xy;
use harfrust::font::Blob;
use std::cell::RefCell;
use std::collections::HashMap;

/// The size, in pixels to the em, that fontdue is told to make fine curves for.
const FINE_CURVE_PIXELS: f32 = 400.0;
/// Each page also has an empty place for every other glyph, so there may not be many.
const MOST_PAGES: u32 = 32;
const SMALLEST_PAGE: u32 = 128;

/// How closely straight lines follow a glyph's curves.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Curves {
    Usual,
    /// For text that may be enlarged until the usual lines would show as corners.
    Fine,
}

pub(super) struct FontduePages {
    bytes: Blob,
    glyph_count: u32,
    /// Each by its first glyph. There is none for a page that fontdue cannot read.
    pages: RefCell<HashMap<(u32, Curves), Option<fontdue::Font>>>,
}

impl FontduePages {
    pub fn new(bytes: Blob, glyph_count: u32) -> Self {
        Self { bytes, glyph_count, pages: RefCell::default() }
    }

    /// There is no bitmap for a glyph without ink, nor for CFF2 outlines.
    pub fn rasterize(&self, glyph_id: u16, pixels: f64, curves: Curves) -> Option<Bitmap> {
        let page_size = self.glyph_count.div_ceil(MOST_PAGES).max(SMALLEST_PAGE);
        let first = u32::from(glyph_id) / page_size * page_size;
        let last = (first + page_size).min(self.glyph_count).checked_sub(1).filter(|last| *last >= first)?;

        let mut pages = self.pages.borrow_mut();
        let page = pages.entry((first, curves)).or_insert_with(|| self.load(first, last, curves));
        let page = page.as_ref().filter(|page| glyph_id < page.glyph_count())?;

        let (metrics, alphas) = page.rasterize_indexed(glyph_id, pixels as f32);
        // fontdue measures upwards, to the glyph's bottom edge.
        let bearing = xy(f64::from(metrics.xmin), -f64::from(metrics.ymin) - metrics.height as f64);
        (!alphas.is_empty()).then_some(Bitmap { width: metrics.width, alphas, bearing })
    }

    fn load(&self, first: u32, last: u32, curves: Curves) -> Option<fontdue::Font> {
        let mut settings = fontdue::FontSettings { load_substitutions: false, ..Default::default() };
        if curves == Curves::Fine {
            settings.scale = FINE_CURVE_PIXELS;
        }
        fontdue::Font::from_bytes(with_characters_for(&self.bytes, first, last)?, settings).ok()
    }
}

/// A font, or the first of a collection, whose characters are the numbers of a range of its glyphs.
fn with_characters_for(font: &[u8], first: u32, last: u32) -> Option<Vec<u8>> {
    let number_at = |at: usize| Some(u32::from_be_bytes(*font.get(at..)?.first_chunk()?) as usize);
    let directory = if font.starts_with(b"ttcf") { number_at(12)? } else { 0 };
    let table_count = number_at(directory + 4)? >> 16;

    // One encoding, which is all of Unicode; and its subtable of format 12, with one range.
    let table = [1, 4, 12, 12 << 16, 28, 0, 1, first, last, first].map(u32::to_be_bytes);
    let table = table.as_flattened();
    let mut changed = [font, table].concat();

    let (records, _) = changed.get_mut(directory + 12..)?.as_chunks_mut::<16>();
    for record in records.iter_mut().take(table_count).filter(|record| record.starts_with(b"cmap")) {
        record[8..12].copy_from_slice(&(font.len() as u32).to_be_bytes());
        record[12..].copy_from_slice(&(table.len() as u32).to_be_bytes());
    }
    Some(changed)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn pages_draw_each_glyph_as_the_whole_font_does() {
        let bytes: &[u8] = include_bytes!("../../assets/fonts/NotoSans-Regular.ttf");
        let whole = fontdue::Font::from_bytes(bytes, Default::default()).unwrap();
        let pages = FontduePages::new(bytes.into(), whole.glyph_count().into());

        for glyph_id in whole.chars().values().map(|id| id.get()) {
            let drawn = pages.rasterize(glyph_id, 20.0, Curves::Usual).map(|bitmap| bitmap.alphas);
            assert_eq!(drawn.unwrap_or_default(), whole.rasterize_indexed(glyph_id, 20.0).1, "{glyph_id}");
        }
    }
}
