//! How long lines lasted, so that a replay in another language keeps to the same clock.

use crate::model::Millis;
use serde::{Deserialize, Serialize};

/// The lengths of the lines that are timed by their words or their voice, in the order in which they began.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct LineLengths {
    lines: Vec<LineLength>,
    /// How many of them have begun in this playing. A replay has yet to reach the rest.
    #[serde(skip)]
    begun: usize,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
struct LineLength {
    since: Millis,
    length: Millis,
}

impl LineLengths {
    /// The same lengths, for a playing that starts again.
    pub(super) fn rewound(&self) -> Self {
        Self { lines: self.lines.clone(), begun: 0 }
    }

    /// How many lines there have been.
    pub fn count(&self) -> usize {
        self.lines.len()
    }

    /// These lengths and then some later ones, for a playing that starts again.
    pub fn followed_by(&self, later: &Self) -> Self {
        Self { lines: [&self.lines[..], &later.lines].concat(), begun: 0 }
    }

    /// Those of the lines that have begun.
    pub(super) fn so_far(&self) -> Self {
        Self { lines: self.lines[..self.begun].to_vec(), begun: 0 }
    }

    /// From here on each line takes its own time.
    pub(super) fn forget_ahead(&mut self) {
        self.lines.truncate(self.begun);
    }

    /// The length of a line that begins now: what it was the last time round, or else its `own`.
    pub(super) fn settle(&mut self, now: Millis, own: Millis) -> Millis {
        let is_replayed = self.lines.get(self.begun).is_some_and(|line| line.since.whole() == now.whole());
        if !is_replayed {
            self.forget_ahead();
            self.lines.push(LineLength { since: now, length: own });
        }
        self.begun += 1;
        self.lines[self.begun - 1].length
    }
}
