//! Turning a text into glyphs, run by run. A run has one font, one script and one direction.

use super::direction::Directions;
use super::face::Weight;
use super::font_choice::{self, FontChoice, MISSING_GLYPH_ID, StyledFace};
use super::loaded_fonts::{FaceId, LoadedFonts};
use crate::model::{Colour, Fonts, Point, Rect, StyledText, continues_letter, is_invisible, xy};
use harfrust::{Buffer, Direction, Script, ShapeOptions};
use unicode_bidi::Level;

pub(super) const SOFT_HYPHEN: char = '\u{ad}';
const NON_JOINER: char = '\u{200c}';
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

/// What all the characters of a run share.
#[derive(Clone, Copy, PartialEq)]
struct RunKind {
    face: StyledFace,
    level: Level,
    script: Option<Script>,
}

/// Some characters of a text that are shaped together.
struct Run {
    kind: RunKind,
    bytes: std::ops::Range<usize>,
}

/// Shapes one text in some of the loaded fonts.
pub(super) struct Shaper<'a> {
    loaded: &'a LoadedFonts,
    choice: FontChoice<'a>,
    text: &'a StyledText,
    pub directions: Directions,
}

impl<'a> Shaper<'a> {
    pub fn new(loaded: &'a LoadedFonts, fonts: &'a Fonts<FaceId>, text: &'a StyledText) -> Self {
        Self { loaded, choice: FontChoice::new(loaded, fonts), text, directions: Directions::of(text.plain()) }
    }

    pub fn plain_text(&self) -> &'a str {
        self.text.plain()
    }

    /// Gives the glyphs in the order in which they are read. A change of colour does not part the letters, so they
    /// stay kerned and joined across it.
    pub fn shape(&self) -> Vec<Glyph> {
        let mut glyphs = Vec::new();
        for run in self.runs() {
            let shaped = self.glyphs_of(self.buffer_of(&run), run.kind.face);
            for cluster in shaped.chunk_by(|one, next| one.cluster == next.cluster) {
                if self.is_left_blank(cluster) {
                    glyphs.extend(self.box_at(cluster[0].cluster));
                } else {
                    glyphs.extend(cluster);
                }
            }
        }
        glyphs
    }

    /// The rectangle around some glyphs' ink, were they all drawn at one place.
    /// Those of the built-in font fit a row, and are left out.
    pub fn ink_in_ems(&self, glyphs: &[Glyph]) -> Option<Rect> {
        let ink_of = |glyph: &Glyph| Some(glyph.face.instance(self.loaded).bounds(glyph.id)?.moved(glyph.offset));
        glyphs.iter().filter(|glyph| glyph.face.id != FaceId::BUILT_IN).filter_map(ink_of).reduce(Rect::union)
    }

    /// What the soft hyphen at this byte shows as, if a row ends there.
    pub fn hyphen_at(&self, byte: usize) -> Option<Glyph> {
        self.lone_glyph('-', byte, self.choice.face_for(&['-'], self.text.style_at(byte)))
    }

    fn box_at(&self, byte: usize) -> Option<Glyph> {
        let face = StyledFace { id: FaceId::BUILT_IN, weight: Weight::Regular, is_slanted: false, is_thickened: false };
        self.lone_glyph(char::MAX, byte, face)
    }

    fn lone_glyph(&self, character: char, byte: usize, face: StyledFace) -> Option<Glyph> {
        let mut buffer = Buffer::new();
        buffer.push(u32::from(character), byte as u32);
        self.glyphs_of(buffer, face).pop()
    }

    fn runs(&self) -> Vec<Run> {
        let text = self.text.plain();
        let characters: Vec<char> = text.chars().map(printable).collect();
        let letters = characters.chunk_by(|one, next| continues_letter(*one, *next) || is_invisible(*next));
        let mut as_written = text.chars();

        // Spaces, digits and signs go with the script before them, or at the start with the first.
        let mut script = text.chars().find_map(script_of);
        let mut runs: Vec<Run> = Vec::new();
        let mut start = 0;
        for letter in letters {
            let end = start + as_written.by_ref().take(letter.len()).map(char::len_utf8).sum::<usize>();
            script = script_of(letter[0]).or(script);

            let face = self.choice.face_for(letter, self.text.style_at(start));
            let kind = RunKind { face, level: self.directions.level_at(start), script };
            match runs.last_mut() {
                Some(run) if run.kind == kind => run.bytes.end = end,
                _ => runs.push(Run { kind, bytes: start..end }),
            }
            start = end;
        }
        runs
    }

    fn buffer_of(&self, Run { kind, bytes }: &Run) -> Buffer {
        let text = self.text.plain();
        let mut buffer = Buffer::new();
        for (offset, character) in text[bytes.clone()].char_indices() {
            // A ligature across a soft hyphen could not be broken there.
            let parts_letters = character == SOFT_HYPHEN && kind.level.is_ltr();
            let shaped = if parts_letters { NON_JOINER } else { printable(character) };
            buffer.push(u32::from(shaped), (bytes.start + offset) as u32);
        }

        // An Arabic letter takes its form from its neighbours, also from those in another style.
        buffer.set_pre_context(&text[..bytes.start]);
        buffer.set_post_context(&text[bytes.end..]);
        buffer.set_direction(if kind.level.is_rtl() { Direction::RightToLeft } else { Direction::LeftToRight });
        buffer
    }

    fn glyphs_of(&self, mut buffer: Buffer, face: StyledFace) -> Vec<Glyph> {
        let instance = face.instance(self.loaded);
        buffer.guess_segment_properties();
        let first_byte = buffer.glyph_infos()[0].cluster as usize;

        // A ligature has one colour.
        let colour_at = |byte: u32| self.text.style_at(byte as usize).colour;
        let is_one_colour =
            buffer.glyph_infos().iter().all(|info| colour_at(info.cluster) == colour_at(first_byte as u32));
        let no_ligatures = [b"liga", b"clig"].map(|tag| harfrust::Feature::new(harfrust::Tag::new(tag), 0, ..));
        let options = ShapeOptions::new().features(if is_one_colour { &[] } else { &no_ligatures });
        if harfrust::shape(&instance.shaper(), &mut buffer, options).is_err() {
            return self.box_at(first_byte).into_iter().collect();
        }

        let direction = buffer.direction();
        if direction == Direction::RightToLeft {
            buffer.reverse();
        }
        let units_per_em = instance.units_per_em();
        let glyphs = buffer.glyph_infos().iter().zip(buffer.glyph_positions()).map(|(info, position)| Glyph {
            face,
            id: info.glyph_id as u16,
            cluster: info.cluster as usize,
            advance: f64::from(position.x_advance) / units_per_em,
            // In a font `y` grows upwards.
            offset: xy(f64::from(position.x_offset), f64::from(-position.y_offset)) / units_per_em,
            colour: self.text.style_at(info.cluster as usize).colour,
        });
        glyphs.map(|glyph| glyph.adjusted(direction)).collect()
    }

    /// Whether the glyphs of a letter have no ink, since its font is damaged or was cut down.
    fn is_left_blank(&self, cluster: &[Glyph]) -> bool {
        let Glyph { face, cluster: byte, .. } = cluster[0];
        let is_undrawn = |character| font_choice::needs_ink(character) && !self.choice.draws(face, character);
        face.id != FaceId::BUILT_IN
            && self.text.plain()[byte..].starts_with(is_undrawn)
            && cluster.iter().all(|glyph| face.instance(self.loaded).bounds(glyph.id).is_none())
    }
}

