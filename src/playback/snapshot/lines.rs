//! The lines on screen, and those of the backlog, in a snapshot.

use super::content_index::SpeakerSnapshot;
use super::{ContentIndex, Restoring, TextSnapshot};
use crate::model::{Millis, Variables};
use crate::playback::{PastLine, SpokenLine};
use serde::{Deserialize, Serialize};
use std::sync::Arc;

/// Times are on its run's own clock.
#[derive(Serialize, Deserialize)]
pub(in crate::playback) struct LineSnapshot {
    speaker: SpeakerSnapshot,
    pub actor: Option<usize>,
    text: TextSnapshot,
    pub since: Millis,
    /// There is none for a line that waits.
    until: Option<Millis>,
    typing_delay: Millis,
    /// Whether all of it had been typed. In another language that may take longer.
    is_whole: bool,
}

impl LineSnapshot {
    pub fn of(line: &SpokenLine, now: Millis, index: &ContentIndex) -> Self {
        Self {
            speaker: SpeakerSnapshot::of(&line.who),
            actor: line.actor,
            text: index.text_snapshot(&line.text),
            since: line.since,
            until: line.until.finite(),
            typing_delay: line.typing_delay,
            is_whole: !line.is_typing(now),
        }
    }

    pub fn written(&self) -> &str {
        &self.text.written
    }

    /// It lasts as it did, whatever the language.
    pub fn restore(&self, restoring: &Restoring) -> SpokenLine {
        let who = restoring.index.speaker(&self.speaker, &self.text);
        let text = restoring.text(&self.text);
        let mut line = SpokenLine {
            speaker: who.shown_name.clone(),
            who,
            actor: None,
            typing: restoring.shared.typing_of(&text).map(Arc::new),
            text,
            since: self.since,
            until: self.until.unwrap_or(Millis::NEVER),
            typing_delay: self.typing_delay,
        };
        if self.is_whole {
            line.show_whole(restoring.own_time);
        }
        line
    }

    /// The same, for a line whose actor has been found to be on the stage.
    pub fn restore_on_stage(&self, restoring: &Restoring) -> SpokenLine {
        SpokenLine { actor: self.actor, ..self.restore(restoring) }
    }
}

#[derive(Serialize, Deserialize)]
pub(crate) enum PastLineSnapshot {
    Said(SpeakerSnapshot, TextSnapshot),
    Chosen(TextSnapshot),
}

impl PastLineSnapshot {
    pub fn of(line: &PastLine, index: &ContentIndex) -> Self {
        match line {
            PastLine::Said { who, text } => Self::Said(SpeakerSnapshot::of(who), index.text_snapshot(text)),
            PastLine::Chosen(label) => Self::Chosen(index.text_snapshot(label)),
        }
    }

    pub fn restore(&self, index: &ContentIndex, variables: &Variables) -> PastLine {
        match self {
            Self::Said(speaker, text) => {
                PastLine::Said { who: index.speaker(speaker, text), text: index.text(text, variables) }
            }
            Self::Chosen(label) => PastLine::Chosen(index.text(label, variables)),
        }
    }
}
