//! Sets texts in the present fonts, and remembers what it has set and rasterised.

use super::Atlas;
use super::fonts::Face;
use super::shaping::{self, Glyph};
use super::wrap::{self, Block};
use crate::model::{Point, Rect, xy};
use crate::source::{Code, Problem};
use std::collections::{HashMap, HashSet};
use std::path::Path;
use std::rc::Rc;
use std::sync::Arc;

const MOST_REMEMBERED_BLOCKS: usize = 512;

/// Turns texts into rows of glyphs, and glyphs into pixels in its atlas.
pub(crate) struct Typesetter {
    pub atlas: Atlas,
    /// Fonts that did not load and letters that no font has, each told once.
    pub problems: Vec<Problem>,
    /// The font files that the present frame asks for, whether or not they could be loaded.
    wanted_fonts: Vec<Arc<Path>>,
    loaded_fonts: HashMap<Arc<Path>, Rc<Face>>,
    /// The fonts in use, in the order in which they are tried. The built-in font is the last.
    faces: Vec<Rc<Face>>,
    blocks: HashMap<BlockKey, Rc<Block>>,
    rasters: HashMap<RasterKey, Option<Raster>>,
    /// The characters that have been reported as missing from every font.
    reported_missing: HashSet<char>,
}

/// What a block was set from. Lengths are kept as their bits, since a float cannot be hashed.
#[derive(PartialEq, Eq, Hash)]
struct BlockKey {
    text: String,
    pixels_bits: u64,
    width_bits: u64,
}

/// A glyph at one size.
#[derive(PartialEq, Eq, Hash)]
struct RasterKey {
    face: usize,
    glyph_id: u16,
    pixels_bits: u64,
}

/// A glyph's pixels in the atlas.
#[derive(Clone, Copy)]
pub(crate) struct Raster {
    pub in_atlas: Rect,
    /// The way from the pen to the glyph's top left corner.
    pub bearing: Point,
}

impl Default for Typesetter {
    fn default() -> Self {
        Self {
            atlas: Atlas::default(),
            problems: Vec::new(),
            wanted_fonts: Vec::new(),
            loaded_fonts: HashMap::new(),
            faces: vec![Rc::new(Face::built_in())],
            blocks: HashMap::new(),
            rasters: HashMap::new(),
            reported_missing: HashSet::new(),
        }
    }
}

impl Typesetter {
    /// Begins a frame with these fonts before the built-in one.
    pub fn begin(&mut self, fonts: Vec<Arc<Path>>) {
        if fonts != self.wanted_fonts {
            self.switch_to(fonts);
        } else if self.atlas.is_too_large_to_keep() {
            self.forget_rasters();
        }
    }

    fn switch_to(&mut self, fonts: Vec<Arc<Path>>) {
        let unloaded: Vec<_> = fonts.iter().filter(|font| !self.loaded_fonts.contains_key(*font)).collect();
        for font in unloaded {
            self.load(font);
        }
        self.wanted_fonts = fonts;
        self.rebuild_faces();
    }

    /// Reads a file anew, if it is one of the fonts. While it cannot be read, the old font stays.
    pub fn refresh(&mut self, font: &Arc<Path>) {
        if self.loaded_fonts.contains_key(font) || self.wanted_fonts.contains(font) {
            self.load(font);
            self.rebuild_faces();
        }
    }

    fn load(&mut self, font: &Arc<Path>) {
        match Face::load(font) {
            Ok(face) => {
                self.loaded_fonts.insert(font.clone(), Rc::new(face));
            }
            Err(problem) => self.problems.push(problem),
        }
    }

    fn rebuild_faces(&mut self) {
        let wanted = self.wanted_fonts.iter().filter_map(|font| self.loaded_fonts.get(font));
        let built_in = self.faces.last();
        self.faces = wanted.chain(built_in).cloned().collect();

        // What is remembered names its fonts by their indices, which have changed.
        self.blocks = HashMap::new();
        self.forget_rasters();
    }

    fn forget_rasters(&mut self) {
        self.atlas = Atlas::default();
        self.rasters = HashMap::new();
    }

    /// Gives a warning for each letter of a text that no font has.
    pub fn missing_glyphs(&self, text: &str) -> Vec<Problem> {
        if shaping::last_face_has_all(&self.faces, text) {
            return Vec::new();
        }
        let glyphs = shaping::shape(&self.faces, text);
        shaping::missing_characters(text, &glyphs).map(missing_glyph).collect()
    }

    /// Sets a text at a size of `pixels` to the em, in rows of at most `width`.
    pub fn typeset(&mut self, text: &str, pixels: f64, width: f64) -> Rc<Block> {
        let key = BlockKey { text: text.to_owned(), pixels_bits: pixels.to_bits(), width_bits: width.to_bits() };
        if let Some(block) = self.blocks.get(&key) {
            return block.clone();
        }

        let glyphs = shaping::shape(&self.faces, text);
        for character in shaping::missing_characters(text, &glyphs) {
            if self.reported_missing.insert(character) {
                self.problems.push(missing_glyph(character));
            }
        }
        let block = Rc::new(wrap::wrap(text, &glyphs, pixels, width));

        if self.blocks.len() >= MOST_REMEMBERED_BLOCKS {
            self.blocks.clear();
        }
        self.blocks.insert(key, block.clone());
        block
    }

