//! Where the parts of the timeline lie in a window, both for drawing them and for pressing them.

use super::rows::{Bar, BarIndex, Grip, Timeline};
use super::view::TimelineView;
use crate::compose::editor::style::{HINT_HEIGHT, unit};
use crate::model::{Millis, Point, Rect, xy};
use std::ops::Range;

/// These are in units of the controls.
const HEADING_HEIGHT: f64 = 22.0;
const RULER_HEIGHT: f64 = 17.0;
const NAMES_WIDTH: f64 = 150.0;
const MARGIN: f64 = 10.0;
/// Rows are made lower, as far as this goes, before they scroll.
const ROW_HEIGHTS: Range<f64> = 14.0..22.0;
/// How near to an edge or a key the pointer takes hold of it, or a dragged time snaps to it.
const REACH: f64 = 6.0;
pub(super) const INDENT: f64 = 14.0;

pub(crate) struct TimelineLayout<'a> {
    pub(super) timeline: &'a Timeline,
    pub(super) unit: f64,
    /// All that the controls take of the window.
    pub whole: Rect,
    pub(super) ruler: Rect,
    /// The part that the bars lie in.
    pub(super) track: Rect,
    pub(super) shown: Range<Millis>,
    pub(super) shown_rows: Range<usize>,
    row_height: f64,
}

/// What lies under the pointer.
#[derive(Clone, Copy)]
pub(crate) enum TimelinePart {
    /// The row of text along the top, by which the timeline is made higher or lower.
    Heading,
    /// The ruler, or a stretch of a row that has no bar.
    Time,
    /// The arrow before the name of the group in this row.
    Fold(usize),
    Name(usize),
    Bar(BarIndex, Grip),
    Nothing,
}

impl<'a> TimelineLayout<'a> {
    /// `now` counts, since a line may wait past the timeline's end.
    pub fn new(timeline: &'a Timeline, view: &TimelineView, screen: Rect, now: Millis) -> Self {
        let unit = unit(screen);
        let whole = Rect { min: screen.point(xy(0.0, 1.0 - view.height)), ..screen }.snapped();
        let left = (NAMES_WIDTH * unit).min(screen.size().x / 4.0) + MARGIN * unit;
        let width = (screen.size().x - left - MARGIN * unit).max(1.0);
        let ruler = Rect::at(whole.min + xy(left, HEADING_HEIGHT * unit), xy(width, RULER_HEIGHT * unit)).snapped();
        let bottom = (whole.max.y - HINT_HEIGHT * unit).round().max(ruler.max.y);
        let track = Rect { min: xy(ruler.min.x, ruler.max.y), max: xy(ruler.max.x, bottom) };

        let row_count = timeline.rows.len();
        let fitting_height = track.size().y / row_count.max(1) as f64;
        let row_height = fitting_height.clamp(ROW_HEIGHTS.start * unit, ROW_HEIGHTS.end * unit).floor();
        let shown_count = ((track.size().y / row_height) as usize).min(row_count);
        let first_row = (view.scrolled as usize).min(row_count - shown_count);

        let shown = view.shown(timeline.length.max(now));
        Self { timeline, unit, whole, ruler, track, shown, shown_rows: first_row..first_row + shown_count, row_height }
    }

    pub fn time_at(&self, x: f64) -> Millis {
        self.shown.start + self.time_of(x - self.track.min.x)
    }

    /// How long so many pixels are.
    pub fn time_of(&self, pixels: f64) -> Millis {
        (self.shown.end - self.shown.start) * (pixels / self.track.size().x)
    }

    pub fn snapping_reach(&self) -> Millis {
        self.time_of(REACH * self.unit)
    }

    /// What is far out of sight is brought nearer, where a number of pixels is still exact.
    pub(super) fn x_at(&self, time: Millis) -> f64 {
        let share = (time - self.shown.start) / (self.shown.end - self.shown.start);
        (self.track.min.x + self.track.size().x * share.clamp(-1e3, 1e3)).round()
    }

