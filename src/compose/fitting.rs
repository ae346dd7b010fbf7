//! Fitting a line into its box: smaller letters, and then several pages.

use super::Canvas;
use super::frame::NextPage;
use crate::model::{Millis, StyledText};
use crate::playback::SpokenLine;
use crate::text::{Block, Row, Wrapping};

/// The sizes of text that are tried, against the theme's.
const LARGER_SCALES: [f64; 2] = [1.0, 0.88];
pub(super) const SMALLEST_SCALE: f64 = 0.76;

/// The room that a box has for text, in pixels.
#[derive(Clone, Copy)]
pub(super) struct TextRoom {
    pub width: f64,
    /// There is none for a box that grows with its text.
    pub height: Option<f64>,
    pub wrapping: Wrapping,
}

impl TextRoom {
    fn rows_at(self, row_height: f64, scale: f64) -> usize {
        match self.height {
            Some(height) => (height / row_height) as usize,
            None if scale > SMALLEST_SCALE => 3,
            None => 4,
        }
    }

    /// How many pages a text takes.
    pub fn page_count(self, canvas: &mut Canvas, text: &StyledText) -> usize {
        // No letter is two ems wide, so this much fits in two rows. Shaping every line of a long story would be most
        // of the time that checking it takes.
        let plain = text.plain();
        let fits_two_rows = plain.chars().count() as f64 * canvas.metrics.em < self.width && !plain.contains('\n');
        let surely_fits = fits_two_rows && self.rows_at(Block::row_height_at(canvas.metrics.em), 1.0) >= 2;
        if surely_fits { 1 } else { FittedText::of(canvas, text, self).page_count() }
    }
}

/// A text, set to fit the box.
pub(super) struct FittedText {
    pub block: Block,
    pub rows_a_page: usize,
    /// How many bytes of blank space before the text are not in the block.
    pub trimmed_bytes: usize,
}

impl FittedText {
    fn at_scale(canvas: &mut Canvas, text: &StyledText, room: TextRoom, scale: f64) -> Self {
        let trimmed_bytes = text.plain().len() - text.plain().trim_start().len();
        let trimmed = text.excerpt("", trimmed_bytes..trimmed_bytes + text.plain().trim().len());
        let block =
            canvas.typesetter.typeset_wrapped(None, trimmed, canvas.metrics.em * scale, room.width, room.wrapping);
        let block = Block { outline: canvas.theme.outline, ..block };
        Self { rows_a_page: room.rows_at(block.row_height(), scale).max(1), block, trimmed_bytes }
    }

    /// Text that is too long shrinks, and then takes several pages.
    pub fn of(canvas: &mut Canvas, text: &StyledText, room: TextRoom) -> Self {
        for scale in LARGER_SCALES {
            let fitted = Self::at_scale(canvas, text, room, scale);
            if fitted.block.rows.len() <= room.rows_at(fitted.block.row_height(), scale) {
                return fitted;
            }
        }
        Self::at_scale(canvas, text, room, SMALLEST_SCALE)
    }

    pub fn page_count(&self) -> usize {
        self.block.rows.len().div_ceil(self.rows_a_page).max(1)
    }

    /// The byte of the plain text at which a page begins. Past the last page, it is past every letter.
    pub fn first_byte_of(&self, page: usize) -> usize {
        let mut rows_from_there = self.block.rows.iter().skip(page * self.rows_a_page);
        rows_from_there.find_map(Row::first_byte).map_or(usize::MAX, |byte| byte + self.trimmed_bytes)
    }
}

/// What decides the page of a line that waits.
#[derive(Clone, Copy, Default)]
pub(super) struct Paging {
    pub turned_pages: usize,
    /// With automatic input, how long the line waits.
    pub confirm_after: Option<Millis>,
}

/// The page of a line that is on screen.
pub(super) struct Page {
    pub index: usize,
    /// How long the typing has stood still, while the earlier pages were read.
    pub typing_late: Millis,
}

pub(super) fn page_to_show(canvas: &mut Canvas, line: &SpokenLine, fitted: &FittedText, paging: Paging) -> Page {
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
