//! A line as it is shown.

use crate::model::Millis;
use std::sync::Arc;

/// A line on screen, with its variables filled in and its times settled.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct SpokenLine {
    /// The speaker's name, which is empty for a narrator.
    pub speaker: Arc<str>,
    /// In a scene, the speaker's index in the cast.
    pub actor: Option<usize>,
    pub text: Arc<str>,
    /// When the line began.
    pub since: Millis,
    /// When the line ends. It is `NEVER` while the line waits for a confirm.
    pub until: Millis,
}

impl SpokenLine {
    /// A line that is over at any time, for the backlog or for showing under a menu.
    pub fn past(speaker: &str, text: &str) -> Self {
        Self { speaker: speaker.into(), actor: None, text: text.into(), since: Millis(-2.0), until: Millis(-1.0) }
    }

    /// The text, after the speaker's name if there is one.
    pub fn caption(&self) -> String {
        if self.speaker.is_empty() { self.text.to_string() } else { format!("{}: {}", self.speaker, self.text) }
    }

    /// Whether the line waits for a confirm.
    pub fn waits(&self) -> bool {
        self.until == Millis::NEVER
    }
}
