//! What happens when in a session: for the timeline, subtitle files and storyboards.

use crate::model::{Body, Entry, Millis};
use crate::playback::{Event, EventKind, Player, SpokenLine};
use std::ops::Range;
use std::sync::Arc;

/// What a session showed and when, gathered as it is played.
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
#[derive(Clone)]
pub(crate) struct OutlinedShot {
    pub began: Millis,
    pub entry: Arc<Entry>,
}

impl Outline {
    /// The outline with only so many of its latest lines and cutscenes, and no menus.
    pub(super) fn latest(&self, count: usize) -> Self {
        let first_line = self.lines.len().saturating_sub(count);
        Self {
            length: self.length,
            lines: self.lines[first_line..].to_vec(),
            menus: Vec::new(),
            shots: self.shots[self.shots.len().saturating_sub(count)..].to_vec(),
            open_lines: self.open_lines.iter().filter_map(|index| index.checked_sub(first_line)).collect(),
        }
    }

    pub(super) fn note_event(&mut self, event: &Event) {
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
    pub(super) fn note_moment(&mut self, player: &Player) {
        self.length = player.now();
        let mut on_screen = player.view().lines;
        for index in std::mem::take(&mut self.open_lines) {
            let line = &mut self.lines[index];
            line.until = self.length;
            let is_same =
                |other: &SpokenLine| other.since == line.since && other.who == line.who && other.text == line.text;
            if let Some(same) = on_screen.iter().position(is_same) {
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
