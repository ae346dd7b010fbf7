//! What one call into a script reads from the player, and what it leaves for the player.

use crate::model::{Value, Variables};
use crate::playback::Command;
use std::cell::RefCell;
use std::path::PathBuf;
use std::rc::Rc;

/// What one call may leave for the player, since that lies outside Lua's own limit on memory.
const MOST_BYTES: usize = 16 << 20;

/// The state of the present call, which all the functions of the `cutscene` table share.
pub(super) type SharedCallState = Rc<RefCell<CallState>>;

/// What a call sees, and what it has asked for so far.
#[derive(Default)]
pub(super) struct CallState {
    variables: Variables,
    /// What this call has set. Writing to `variables`, which the player shares, would copy them all.
    changed_variables: Variables,
    commands: Vec<Command>,
    /// Where asset paths start.
    roots: Vec<PathBuf>,
    charged_bytes: usize,
}

impl CallState {
    pub fn new(variables: Variables, roots: Vec<PathBuf>) -> Self {
        Self { variables, changed_variables: Variables::default(), commands: Vec::new(), roots, charged_bytes: 0 }
    }

    pub fn roots(&self) -> &[PathBuf] {
        &self.roots
    }

    pub fn variable(&self, name: &str) -> Option<&Value> {
        self.changed_variables.get(name).or(self.variables.get(name))
    }

    pub fn set_variable(&mut self, name: &str, value: Value) {
        self.changed_variables.set(name, value);
    }

    pub fn add_command(&mut self, command: Command) {
        self.commands.push(command);
    }

    pub fn into_commands(self) -> Vec<Command> {
        self.commands
    }

    /// Counts bytes that leave Lua, and fails once there are too many.
    pub fn charge(&mut self, bytes: usize) -> Result<(), String> {
        self.charged_bytes += bytes;
        if self.charged_bytes > MOST_BYTES {
            return Err("one call may hand the player 16 MB at most".into());
        }
        Ok(())
    }
}
