//! What a run tells its caller.

use crate::playback;
use serde_json::Value as Json;
use std::time::Duration;

/// Something that happened. It displays as the JSON object that `cutscene trace` prints for it.
#[derive(Clone, Debug)]
pub struct Event(Json);

impl Event {
    /// There is none for an event that only the player's own parts hear of.
    pub(super) fn of(event: &playback::Event) -> Option<Self> {
        event.to_json().map(Self)
    }

    /// The kind of event, such as `line`, `choices` or `finished`.
    pub fn name(&self) -> &str {
        self.text("event").unwrap_or_default()
    }

    /// When it was due, since the run started.
    pub fn time(&self) -> Duration {
        Duration::from_millis(self.0["t"].as_u64().unwrap_or_default())
    }

    /// A field that is a text, such as a line's `speaker`.
    pub fn text(&self, field: &str) -> Option<&str> {
        self.0[field].as_str()
    }

    /// All of its fields, such as `event.fields()["options"][0]`. One that it lacks is `null`.
    pub fn fields(&self) -> &Json {
        &self.0
    }
}

impl std::fmt::Display for Event {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        self.0.fmt(out)
    }
}
