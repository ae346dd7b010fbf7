//! Messages, the pose in hand, and the list of keys.

use super::{ACCENT, INK, PANEL, unit};
use crate::compose::{Canvas, Shape};
use crate::model::{Align, Colour, Rect, xy};
use crate::source::Problem;

const KEYS: [(&str, &str); 14] = [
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
    ("H", "hide the controls"),
    ("F11", "full screen"),
];

/// Along the bottom: up to three errors in full, or else one row of advice, which fits under the subtitles.
pub(crate) fn messages(canvas: &mut Canvas, problems: &[&Problem]) {
    let (unit, screen) = (unit(canvas), canvas.screen);
    let errors: Vec<_> = problems.iter().filter(|problem| problem.is_error()).collect();
    let more = |count: usize| if count > 0 { format!("(and {count} more, in the terminal)  ") } else { String::new() };
    if !errors.is_empty() {
        let text = errors.iter().take(3).map(|problem| problem.one_line() + "\n").collect::<String>()
            + &more(errors.len().saturating_sub(3));
        let block = canvas.typesetter.typeset(text.trim(), 15.0 * unit, screen.size().x - 24.0 * unit);
        let rows = &block.rows[..block.rows.len().min(7)];
        let place =
            Rect::standing_on(screen.point(xy(0.5, 1.0)), xy(screen.size().x, block.size_of(rows).y + 16.0 * unit))
                .snapped();
        canvas.fill(place, Colour::hex(0x5e1620f2));
        canvas.rows(&block, rows, place.moved(xy(12.0, 8.0) * unit), Align::Left, Colour::WHITE);
    } else if let [first, rest @ ..] = problems {
        let place = Rect::standing_on(screen.point(xy(0.5, 1.0)), xy(screen.size().x, 24.0 * unit)).snapped();
        canvas.fill(place, PANEL);
        canvas.label(&(more(rest.len()) + &first.one_line()), 13.0 * unit, place.moved(xy(10.0 * unit, 0.0)), ACCENT);
    }
}

/// One row of text in the top left corner, under `top`.
pub(crate) fn pose(canvas: &mut Canvas, text: &str, top: f64) {
    let unit = unit(canvas);
    let block = canvas.typesetter.typeset(text, 14.0 * unit, canvas.screen.size().x - 40.0 * unit);
    let place = Rect::at(xy(10.0 * unit, top + 6.0 * unit), block.size() + xy(18.0, 8.0) * unit).snapped();
    canvas.shape(Shape::rounded(place, 5.0 * unit, PANEL));
    canvas.centered(&block, place, INK);
}

/// Down the right edge, under `top`.
pub(crate) fn help(canvas: &mut Canvas, top: f64) {
    let unit = unit(canvas);
    let size = xy(420.0, 16.0 + 21.0 * KEYS.len() as f64) * unit;
    let place = Rect::at(xy(canvas.screen.max.x - size.x - 10.0 * unit, top + 6.0 * unit), size).snapped();
    canvas.shape(Shape::rounded(place, 6.0 * unit, PANEL));
    for (index, (key, meaning)) in KEYS.into_iter().enumerate() {
        let cell = |left: f64, width: f64| {
            Rect::at(place.min + xy(left, 8.0 + 21.0 * index as f64) * unit, xy(width, 21.0) * unit)
        };
        canvas.label(key, 14.0 * unit, cell(12.0, 130.0), ACCENT);
        canvas.label(meaning, 14.0 * unit, cell(146.0, 270.0), INK);
    }
}
