//! Sets texts in the present fonts, and remembers what it has set and rasterised.

use super::Atlas;
use super::fonts::{self, Face, Glyph};
use super::wrap::{self, Block};
use crate::model::{Point, Rect, xy};
use crate::source::{Code, Problem};
use std::collections::{HashMap, HashSet};
use std::path::Path;
use std::rc::Rc;
use std::sync::Arc;

const REMEMBERED_BLOCKS: usize = 512;

pub(crate) struct Typesetter {
    pub atlas: Atlas,
    /// Fonts that did not load and letters that no font has, each told once.
    pub problems: Vec<Problem>,
    wanted: Vec<Arc<Path>>,
    loaded: HashMap<Arc<Path>, Rc<Face>>,
    /// In the order in which they are tried; the built-in font is the last.
    faces: Vec<Rc<Face>>,
    blocks: HashMap<(String, u64, u64), Rc<Block>>,
    rasters: HashMap<(usize, u16, u64), Option<Raster>>,
    told_missing: HashSet<char>,
}

#[derive(Clone, Copy)]
pub(crate) struct Raster {
    pub in_atlas: Rect,
    /// From the pen to the top left corner.
    pub bearing: Point,
}

impl Default for Typesetter {
    fn default() -> Self {
        let (atlas, problems, wanted, loaded, blocks, rasters, told_missing) = Default::default();
        Self { atlas, problems, wanted, loaded, faces: vec![Rc::new(Face::built_in())], blocks, rasters, told_missing }
    }
}

impl Typesetter {
    /// Begins a frame with these fonts before the built-in one.
    pub fn begin(&mut self, fonts: Vec<Arc<Path>>) {
        if fonts != self.wanted {
            self.wanted = fonts;
            let missing: Vec<_> = self.wanted.iter().filter(|font| !self.loaded.contains_key(*font)).cloned().collect();
            missing.into_iter().for_each(|font| self.load(font));
            self.line_up();
        } else if self.atlas.is_crowded() {
            (self.atlas, self.rasters) = Default::default();
        }
    }

    fn load(&mut self, font: Arc<Path>) {
        match Face::load(&font) {
            Ok(face) => drop(self.loaded.insert(font, Rc::new(face))),
            Err(problem) => self.problems.push(problem),
        }
    }

    /// Reads a font anew, if it is one. While it cannot be read, the old one stays.
    pub fn refresh(&mut self, font: &Arc<Path>) {
        if self.loaded.contains_key(font) || self.wanted.contains(font) {
            self.load(font.clone());
            self.line_up();
        }
    }

    /// A warning for each letter of a text that no font has.
    pub fn missing_glyphs(&self, text: &str) -> Vec<Problem> {
        if fonts::covers(&self.faces, text) {
            Vec::new()
        } else {
            missing(text, &fonts::shape(&self.faces, text)).map(missing_glyph).collect()
        }
    }

    fn line_up(&mut self) {
        let chosen = self.wanted.iter().filter_map(|font| self.loaded.get(font));
        self.faces = chosen.chain(self.faces.last()).cloned().collect();
        (self.atlas, self.rasters, self.blocks) = Default::default();
    }

    /// A text at a size of `pixels` to the em, in rows of at most `width`.
    pub fn typeset(&mut self, text: &str, pixels: f64, width: f64) -> Rc<Block> {
        let key = (text.to_owned(), pixels.to_bits(), width.to_bits());
        if let Some(block) = self.blocks.get(&key) {
            return block.clone();
        }
        if self.blocks.len() >= REMEMBERED_BLOCKS {
            self.blocks.clear();
        }
        let glyphs = fonts::shape(&self.faces, text);
        for letter in missing(text, &glyphs).filter(|letter| self.told_missing.insert(*letter)) {
            self.problems.push(missing_glyph(letter));
        }
        self.blocks.entry(key).or_insert(Rc::new(wrap::wrap(text, &glyphs, pixels, width))).clone()
    }

    /// Loads the outlines of the font that most text will be in, which takes longer than a frame.
    pub fn warm_up(&mut self) {
        for glyph in fonts::shape(&self.faces, "a") {
            self.faces[glyph.face].rasterize(glyph.id, 1.0);
        }
    }

