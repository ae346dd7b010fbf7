//! Breaking shaped text into rows.

use super::direction::Directions;
use super::shaping::{Glyph, SOFT_HYPHEN, Shaper};
use crate::model::{Outline, Point, Size, xy};
use std::ops::RangeInclusive;
use std::rc::Rc;
use unicode_linebreak::{BreakOpportunity, linebreaks};

const ROW_HEIGHT_IN_EMS: f64 = 1.32;
const BASELINE_IN_EMS: f64 = 1.01;
/// Ink that is taller than this, as Nastaliq is, gets rows of its own height. Up to it, rows seldom touch.
const TALLEST_USUAL_INK_IN_EMS: f64 = 1.7;
/// A text that takes this many rows has them evened out.
const EVENED_ROW_COUNTS: RangeInclusive<usize> = 2..=4;

/// A text set at one size. Lengths are in pixels. Copies share their rows.
#[derive(Clone)]
pub(crate) struct Block {
    /// The size of the text, in pixels to the em.
    pub pixels: f64,
    pub rows: Rc<[Row]>,
    pub outline: Option<Outline>,
    /// The letters from this byte of the text on keep their room, and are not drawn.
    pub hidden_from: Option<usize>,
    pub row_height_in_ems: f64,
    pub baseline_in_ems: f64,
}

/// The glyphs of a block that share a baseline.
pub(crate) struct Row {
    /// From left to right.
    pub glyphs: Vec<Glyph>,
    /// The row's width without the spaces at its end.
    pub width: f64,
    /// Whether its paragraph is read from the right.
    pub is_right_to_left: bool,
}

impl Row {
    /// Takes the glyphs in the order in which they are read.
    fn new(text: &str, directions: &Directions, glyphs: Vec<Glyph>, pixels: f64) -> Self {
        let width = trimmed_advance(text, &glyphs) * pixels;
        if directions.is_all_left_to_right() {
            return Self { glyphs, width, is_right_to_left: false };
        }

        let is_right_to_left = glyphs.first().is_some_and(|first| directions.is_paragraph_right_to_left(first.cluster));
        let glyphs = directions.left_to_right(trimmed(text, &glyphs), |glyph| glyph.cluster);
        Self { glyphs, width, is_right_to_left }
    }

    /// As much of the row's beginning as fits in `width`, at a size of `pixels` to the em.
    pub fn cut_to(&self, width: f64, pixels: f64) -> Self {
        let mut used = 0.0;
        let fits = |glyph: &&Glyph| {
            used += glyph.advance * pixels;
            used <= width
        };
        let glyphs = if self.is_right_to_left {
            &self.glyphs[self.glyphs.len() - self.glyphs.iter().rev().take_while(fits).count()..]
        } else {
            &self.glyphs[..self.glyphs.iter().take_while(fits).count()]
        };
        Self { glyphs: glyphs.to_vec(), width: advance(glyphs) * pixels, ..*self }
    }

    /// Each glyph with the place of its origin, for a row that begins at `pen` and has `pixels` to the em.
    pub fn placed_glyphs(&self, pen: Point, pixels: f64) -> impl Iterator<Item = (&Glyph, Point)> {
        self.glyphs.iter().scan(pen, move |pen, glyph| {
            let origin = *pen + glyph.offset * pixels;
            pen.x += glyph.advance * pixels;
            Some((glyph, origin))
        })
    }

    /// The byte of the text at which the row begins.
    pub fn first_byte(&self) -> Option<usize> {
        self.glyphs.iter().map(|glyph| glyph.cluster).min()
    }
}

impl Block {
    /// Whether the text begins at the right, so that what goes with it belongs on that side too.
    pub fn is_right_to_left(&self) -> bool {
        self.rows.first().is_some_and(|row| row.is_right_to_left)
    }

    pub fn row_height(&self) -> f64 {
        (self.pixels * self.row_height_in_ems).round()
    }

    /// The height of a row of usual text that has so many pixels to the em.
    pub fn row_height_at(pixels: f64) -> f64 {
        (pixels * ROW_HEIGHT_IN_EMS).round()
    }

    /// How far the baseline lies below the top of a row.
    pub fn baseline(&self) -> f64 {
        (self.pixels * self.baseline_in_ems).round()
    }

    pub fn size_of(&self, rows: &[Row]) -> Size {
        let widest = rows.iter().map(|row| row.width).fold(0.0, f64::max);
        xy(widest.ceil(), self.row_height() * rows.len() as f64)
    }

    pub fn size(&self) -> Size {
        self.size_of(&self.rows)
    }
}

/// The glyphs from one place where a row may break to the next.
struct ShapedWord<'a> {
    glyphs: &'a [Glyph],
    ends_row: bool,
    /// What is added if a row ends here, after a soft hyphen.
    hyphen: Option<Glyph>,
}

impl ShapedWord<'_> {
    /// The room that it takes at the end of a row, in ems.
    fn width(&self, text: &str) -> f64 {
        trimmed_advance(text, self.glyphs) + advance(self.hyphen.as_slice())
    }
}

/// How words are shared out among rows.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Wrapping {
    /// The rows are about as long as each other, for a box that hugs them.
    Even,
    /// Each row takes all that fits.
    Full,
}

