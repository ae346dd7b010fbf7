//! Choosing the font of each letter.

use super::face::{Instance, Weight};
use super::loaded_fonts::{FaceId, LoadedFonts};
use crate::model::{Fonts, Style, is_invisible};
use crate::source::Sorting;
use harfrust::ShaperFont;
use std::collections::HashMap;

/// The id, in every font, of the box that stands for a missing glyph.
pub(super) const MISSING_GLYPH_ID: u16 = 0;
/// After a character, these ask for it as text, as an emoji, and as the cap of a key.
const AS_TEXT: char = '\u{fe0e}';
const AS_EMOJI: char = '\u{fe0f}';
const KEYCAP: char = '\u{20e3}';
/// The characters that are pictures unless they are asked for as text.
const PICTOGRAPHS: std::ops::RangeInclusive<char> = '\u{1f000}'..='\u{1faff}';

/// A font, and what is done to its glyphs to make up for a style that it lacks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct StyledFace {
    pub id: FaceId,
    pub weight: Weight,
    pub is_slanted: bool,
    pub is_thickened: bool,
}

/// Some of the loaded fonts, in the order in which they are tried. The built-in one comes last.
pub(super) struct FontChoice<'a> {
    loaded: &'a LoadedFonts,
    fonts: &'a Fonts<FaceId>,
    /// For looking characters up.
    shapers: HashMap<FaceId, ShaperFont<'a, 'a>>,
    /// Those of the fonts that have glyphs in colour.
    colour_fonts: Vec<FaceId>,
}

impl StyledFace {
    pub fn instance(self, loaded: &LoadedFonts) -> &Instance {
        loaded.face(self.id).at(self.weight)
    }
}

impl<'a> FontChoice<'a> {
    pub fn new(loaded: &'a LoadedFonts, fonts: &'a Fonts<FaceId>) -> Self {
        let regular = |id: FaceId| loaded.face(id).at(Weight::Regular);
        let shapers = fonts.all().chain(&[FaceId::BUILT_IN]).map(|id| (*id, regular(*id).shaper())).collect();
        let colour_fonts = fonts.all().copied().filter(|id| regular(*id).has_colours()).collect();
        Self { loaded, fonts, shapers, colour_fonts }
    }

    /// The font for a letter with its marks, which only its own font can place. The built-in one draws a box for
    /// what none has.
    pub fn face_for(&self, letter: &[char], style: Style) -> StyledFace {
        let faces = self.faces_to_try(letter, style);
        let first_with = |characters: &[char]| {
            let has = |face: &StyledFace, character| is_invisible(character) || self.draws(*face, character);
            faces.iter().find(|face| characters.iter().all(|character| has(face, *character)))
        };
        // A font may leave a letter blank, and have shaping put another glyph in its place.
        let first_that_names_it = || faces.iter().find(|face| self.glyph_of(face.id, letter[0]).is_some());

        let found = first_with(letter).or_else(|| first_with(&letter[..1])).or_else(first_that_names_it);
        found.copied().unwrap_or_else(|| self.styled(FaceId::BUILT_IN, style))
    }

    fn faces_to_try(&self, letter: &[char], style: Style) -> Vec<StyledFace> {
        let styled = |id: &FaceId| self.styled(*id, style);
        let italics = self.fonts.italic.iter().filter(|_| style.is_italic);
        let bolds = self.fonts.bold.iter().filter(|_| style.is_bold);
        let mut faces: Vec<StyledFace> = italics
            .map(|id| StyledFace { is_slanted: false, ..styled(id) })
            .chain(bolds.map(|id| StyledFace { is_thickened: false, ..styled(id) }))
            .chain(self.fonts.regular.iter().chain(&[FaceId::BUILT_IN]).map(styled))
            .collect();

        if self.colour_fonts.is_empty() {
            return faces;
        }

        // An emoji font has digits, signs and a space for its sequences, which are not meant for text.
        if is_emoji(letter) {
            faces.order_by_key(|face| !self.colour_fonts.contains(&face.id));
        } else if letter.contains(&AS_TEXT) || self.glyph_of(FaceId::BUILT_IN, letter[0]).is_some() {
            faces.order_by_key(|face| self.is_emoji_font(face.id));
        }
        faces
    }

    /// A font that is neither italic nor bold, made to look as `style` says. An emoji has no style.
    fn styled(&self, id: FaceId, style: Style) -> StyledFace {
        let style = if self.is_emoji_font(id) { Style::default() } else { style };
        let weight = if style.is_bold && self.loaded.face(id).has_bold() { Weight::Bold } else { Weight::Regular };
        StyledFace { id, weight, is_slanted: style.is_italic, is_thickened: style.is_bold && weight != Weight::Bold }
    }

    fn is_emoji_font(&self, id: FaceId) -> bool {
        self.colour_fonts.contains(&id) && self.glyph_of(id, 'A').is_none()
    }

    fn glyph_of(&self, id: FaceId, character: char) -> Option<u16> {
        glyph_of(&self.shapers[&id], character)
    }

    /// Whether a font has a character, and has not left it blank.
    pub fn draws(&self, face: StyledFace, character: char) -> bool {
        let Some(glyph_id) = self.glyph_of(face.id, character) else { return false };
        face.id == FaceId::BUILT_IN || !needs_ink(character) || face.instance(self.loaded).bounds(glyph_id).is_some()
    }
}

pub(super) fn glyph_of(shaper: &ShaperFont, character: char) -> Option<u16> {
    let id = shaper.nominal_glyph(u32::from(character))?.to_u32() as u16;
    (id != MISSING_GLYPH_ID).then_some(id)
}

fn is_emoji(letter: &[char]) -> bool {
    let is_sign = |character: &char| [AS_EMOJI, KEYCAP].contains(character) || PICTOGRAPHS.contains(character);
    letter.iter().any(is_sign) && !letter.contains(&AS_TEXT)
}

/// Whether a blank glyph for a character would lose something of the text.
pub(super) fn needs_ink(character: char) -> bool {
    let is_hangul_filler = matches!(character, '\u{115f}' | '\u{1160}' | '\u{3164}' | '\u{ffa0}');
    let is_read = character.is_alphanumeric() || character.is_ascii_punctuation() || PICTOGRAPHS.contains(&character);
    is_read && !is_hangul_filler
}
