//! What lies around the picture, problems, hints, and the list of keys.

use super::style::{ACCENT, ERROR_PANEL, FAINT, HINT_HEIGHT, INK, PANEL, SURROUND, unit};
use crate::compose::{Canvas, Shape};
use crate::model::{Align, Colour, Rect, xy};
use crate::source::Problem;

const MOST_ERRORS: usize = 3;
const MOST_ERROR_ROWS: usize = 7;

/// Each key, and what it does, in two columns.
const KEYS: [[(&str, &str); 15]; 2] = [
    [
        ("Space, P", "play, or pause"),
        ("Left, Right", "step a frame; with Shift, a second"),
        (",  .", "go to the key before, or after"),
        ("Home, End", "go to the start, or to the end"),
        ("I, O", "loop from here, to here; again to clear"),
        ("PgUp, PgDn", "the cutscene before, or after"),
        ("drag the ruler", "scrub"),
        ("wheel on the bars", "zoom; with Shift, slide"),
        ("wheel on the names", "scroll"),
        ("drag a bar or a key", "retime it; with Ctrl, no snapping"),
        ("Shift+drag an end", "set a layer's fade"),
        ("A", "try another screen shape"),
        ("L", "try another language"),
        ("H", "hide the controls"),
        ("F11, Alt+Enter", "full screen"),
    ],
    [
        ("click the picture", "select a layer"),
        ("G, C", "select its group, or its camera"),
        ("S", "show the layer alone"),
        ("drag", "move it; with Shift, along one axis"),
        ("a corner, the wheel", "scale it"),
        ("the knob", "turn it; with Shift, in steps"),
        ("Shift+drag the dot", "move its anchor"),
        ("K", "write that; with no change, add a key"),
        ("Shift+K", "write it as a key, even the first"),
        ("E", "try the key's next easing"),
        ("Delete", "remove the key"),
        ("[  ]", "write a cover layer's from, or to"),
        ("Esc", "drop the change, or the selection"),
        ("Ctrl+Z", "undo"),
        ("Ctrl+Shift+Z", "redo"),
    ],
];

/// Tells the picture's edges from the window's, even where the picture is black.
pub(crate) fn draw_surround(canvas: &mut Canvas) {
    for side in canvas.screen.sides_around(canvas.area) {
        canvas.fill(side, SURROUND);
    }
}

/// Draws one row along the bottom: the hint at the left, and after it the first piece of advice.
pub(crate) fn draw_hint(canvas: &mut Canvas, hint: &str, advice: &[&Problem]) {
    let unit = unit(canvas.screen);
    let pixels = 12.0 * unit;
    let gap = xy(10.0 * unit, 0.0);
    let mut place = along_the_bottom(canvas, HINT_HEIGHT * unit).moved(gap);

    if !hint.is_empty() {
        canvas.label(hint, pixels, place, FAINT);
        place.min = place.min + gap * 2.0 + xy(canvas.typesetter.typeset(hint, pixels, f64::MAX).size().x, 0.0);
    }
    if let [first, others @ ..] = advice {
        canvas.label(&(and_more(others.len()) + &first.one_line()), pixels, place, ACCENT);
    }
}

/// Draws a few errors in full, along the bottom.
pub(crate) fn draw_errors(canvas: &mut Canvas, errors: &[&Problem]) {
    if errors.is_empty() {
        return;
    }

    let unit = unit(canvas.screen);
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

/// Draws the keys at the top of the window.
pub(crate) fn draw_help(canvas: &mut Canvas) {
    const ROW: f64 = 21.0;
    const COLUMN: f64 = 440.0;

    let whole = xy(2.0 * COLUMN, 16.0 + ROW * KEYS[0].len() as f64);
    let unit = unit(canvas.screen).min(canvas.screen.size().x / whole.x);
    let place = Rect::at(xy(canvas.screen.center().x, 0.0) + xy(-COLUMN, 10.0) * unit, whole * unit).snapped();
    canvas.shape(Shape::rounded(place, 6.0 * unit, PANEL.faded(0.94)));

    for (column, keys) in KEYS.into_iter().enumerate() {
        for (row, (key, meaning)) in keys.into_iter().enumerate() {
            let corner = xy(COLUMN * column as f64, 8.0 + ROW * row as f64);
            let cell = |left, width| Rect::at(place.min + (corner + xy(left, 0.0)) * unit, xy(width, ROW) * unit);
            canvas.label(key, 14.0 * unit, cell(14.0, 145.0), ACCENT);
            canvas.label(meaning, 14.0 * unit, cell(160.0, 275.0), INK);
        }
    }
}