    /// Nothing for a glyph without ink.
    pub fn raster(&mut self, glyph: &Glyph, pixels: f64) -> Option<Raster> {
        *self.rasters.entry((glyph.face, glyph.id, pixels.to_bits())).or_insert_with(|| {
            let (metrics, coverage) =
                self.faces[glyph.face].rasterize(glyph.id, pixels).filter(|raster| !raster.1.is_empty())?;
            let in_atlas = self.atlas.add([metrics.width as u32, metrics.height as u32], &coverage)?;
            Some(Raster {
                in_atlas,
                bearing: xy(metrics.xmin.into(), -f64::from(metrics.ymin) - metrics.height as f64),
            })
        })
    }
}

fn missing(text: &str, glyphs: &[Glyph]) -> impl Iterator<Item = char> {
    let clusters = glyphs.chunk_by(|one, next| one.cluster == next.cluster);
    clusters
        .filter_map(|cluster| text[cluster[0].cluster..].chars().nth(cluster.iter().position(|glyph| glyph.id == 0)?))
}

fn missing_glyph(letter: char) -> Problem {
    Problem::warning(
        Code::MissingGlyph,
        format!("no font has `{letter}` (U+{:04X}), so it shows as a box", letter as u32),
    )
    .cure("add a font that has it, with --font or the theme's \"fonts\"")
}

#[cfg(test)]
mod tests {
    use super::*;

    fn rows(text: &str, width: f64) -> Vec<String> {
        let block = Typesetter::default().typeset(text, 30.0, width);
        assert!(block.rows.iter().all(|row| row.width <= width), "{text} leaves its box");
        let starts: Vec<_> =
            block.rows.iter().filter_map(|row| row.glyphs.first()).map(|glyph| glyph.cluster).collect();
        let ends = starts.iter().skip(1).copied().chain([text.len()]);
        starts.iter().zip(ends).map(|(start, end)| text[*start..end].trim().to_owned()).collect()
    }

    fn width(text: &str) -> f64 {
        Typesetter::default().typeset(text, 100.0, 1e6).rows[0].width
    }

    #[test]
    fn a_newline_forces_a_break() {
        assert_eq!(rows("раз\nдва", 1000.0), ["раз", "два"]);
    }

    #[test]
    fn no_row_breaks_at_a_no_break_space_or_before_a_dash_or_closing_quote() {
        for width in (170..600).step_by(7) {
            let rows = rows("Жизнь — это « дорога » в\u{a0}горы, а дорога - это 5\u{a0}км пути", width.into());
            assert!(
                !rows.iter().any(|row| row.starts_with(['—', '»', '-']) || row.ends_with(" в") || row.ends_with('5')),
                "{rows:?}"
            );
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
        typesetter.typeset(&('\u{400}'..='\u{52f}').chain("«»—№…αΩ".chars()).collect::<String>(), 30.0, 900.0);
        assert!(typesetter.problems.is_empty(), "{:?}", typesetter.problems);
        typesetter.typeset("да 猫 猫", 30.0, 900.0);
        assert!(matches!(&typesetter.problems[..], [only] if only.message.contains("U+732B")));
    }

    #[test]
    fn a_full_atlas_grows_and_keeps_its_glyphs() {
        let mut typesetter = Typesetter::default();
        let block = typesetter.typeset(&('А'..='я').collect::<String>(), 90.0, 1e6);
        let ink = |typesetter: &mut Typesetter| {
            let place = typesetter.raster(&block.rows[0].glyphs[0], 90.0).unwrap().in_atlas;
            let row = (place.center().y as u32 * typesetter.atlas.side) as usize;
            typesetter.atlas.pixels[row + place.min.x as usize..row + place.max.x as usize].to_vec()
        };
        let before = ink(&mut typesetter);
        assert!(block.rows[0].glyphs.iter().all(|glyph| typesetter.raster(glyph, 90.0).is_some()));
        assert!(typesetter.atlas.side > 256 && before.contains(&255));
        assert_eq!(ink(&mut typesetter), before);
    }
}
