//! Problems, the pose in hand, and the list of keys.

use super::style::{ACCENT, ERROR_PANEL, INK, PANEL, unit};
use crate::compose::{Canvas, Shape};
use crate::model::{Align, Colour, Rect, xy};
use crate::source::Problem;

const MOST_ERRORS: usize = 3;
const MOST_ERROR_ROWS: usize = 7;

/// Each key, and what it does.
const KEYS: [(&str, &str); 15] = [
    ("P", "pause, or go on"),
    ("Left, Right", "step a frame; with Shift, a second"),
    ("Home", "restart"),
    ("I, O", "loop from here, to here; again to clear"),
    ("PgUp, PgDn", "the cutscene before, or after"),
    ("drag the timeline", "scrub"),
    ("click a layer's bar", "select it"),
    ("S", "show it alone"),
    ("drag, wheel", "while paused: pan it, zoom it"),
    ("[  ]", "write its pose as from, as to"),
    ("Ctrl+Z", "take that back"),
    ("A", "try another screen shape"),
    ("L", "try another language"),
    ("H", "hide the controls"),
    ("F11, Alt+Enter", "full screen"),
];

/// Draws along the bottom a few errors in full, or else one row of advice, which fits under the subtitles.
pub(crate) fn draw_problems(canvas: &mut Canvas, problems: &[&Problem]) {
    let errors: Vec<_> = problems.iter().copied().filter(|problem| problem.is_error()).collect();
    if !errors.is_empty() {
        draw_errors(canvas, &errors);
    } else if let [first, others @ ..] = problems {
        let unit = unit(canvas);
        let place = along_the_bottom(canvas, 24.0 * unit);
        canvas.fill(place, PANEL);
        let text = and_more(others.len()) + &first.one_line();
        canvas.label(&text, 13.0 * unit, place.moved(xy(10.0 * unit, 0.0)), ACCENT);
    }
}

fn draw_errors(canvas: &mut Canvas, errors: &[&Problem]) {
    let unit = unit(canvas);
    let shown: String = errors.iter().take(MOST_ERRORS).map(|error| error.one_line() + "\n").collect();
    let text = shown + &and_more(errors.len().saturating_sub(MOST_ERRORS));
    let block = canvas.typesetter.typeset(text.trim(), 15.0 * unit, canvas.screen.size().x - 24.0 * unit);
    let rows = &block.rows[..block.rows.len().min(MOST_ERROR_ROWS)];

    let place = along_the_bottom(canvas, block.size_of(rows).y + 16.0 * unit);
    canvas.fill(place, ERROR_PANEL);
    canvas.rows(&block, rows, place.moved(xy(12.0, 8.0) * unit), Align::Left, Colour::WHITE);
}

fn and_more(count: usize) -> String {
    if count > 0 { format!("(and {count} more, in the terminal)  ") } else { String::new() }
}

fn along_the_bottom(canvas: &Canvas, height: f64) -> Rect {
    Rect::standing_on(canvas.screen.point(xy(0.5, 1.0)), xy(canvas.screen.size().x, height)).snapped()
}

/// Draws one row of text at the left edge, under `top`.
pub(crate) fn draw_pose(canvas: &mut Canvas, text: &str, top: f64) {
    let unit = unit(canvas);
    let block = canvas.typesetter.typeset(text, 14.0 * unit, canvas.screen.size().x - 40.0 * unit);
    let place = Rect::at(xy(10.0 * unit, top + 6.0 * unit), block.size() + xy(18.0, 8.0) * unit).snapped();
    canvas.shape(Shape::rounded(place, 5.0 * unit, PANEL));
    canvas.centered(&block, place, INK);
}

/// Draws the keys down the right edge, under `top`.
pub(crate) fn draw_help(canvas: &mut Canvas, top: f64) {
    const ROW: f64 = 21.0;

    let unit = unit(canvas);
    let size = xy(420.0, 16.0 + ROW * KEYS.len() as f64) * unit;
    let place = Rect::at(xy(canvas.screen.max.x - size.x - 10.0 * unit, top + 6.0 * unit), size).snapped();
    canvas.shape(Shape::rounded(place, 6.0 * unit, PANEL));

    for (index, (key, meaning)) in KEYS.into_iter().enumerate() {
        let cell = |left, width| Rect::at(place.min + xy(left, 8.0 + ROW * index as f64) * unit, xy(width, ROW) * unit);
        canvas.label(key, 14.0 * unit, cell(12.0, 130.0), ACCENT);
        canvas.label(meaning, 14.0 * unit, cell(146.0, 270.0), INK);
    }
}
