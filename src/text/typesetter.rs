//! Sets texts in fonts, and remembers what it has set and rasterised.

use super::Atlas;
use super::bitmap::Bitmap;
use super::colour;
use super::face::Instance;
use super::font_choice::StyledFace;
use super::fontdue_pages::Curves;
use super::loaded_fonts::{FaceId, FontFiles, LoadedFonts};
use super::shaping::{self, Glyph, SLANT, Shaper, THICKENING};
use super::wrap::{self, Block, Wrapping};
use crate::model::{Colour, Fonts, Point, Rect, StyledText};
use crate::source::{Code, Problem};
use std::collections::{HashMap, HashSet};
use std::path::Path;
use std::sync::Arc;

const MOST_REMEMBERED_BLOCKS: usize = 512;
/// A smaller glyph is slanted or spread at a larger size, and then reduced, or it would come out blurred and lumpy.
const SMALLEST_RESHAPED_PIXELS: f64 = 96.0;

/// Turns texts into rows of glyphs, and glyphs into pixels in its atlas.
#[derive(Default)]
pub(crate) struct Typesetter {
    pub atlas: Atlas,
    /// Counts the times that the atlas has been emptied, after which a place in it stands for another glyph.
    pub atlas_generation: u64,
    /// Fonts that did not load and letters that no font has, each told once.
    pub problems: Vec<Problem>,
    /// The present frame's fonts, for the texts that have none of their own.
    frame_fonts: FontFiles,
    loaded: LoadedFonts,
    blocks: HashMap<BlockKey, Block>,
    rasters: HashMap<RasterKey, Option<Raster>>,
    /// How much of the atlas its first frame took. There is none until that frame is over.
    area_of_first_frame: Option<u32>,
    /// The characters that have been reported as missing from every font.
    reported_missing: HashSet<char>,
}

/// What a block was set from. Lengths are kept as their bits, since a float cannot be hashed.
#[derive(PartialEq, Eq, Hash)]
struct BlockKey {
    fonts: Fonts<FaceId>,
    text: StyledText,
    pixels_bits: u64,
    width_bits: u64,
    wrapping: Wrapping,
}

/// A glyph at one size, or its outline.
#[derive(PartialEq, Eq, Hash)]
struct RasterKey {
    face: StyledFace,
    glyph_id: u16,
    pixels_bits: u64,
    outline_bits: u64,
    curves: Curves,
    /// Only a font of painted layers is given one, since any of them may ask for it.
    text_colour: Option<[u8; 4]>,
}

/// How a glyph is to be drawn.
#[derive(Clone, Copy)]
pub(crate) struct Ink {
    /// How far the glyph is spread. It is 0 for the glyph itself.
    pub outline_in_ems: f64,
    pub colour: Colour,
}

/// A glyph's pixels in the atlas, which has empty pixels all round them.
#[derive(Clone, Copy)]
pub(crate) struct Raster {
    pub in_atlas: Rect,
    /// The way from the pen to the glyph's top left corner.
    pub bearing: Point,
    has_own_colours: bool,
}

impl Raster {
    /// What to multiply the pixels by, in a text of this colour. An emoji takes only its opacity.
    pub fn tint(&self, colour: Colour) -> Colour {
        if self.has_own_colours { Colour::WHITE.faded(colour.alpha().into()) } else { colour }
    }
}

impl Typesetter {
    /// Begins a frame with these fonts before the built-in one.
    pub fn begin(&mut self, fonts: FontFiles) {
        self.refresh_overwritten();
        if fonts != self.frame_fonts {
            self.load(&fonts);
            self.frame_fonts = fonts;
        }

        let area_of_first_frame = *self.area_of_first_frame.get_or_insert_with(|| self.atlas.used_area());
        if self.atlas.is_too_large_to_keep(area_of_first_frame) {
            self.forget_rasters();
        }
    }

    /// Reads the fonts that are new to it, so that texts can be set in them.
    pub fn load(&mut self, fonts: &FontFiles) {
        self.refresh_overwritten();
        for font in fonts.all() {
            if !self.loaded.has_read(font) {
                self.problems.extend(self.loaded.read(font).err());
            }
        }
    }

    /// Reads a file anew, if it is one of the fonts. While it cannot be read, the old font stays.
    pub fn refresh(&mut self, font: &Arc<Path>) {
        if self.loaded.has_tried(font) {
            self.problems.extend(self.loaded.read(font).err());
            self.blocks.clear();
            self.forget_rasters();
        }
    }