    /// Loads the outlines of the font that most text will be in, which takes longer than a frame.
    pub fn warm_up(&mut self) {
        for glyph in shaping::shape(&self.faces, "a") {
            self.faces[glyph.face].rasterize(glyph.id, 1.0);
        }
    }

    /// Finds a glyph in the atlas, or puts it there. A glyph without ink has no raster.
    pub fn raster(&mut self, glyph: &Glyph, pixels: f64) -> Option<Raster> {
        let key = RasterKey { face: glyph.face, glyph_id: glyph.id, pixels_bits: pixels.to_bits() };
        let rasterize = || rasterize_into(&mut self.atlas, &self.faces[glyph.face], glyph.id, pixels);
        *self.rasters.entry(key).or_insert_with(rasterize)
    }
}

fn rasterize_into(atlas: &mut Atlas, face: &Face, glyph_id: u16, pixels: f64) -> Option<Raster> {
    let (metrics, alphas) = face.rasterize(glyph_id, pixels)?;
    if alphas.is_empty() {
        return None;
    }

    let in_atlas = atlas.add([metrics.width as u32, metrics.height as u32], &alphas)?;
    // fontdue measures upwards, to the glyph's bottom edge.
    let top = -f64::from(metrics.ymin) - metrics.height as f64;
    Some(Raster { in_atlas, bearing: xy(f64::from(metrics.xmin), top) })
}

fn missing_glyph(character: char) -> Problem {
    let message = format!("no font has `{character}` (U+{:04X}), so it shows as a box", u32::from(character));
    Problem::warning(Code::MissingGlyph, message).cure("add a font that has it, with --font or the theme's \"fonts\"")
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The text of each row, when a text is set in a box of this width.
    fn rows(text: &str, width: f64) -> Vec<String> {
        let block = Typesetter::default().typeset(text, 30.0, width);
        assert!(block.rows.iter().all(|row| row.width <= width), "{text} leaves its box");

        let first_glyphs = block.rows.iter().filter_map(|row| row.glyphs.first());
        let mut boundaries: Vec<usize> = first_glyphs.map(|glyph| glyph.cluster).collect();
        boundaries.push(text.len());
        boundaries.windows(2).map(|pair| text[pair[0]..pair[1]].trim().to_owned()).collect()
    }

    fn width(text: &str) -> f64 {
        Typesetter::default().typeset(text, 100.0, 1e6).rows[0].width
    }

    /// The pixels across the middle of a glyph, as the atlas has them now.
    fn middle_pixels(typesetter: &mut Typesetter, glyph: &Glyph, pixels: f64) -> Vec<u8> {
        let place = typesetter.raster(glyph, pixels).unwrap().in_atlas;
        let row_start = (place.center().y as u32 * typesetter.atlas.side) as usize;
        typesetter.atlas.pixels[row_start + place.min.x as usize..row_start + place.max.x as usize].to_vec()
    }

    #[test]
    fn a_newline_forces_a_break() {
        assert_eq!(rows("раз\nдва", 1000.0), ["раз", "два"]);
    }

    #[test]
    fn no_row_breaks_at_a_no_break_space_or_before_a_dash_or_closing_quote() {
        let is_badly_broken =
            |row: &String| row.starts_with(['—', '»', '-']) || row.ends_with(" в") || row.ends_with('5');
        for width in (170..600).step_by(7) {
            let rows = rows("Жизнь — это « дорога » в\u{a0}горы, а дорога - это 5\u{a0}км пути", width.into());
            assert!(!rows.iter().any(is_badly_broken), "{rows:?}");
        }
    }

    #[test]
    fn an_overlong_word_breaks_and_loses_nothing() {
        let word = "ы\u{301}".repeat(90);
        let rows = rows(&word, 300.0);
        assert!(rows.len() > 5 && rows.iter().all(|row| row.starts_with('ы')));
        assert_eq!(rows.concat(), word);
    }

    #[test]
    fn two_rows_are_evened_out() {
        assert_eq!(rows("один два три один два три", 380.0), ["один два три", "один два три"]);
    }

    #[test]
    fn text_is_kerned_and_a_stress_mark_takes_no_room() {
        assert!(width("ГА") < width("Г") + width("А") - 1.0);
        assert_eq!(width("Го\u{301}род"), width("Город"));
    }

    #[test]
    fn the_built_in_font_has_all_of_cyrillic_and_a_missing_letter_is_named_once() {
        let mut typesetter = Typesetter::default();
        let letters: String = ('\u{400}'..='\u{52f}').chain("«»—№…αΩ".chars()).collect();
        typesetter.typeset(&letters, 30.0, 900.0);
        assert!(typesetter.problems.is_empty(), "{:?}", typesetter.problems);

        typesetter.typeset("да 猫 猫", 30.0, 900.0);
        assert!(matches!(&typesetter.problems[..], [only] if only.message.contains("U+732B")));
    }

    #[test]
    fn a_full_atlas_grows_and_keeps_its_glyphs() {
        let mut typesetter = Typesetter::default();
        let alphabet: String = ('А'..='я').collect();
        let block = typesetter.typeset(&alphabet, 90.0, 1e6);
        let glyphs = &block.rows[0].glyphs;
        let before = middle_pixels(&mut typesetter, &glyphs[0], 90.0);

        for glyph in glyphs {
            assert!(typesetter.raster(glyph, 90.0).is_some());
        }
        assert!(typesetter.atlas.side > 256 && before.contains(&255));
        assert_eq!(middle_pixels(&mut typesetter, &glyphs[0], 90.0), before);
    }
}