    /// A row that is shown, across the whole window.
    pub(super) fn row_place(&self, row: usize) -> Rect {
        let top = self.track.min.y + self.row_height * (row - self.shown_rows.start) as f64;
        Rect::at(xy(0.0, top), xy(self.whole.size().x, self.row_height))
    }

    /// Where a row's name begins. A group's arrow lies just before it.
    pub(super) fn name_left(&self, row: usize) -> f64 {
        let depth = self.timeline.rows[row].subject.as_ref().map_or(0, |subject| subject.parent_path().len());
        (4.0 + INDENT * (depth + 1) as f64) * self.unit
    }

    pub fn is_over_names(&self, point: Point) -> bool {
        point.x < self.track.min.x - REACH * self.unit
    }

    /// There is none outside the timeline.
    pub fn part_at(&self, point: Point) -> Option<TimelinePart> {
        if !self.whole.contains(point) {
            return None;
        }

        let row = self.shown_rows.clone().find(|row| self.row_place(*row).contains(point));
        Some(match row {
            _ if point.y < self.ruler.min.y => TimelinePart::Heading,
            None if self.is_over_names(point) || point.y >= self.track.max.y => TimelinePart::Nothing,
            None => TimelinePart::Time,
            Some(row) if self.timeline.rows[row].is_folded.is_some() && point.x < self.name_left(row) => {
                TimelinePart::Fold(row)
            }
            Some(row) if self.is_over_names(point) => TimelinePart::Name(row),
            Some(row) => self.bar_at(row, point.x).unwrap_or(TimelinePart::Time),
        })
    }

    /// A bar that the pointer is over counts before one that it is near.
    fn bar_at(&self, row: usize, x: f64) -> Option<TimelinePart> {
        let distance = |bar: &Bar| (self.x_at(bar.span.start) - x).max(x - self.x_at(bar.span.end)).max(0.0);
        let bars = self.timeline.rows[row].bars.iter().enumerate();
        let (index, bar) = bars.min_by(|(_, one), (_, other)| distance(one).total_cmp(&distance(other)))?;

        let grip = self.grip_at(bar, x);
        let is_on_it = distance(bar) <= REACH * self.unit || matches!(grip, Grip::Key(_));
        is_on_it.then_some(TimelinePart::Bar(BarIndex { row, bar: index }, grip))
    }

    /// A key often lies at a bar's end. Then it is taken from inside the bar, and the end from just outside.
    fn grip_at(&self, bar: &Bar, x: f64) -> Grip {
        let reach = REACH * self.unit;
        let [left, right] = [bar.span.start, bar.span.end].map(|time| self.x_at(time));
        let has_ends = bar.written.as_ref().is_some_and(|written| written.timing.has_ends());
        // The middle of a short bar still moves the whole of it.
        let inner_reach = reach.min((right - left) / 4.0);

        let end = match x {
            _ if !has_ends => None,
            _ if (left - reach..=left + inner_reach).contains(&x) => Some(Grip::Start),
            _ if (right - inner_reach..=right + reach).contains(&x) => Some(Grip::End),
            _ => None,
        };
        let distances = bar.keys.iter().map(|key| (self.x_at(*key) - x).abs()).enumerate();
        let nearest_key = distances.min_by(|one, other| one.1.total_cmp(&other.1));
        let key_reach = if end.is_some() && !(left..=right).contains(&x) { reach / 3.0 } else { reach };

        match nearest_key.filter(|(_, distance)| *distance <= key_reach) {
            Some((index, _)) => Grip::Key(index),
            None => end.unwrap_or(Grip::Whole),
        }
    }

    /// The view, moved down by so many rows.
    pub fn scrolled(&self, view: &TimelineView, rows: f64) -> TimelineView {
        let most = (self.timeline.rows.len() - self.shown_rows.len()) as f64;
        let mut view = view.clone();
        view.scrolled = (view.scrolled.min(most) + rows).clamp(0.0, most);
        view
    }

    /// The view, moved as little as shows a row.
    pub fn showing_row(&self, view: &TimelineView, row: usize) -> TimelineView {
        let above = self.shown_rows.start.saturating_sub(row);
        let below = (row + 1).saturating_sub(self.shown_rows.end);
        self.scrolled(view, below as f64 - above as f64)
    }
}
