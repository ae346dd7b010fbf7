//! The part of the timeline that is looked at.

use crate::model::Millis;
use std::ops::Range;

/// The whole timeline is shown with this much to spare, so that its last bar can be made longer.
const WHOLE_WITH_SPARE: f64 = 1.04;
/// It can be zoomed out until it is this many times too short for its place.
const WIDEST: f64 = 3.0;
const NARROWEST: Millis = Millis(200.0);
/// The least and the most of the window's height that the timeline takes.
const HEIGHTS: Range<f64> = 0.1..0.8;

#[derive(Clone)]
pub(crate) struct TimelineView {
    /// The share of the window's height that it takes.
    pub height: f64,
    /// There is none while all of it is shown.
    zoomed: Option<Range<Millis>>,
    /// How many rows have been scrolled past.
    pub(super) scrolled: f64,
}

impl Default for TimelineView {
    fn default() -> Self {
        Self { height: 0.28, zoomed: None, scrolled: 0.0 }
    }
}

impl TimelineView {
    pub fn set_height(&mut self, share: f64) {
        self.height = share.clamp(HEIGHTS.start, HEIGHTS.end);
    }

    pub fn show_whole(&mut self) {
        self.zoomed = None;
    }

    /// The times that are shown of a timeline of this length.
    pub(super) fn shown(&self, length: Millis) -> Range<Millis> {
        self.zoomed.clone().unwrap_or(Millis::ZERO..length.max(NARROWEST) * WHOLE_WITH_SPARE)
    }

    /// Enlarges it so many times, with one moment staying where it is.
    pub fn zoom(&mut self, times: f64, about: Millis, length: Millis) {
        let Range { start, end } = self.shown(length);
        let width = ((end - start) * times.recip()).min(length * WIDEST).max(NARROWEST);
        self.show_from(about - width * (about - start).share_of(end - start), width, length);
    }

    /// Moves it on by a share of what is shown.
    pub fn slide(&mut self, share: f64, length: Millis) {
        let Range { start, end } = self.shown(length);
        self.show_from(start + (end - start) * share, end - start, length);
    }

    /// Turns the page, if a moment is out of sight.
    pub fn reveal(&mut self, time: Millis, length: Millis) {
        if let Some(Range { start, end }) = self.zoomed.clone().filter(|zoomed| !zoomed.contains(&time)) {
            self.show_from(time - (end - start) * 0.1, end - start, length.max(time));
        }
    }

    fn show_from(&mut self, start: Millis, width: Millis, length: Millis) {
        let start = start.min(length - width * (2.0 - WHOLE_WITH_SPARE)).max(Millis::ZERO);
        self.zoomed = Some(start..start + width);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const LENGTH: Millis = Millis(10_000.0);

    #[test]
    fn zooming_keeps_the_moment_under_the_pointer_and_has_bounds() {
        let mut view = TimelineView::default();
        view.zoom(2.0, Millis(5200.0), LENGTH);
        assert_eq!(view.shown(LENGTH), Millis(2600.0)..Millis(7800.0));

        view.zoom(1e9, Millis(5200.0), LENGTH);
        assert_eq!(view.shown(LENGTH), Millis(5100.0)..Millis(5300.0));
        view.zoom(1e-9, Millis(5200.0), LENGTH);
        assert_eq!(view.shown(LENGTH), Millis::ZERO..Millis(30_000.0));
    }

    #[test]
    fn a_playhead_that_leaves_the_view_turns_its_page() {
        let mut view = TimelineView::default();
        view.zoom(10.4, Millis::ZERO, LENGTH);
        view.reveal(Millis(999.0), LENGTH);
        assert_eq!(view.shown(LENGTH).start, Millis::ZERO);
        view.reveal(Millis(4000.0), LENGTH);
        assert_eq!(view.shown(LENGTH).start, Millis(3900.0));
    }
}
