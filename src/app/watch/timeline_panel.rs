//! The timeline as the artist has it: what it holds, and how much of that is in sight.

use super::shown_shot::ShownShot;
use super::timeline_rows::{story_rows, subject_rows};
use crate::compose::editor::{Timeline, TimelineLayout, TimelineView};
use crate::model::{Body, Millis, Rect, Subject, xy};
use crate::playback::EventKind;
use crate::present::Presenter;
use crate::source::{Code, Problem};
use std::collections::HashSet;

/// The timeline reaches no further than this past the present, since a story may never end.
const HORIZON: Millis = Millis(3_600_000.0);
const MOST_LINES_AHEAD: usize = 2000;
/// So many of the lines, cutscenes and sounds that are past stay on it.
const REMEMBERED: usize = 500;

#[derive(Default)]
pub(super) struct TimelinePanel {
    pub timeline: Timeline,
    pub view: TimelineView,
    /// The paths of the groups that are open. They begin folded, so that a long film fits.
    open_groups: HashSet<Vec<usize>>,
    /// How many of the first rows are those of layers and cameras.
    subject_row_count: usize,
    /// Before this moment, lines have been left out.
    first_remembered: Millis,
    /// How many sounds the session had played when it was foreseen, and how many inputs it had had.
    sounds_played: usize,
    input_count: usize,
}

impl TimelinePanel {
    pub fn layout(&self, presenter: &Presenter) -> TimelineLayout<'_> {
        TimelineLayout::new(&self.timeline, &self.view, screen_of(presenter), presenter.now())
    }

    /// Lays out the session as it has lately gone, and as it would go on with automatic input.
    pub fn foresee(&mut self, presenter: &Presenter) {
        let Some(driver) = presenter.driver() else { return };
        let mut forecast = driver.forecast(REMEMBERED);
        let mut line_count = 0;
        // If it is going to fail, or is too long, the timeline ends there.
        let _ = forecast.advance(presenter.now() + HORIZON, &mut |event| {
            line_count += usize::from(matches!(event.kind, EventKind::Line { .. }));
            if line_count > MOST_LINES_AHEAD { Err(Problem::error(Code::Limit, "too many lines")) } else { Ok(()) }
        });
        let outline = forecast.take_outline();

        let has_forgotten = driver.outline().is_some_and(|past| past.lines.len() > REMEMBERED);
        self.first_remembered = outline.lines.first().filter(|_| has_forgotten).map_or(Millis::ZERO, |line| line.since);
        self.sounds_played = driver.session().soundtrack().cues.len();
        self.input_count = driver.session().input_count();

        let is_one_shot = matches!(driver.session().entry().body, Body::Shot(_));
        self.timeline.length = outline.length;
        self.timeline.rows.truncate(self.subject_row_count);
        self.timeline.rows.extend(story_rows(&outline, forecast.session().soundtrack(), is_one_shot));
    }

    /// A seek tells no events, though it may pass sounds that only Lua knows of, answer a line later than was foreseen,
    /// or lead to what was left out.
    pub fn is_outdated(&self, presenter: &Presenter) -> bool {
        let Some(session) = presenter.session() else { return false };
        session.soundtrack().cues.len() > self.sounds_played
            || session.input_count() != self.input_count
            || presenter.now() < self.first_remembered
    }

    /// Has the rows of one cutscene's layers, or of none.
    pub fn show_subjects(&mut self, shown: Option<&ShownShot>, selected: Option<&Subject>) {
        let rows = shown.map(|shown| subject_rows(shown, &self.open_groups, selected)).unwrap_or_default();
        let earlier_count = std::mem::replace(&mut self.subject_row_count, rows.len());
        self.timeline.rows.splice(..earlier_count, rows);
    }

    /// These three take effect with the next `show_subjects`.
    pub fn toggle_fold(&mut self, path: &[usize]) {
        if !self.open_groups.remove(path) {
            self.open_groups.insert(path.into());
        }
    }

    pub fn open_down_to(&mut self, path: &[usize]) {
        self.open_groups.extend((1..=path.len()).map(|depth| path[..depth].to_vec()));
    }

    pub fn fold_all(&mut self) {
        self.open_groups.clear();
    }

    pub fn scroll_to(&mut self, subject: &Subject, presenter: &Presenter) {
        if let Some(row) = self.timeline.row_of(subject) {
            self.view = self.layout(presenter).showing_row(&self.view, row);
        }
    }
}

pub(super) fn screen_of(presenter: &Presenter) -> Rect {
    Rect::at(xy(0.0, 0.0), presenter.size().into())
}
