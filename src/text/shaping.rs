//! Turning a text into glyphs, with the first font that has each letter.

use super::loaded_fonts::{FaceId, LoadedFonts};
use crate::model::{Colour, Fonts, Point, Style, StyledText, xy};
use harfrust::{Buffer, ShapeOptions, ShaperFont};
use std::collections::HashMap;
use unicode_normalization::char::is_combining_mark;

/// The id, in every font, of the box that stands for a missing glyph.
const MISSING_GLYPH_ID: u16 = 0;
/// Unicode's own ends of a line and of a paragraph.
const SEPARATORS: [char; 2] = ['\u{2028}', '\u{2029}'];
/// How far a slanted letter leans for each unit of height: 12 degrees.
pub(super) const SLANT: f64 = 0.21;
/// The height that slanting leaves in place, in ems: the middle of a small letter, which so keeps clear of both sides.
const SLANT_PIVOT: f64 = 0.27;
/// How far thickening spreads a letter's ink to each side, in ems.
pub(super) const THICKENING: f64 = 0.02;

/// A glyph of a shaped text. Its lengths are in ems.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Glyph {
    pub(super) face: StyledFace,
    pub(super) id: u16,
    /// The byte of the text at which its letter begins.
    pub cluster: usize,
    pub advance: f64,
    pub offset: Point,
    /// The colour that a tag gave it.
    pub colour: Option<Colour>,
}

/// A font, and what is done to its glyphs to make up for a style that it lacks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct StyledFace {
    pub id: FaceId,
    pub is_slanted: bool,
    pub is_thickened: bool,
}

/// A character of a text, and the font that is to draw it.
struct Letter {
    character: char,
    /// The byte of the text at which the character begins.
    start: usize,
    face: StyledFace,
}

/// Shapes texts in some of the loaded fonts.
pub(super) struct Shaper<'a> {
    loaded: &'a LoadedFonts,
    fonts: &'a Fonts<FaceId>,
    shapers: HashMap<FaceId, ShaperFont<'a, 'a>>,
}

impl<'a> Shaper<'a> {
    /// The built-in font is tried after `fonts`, and draws a box for what none has.
    pub fn new(loaded: &'a LoadedFonts, fonts: &'a Fonts<FaceId>) -> Self {
        let ids = fonts.all().chain(&[FaceId::BUILT_IN]);
        Self { loaded, fonts, shapers: ids.map(|id| (*id, loaded.face(*id).shaper())).collect() }
    }

    /// A change of colour does not part the letters, so they stay kerned and joined across it.
    pub fn shape(&self, text: &StyledText) -> Vec<Glyph> {
        let mut glyphs = Vec::new();
        for same_face in self.letters_with_faces(text).chunk_by(|one, next| one.face == next.face) {
            let face = same_face[0].face;
            let mut buffer = buffer_of(same_face);
            if harfrust::shape(&self.shapers[&face.id], &mut buffer, ShapeOptions::new()).is_ok() {
                glyphs.extend(glyphs_in(&buffer, text, face, self.loaded.face(face.id).units_per_em()));
            }
        }
        glyphs
    }

    fn letters_with_faces(&self, text: &StyledText) -> Vec<Letter> {
        let letter = |(start, character)| {
            let face = StyledFace::regular(FaceId::BUILT_IN, text.style_at(start));
            Letter { character: printable(character), start, face }
        };
        let mut letters: Vec<Letter> = text.plain().char_indices().map(letter).collect();

        // A mark can only be placed by the font of the letter that it sits on.
        for cluster in letters.chunk_by_mut(|_, next| is_combining_mark(next.character)) {
            let style = text.style_at(cluster[0].start);
            let without_marks = &cluster[..1];
            let found = self.first_face_with(cluster, style).or_else(|| self.first_face_with(without_marks, style));
            let face = found.unwrap_or(cluster[0].face);
            for letter in cluster {
                letter.face = face;
            }
        }
        letters
    }

    fn first_face_with(&self, letters: &[Letter], style: Style) -> Option<StyledFace> {
        let regular = |id: &FaceId| StyledFace::regular(*id, style);
        let italics = self.fonts.italic.iter().filter(|_| style.is_italic);
        let bolds = self.fonts.bold.iter().filter(|_| style.is_bold);

        let mut faces = italics
            .map(|id| StyledFace { is_slanted: false, ..regular(id) })
            .chain(bolds.map(|id| StyledFace { is_thickened: false, ..regular(id) }))
            .chain(self.fonts.regular.iter().chain(&[FaceId::BUILT_IN]).map(regular));
        faces.find(|face| letters.iter().all(|letter| has_glyph(&self.shapers[&face.id], letter.character)))
    }
}

impl StyledFace {
    /// A font that is neither italic nor bold, made to look as `style` says.
    fn regular(id: FaceId, style: Style) -> Self {
        Self { id, is_slanted: style.is_italic, is_thickened: style.is_bold }
    }
}

impl Glyph {
    /// Makes room for what its face does to it.
    fn adjusted(mut self) -> Self {
        if self.face.is_slanted {
            self.offset.x -= (self.offset.y + SLANT_PIVOT) * SLANT;
        }
        if self.face.is_thickened && self.advance > 0.0 {
            self.offset.x += THICKENING;
            self.advance += 2.0 * THICKENING;
        } else if self.face.is_thickened {
            // A mark is placed from the end of its letter.
            self.offset.x -= THICKENING;
        }
        self
    }
}

fn printable(character: char) -> char {
    if character.is_control() || SEPARATORS.contains(&character) { ' ' } else { character }
}

fn has_glyph(shaper: &ShaperFont, character: char) -> bool {
    shaper.nominal_glyph(u32::from(character)).is_some_and(|id| id.to_u32() != u32::from(MISSING_GLYPH_ID))
}

fn buffer_of(letters: &[Letter]) -> Buffer {
    let mut buffer = Buffer::new();
    for letter in letters {
        buffer.push(u32::from(letter.character), letter.start as u32);
    }

    // Rows are filled from the left; right-to-left scripts are not supported.
    buffer.set_direction(harfrust::Direction::LeftToRight);
    buffer.guess_segment_properties();
    buffer
}

fn glyphs_in(shaped: &Buffer, text: &StyledText, face: StyledFace, units_per_em: f64) -> impl Iterator<Item = Glyph> {
    let glyphs = shaped.glyph_infos().iter().zip(shaped.glyph_positions()).map(move |(info, position)| Glyph {
        face,
        id: info.glyph_id as u16,
        cluster: info.cluster as usize,
        advance: f64::from(position.x_advance) / units_per_em,
        // In a font `y` grows upwards.
        offset: xy(f64::from(position.x_offset), f64::from(-position.y_offset)) / units_per_em,
        colour: text.style_at(info.cluster as usize).colour,
    });
    glyphs.map(Glyph::adjusted)
}

/// A quick way to be sure that no glyph is missing. When it says no, shaping may still find them all.
pub(super) fn built_in_font_has_all(loaded: &LoadedFonts, text: &str) -> bool {
    let shaper = loaded.face(FaceId::BUILT_IN).shaper();
    text.chars().all(|character| has_glyph(&shaper, character))
}

/// The characters of a shaped text that show as a box.
pub(super) fn missing_characters(text: &str, glyphs: &[Glyph]) -> impl Iterator<Item = char> {
    glyphs.chunk_by(|one, next| one.cluster == next.cluster).filter_map(|cluster| {
        let index_of_box = cluster.iter().position(|glyph| glyph.id == MISSING_GLYPH_ID)?;
        text[cluster[0].cluster..].chars().nth(index_of_box)
    })
}
