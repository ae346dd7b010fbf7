//! Breaking shaped text into rows.

use super::fonts::Glyph;
use crate::model::{Size, xy};
use unicode_linebreak::{BreakOpportunity, linebreaks};

/// A text set at one size. Lengths are in pixels.
pub(crate) struct Block {
    pub pixels: f64,
    pub rows: Vec<Row>,
}

pub(crate) struct Row {
    pub glyphs: Vec<Glyph>,
    pub width: f64,
}

impl Block {
    pub fn row_height(&self) -> f64 {
        (self.pixels * 1.32).round()
    }

    /// From the top of a row.
    pub fn baseline(&self) -> f64 {
        (self.pixels * 1.01).round()
    }

    pub fn size_of(&self, rows: &[Row]) -> Size {
        xy(rows.iter().map(|row| row.width).fold(0.0, f64::max).ceil(), self.row_height() * rows.len() as f64)
    }

    pub fn size(&self) -> Size {
        self.size_of(&self.rows)
    }
}

/// Glyphs that stay together.
struct Word<'a> {
    glyphs: &'a [Glyph],
    ends_row: bool,
}

pub(super) fn wrap(text: &str, glyphs: &[Glyph], pixels: f64, width: f64) -> Block {
    let words = words(text, glyphs);
    let fill = |width: f64| fill(text, &words, width / pixels);
    let mut rows = fill(width);
    // The narrowest measure that needs no more rows evens them out, and leaves no word alone on the last.
    let widest_word = words.iter().map(|word| advance(trimmed(text, word.glyphs)) * pixels).fold(0.0, f64::max);
    let (mut narrow, mut wide) = (widest_word.min(width), width);
    while (2..=4).contains(&rows.len()) && wide - narrow > pixels / 2.0 {
        let middle = (narrow + wide) / 2.0;
        match fill(middle) {
            tighter if tighter.len() == rows.len() => (rows, wide) = (tighter, middle),
            _ => narrow = middle,
        }
    }
    let row = |glyphs: Vec<Glyph>| Row { width: advance(trimmed(text, &glyphs)) * pixels, glyphs };
    Block { pixels, rows: rows.into_iter().map(row).collect() }
}

fn words<'a>(text: &str, mut glyphs: &'a [Glyph]) -> Vec<Word<'a>> {
    let breaks =
        linebreaks(text).filter(|(at, kind)| *kind == BreakOpportunity::Mandatory || may_begin_row(&text[*at..]));
    let word = |(at, kind)| {
        let (word, rest) = glyphs.split_at(glyphs.partition_point(|glyph| glyph.cluster < at));
        glyphs = rest;
        Word { glyphs: word, ends_row: kind == BreakOpportunity::Mandatory }
    };
    breaks.map(word).collect()
}

/// Unicode allows a row to begin with a dash or, after a space, a closing quote; typesetters do not.
fn may_begin_row(rest: &str) -> bool {
    !rest.starts_with(['—', '–', '»', '”']) && !rest.starts_with("- ")
}

fn fill(text: &str, words: &[Word], width: f64) -> Vec<Vec<Glyph>> {
    let (mut rows, mut row, mut used) = (Vec::new(), Vec::new(), 0.0);
    for word in words {
        let overlong = advance(trimmed(text, word.glyphs)) > width;
        for piece in word.glyphs.chunk_by(|one, next| !overlong || one.cluster == next.cluster) {
            let needed = advance(trimmed(text, piece));
            if used > 0.0 && needed > 0.0 && used + needed > width {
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

fn advance(glyphs: &[Glyph]) -> f64 {
    glyphs.iter().map(|glyph| glyph.advance).sum()
}

fn trimmed<'a>(text: &str, glyphs: &'a [Glyph]) -> &'a [Glyph] {
    let last = glyphs.iter().rposition(|glyph| !text[glyph.cluster..].starts_with(char::is_whitespace));
    &glyphs[..last.map_or(0, |last| last + 1)]
}
