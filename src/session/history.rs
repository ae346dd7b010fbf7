//! What led up to a snapshot. A restore does not need it: it is there for seeking back to before the saved moment.

use super::input_log::LoggedCommand;
use crate::model::{Millis, Value, Variables};
use crate::playback::{Command, LineLengths, SkipSource};
use serde::{Deserialize, Serialize};

/// A session with more inputs and timed lines than this is saved without its history.
const MOST_STEPS: usize = 2000;
/// The same, for the texts that the game has put in variables.
const MOST_TEXT_BYTES: usize = 64 << 10;

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct History {
    /// The variables as the session began.
    pub variables: Variables,
    pub inputs: SavedInputs,
    pub line_lengths: LineLengths,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct SavedInputs(Vec<SavedInput>);

#[derive(Clone, Serialize, Deserialize)]
struct SavedInput {
    at: Millis,
    kind: InputKind,
    label: Option<String>,
}

/// The commands that come from outside a session, and that it plays on after.
#[derive(Clone, Serialize, Deserialize)]
enum InputKind {
    ShowWhole,
    GoOn,
    TurnPage(usize),
    Choose(usize),
    Skip(SkipSource),
    Set(String, Value),
    Remove(String),
}

impl History {
    pub fn beginning_with(variables: Variables) -> Self {
        Self { variables, inputs: SavedInputs::default(), line_lengths: LineLengths::default() }
    }

    /// There is none once it would be too long to keep.
    pub fn continued(self, inputs: &[LoggedCommand], line_lengths: &LineLengths) -> Option<Self> {
        if self.inputs.0.len() + inputs.len() + self.line_lengths.count() + line_lengths.count() > MOST_STEPS {
            return None;
        }
        let line_lengths = self.line_lengths.followed_by(line_lengths);
        Some(Self { inputs: self.inputs.followed_by(inputs)?, line_lengths, ..self })
    }
}

impl SavedInputs {
    /// There are none if they would be too many to keep.
    pub fn followed_by<'a>(mut self, later: impl IntoIterator<Item = &'a LoggedCommand>) -> Option<Self> {
        for LoggedCommand { at, command, label } in later {
            self.0.push(SavedInput { at: *at, kind: InputKind::of(command)?, label: label.clone() });
        }

        let text_bytes = |input: &SavedInput| match &input.kind {
            InputKind::Set(_, Value::Text(text)) => text.len(),
            _ => 0,
        };
        let are_few = self.0.len() <= MOST_STEPS && self.0.iter().map(text_bytes).sum::<usize>() <= MOST_TEXT_BYTES;
        are_few.then_some(self)
    }

    pub fn commands(&self) -> impl Iterator<Item = LoggedCommand> {
        self.0.iter().cloned().map(|SavedInput { at, kind, label }| LoggedCommand { at, command: kind.into(), label })
    }
}

impl InputKind {
    fn of(command: &Command) -> Option<Self> {
        Some(match command.clone() {
            Command::ShowWhole => Self::ShowWhole,
            Command::GoOn => Self::GoOn,
            Command::TurnPage { first_byte } => Self::TurnPage(first_byte),
            Command::Choose(index) => Self::Choose(index),
            Command::Skip(source) => Self::Skip(source),
            Command::Set { name, value } => Self::Set(name, value),
            Command::Remove(name) => Self::Remove(name),
            _ => return None,
        })
    }
}

impl From<InputKind> for Command {
    fn from(kind: InputKind) -> Self {
        match kind {
            InputKind::ShowWhole => Self::ShowWhole,
            InputKind::GoOn => Self::GoOn,
            InputKind::TurnPage(first_byte) => Self::TurnPage { first_byte },
            InputKind::Choose(index) => Self::Choose(index),
            InputKind::Skip(source) => Self::Skip(source),
            InputKind::Set(name, value) => Self::Set { name, value },
            InputKind::Remove(name) => Self::Remove(name),
        }
    }
}
