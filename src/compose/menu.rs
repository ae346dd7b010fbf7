//! The choice menu.

use super::frame::OptionPlace;
use super::{Canvas, Shape};
use crate::model::{Colour, FilledText, Rect, xy};
use crate::text::Block;
use std::ops::Range;
use std::sync::Arc;

/// The options from 1 to 9 show the key that takes them.
const NUMBERED_OPTIONS: usize = 9;
/// The room for an option's number and its margins, in ems.
const MARGINS: f64 = 3.2;

/// Draws the options above `bottom`, and notes where each can be pressed. Those that do not fit even when
/// smaller scroll with the focus.
pub(super) fn draw(canvas: &mut Canvas, labels: &[Arc<FilledText>], focus: usize, bottom: f64) {
    let Canvas { area, theme, .. } = *canvas;
    let usual_em = canvas.metrics.em * 0.92;
    let room = bottom - area.min.y - 2.0 * usual_em;

    let mut blocks = typeset(canvas, labels, usual_em);
    if height(&blocks) > room {
        blocks = typeset(canvas, labels, usual_em * 0.75);
    }
    let Some(em) = blocks.first().map(|block| block.pixels) else { return };
    let focus = focus.min(blocks.len() - 1);
    let shown = options_that_fit(&blocks, focus, room);

    let widest_label = blocks.iter().map(|block| block.size().x).fold(em * 9.0, f64::max);
    let width = (widest_label + MARGINS * em).min(area.size().x);
    let middle = area.center().x;
    let mut top = bottom - 0.5 * em - height(&blocks[shown.clone()]);

    if shown.start > 0 {
        canvas.chevron(xy(middle, top - 0.5 * em), xy(0.0, -0.14 * em), theme.speaker_colour);
    }
    for index in shown.clone() {
        let block = &blocks[index];
        let place = Rect::at(xy(middle - width / 2.0, top), xy(width, pitch(block) - 0.3 * em)).snapped();
        draw_option(canvas, index, block, place, index == focus);
        top += pitch(block);
    }
    if shown.end < blocks.len() {
        canvas.chevron(xy(middle, top + 0.1 * em), xy(0.0, 0.14 * em), theme.speaker_colour);
    }
}

fn typeset(canvas: &mut Canvas, labels: &[Arc<FilledText>], em: f64) -> Vec<Block> {
    let width = (canvas.area.size().x * 0.8).min(em * 30.0) - MARGINS * em;
    labels.iter().map(|label| canvas.typeset(&label.styled, em, width.max(em))).collect()
}

/// The option in focus, as many as fit of those before it, and then of those after it.
fn options_that_fit(blocks: &[Block], focus: usize, room: f64) -> Range<usize> {
    let mut shown = focus..focus + 1;
    while shown.start > 0 && height(&blocks[shown.start - 1..shown.end]) <= room {
        shown.start -= 1;
    }
    while shown.end < blocks.len() && height(&blocks[shown.start..=shown.end]) <= room {
        shown.end += 1;
    }
    shown
}

/// The distance from an option's top to the next one's.
fn pitch(block: &Block) -> f64 {
    block.size().y.max(block.row_height()) + block.pixels * 0.95
}

fn height(blocks: &[Block]) -> f64 {
    blocks.iter().map(pitch).sum()
}

fn draw_option(canvas: &mut Canvas, index: usize, label: &Block, place: Rect, has_focus: bool) {
    let theme = canvas.theme;
    let em = label.pixels;
    let edge = if has_focus { theme.speaker_colour } else { Colour::WHITE.faded(0.16) };
    let ink = if has_focus { theme.speaker_colour } else { theme.text_colour };

    canvas.panel(place, theme.box_colour);
    canvas.shape(Shape::rounded(place, canvas.metrics.radius, edge).outlined((em / 15.0).max(1.0)));
    if index < NUMBERED_OPTIONS {
        let number = canvas.typeset((index + 1).to_string().as_str(), em * 0.7, em);
        canvas.centered(&number, Rect::at(place.min, xy(2.0 * em, place.size().y)), ink.faded(0.6));
    }
    canvas.text(label, place.min + xy(2.0 * em, (place.size().y - label.size().y) / 2.0), ink);

    canvas.frame.interaction.options.push(OptionPlace { index, place });
}