/// Breaks a text, at a size of `pixels` to the em, into rows of at most `width` pixels.
pub(super) fn wrap(shaper: &Shaper, glyphs: &[Glyph], pixels: f64, width: f64, wrapping: Wrapping) -> Block {
    let text = shaper.plain_text();
    let words = split_into_words(shaper, glyphs);
    let to_row = |glyphs| Row::new(text, &shaper.directions, glyphs, pixels);
    let filled = match wrapping {
        Wrapping::Even => even_rows(text, &words, pixels, width),
        Wrapping::Full => fill_rows(text, &words, width / pixels),
    };
    let rows = filled.into_iter().map(to_row).collect();

    let tall_ink = shaper.ink_in_ems(glyphs).filter(|ink| ink.size().y > TALLEST_USUAL_INK_IN_EMS);
    let row_height_in_ems = tall_ink.map_or(ROW_HEIGHT_IN_EMS, |ink| ink.size().y);
    let baseline_in_ems = tall_ink.map_or(BASELINE_IN_EMS, |ink| -ink.min.y);
    Block { pixels, rows, outline: None, hidden_from: None, row_height_in_ems, baseline_in_ems }
}

fn split_into_words<'a>(shaper: &Shaper, glyphs: &'a [Glyph]) -> Vec<ShapedWord<'a>> {
    let text = shaper.plain_text();
    let mut words = Vec::new();
    let mut remaining = glyphs;

    for (break_at, opportunity) in linebreaks(text) {
        let ends_row = opportunity == BreakOpportunity::Mandatory;
        if ends_row || may_begin_row(&text[break_at..]) {
            let glyph_count = remaining.partition_point(|glyph| glyph.cluster < break_at);
            let before_soft_hyphen = text[..break_at].strip_suffix(SOFT_HYPHEN).filter(|_| !ends_row);
            let hyphen = before_soft_hyphen.and_then(|before| shaper.hyphen_at(before.len()));
            words.push(ShapedWord { glyphs: &remaining[..glyph_count], ends_row, hyphen });
            remaining = &remaining[glyph_count..];
        }
    }
    words
}

/// Unicode allows a row to begin with a dash or, after a space, a closing quote; typesetters do not.
fn may_begin_row(rest: &str) -> bool {
    !rest.starts_with(['—', '–', '»', '”']) && !rest.starts_with("- ")
}

/// Fills rows to the narrowest width that needs no more of them than `width` does. That evens them out, and leaves no
/// word alone on the last.
fn even_rows(text: &str, words: &[ShapedWord], pixels: f64, width: f64) -> Vec<Vec<Glyph>> {
    let mut rows = fill_rows(text, words, width / pixels);
    if !EVENED_ROW_COUNTS.contains(&rows.len()) {
        return rows;
    }

    let widest_word = words.iter().map(|word| word.width(text) * pixels).fold(0.0, f64::max);
    let mut too_narrow = widest_word.min(width);
    let mut wide_enough = width;
    let precision = pixels / 2.0;

    while wide_enough - too_narrow > precision {
        let middle = (too_narrow + wide_enough) / 2.0;
        let tighter_rows = fill_rows(text, words, middle / pixels);
        if tighter_rows.len() == rows.len() {
            rows = tighter_rows;
            wide_enough = middle;
        } else {
            too_narrow = middle;
        }
    }
    rows
}

/// Puts as much on each row as fits.
fn fill_rows(text: &str, words: &[ShapedWord], width_in_ems: f64) -> Vec<Vec<Glyph>> {
    let mut rows = Vec::new();
    let mut row = Vec::new();
    let mut used = 0.0;
    let mut hyphen = None;

    for word in words {
        // A word that no row can hold may break between any two letters.
        let is_overlong = word.width(text) > width_in_ems;
        let mut pieces = word.glyphs.chunk_by(|one, next| !is_overlong || stay_together(text, one, next)).peekable();
        while let Some(piece) = pieces.next() {
            let hyphen_after = word.hyphen.filter(|_| pieces.peek().is_none());
            let needed = trimmed_advance(text, piece) + advance(hyphen_after.as_slice());
            if used > 0.0 && needed > 0.0 && used + needed > width_in_ems {
                row.extend(hyphen);
                rows.push(std::mem::take(&mut row));
                used = 0.0;
            }
            row.extend(piece);
            used += advance(piece);
            hyphen = hyphen_after;
        }

        if word.ends_row {
            rows.push(std::mem::take(&mut row));
            used = 0.0;
        }
    }
    rows
}

/// Whether two glyphs are of one letter, or are a Thai or Lao consonant and the vowel that is written beside it.
fn stay_together(text: &str, one: &Glyph, next: &Glyph) -> bool {
    let is_leading_vowel = |character| matches!(character, 'เ'..='ไ' | 'ເ'..='ໄ');
    one.cluster == next.cluster
        || text[one.cluster..].starts_with(is_leading_vowel) && !text[next.cluster..].starts_with(is_leading_vowel)
        || text[next.cluster..].starts_with(['ะ', 'า', 'ະ', 'າ', SOFT_HYPHEN])
}

/// How far some glyphs move the pen, in ems.
fn advance(glyphs: &[Glyph]) -> f64 {
    glyphs.iter().map(|glyph| glyph.advance).sum()
}

/// How far some glyphs move the pen, in ems, without the spaces at their end.
fn trimmed_advance(text: &str, glyphs: &[Glyph]) -> f64 {
    advance(trimmed(text, glyphs))
}

fn trimmed<'a>(text: &str, glyphs: &'a [Glyph]) -> &'a [Glyph] {
    let is_visible = |glyph: &Glyph| !text[glyph.cluster..].starts_with(char::is_whitespace);
    let trimmed_count = glyphs.iter().rposition(is_visible).map_or(0, |last| last + 1);
    &glyphs[..trimmed_count]
}
