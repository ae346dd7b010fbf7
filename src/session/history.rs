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
    inputs: Vec<PastInput>,
    pub line_lengths: LineLengths,
}

#[derive(Clone, Serialize, Deserialize)]
struct PastInput {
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
        Self { variables, inputs: Vec::new(), line_lengths: LineLengths::default() }
    }

    /// There is none once it would be too long to keep.
    pub fn continued(mut self, inputs: &[LoggedCommand], line_lengths: &LineLengths) -> Option<Self> {
        if self.inputs.len() + inputs.len() + self.line_lengths.count() + line_lengths.count() > MOST_STEPS {
            return None;
        }

        for LoggedCommand { at, command, label } in inputs {
            self.inputs.push(PastInput { at: *at, kind: InputKind::of(command)?, label: label.clone() });
        }
        self.line_lengths = self.line_lengths.followed_by(line_lengths);

        let text_bytes = |input: &PastInput| match &input.kind {
            InputKind::Set(_, Value::Text(text)) => text.len(),
            _ => 0,
        };
        (self.inputs.iter().map(text_bytes).sum::<usize>() <= MOST_TEXT_BYTES).then_some(self)
    }

    pub fn inputs(&self) -> impl Iterator<Item = LoggedCommand> {
        self.inputs.iter().cloned().map(|PastInput { at, kind, label }| LoggedCommand {
            at,
            command: kind.into(),
            label,
        })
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
