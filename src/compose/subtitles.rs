//! The subtitle box and the speaker's bar.

use super::frame::NextPage;
use super::{Canvas, Shape};
use crate::model::{Align, Millis, Rect, Size, StyledText, xy};
use crate::playback::SpokenLine;
use crate::text::{Block, Row};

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
    block: Block,
    rows_a_page: usize,
    /// How many bytes of blank space before the text are not in the block.
    trimmed_bytes: usize,
}

impl FittedText {
    fn at_size(canvas: &mut Canvas, text: &StyledText, TextSize { scale, rows_a_page }: TextSize) -> Self {
        let trimmed_bytes = text.plain().len() - text.plain().trim_start().len();
        let trimmed = text.excerpt("", trimmed_bytes..trimmed_bytes + text.plain().trim().len());
        let block = canvas.typeset(trimmed, canvas.metrics.em * scale, widest(canvas));
        Self { block, rows_a_page, trimmed_bytes }
    }

    /// Text that is too long shrinks, and then takes several pages.
    fn of(canvas: &mut Canvas, text: &StyledText) -> Self {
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

    /// The byte of the plain text at which a page begins. Past the last page, it is past every letter.
    fn first_byte_of(&self, page: usize) -> usize {
        let mut rows_from_there = self.block.rows.iter().skip(page * self.rows_a_page);
        rows_from_there.find_map(Row::first_byte).map_or(usize::MAX, |byte| byte + self.trimmed_bytes)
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
pub(crate) fn page_count(canvas: &mut Canvas, text: &StyledText) -> usize {
    // No letter is two ems wide, so this much fits in two rows. Shaping every line of a long story would be most of
    // the time that checking it takes.
    let plain = text.plain();
    let surely_fits = plain.chars().count() as f64 * canvas.metrics.em < widest(canvas) && !plain.contains('\n');
    if surely_fits { 1 } else { FittedText::of(canvas, text).page_count() }
}

/// What decides the page of a line that waits.
#[derive(Clone, Copy, Default)]
pub(super) struct Paging {
    pub turned_pages: usize,
    /// With automatic input, how long the line waits.
    pub confirm_after: Option<Millis>,
}

/// The page of a line that is on screen.
struct Page {
    index: usize,
    /// How long the typing has stood still, while the earlier pages were read.
    typing_late: Millis,
}

fn page_to_show(canvas: &mut Canvas, line: &SpokenLine, fitted: &FittedText, paging: Paging) -> Page {
    let time_to_read = if line.waits() { paging.confirm_after } else { Some(line.until - line.typed_at()) };
    match time_to_read {
        Some(time) => page_by_time(canvas, line, fitted, time.max(Millis::ZERO)),
        None => page_by_turns(canvas, line, fitted, paging.turned_pages),
    }
}

/// Once it is typed, each page gets a share of the time to read by its number of rows.
fn page_by_time(canvas: &mut Canvas, line: &SpokenLine, fitted: &FittedText, time_to_read: Millis) -> Page {
    let time_a_page = time_to_read * (fitted.rows_a_page as f64 / fitted.block.rows.len() as f64);
    let mut page = Page { index: 0, typing_late: Millis::ZERO };

    for index in 1..fitted.page_count() {
        let typing_late = time_a_page * index as f64;
        let turns_at = line.reaches_at(fitted.first_byte_of(index)) + typing_late;
        if !turns_at.is_due(canvas.now) {
            canvas.changes_in(turns_at - canvas.now);
            break;
        }
        page = Page { index, typing_late };
    }
    page
}

fn page_by_turns(canvas: &mut Canvas, line: &SpokenLine, fitted: &FittedText, turned_pages: usize) -> Page {
    let last = fitted.page_count() - 1;
    if turned_pages < last {
        let first_byte = fitted.first_byte_of(turned_pages + 1);
        canvas.frame.interaction.next_page = Some(NextPage { first_byte, reached_at: line.reaches_at(first_byte) });
    }
    Page { index: turned_pages.min(last), typing_late: Millis::ZERO }
}

/// Draws the last page of a line that is over. Gives the top of what it drew.
pub(super) fn draw_past(canvas: &mut Canvas, line: &SpokenLine) -> f64 {
    draw(canvas, &SpokenLine::past(&line.speaker, line.text.clone()), Paging::default())
}

/// Gives the top of what it drew.
pub(super) fn draw(canvas: &mut Canvas, line: &SpokenLine, paging: Paging) -> f64 {
    let theme = canvas.theme;
    let em = canvas.metrics.em;
    let feet = canvas.area.point(xy(0.5, 1.0)) - xy(0.0, 32.0 * canvas.metrics.unit);

    let fitted = FittedText::of(canvas, &line.text.styled);
    let page = page_to_show(canvas, line, &fitted, paging);
    let Some(rows) = fitted.block.rows.chunks(fitted.rows_a_page).nth(page.index) else { return feet.y };
    let name = canvas.typeset(&*line.speaker, em * 0.74, widest(canvas));

    let padding = padding(canvas);
    let width = match theme.align {
        Align::Center if fitted.page_count() == 1 => fitted.block.size().x.max(name.size().x + em * 0.6),
        _ => widest(canvas),
    };
    let place = Rect::standing_on(feet, xy(width, fitted.block.size_of(rows).y) + padding * 2.0).snapped();
    let inside = Rect { min: place.min + padding, max: place.max - padding };

    let hidden_from = canvas.first_hidden_byte(line, page.typing_late, fitted.first_byte_of(page.index + 1));
    let hidden_from = hidden_from.map(|byte| byte.saturating_sub(fitted.trimmed_bytes));

    canvas.panel(place, theme.box_colour);
    canvas.rows(&Block { hidden_from, ..fitted.block.clone() }, rows, inside, theme.align, theme.text_colour);
    if line.waits() && hidden_from.is_none() {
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
