//! What happens when in a session: for the timeline, subtitle files and storyboards.

use super::{Driver, Listener};
use crate::model::{Body, Entry, Millis};
use crate::playback::{Event, EventKind, SpokenLine};
use crate::source::Problem;
use std::ops::Range;
use std::sync::Arc;

/// What a session showed and when, gathered by playing it through.
#[derive(Default)]
pub(crate) struct Outline {
    pub length: Millis,
    /// The lines in order of start, with the times that they really had.
    pub lines: Vec<SpokenLine>,
    pub menus: Vec<OutlinedMenu>,
    pub shots: Vec<OutlinedShot>,
    /// The indices of the lines that are still on screen.
    open_lines: Vec<usize>,
}

/// A menu, and when it was on screen.
pub(crate) struct OutlinedMenu {
    pub span: Range<Millis>,
    pub options: Vec<String>,
}

/// One playing of a layered cutscene.
pub(crate) struct OutlinedShot {
    pub began: Millis,
    pub entry: Arc<Entry>,
}

impl Outline {
    /// Plays a session to its end, or to `until`. If that fails, the outline is true as far as it got.
    pub fn follow(&mut self, driver: &mut Driver, until: Millis, listener: &mut Listener) -> Result<(), Problem> {
        loop {
            let advanced = driver.advance(driver.due().min(until), &mut |event| {
                self.note_event(&event);
                listener(event)
            });

            let session = driver.session();
            self.length = session.now();
            self.note_lines(session.player().view().lines);

            if advanced.is_err() || !session.is_playing() || until <= self.length {
                return advanced;
            }
        }
    }

    fn note_event(&mut self, event: &Event) {
        match (&event.kind, &event.run) {
            (EventKind::Started, Some(entry)) if !event.skipped && matches!(entry.body, Body::Shot(_)) => {
                self.shots.push(OutlinedShot { began: event.at, entry: entry.clone() });
            }
            (EventKind::Choices(options), _) => {
                let options = options.iter().map(|label| label.plain().into()).collect();
                self.menus.push(OutlinedMenu { span: event.at..Millis::NEVER, options });
            }
            (EventKind::Chosen { .. }, _) => {
                if let Some(menu) = self.menus.last_mut() {
                    menu.span.end = event.at;
                }
            }
            _ => {}
        }
    }

    /// Makes the open lines last until now, closes those that have left the screen, and opens the new ones.
    fn note_lines(&mut self, mut on_screen: Vec<SpokenLine>) {
        for index in std::mem::take(&mut self.open_lines) {
            let line = &mut self.lines[index];
            line.until = self.length;
            if let Some(same) = on_screen.iter().position(|other| other.since == line.since && other.text == line.text)
            {
                on_screen.remove(same);
                self.open_lines.push(index);
            }
        }

        for mut line in on_screen {
            line.until = self.length;
            self.open_lines.push(self.lines.len());
            self.lines.push(line);
        }
    }
}
