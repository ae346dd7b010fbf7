//! Setting text on a canvas, and drawing it on whole pixels.

use super::{Canvas, Item};
use crate::model::{Align, Colour, Millis, Point, Rect, StyledText, xy};
use crate::playback::SpokenLine;
use crate::text::{Block, Curves, Glyph, Ink, Row};

/// A label is cut before it is typeset, since it may be a whole long line.
const LONGEST_LABEL: usize = 300;

/// One coat of a glyph: its outline, or the glyph itself.
pub(super) struct Coat<'a> {
    pub glyph: &'a Glyph,
    pub origin: Point,
    pub ink: Ink,
}

/// What to draw of a block's glyphs. All the outlines come first, so that none covers a neighbour. The alpha of
/// `colour` is that of the whole text.
pub(super) fn coats<'a>(block: &Block, glyphs: &[(&'a Glyph, Point)], colour: Colour) -> Vec<Coat<'a>> {
    let opacity = f64::from(colour.alpha());
    let shown = glyphs.iter().filter(|(glyph, _)| block.hidden_from.is_none_or(|byte| glyph.cluster < byte));

    let mut coats = Vec::new();
    if let Some(outline) = block.outline {
        for &(glyph, origin) in shown.clone() {
            let own_opacity = glyph.colour.map_or(1.0, |own| f64::from(own.alpha()));
            let colour = outline.colour.faded(opacity * own_opacity);
            coats.push(Coat { glyph, origin, ink: Ink { outline_in_ems: outline.width_in_ems, colour } });
        }
    }
    for &(glyph, origin) in shown {
        let colour = glyph.colour.map_or(colour, |own| own.faded(opacity));
        coats.push(Coat { glyph, origin, ink: Ink { outline_in_ems: 0.0, colour } });
    }
    coats
}

/// Where a row's baseline begins, if the row is the one of this index from the top of `place`. A row that is read from
/// the right goes to the right where others go to the left.
pub(super) fn start_of_row(block: &Block, row: &Row, index: usize, place: Rect, align: Align) -> Point {
    let spare = place.size().x - row.width;
    let indent = match align {
        Align::Center => spare / 2.0,
        Align::Left if row.is_right_to_left => spare,
        Align::Left => 0.0,
    };
    place.min + xy(indent, block.baseline() + block.row_height() * index as f64)
}

impl Canvas<'_> {
    /// Sets words of the story, with the theme's outline.
    pub(super) fn typeset(&mut self, text: impl Into<StyledText>, pixels: f64, width: f64) -> Block {
        Block { outline: self.theme.outline, ..self.typesetter.typeset_styled(None, text.into(), pixels, width) }
    }

    /// Where a line's text that is still to be typed begins, if its typing runs so much late. A frame comes for each
    /// letter before `end_byte`.
    pub(super) fn first_hidden_byte(&mut self, line: &SpokenLine, late: Millis, end_byte: usize) -> Option<usize> {
        let hidden_from = line.first_hidden_byte(self.now - late).filter(|byte| *byte < end_byte)?;
        self.changes_in(line.reaches_at(hidden_from + 1) + late - self.now);
        Some(hidden_from)
    }

    /// Sets a line whole, and hides what is still to be typed.
    pub(super) fn typeset_line(&mut self, line: &SpokenLine, pixels: f64, width: f64) -> Block {
        let hidden_from = self.first_hidden_byte(line, Millis::ZERO, usize::MAX);
        Block { hidden_from, ..self.typeset(&line.text.styled, pixels, width) }
    }

    /// Draws rows of a block from the top of `place`.
    pub fn rows(&mut self, block: &Block, rows: &[Row], place: Rect, align: Align, colour: Colour) {
        let mut glyphs = Vec::new();
        for (index, row) in rows.iter().enumerate() {
            let pen = start_of_row(block, row, index, place, align).map(f64::round);
            glyphs.extend(row.placed_glyphs(pen, block.pixels));
        }

        for Coat { glyph, origin, ink } in coats(block, &glyphs, colour) {
            if let Some(raster) = self.typesetter.raster(glyph, block.pixels, ink, Curves::Usual) {
                // It goes on whole pixels, where it is as sharp as it was rasterised.
                let place = Rect::at(origin.map(f64::round) + raster.bearing, raster.in_atlas.size());
                self.push(Item::Glyph { place, in_atlas: raster.in_atlas, colour: raster.tint(ink.colour) });
            }
        }
    }

    /// Draws a whole block from its top left corner.
    pub(super) fn text(&mut self, block: &Block, corner: Point, colour: Colour) {
        self.rows(block, &block.rows, Rect::at(corner, block.size()), Align::Left, colour);
    }

    /// Draws a whole block in the middle of `place`.
    pub(super) fn centered(&mut self, block: &Block, place: Rect, colour: Colour) {
        self.rows(block, &block.rows, Rect::around(place.center(), block.size()), Align::Center, colour);
    }

    /// Draws one row of text at the start of `place`, cut where that ends.
    pub fn label(&mut self, text: &str, pixels: f64, place: Rect, colour: Colour) {
        let one_row = text.chars().take(LONGEST_LABEL).collect::<String>().replace('\n', " ");
        let block = self.typesetter.typeset(&one_row, pixels, f64::MAX);
        let Some(row) = block.rows.first() else { return };

        let in_the_middle = place.moved(xy(0.0, (place.size().y - block.row_height()) / 2.0));
        self.rows(&block, &[row.cut_to(place.size().x, pixels)], in_the_middle, Align::Left, colour);
    }
}
