//! Gives the input where there is nobody to give it.

use super::{Command, Player, Waiting};
use crate::model::Millis;
use std::collections::VecDeque;

#[derive(Clone)]
pub(crate) struct AutoInput {
    /// How long each waiting line or choice waits.
    pub confirm_after: Millis,
    /// The options to pick, and the first once these are used up.
    pub choices: VecDeque<usize>,
    /// When it completes a skip gesture.
    pub skip_at: Millis,
}

impl Default for AutoInput {
    fn default() -> Self {
        Self { confirm_after: Millis(1000.0), choices: VecDeque::new(), skip_at: Millis::NEVER }
    }
}

impl AutoInput {
    fn answer_due(&self, player: &Player) -> Millis {
        match player.waiting() {
            Some(Waiting::Confirm { since } | Waiting::Choice { since }) => since + self.confirm_after,
            None => Millis::NEVER,
        }
    }

    /// When it next acts, as things stand.
    pub fn due(&self, player: &Player) -> Millis {
        self.answer_due(player).min(self.skip_at)
    }

    /// What it does when it is due.
    pub fn act(&mut self, player: &Player) -> Command {
        if self.skip_at < self.answer_due(player) {
            self.skip_at = Millis::NEVER;
            return Command::Skip { gesture: true };
        }
        match player.waiting() {
            Some(Waiting::Choice { .. }) => Command::Choose(self.choices.pop_front().unwrap_or(0)),
            _ => Command::Confirm,
        }
    }
}
