//! The choice menu.

use super::{Canvas, Shape};
use crate::model::{Align, Colour, Rect, xy};
use crate::text::Block;
use std::rc::Rc;

/// Draws the options above `bottom`, and notes where each can be pressed. Those that do not fit even when
/// smaller scroll with the focus.
pub(super) fn draw(canvas: &mut Canvas, labels: &[String], focus: usize, bottom: f64) {
    let (frame, usual) = (canvas.frame, canvas.metrics.em * 0.92);
    let room = bottom - frame.min.y - 2.0 * usual;
    let mut set = |em: f64| {
        let width = (frame.size().x * 0.8).min(em * 30.0) - 3.2 * em;
        labels.iter().map(|label| canvas.typesetter.typeset(label, em, width.max(em))).collect::<Vec<_>>()
    };
    let blocks = Some(set(usual)).filter(|blocks| height(blocks) <= room).unwrap_or_else(|| set(usual * 0.75));
    let Some(em) = blocks.first().map(|block| block.pixels) else { return };
    let focus = focus.min(blocks.len() - 1);
    let mut shown = focus..focus + 1;
    while shown.start > 0 && height(&blocks[shown.start - 1..shown.end]) <= room {
        shown.start -= 1;
    }
    while shown.end < blocks.len() && height(&blocks[shown.start..=shown.end]) <= room {
        shown.end += 1;
    }
    let width = (blocks.iter().map(|block| block.size().x).fold(em * 9.0, f64::max) + 3.2 * em).min(frame.size().x);
    let (middle, mut top) = (frame.center().x, bottom - 0.5 * em - height(&blocks[shown.clone()]));
    if shown.start > 0 {
        canvas.chevron(xy(middle, top - 0.5 * em), xy(0.0, -0.14 * em), canvas.theme.speaker_colour);
    }
    for index in shown.clone() {
        let place = Rect::at(xy(middle - width / 2.0, top), xy(width, pitch(&blocks[index]) - 0.3 * em)).snapped();
        option(canvas, index, &blocks[index], place, index == focus);
        top += pitch(&blocks[index]);
    }
    if shown.end < blocks.len() {
        canvas.chevron(xy(middle, top + 0.1 * em), xy(0.0, 0.14 * em), canvas.theme.speaker_colour);
    }
}

/// From an option's top to the next one's.
fn pitch(block: &Block) -> f64 {
    block.size().y.max(block.row_height()) + block.pixels * 0.95
}

fn height(blocks: &[Rc<Block>]) -> f64 {
    blocks.iter().map(|block| pitch(block)).sum()
}

fn option(canvas: &mut Canvas, index: usize, block: &Block, place: Rect, focused: bool) {
    let (theme, em) = (canvas.theme, block.pixels);
    let (edge, ink) = if focused {
        (theme.speaker_colour, theme.speaker_colour)
    } else {
        (Colour::WHITE.faded(0.16), theme.text_colour)
    };
    canvas.panel(place, theme.box_colour);
    canvas.shape(Shape::rounded(place, canvas.metrics.radius, edge).outlined((em / 15.0).max(1.0)));
    if index < 9 {
        let key = canvas.typesetter.typeset(&(index + 1).to_string(), em * 0.7, em);
        canvas.centered(&key, Rect::at(place.min, xy(2.0 * em, place.size().y)), ink.faded(0.6));
    }
    let text = Rect::at(place.min + xy(2.0 * em, (place.size().y - block.size().y) / 2.0), block.size());
    canvas.rows(block, &block.rows, text, Align::Left, ink);
    canvas.out.options.push((index, place));
}
