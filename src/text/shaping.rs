//! Turning a text into glyphs, with the first font that has each letter.

use super::fonts::Face;
use crate::model::{Point, xy};
use harfrust::{Buffer, ShapeOptions, ShaperFont};
use std::rc::Rc;
use unicode_normalization::char::is_combining_mark;

/// The id, in every font, of the box that stands for a missing glyph.
const MISSING_GLYPH_ID: u16 = 0;
/// Unicode's own ends of a line and of a paragraph.
const SEPARATORS: [char; 2] = ['\u{2028}', '\u{2029}'];

/// A glyph of a shaped text. Its lengths are in ems.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Glyph {
    /// The index of its font among those that the text was shaped with.
    pub face: usize,
    pub id: u16,
    /// The byte of the text at which its letter begins.
    pub cluster: usize,
    pub advance: f64,
    pub offset: Point,
}

/// A character of a text, and the font that is to draw it.
struct Letter {
    character: char,
    /// The byte of the text at which the character begins.
    start: usize,
    face: usize,
}

/// Shapes a text. `faces` are tried in order, and the last one draws a box for what none has.
pub(super) fn shape(faces: &[Rc<Face>], text: &str) -> Vec<Glyph> {
    let shapers: Vec<ShaperFont> = faces.iter().map(|face| face.shaper()).collect();
    let letters = letters_with_faces(&shapers, text);

    let mut glyphs = Vec::new();
    for same_face in letters.chunk_by(|one, next| one.face == next.face) {
        let face = same_face[0].face;
        let mut buffer = buffer_of(same_face);
        if harfrust::shape(&shapers[face], &mut buffer, ShapeOptions::new()).is_ok() {
            glyphs.extend(glyphs_in(&buffer, face, faces[face].units_per_em()));
        }
    }
    glyphs
}

fn letters_with_faces(shapers: &[ShaperFont], text: &str) -> Vec<Letter> {
    let last_face = shapers.len() - 1;
    let letter = |(start, character)| Letter { character: printable(character), start, face: last_face };
    let mut letters: Vec<Letter> = text.char_indices().map(letter).collect();

    // A mark can only be placed by the font of the letter that it sits on.
    for cluster in letters.chunk_by_mut(|_, next| is_combining_mark(next.character)) {
        let without_marks = &cluster[..1];
        let found = first_face_with(shapers, cluster).or_else(|| first_face_with(shapers, without_marks));
        for letter in cluster {
            letter.face = found.unwrap_or(last_face);
        }
    }
    letters
}

fn printable(character: char) -> char {
    if character.is_control() || SEPARATORS.contains(&character) { ' ' } else { character }
}

fn first_face_with(shapers: &[ShaperFont], letters: &[Letter]) -> Option<usize> {
    shapers.iter().position(|shaper| letters.iter().all(|letter| has_glyph(shaper, letter.character)))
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

fn glyphs_in(shaped: &Buffer, face: usize, units_per_em: f64) -> impl Iterator<Item = Glyph> {
    shaped.glyph_infos().iter().zip(shaped.glyph_positions()).map(move |(info, position)| Glyph {
        face,
        id: info.glyph_id as u16,
        cluster: info.cluster as usize,
        advance: f64::from(position.x_advance) / units_per_em,
        // In a font `y` grows upwards.
        offset: xy(f64::from(position.x_offset), f64::from(-position.y_offset)) / units_per_em,
    })
}

/// A quick way to be sure that no glyph is missing. When it says no, shaping may still find them all.
pub(super) fn last_face_has_all(faces: &[Rc<Face>], text: &str) -> bool {
    let Some(face) = faces.last() else { return false };
    let shaper = face.shaper();
    text.chars().all(|character| has_glyph(&shaper, character))
}

/// The characters of a shaped text that show as a box.
pub(super) fn missing_characters(text: &str, glyphs: &[Glyph]) -> impl Iterator<Item = char> {
    glyphs.chunk_by(|one, next| one.cluster == next.cluster).filter_map(|cluster| {
        let index_of_box = cluster.iter().position(|glyph| glyph.id == MISSING_GLYPH_ID)?;
        text[cluster[0].cluster..].chars().nth(index_of_box)
    })
}
