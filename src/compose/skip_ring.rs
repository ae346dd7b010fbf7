//! The ring that fills while the player holds to skip.

use super::{Canvas, Shape};
use crate::model::{Colour, Rect, xy};

/// A click is a short hold, and must not make the ring flicker.
const APPEARS_AT: f64 = 0.15;

pub(super) fn draw(canvas: &mut Canvas, progress: f64) {
    let opacity = ((progress - APPEARS_AT) / 0.1).min(1.0);
    if opacity <= 0.0 {
        return;
    }

    let unit = canvas.metrics.unit;
    let center = canvas.area.point(xy(1.0, 0.0)) + xy(-64.0, 64.0) * unit;
    let disc = Rect::around(center, xy(68.0, 68.0) * unit);
    let ring = |colour: Colour| Shape::pill(disc.grown(-6.0 * unit), colour.faded(opacity)).outlined(5.0 * unit);

    canvas.shape(Shape::pill(disc, Colour::BLACK.faded(0.65 * opacity)));
    canvas.shape(ring(Colour::WHITE.faded(0.22)));
    canvas.shape(Shape { sweep: progress, ..ring(canvas.theme.speaker_colour) });
    for offset in [-5.0, 7.0] {
        canvas.chevron(center + xy(offset * unit, 0.0), xy(4.0 * unit, 0.0), Colour::WHITE.faded(opacity));
    }
    draw_prompt(canvas, disc, opacity);
}

/// Draws the game's words for the gesture, to the left of the ring.
fn draw_prompt(canvas: &mut Canvas, disc: Rect, opacity: f64) {
    let prompt = canvas.look.settings.skip_prompt.trim();
    if prompt.is_empty() {
        return;
    }

    let em = canvas.metrics.em * 0.72;
    let padding = xy(0.7, 0.3) * em;
    let right = disc.min.x - 0.5 * em;
    let words = canvas.typeset(prompt, em, (right - canvas.area.min.x - 3.0 * padding.x).max(em));

    let size = words.size() + padding * 2.0;
    let plate = Rect::around(xy(right - size.x / 2.0, disc.center().y), size).kept_inside(canvas.area).snapped();
    canvas.shape(Shape::rounded(plate, em, Colour::BLACK.faded(0.65 * opacity)));
    canvas.centered(&words, plate, Colour::WHITE.faded(opacity));
}