    fn refresh_overwritten(&mut self) {
        for font in self.loaded.drop_overwritten() {
            self.refresh(&font);
        }
    }

    /// Gives back the memory of the glyphs and the texts that have been set.
    pub fn trim(&mut self) {
        self.blocks = HashMap::new();
        self.forget_rasters();
    }

    fn forget_rasters(&mut self) {
        self.atlas_generation += 1;
        self.atlas = Atlas::default();
        self.rasters = HashMap::new();
        self.area_of_first_frame = None;
    }

    /// Gives a warning for each letter of a text that none of these fonts has, nor the built-in one.
    pub fn missing_glyphs(&self, fonts: &FontFiles, text: &StyledText) -> Vec<Problem> {
        if shaping::built_in_font_has_all(&self.loaded, text.plain()) {
            return Vec::new();
        }
        let fonts = self.loaded.ids_of(fonts);
        let glyphs = Shaper::new(&self.loaded, &fonts, text).shape();
        shaping::missing_characters(text.plain(), &glyphs).map(missing_glyph).collect()
    }

    /// Sets a text without styles in the frame's fonts.
    pub fn typeset(&mut self, text: &str, pixels: f64, width: f64) -> Block {
        self.typeset_styled(None, text.into(), pixels, width)
    }

    /// Sets a text at a size of `pixels` to the em, in rows of at most `width`, in its own fonts or else the frame's.
    pub fn typeset_styled(&mut self, fonts: Option<&FontFiles>, text: StyledText, pixels: f64, width: f64) -> Block {
        self.typeset_wrapped(fonts, text, pixels, width, Wrapping::Even)
    }

    pub fn typeset_wrapped(
        &mut self,
        fonts: Option<&FontFiles>,
        text: StyledText,
        pixels: f64,
        width: f64,
        wrapping: Wrapping,
    ) -> Block {
        let fonts = self.loaded.ids_of(fonts.unwrap_or(&self.frame_fonts));
        let key = BlockKey { fonts, text, pixels_bits: pixels.to_bits(), width_bits: width.to_bits(), wrapping };
        if let Some(block) = self.blocks.get(&key) {
            return block.clone();
        }

        let shaper = Shaper::new(&self.loaded, &key.fonts, &key.text);
        let glyphs = shaper.shape();
        for character in shaping::missing_characters(key.text.plain(), &glyphs) {
            if self.reported_missing.insert(character) {
                self.problems.push(missing_glyph(character));
            }
        }
        let block = wrap::wrap(&shaper, &glyphs, pixels, width, wrapping);
        drop(shaper);

        if self.blocks.len() >= MOST_REMEMBERED_BLOCKS {
            self.blocks.clear();
        }
        self.blocks.insert(key, block.clone());
        block
    }

    /// Makes the font ready that most text will be in.
    pub fn warm_up(&self) {
        self.warm_up_for(&self.frame_fonts, &"a".into(), Curves::Usual);
    }

    /// Loads the outlines of the fonts that a text will be in.
    pub fn warm_up_for(&self, fonts: &FontFiles, text: &StyledText, curves: Curves) {
        let fonts = self.loaded.ids_of(fonts);
        for glyph in Shaper::new(&self.loaded, &fonts, text).shape() {
            glyph.face.instance(&self.loaded).rasterize(glyph.id, 1.0, curves);
        }
    }

    /// A rectangle that holds a glyph's ink, from its origin.
    pub fn bounds_in_ems(&self, glyph: &Glyph) -> Rect {
        let mut bounds = glyph.face.instance(&self.loaded).bounds(glyph.id).unwrap_or_default().grown(THICKENING);
        if glyph.face.is_slanted {
            bounds.min.x -= bounds.max.y * SLANT;
            bounds.max.x -= bounds.min.y * SLANT;
        }
        bounds
    }

