//! Sending events to a game that may not be reading them.

use super::pipes::Pipes;
use crate::playback::{Event, EventKind};
use serde_json::json;

/// Counts the events that found no room, and tells the game of them when there is some.
#[derive(Default)]
pub(super) struct EventOutbox {
    dropped: u64,
}

impl EventOutbox {
    pub fn send(&mut self, event: &Event, pipes: &Pipes) {
        let Some(json) = event.to_json() else { return };

        // A game that missed one of these would wait for ever.
        let is_vital = matches!(
            event.kind,
            EventKind::Started
                | EventKind::Restored
                | EventKind::NestedRunFinished
                | EventKind::OutermostRunFinished { .. }
        );
        if !pipes.has_room() && !is_vital {
            self.dropped += 1;
            return;
        }

        if self.dropped > 0 {
            let message = format!("{} events were dropped while the game was not reading", self.dropped);
            pipes.send(&json!({ "event": "warning", "t": event.at.whole(), "message": message }));
            self.dropped = 0;
        }
        pipes.send(&json);
    }
}
