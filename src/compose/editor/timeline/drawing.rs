//! Drawing the timeline: its heading, its ruler, the names of its rows, and the playhead.

use super::layout::{INDENT, TimelineLayout};
use super::rows::{Bar, BarIndex};
use crate::compose::Canvas;
use crate::compose::editor::style::{ACCENT, FAINT, INK, PANEL, RULE};
use crate::media::Waveform;
use crate::model::{Colour, Millis, Rect, Subject, xy};
use std::ops::Range;
use std::path::Path;
use std::sync::Arc;

/// The lengths that may lie between two numbers of the ruler, in milliseconds, each with its number of ticks.
const RULER_STEPS: [(f64, u32); 15] = [
    (20.0, 2),
    (50.0, 5),
    (100.0, 2),
    (200.0, 2),
    (500.0, 5),
    (1e3, 4),
    (2e3, 4),
    (5e3, 5),
    (1e4, 2),
    (3e4, 3),
    (6e4, 4),
    (12e4, 4),
    (3e5, 5),
    (6e5, 2),
    (36e5, 4),
];
/// The least room for one of those numbers, in units of the controls.
const RULER_ROOM: f64 = 64.0;

/// What changes in the timeline from frame to frame.
pub(crate) struct TimelineStatus<'a> {
    pub time: Millis,
    pub text: &'a str,
    pub looped: Option<Range<Millis>>,
    pub selected: Option<&'a Subject>,
    /// The time of the selected subject's key that is in hand.
    pub selected_key: Option<Millis>,
    /// A bar that is being dragged, as it would be.
    pub retimed: Option<(BarIndex, &'a Bar)>,
    /// The moment that it has snapped to.
    pub snapped_to: Option<Millis>,
    /// Is asked only for the sounds that are wide enough to show one.
    pub waveform_of: &'a mut dyn FnMut(&Arc<Path>) -> Option<Arc<Waveform>>,
}

impl TimelineLayout<'_> {
    pub fn draw(&self, canvas: &mut Canvas, status: &mut TimelineStatus) {
        canvas.fill(self.whole, PANEL);
        self.draw_heading(canvas, status);
        self.draw_ruler(canvas);

        for row in self.shown_rows.clone() {
            self.draw_name(canvas, row, status.selected);
            self.draw_bars(canvas, row, status);
        }
        self.draw_scroll_bar(canvas);

        if let Some(looped) = &status.looped {
            self.fill_in_track(canvas, self.over_time(looped, self.ruler), ACCENT.faded(0.3));
        }
        if let Some(time) = status.snapped_to {
            self.draw_line_at(canvas, time, ACCENT);
        }
        self.draw_line_at(canvas, status.time, Colour::WHITE);
    }

    /// The part of a row, or of the ruler, that a stretch of time takes.
    pub(super) fn over_time(&self, span: &Range<Millis>, row: Rect) -> Rect {
        Rect { min: xy(self.x_at(span.start), row.min.y), max: xy(self.x_at(span.end), row.max.y) }
    }

    /// What of a place is not under the names, nor past the track's end.
    pub(super) fn in_track(&self, place: Rect) -> Option<Rect> {
        place.overlap(self.ruler.union(self.track))
    }

    pub(super) fn fill_in_track(&self, canvas: &mut Canvas, place: Rect, colour: Colour) {
        if let Some(place) = self.in_track(place.snapped()) {
            canvas.fill(place, colour);
        }
    }

    fn draw_line_at(&self, canvas: &mut Canvas, time: Millis, colour: Colour) {
        let line = self.over_time(&(time..time), self.ruler.union(self.track));
        self.fill_in_track(canvas, line.grown(self.unit), colour);
    }

    fn draw_heading(&self, canvas: &mut Canvas, status: &TimelineStatus) {
        let unit = self.unit;
        let part = |left, right| Rect { min: xy(left, self.whole.min.y), max: xy(right, self.ruler.min.y) };
        let text_left = 160.0 * unit;
        let text_right = self.whole.max.x - 56.0 * unit;

        let clock = format!("{} / {}", status.time, self.timeline.length.max(status.time));
        canvas.label(&clock, 13.0 * unit, part(10.0 * unit, text_left), ACCENT);
        canvas.label(status.text, 13.0 * unit, part(text_left, text_right - 10.0 * unit), INK);
        canvas.label("F1 keys", 12.0 * unit, part(text_right, self.whole.max.x), FAINT);
    }

    fn draw_ruler(&self, canvas: &mut Canvas) {
        let least = self.time_of(RULER_ROOM * self.unit).0;
        let (step, ticks) = RULER_STEPS.into_iter().find(|(step, _)| *step >= least).unwrap_or((least, 1));
        let tick_length = Millis(step / f64::from(ticks));
        canvas.fill(self.ruler, RULE);

        let first = (self.shown.start / tick_length).ceil() as u64;
        for index in first..=(self.shown.end / tick_length) as u64 {
            let time = tick_length * index as f64;
            let x = self.x_at(time);
            let is_numbered = index % u64::from(ticks) == 0;
            let top = self.ruler.point(xy(0.0, if is_numbered { 0.0 } else { 0.8 })).y;
            self.fill_in_track(canvas, Rect { min: xy(x, top), max: xy(x + 1.0, self.ruler.max.y) }, FAINT);

            if is_numbered {
                let place = Rect { min: xy(x + 4.0 * self.unit, self.ruler.min.y), ..self.ruler };
                let number = time.to_string();
                canvas.label(number.trim_end_matches('0').trim_end_matches('.'), 11.0 * self.unit, place, FAINT);
            }
        }
    }

    fn draw_name(&self, canvas: &mut Canvas, index: usize, selected: Option<&Subject>) {
        let row = &self.timeline.rows[index];
        let place = self.row_place(index);
        let is_selected = selected.is_some() && row.subject.as_ref() == selected;
        if is_selected {
            canvas.fill(place, RULE);
        }

        let left = self.name_left(index);
        if let Some(is_folded) = row.is_folded {
            let center = xy(left - INDENT * self.unit * 0.6, place.center().y);
            let direction = if is_folded { xy(1.0, 0.0) } else { xy(0.0, 1.0) };
            canvas.chevron(center, direction * 1.7 * self.unit, INK);
        }

        let colour = match row.subject {
            Some(_) if is_selected => ACCENT,
            Some(_) => INK,
            None => FAINT,
        };
        let name_place = Rect { min: xy(left, place.min.y), max: xy(self.track.min.x - 8.0 * self.unit, place.max.y) };
        canvas.label(&row.name, 12.0 * self.unit, name_place, colour);
    }

    fn draw_scroll_bar(&self, canvas: &mut Canvas) {
        let row_count = self.timeline.rows.len();
        if self.shown_rows.len() < row_count {
            let y_of = |row: usize| self.track.point(xy(0.0, row as f64 / row_count as f64)).y;
            let min = xy(0.0, y_of(self.shown_rows.start));
            let max = xy(3.0 * self.unit, y_of(self.shown_rows.end) + 1.0);
            canvas.fill(Rect { min, max }.snapped(), FAINT);
        }
    }
}
