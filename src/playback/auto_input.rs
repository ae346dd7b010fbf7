//! Gives the input where there is nobody to give it.

use super::{Command, Player, SkipSource, Waiting};
use crate::model::Millis;
use std::collections::VecDeque;

/// A plan of inputs: it confirms lines and picks options after a delay, and may skip once.
#[derive(Clone)]
pub(crate) struct AutoInput {
    /// How long each waiting line or choice waits.
    pub confirm_after: Millis,
    /// The options to pick, one for each menu. Once they are used up, the first option is picked.
    pub choices: VecDeque<usize>,
    /// When a skip gesture is completed, or `NEVER`.
    pub skip_at: Millis,
}

impl Default for AutoInput {
    fn default() -> Self {
        Self { confirm_after: Millis(1000.0), choices: VecDeque::new(), skip_at: Millis::NEVER }
    }
}

impl AutoInput {
    /// When the next input is due, as things stand.
    pub fn due(&self, player: &Player) -> Millis {
        self.answer_due(player).min(self.skip_at)
    }

    fn answer_due(&self, player: &Player) -> Millis {
        match player.waiting() {
            Some(Waiting::Confirm { since } | Waiting::Choice { since }) => since + self.confirm_after,
            None => Millis::NEVER,
        }
    }

    /// Takes the next input out of the plan. Call this when it is due.
    pub fn act(&mut self, player: &Player) -> Command {
        if self.skip_at < self.answer_due(player) {
            self.skip_at = Millis::NEVER;
            return Command::Skip(SkipSource::Gesture);
        }

        match player.waiting() {
            Some(Waiting::Choice { .. }) => Command::Choose(self.choices.pop_front().unwrap_or(0)),
            Some(Waiting::Confirm { .. }) | None => Command::Confirm,
        }
    }
}