    /// Finds a glyph in the atlas, or puts it there. A blank glyph has no raster.
    pub fn raster(&mut self, glyph: &Glyph, pixels: f64, ink: Ink, curves: Curves) -> Option<Raster> {
        let Glyph { face, id: glyph_id, .. } = *glyph;
        let Ink { outline_in_ems, colour } = ink;
        let instance = face.instance(&self.loaded);
        let key = RasterKey {
            face,
            glyph_id,
            pixels_bits: pixels.to_bits(),
            outline_bits: outline_in_ems.to_bits(),
            curves,
            text_colour: instance.has_layers().then(|| colour::to_bytes(colour.opaque())),
        };

        *self.rasters.entry(key).or_insert_with(|| {
            let bitmap = match instance.paint(glyph_id, pixels, colour.opaque()) {
                Some(painted) if outline_in_ems == 0.0 => {
                    let in_atlas = self.atlas.add_coloured(&painted)?;
                    return Some(Raster { in_atlas, bearing: painted.bearing, has_own_colours: true });
                }
                Some(painted) => painted.silhouette().spread(outline_in_ems * pixels),
                None => draw_glyph(instance, glyph, pixels, outline_in_ems, curves)?,
            };
            Some(Raster { in_atlas: self.atlas.add(&bitmap)?, bearing: bitmap.bearing, has_own_colours: false })
        })
    }
}

fn draw_glyph(font: &Instance, glyph: &Glyph, pixels: f64, outline_in_ems: f64, curves: Curves) -> Option<Bitmap> {
    let spread_in_ems = outline_in_ems + if glyph.face.is_thickened { THICKENING } else { 0.0 };
    if spread_in_ems == 0.0 && !glyph.face.is_slanted {
        return font.rasterize(glyph.id, pixels, curves);
    }

    let enlargement = (SMALLEST_RESHAPED_PIXELS / pixels).ceil().min(4.0);
    let mut bitmap = font.rasterize(glyph.id, pixels * enlargement, curves)?;
    if spread_in_ems > 0.0 {
        bitmap = bitmap.spread(spread_in_ems * pixels * enlargement);
    }
    if glyph.face.is_slanted {
        bitmap = bitmap.slanted(SLANT);
    }
    Some(bitmap.reduced(enlargement as usize))
}

fn missing_glyph(character: char) -> Problem {
    let message = format!("no font has `{character}` (U+{:04X}), so it shows as a box", u32::from(character));
    Problem::warning(Code::MissingGlyph, message).cure("add a font that has it, with --font or the theme's \"fonts\"")
}

#[cfg(test)]
mod tests {
    use super::*;

    const PLAIN: Ink = Ink { outline_in_ems: 0.0, colour: Colour::WHITE };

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
        let place = typesetter.raster(glyph, pixels, PLAIN, Curves::Usual).unwrap().in_atlas;
        let row = place.center().y as u32;
        typesetter.atlas.rgba(row..row + 1)[4 * place.min.x as usize..4 * place.max.x as usize].to_vec()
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
    fn a_soft_hyphen_shows_only_where_its_row_ends() {
        assert_eq!(width("паро\u{ad}воз\u{ad}"), width("паровоз"));

        for (text, first_row) in [("паро\u{ad}воз", "паро-"), ("Auf\u{ad}lage", "Auf-")] {
            let block = Typesetter::default().typeset(text, 100.0, width(first_row) + 10.0);
            assert!(block.rows.len() == 2 && (block.rows[0].width - width(first_row)).abs() < 5.0, "{text}");
        }
        for width in 40..300 {
            rows(
                "ли\u{ad}те\u{ad}ра\u{ad}ту\u{ad}ро\u{ad}ве\u{ad}дение и не\u{ad}достопри\u{ad}мечательность",
                width.into(),
            );
        }
    }

    #[test]
    fn each_row_is_put_in_order_after_wrapping() {
        let seen = |text: &str, width: f64| -> Vec<String> {
            let letter = |glyph: &Glyph| text[glyph.cluster..].chars().next().unwrap();
            let block = Typesetter::default().typeset(text, 30.0, width);
            block.rows.iter().map(|row| row.glyphs.iter().map(letter).collect()).collect()
        };
        assert_eq!(seen("אבג 12 ab cd, דה!", 1e6), ["!הד ,ab cd 12 גבא"]);
        assert_eq!(seen("אבג דהו זחט יכל", 130.0), ["והד גבא", "לכי טחז"]);
        assert_eq!(seen("ab אב.\nאב ab.\n12!", 1e6), ["ab בא.", ".ab בא", "12!"]);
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
            assert!(typesetter.raster(glyph, 90.0, PLAIN, Curves::Usual).is_some());
        }
        assert!(typesetter.atlas.side > 256 && before.contains(&255));
        assert_eq!(middle_pixels(&mut typesetter, &glyphs[0], 90.0), before);
    }
}