impl Glyph {
    /// Makes room for what its face does to it.
    fn adjusted(mut self, direction: Direction) -> Self {
        if self.face.is_slanted {
            self.offset.x -= (self.offset.y + SLANT_PIVOT) * SLANT;
        }
        if self.face.is_thickened && self.advance > 0.0 {
            self.offset.x += THICKENING;
            self.advance += 2.0 * THICKENING;
        } else if self.face.is_thickened {
            // A mark is placed from the end of its letter.
            self.offset.x += if direction == Direction::RightToLeft { THICKENING } else { -THICKENING };
        }
        self
    }
}

fn printable(character: char) -> char {
    if character.is_control() || SEPARATORS.contains(&character) { ' ' } else { character }
}

/// Scripts that are shaped alike count as one, so that kerning goes on across them.
fn script_of(character: char) -> Option<Script> {
    match harfrust::unicode::script(u32::from(character)) {
        Script::COMMON | Script::INHERITED | Script::UNKNOWN => None,
        Script::CYRILLIC | Script::GREEK => Some(Script::LATIN),
        Script::KATAKANA => Some(Script::HIRAGANA),
        script => Some(script),
    }
}

/// A quick way to be sure that no glyph is missing. When it says no, shaping may still find them all.
pub(super) fn built_in_font_has_all(loaded: &LoadedFonts, text: &str) -> bool {
    let shaper = loaded.face(FaceId::BUILT_IN).at(Weight::Regular).shaper();
    text.chars().all(|character| font_choice::glyph_of(&shaper, character).is_some())
}

/// The characters of a shaped text that show as a box.
pub(super) fn missing_characters(text: &str, glyphs: &[Glyph]) -> impl Iterator<Item = char> {
    glyphs.chunk_by(|one, next| one.cluster == next.cluster).filter_map(|cluster| {
        let index_of_box = cluster.iter().position(|glyph| glyph.id == MISSING_GLYPH_ID)?;
        text[cluster[0].cluster..].chars().nth(index_of_box)
    })
}
