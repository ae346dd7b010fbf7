//! The inputs of a session, kept so that it can be played again, even after its files have been edited.

use crate::model::{Library, Millis};
use crate::playback::{Command, Player, SkipSource};
use std::collections::VecDeque;

/// A command, and when it was given.
#[derive(Clone)]
pub(super) struct LoggedCommand {
    pub at: Millis,
    pub command: Command,
    /// The label of the option that was chosen, as written: an edit may have moved the option.
    pub label: Option<String>,
}

impl LoggedCommand {
    /// For a command that `player` is about to be given.
    pub fn new(command: &Command, player: &Player) -> Self {
        let label = match command {
            Command::Choose(index) => player.offered_as_written().get(*index).map(|label| label.to_string()),
            _ => None,
        };
        let command = if matches!(command, Command::Confirm) { player.meaning_of_confirm() } else { command.clone() };
        Self { at: player.now(), command, label }
    }
}

#[derive(Clone, Default)]
pub(super) struct InputLog {
    past: Vec<LoggedCommand>,
    /// The commands that a replay has yet to reach.
    ahead: VecDeque<LoggedCommand>,
}

impl InputLog {
    /// The log of a replay that has yet to reach these commands.
    pub fn awaiting(commands: impl IntoIterator<Item = LoggedCommand>) -> Self {
        Self { past: Vec::new(), ahead: commands.into_iter().collect() }
    }

    pub fn add(&mut self, logged: LoggedCommand) {
        self.past.push(logged);
    }

    pub fn is_empty(&self) -> bool {
        self.past.is_empty()
    }

    pub fn count(&self) -> usize {
        self.past().len() + self.ahead().len()
    }

    pub fn past(&self) -> &[LoggedCommand] {
        &self.past
    }

    pub fn ahead(&self) -> &VecDeque<LoggedCommand> {
        &self.ahead
    }

    /// Adds commands that were given before all of these.
    pub fn prepend(&mut self, earlier: impl IntoIterator<Item = LoggedCommand>) {
        self.past.splice(0..0, earlier);
    }

    pub fn rewind(&mut self) {
        while let Some(logged) = self.past.pop() {
            self.ahead.push_front(logged);
        }
    }

    /// From here on the session goes its own way.
    pub fn forget_ahead(&mut self) {
        self.ahead.clear();
    }

    /// When a replay gives its next command.
    pub fn due(&self) -> Option<Millis> {
        self.ahead.front().map(|logged| logged.at)
    }

    /// The command to give now that one is due, if any still suits.
    pub fn next(&mut self, player: &Player, library: &Library) -> Option<Command> {
        let logged = self.ahead.pop_front()?;
        let (Command::Choose(index), Some(label)) = (&logged.command, &logged.label) else {
            return Some(logged.command);
        };

        let offered = player.offered_as_written();
        if offered.get(*index) == Some(&label.as_str()) {
            return Some(logged.command);
        }
        if let Some(moved_to) = offered.iter().position(|offered| offered == label) {
            return Some(Command::Choose(moved_to));
        }

        // The option was reworded, or its menu is gone.
        if !has_option(library, label) {
            return (*index < offered.len()).then_some(logged.command);
        }

        // A new menu has come first, and is the user's to answer.
        if !offered.is_empty() {
            self.forget_ahead();
            return None;
        }

        // Lines were added before its menu.
        if player.can_skip(SkipSource::Program) {
            self.ahead.push_front(logged);
            Some(Command::Skip(SkipSource::Program))
        } else {
            self.ahead.push_front(LoggedCommand { at: player.due(), ..logged });
            None
        }
    }
}

fn has_option(library: &Library, label: &str) -> bool {
    library.entries().any(|entry| entry.body.options().any(|option| option.label.source().written() == label))
}
