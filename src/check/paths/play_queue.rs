//! The plays that wait to be followed, within a bound on their memory.

use super::partial_play::PartialPlay;
use std::collections::VecDeque;

/// The most memory that the waiting plays may take.
pub(super) const MOST_MEGABYTES: usize = 200;
pub(super) const MOST_BYTES: usize = MOST_MEGABYTES << 20;

/// When the plays take too much memory, those at the back are dropped.
#[derive(Default)]
pub(super) struct PlayQueue {
    plays: VecDeque<PartialPlay>,
    bytes: usize,
    has_dropped_plays: bool,
}

impl PlayQueue {
    pub fn has_dropped_plays(&self) -> bool {
        self.has_dropped_plays
    }

    pub fn push_front(&mut self, play: PartialPlay) {
        self.bytes += play.bytes();
        self.plays.push_front(play);
        self.drop_excess();
    }

    pub fn push_back(&mut self, play: PartialPlay) {
        self.bytes += play.bytes();
        self.plays.push_back(play);
        self.drop_excess();
    }

    pub fn pop_front(&mut self) -> Option<PartialPlay> {
        let play = self.plays.pop_front()?;
        self.bytes -= play.bytes();
        Some(play)
    }

    fn drop_excess(&mut self) {
        while self.bytes > MOST_BYTES
            && let Some(dropped) = self.plays.pop_back()
        {
            self.bytes -= dropped.bytes();
            self.has_dropped_plays = true;
        }
    }
}
