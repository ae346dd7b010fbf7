//! A session at one moment, as plain data. Its size does not grow with the time that has been played.

use super::history::{History, SavedInputs};
use crate::lua::ScriptSnapshot;
use crate::media::SoundtrackSnapshot;
use crate::model::{Millis, Variables};
use crate::playback::{ContentIndex, PastLine, PastLineSnapshot, PlayerSnapshot};
use serde::{Deserialize, Serialize};
use std::collections::VecDeque;

/// A backlog of very long lines is kept only as far back as this many bytes of them.
const MOST_BACKLOG_BYTES: usize = 256 << 10;

#[derive(Serialize, Deserialize)]
pub(crate) struct SessionSnapshot {
    pub(super) player: PlayerSnapshot,
    pub(super) scripts: ScriptsSnapshot,
    pub(super) soundtrack: SoundtrackSnapshot,
    pub(super) backlog: Vec<PastLineSnapshot>,
    pub(super) history: Option<History>,
    /// After a seek back, what a seek forwards would give again.
    #[serde(default)]
    pub(super) later_inputs: SavedInputs,
}

#[derive(Serialize, Deserialize)]
pub(super) struct ScriptsSnapshot {
    /// The variables that the top levels ran with.
    pub loaded_with: Variables,
    /// Each script goes by its file's name alone, since the content may be loaded from anywhere.
    pub scripts: Vec<(String, ScriptSnapshot)>,
}

impl SessionSnapshot {
    /// The id of the outermost run. There is none if the snapshot is not one that a session could have given.
    pub fn id(&self) -> Option<&str> {
        self.player.id()
    }

    pub fn time(&self) -> Millis {
        self.player.now
    }
}

pub(super) fn of_backlog(backlog: &VecDeque<PastLine>, index: &ContentIndex) -> Vec<PastLineSnapshot> {
    let mut bytes = 0;
    let latest = backlog.iter().rev().take_while(|line| {
        bytes += line.text().source().plain().len();
        bytes <= MOST_BACKLOG_BYTES
    });
    let first_kept = backlog.len() - latest.count();
    backlog.range(first_kept..).map(|line| PastLineSnapshot::of(line, index)).collect()
}
