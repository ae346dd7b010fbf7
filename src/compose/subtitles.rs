//! The subtitle box and the speaker's bar.

use super::{Canvas, Shape, Ui};
use crate::model::{Align, Rect, Size, xy};
use crate::playback::SpokenLine;
use crate::text::Block;
use std::rc::Rc;

/// Sizes to try, against the theme's, and how many rows the box holds at each.
const SHRINKING: [(f64, usize); 3] = [(1.0, 3), (0.88, 3), (0.76, 4)];

/// A text, set to fit the box.
struct Fitted {
    block: Rc<Block>,
    rows_a_page: usize,
}

impl Fitted {
    fn pages(&self) -> usize {
        self.block.rows.len().div_ceil(self.rows_a_page).max(1)
    }
}

fn padding(canvas: &Canvas) -> Size {
    (xy(1.15, 0.45) * canvas.metrics.em).map(f64::round)
}

fn widest(canvas: &Canvas) -> f64 {
    // On an ultrawide screen a row across all of it would be too long to read.
    let width = (canvas.frame.size().x * canvas.theme.box_width).min(canvas.metrics.em * 46.0);
    (width - 2.0 * padding(canvas).x).max(canvas.metrics.em)
}

/// Text that is too long shrinks, and then pages.
fn fit(canvas: &mut Canvas, text: &str) -> Fitted {
    let (em, width) = (canvas.metrics.em, widest(canvas));
    let mut set =
        |(scale, rows_a_page)| Fitted { block: canvas.typesetter.typeset(text.trim(), em * scale, width), rows_a_page };
    let [larger @ .., smallest] = SHRINKING;
    larger.into_iter().map(&mut set).find(|fitted| fitted.pages() == 1).unwrap_or_else(|| set(smallest))
}

/// How many pages a text takes.
pub(crate) fn pages(canvas: &mut Canvas, text: &str) -> usize {
    // No letter is two ems wide, and shaping every line of a long story would be most of the time that checking it takes.
    let surely_fits =
        text.chars().count() as f64 * canvas.metrics.em * 2.0 < widest(canvas) * 2.0 && !text.contains('\n');
    if surely_fits { 1 } else { fit(canvas, text).pages() }
}

/// The page to show. With a known length, each gets a share of it by its number of rows.
fn page(canvas: &mut Canvas, line: &SpokenLine, fitted: &Fitted, ui: &Ui) -> usize {
    let last = fitted.pages() - 1;
    let Some(length) = (if line.waits() { ui.confirm_after } else { Some(line.until - line.since) }) else {
        canvas.out.more_pages = ui.page < last;
        return ui.page.min(last);
    };
    let a_page = length * (fitted.rows_a_page as f64 / fitted.block.rows.len() as f64);
    let page = (((canvas.now - line.since) / a_page) as usize).min(last);
    if page < last {
        canvas.changes_in(line.since + a_page * (page + 1) as f64 - canvas.now);
    }
    page
}

/// The last page of a line that is over. Gives the top of what it drew.
pub(super) fn draw_past(canvas: &mut Canvas, line: &SpokenLine) -> f64 {
    draw(canvas, &SpokenLine::past(&line.speaker, &line.text), &Ui::default())
}

/// Gives the top of what it drew.
pub(super) fn draw(canvas: &mut Canvas, line: &SpokenLine, ui: &Ui) -> f64 {
    let (em, theme, padding) = (canvas.metrics.em, canvas.theme, padding(canvas));
    let feet = canvas.frame.point(xy(0.5, 1.0)) - xy(0.0, 32.0 * canvas.metrics.unit);
    let fitted = fit(canvas, &line.text);
    let (block, page) = (&fitted.block, page(canvas, line, &fitted, ui));
    let Some(rows) = block.rows.chunks(fitted.rows_a_page).nth(page) else { return feet.y };
    let name = canvas.typesetter.typeset(&line.speaker, em * 0.74, widest(canvas));
    let width = match theme.align {
        Align::Center if fitted.pages() == 1 => block.size().x.max(name.size().x + em * 0.6),
        _ => widest(canvas),
    };
    let place = Rect::standing_on(feet, xy(width, block.size_of(rows).y) + padding * 2.0).snapped();
    canvas.panel(place, theme.box_colour);
    canvas.rows(
        block,
        rows,
        Rect { min: place.min + padding, max: place.max - padding },
        theme.align,
        theme.text_colour,
    );
    if line.waits() {
        canvas.chevron(place.max - xy(0.6, 0.5) * em, xy(0.0, 0.1 * em), theme.speaker_colour);
    }
    if name.rows.is_empty() {
        return place.min.y;
    }
    let size = name.size() + xy(1.1, 0.24) * em;
    let bar = Rect::at(place.min + xy(0.0, -size.y - (0.14 * em).round()), size).snapped();
    canvas.shape(Shape::rounded(bar, canvas.metrics.radius * 0.75, theme.box_colour));
    canvas.centered(&name, bar, theme.speaker_colour);
    bar.min.y
}
