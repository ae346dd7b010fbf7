//! What happens when in a run: for the timeline, subtitle files and storyboards.

use super::Show;
use crate::model::{Body, Entry, Millis};
use crate::playback::{Event, EventKind, SpokenLine};
use crate::source::Problem;
use std::ops::Range;
use std::sync::Arc;

#[derive(Default)]
pub(crate) struct Outline {
    pub length: Millis,
    /// With the times that they really had, in order of start.
    pub lines: Vec<SpokenLine>,
    /// When each menu was on screen, and its options.
    pub menus: Vec<(Range<Millis>, Vec<String>)>,
    /// The layered cutscenes, and when each began.
    pub shots: Vec<(Millis, Arc<Entry>)>,
}

impl Outline {
    /// Runs a show to its end, or to `until`. It stays true as far as it got, if the show fails.
    pub fn follow(&mut self, show: &mut Show, until: Millis, mut hear: impl FnMut(&Event)) -> Result<(), Problem> {
        let mut open = Vec::<usize>::new();
        loop {
            let advanced = show.advance(show.due().min(until), |event| {
                match (&event.kind, &event.run) {
                    (EventKind::Started, Some(run)) if !event.skipped && matches!(run.body, Body::Shot(_)) => {
                        self.shots.push((event.at, run.clone()))
                    }
                    (EventKind::Choices(options), _) => self.menus.push((event.at..Millis::NEVER, options.clone())),
                    (EventKind::Chosen { .. }, _) => {
                        self.menus.last_mut().into_iter().for_each(|menu| menu.0.end = event.at)
                    }
                    _ => {}
                }
                hear(&event);
            });
            self.length = show.now();
            let mut on_screen = show.player.view().lines;
            open.retain(|index| {
                let line = &mut self.lines[*index];
                line.until = self.length;
                let still = on_screen.iter().position(|other| (other.since, &other.text) == (line.since, &line.text));
                still.map(|still| on_screen.remove(still)).is_some()
            });
            open.extend(self.lines.len()..self.lines.len() + on_screen.len());
            self.lines.extend(on_screen.into_iter().map(|line| SpokenLine { until: self.length, ..line }));
            if advanced.is_err() || !show.player.is_playing() || until <= self.length {
                return advanced;
            }
        }
    }
}
