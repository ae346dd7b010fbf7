//! The inputs of a run, kept so that it can be played again, even after its files have been edited.

use crate::model::{Library, Millis};
use crate::playback::{Command, Player};
use std::collections::VecDeque;

#[derive(Clone)]
struct Input {
    at: Millis,
    command: Command,
    /// For a choice, its label as written: an edit may have moved it.
    label: Option<String>,
}

#[derive(Clone, Default)]
pub(super) struct Replay {
    past: Vec<Input>,
    /// What a replay has yet to reach.
    ahead: VecDeque<Input>,
}

impl Replay {
    /// Notes a command that `player` is about to be given.
    pub fn note(&mut self, command: &Command, player: &Player) {
        let label = if let Command::Choose(index) = command {
            player.offered_as_written().get(*index).map(|label| label.to_string())
        } else {
            None
        };
        self.past.push(Input { at: player.now(), command: command.clone(), label });
    }

    /// Takes back the last note, since its command was refused.
    pub fn unnote(&mut self) {
        self.past.pop();
    }

    pub fn rewind(&mut self) {
        self.past.drain(..).rev().for_each(|input| self.ahead.push_front(input));
    }

    /// From here on the run goes its own way.
    pub fn forget_ahead(&mut self) {
        self.ahead.clear();
    }

    pub fn due(&self) -> Option<Millis> {
        self.ahead.front().map(|input| input.at)
    }

    /// The command to give now that an input is due, if any still suits.
    pub fn next(&mut self, player: &Player, library: &Library) -> Option<Command> {
        let input = self.ahead.pop_front()?;
        let (Command::Choose(index), Some(label)) = (&input.command, &input.label) else { return Some(input.command) };
        let offered = player.offered_as_written();
        let same_place = Some(*index).filter(|index| offered.get(*index) == Some(&label.as_str()));
        if let Some(index) = same_place.or_else(|| offered.iter().position(|offered| offered == label)) {
            return Some(Command::Choose(index));
        }
        match (is_anywhere(label, library), offered.is_empty()) {
            // The option was reworded, or its menu is gone.
            (false, _) => (*index < offered.len()).then_some(input.command),
            // Lines were added before its menu.
            (true, true) if player.can_skip(false) => {
                self.ahead.push_front(input);
                Some(Command::Skip { gesture: false })
            }
            (true, true) => {
                self.ahead.push_front(Input { at: player.due(), ..input });
                None
            }
            // A new menu has come first, and is the user's to answer.
            (true, false) => {
                self.forget_ahead();
                None
            }
        }
    }
}

fn is_anywhere(label: &str, library: &Library) -> bool {
    library.entries().any(|entry| entry.body.options().any(|option| option.label == label))
}
