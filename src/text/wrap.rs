//! Breaking shaped text into rows.

use super::shaping::Glyph;
use crate::model::{Outline, Point, Size, xy};
use std::ops::RangeInclusive;
use std::rc::Rc;
use unicode_linebreak::{BreakOpportunity, linebreaks};

const ROW_HEIGHT_IN_EMS: f64 = 1.32;
const BASELINE_IN_EMS: f64 = 1.01;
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
}

/// The glyphs of a block that share a baseline.
pub(crate) struct Row {
    pub glyphs: Vec<Glyph>,
    /// The row's width without the spaces at its end.
    pub width: f64,
}

impl Row {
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
    pub fn row_height(&self) -> f64 {
        Self::row_height_at(self.pixels)
    }

    /// The height of a row of text that has so many pixels to the em.
    pub fn row_height_at(pixels: f64) -> f64 {
        (pixels * ROW_HEIGHT_IN_EMS).round()
    }

    /// How far the baseline lies below the top of a row.
    pub fn baseline(&self) -> f64 {
        (self.pixels * BASELINE_IN_EMS).round()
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
pub(super) fn wrap(text: &str, glyphs: &[Glyph], pixels: f64, width: f64, wrapping: Wrapping) -> Block {
    let words = split_into_words(text, glyphs);
    let to_row = |glyphs: Vec<Glyph>| Row { width: trimmed_advance(text, &glyphs) * pixels, glyphs };
    let filled = match wrapping {
        Wrapping::Even => even_rows(text, &words, pixels, width),
        Wrapping::Full => fill_rows(text, &words, width / pixels),
    };
    let rows = filled.into_iter().map(to_row).collect();
    Block { pixels, rows, outline: None, hidden_from: None }
}

fn split_into_words<'a>(text: &str, glyphs: &'a [Glyph]) -> Vec<ShapedWord<'a>> {
    let mut words = Vec::new();
    let mut remaining = glyphs;

    for (break_at, opportunity) in linebreaks(text) {
        let ends_row = opportunity == BreakOpportunity::Mandatory;
        if ends_row || may_begin_row(&text[break_at..]) {
            let glyph_count = remaining.partition_point(|glyph| glyph.cluster < break_at);
            words.push(ShapedWord { glyphs: &remaining[..glyph_count], ends_row });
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

    let widest_word = words.iter().map(|word| trimmed_advance(text, word.glyphs) * pixels).fold(0.0, f64::max);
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

    for word in words {
        // A word that no row can hold may break between any two letters.
        let is_overlong = trimmed_advance(text, word.glyphs) > width_in_ems;
        for piece in word.glyphs.chunk_by(|one, next| !is_overlong || one.cluster == next.cluster) {
            let needed = trimmed_advance(text, piece);
            if used > 0.0 && needed > 0.0 && used + needed > width_in_ems {
                rows.push(std::mem::take(&mut row));
                used = 0.0;
            }
            row.extend(piece);
            used += advance(piece);
        }

        if word.ends_row {
            rows.push(std::mem::take(&mut row));
            used = 0.0;
        }
    }
    rows
}

/// How far some glyphs move the pen, in ems.
fn advance(glyphs: &[Glyph]) -> f64 {
    glyphs.iter().map(|glyph| glyph.advance).sum()
}

/// How far some glyphs move the pen, in ems, without the spaces at their end.
fn trimmed_advance(text: &str, glyphs: &[Glyph]) -> f64 {
    let is_visible = |glyph: &Glyph| !text[glyph.cluster..].starts_with(char::is_whitespace);
    let trimmed_count = glyphs.iter().rposition(is_visible).map_or(0, |last| last + 1);
    advance(&glyphs[..trimmed_count])
}
