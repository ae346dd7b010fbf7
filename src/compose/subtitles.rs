//! The subtitle box and the speaker's bar.

use super::{Canvas, Shape};
use crate::model::{Align, Millis, Rect, Size, xy};
use crate::playback::SpokenLine;
use crate::text::Block;
use std::rc::Rc;

/// A size of text, against the theme's, and how many rows the box holds at it.
#[derive(Clone, Copy)]
struct TextSize {
    scale: f64,
    rows_a_page: usize,
}

const LARGER_SIZES: [TextSize; 2] = [TextSize { scale: 1.0, rows_a_page: 3 }, TextSize { scale: 0.88, rows_a_page: 3 }];
const SMALLEST_SIZE: TextSize = TextSize { scale: 0.76, rows_a_page: 4 };

/// A text, set to fit the box.
struct FittedText {
    block: Rc<Block>,
    rows_a_page: usize,
}

impl FittedText {
    fn at_size(canvas: &mut Canvas, text: &str, TextSize { scale, rows_a_page }: TextSize) -> Self {
        let block = canvas.typesetter.typeset(text.trim(), canvas.metrics.em * scale, widest(canvas));
        Self { block, rows_a_page }
    }

    /// Text that is too long shrinks, and then takes several pages.
    fn of(canvas: &mut Canvas, text: &str) -> Self {
        for size in LARGER_SIZES {
            let fitted = Self::at_size(canvas, text, size);
            if fitted.page_count() == 1 {
                return fitted;
            }
        }
        Self::at_size(canvas, text, SMALLEST_SIZE)
    }

    fn page_count(&self) -> usize {
        self.block.rows.len().div_ceil(self.rows_a_page).max(1)
    }
}

fn padding(canvas: &Canvas) -> Size {
    (xy(1.15, 0.45) * canvas.metrics.em).map(f64::round)
}

fn widest(canvas: &Canvas) -> f64 {
    // On an ultrawide screen a row across all of it would be too long to read.
    let width = (canvas.area.size().x * canvas.theme.box_width).min(canvas.metrics.em * 46.0);
    (width - 2.0 * padding(canvas).x).max(canvas.metrics.em)
}

/// How many pages a text takes.
pub(crate) fn page_count(canvas: &mut Canvas, text: &str) -> usize {
    // No letter is two ems wide, so this much fits in two rows. Shaping every line of a long story would be most of
    // the time that checking it takes.
    let surely_fits = text.chars().count() as f64 * canvas.metrics.em < widest(canvas) && !text.contains('\n');
    if surely_fits { 1 } else { FittedText::of(canvas, text).page_count() }
}

/// What decides the page of a line that waits.
#[derive(Clone, Copy, Default)]
pub(super) struct Paging {
    pub turned_pages: usize,
    /// With automatic input, how long the line waits.
    pub confirm_after: Option<Millis>,
}

/// In a line of known length, each page gets a share of that by its number of rows.
fn page_to_show(canvas: &mut Canvas, line: &SpokenLine, fitted: &FittedText, paging: Paging) -> usize {
    let last = fitted.page_count() - 1;
    let known_length = if line.waits() { paging.confirm_after } else { Some(line.until - line.since) };
    let Some(length) = known_length else {
        canvas.frame.interaction.has_more_pages = paging.turned_pages < last;
        return paging.turned_pages.min(last);
    };

    let page_length = length * (fitted.rows_a_page as f64 / fitted.block.rows.len() as f64);
    let page = (((canvas.now - line.since) / page_length) as usize).min(last);
    if page < last {
        canvas.changes_in(line.since + page_length * (page + 1) as f64 - canvas.now);
    }
    page
}

/// Draws the last page of a line that is over. Gives the top of what it drew.
pub(super) fn draw_past(canvas: &mut Canvas, line: &SpokenLine) -> f64 {
    draw(canvas, &SpokenLine::past(&line.speaker, &line.text), Paging::default())
}

/// Gives the top of what it drew.
pub(super) fn draw(canvas: &mut Canvas, line: &SpokenLine, paging: Paging) -> f64 {
    let theme = canvas.theme;
    let em = canvas.metrics.em;
    let feet = canvas.area.point(xy(0.5, 1.0)) - xy(0.0, 32.0 * canvas.metrics.unit);

    let fitted = FittedText::of(canvas, &line.text);
    let page = page_to_show(canvas, line, &fitted, paging);
    let Some(rows) = fitted.block.rows.chunks(fitted.rows_a_page).nth(page) else { return feet.y };
    let name = canvas.typesetter.typeset(&line.speaker, em * 0.74, widest(canvas));

    let padding = padding(canvas);
    let width = match theme.align {
        Align::Center if fitted.page_count() == 1 => fitted.block.size().x.max(name.size().x + em * 0.6),
        _ => widest(canvas),
    };
    let place = Rect::standing_on(feet, xy(width, fitted.block.size_of(rows).y) + padding * 2.0).snapped();
    let inside = Rect { min: place.min + padding, max: place.max - padding };

    canvas.panel(place, theme.box_colour);
    canvas.rows(&fitted.block, rows, inside, theme.align, theme.text_colour);
    if line.waits() {
        canvas.chevron(place.max - xy(0.6, 0.5) * em, xy(0.0, 0.1 * em), theme.speaker_colour);
    }
    if name.rows.is_empty() { place.min.y } else { draw_speaker_bar(canvas, &name, place) }
}

/// Gives the bar's top.
fn draw_speaker_bar(canvas: &mut Canvas, name: &Block, subtitle_box: Rect) -> f64 {
    let em = canvas.metrics.em;
    let size = name.size() + xy(1.1, 0.24) * em;
    let bar = Rect::at(subtitle_box.min + xy(0.0, -size.y - (0.14 * em).round()), size).snapped();

    canvas.shape(Shape::rounded(bar, canvas.metrics.radius * 0.75, canvas.theme.box_colour));
    canvas.centered(name, bar, canvas.theme.speaker_colour);
    bar.min.y
}
