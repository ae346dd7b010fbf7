//! What an exploration needs to know of a play's variables, kept up without reading them all at each step.

use super::exploration::ExplorationSetup;
use crate::model::{Value, Variable, Variables};
use std::hash::{DefaultHasher, Hash, Hasher};

/// About how much memory a variable takes, apart from its text.
const VARIABLE_BYTES: usize = 64;
/// About how much memory the page takes that is copied when one of its variables changes.
const PAGE_BYTES: usize = 272;
/// The variables take at least this many times the memory of the list of their pages.
const VARIABLES_TO_PAGE_LIST: usize = 256;

/// A hash of a play's variables, and how much memory they take.
#[derive(Clone)]
pub(super) struct VariablesDigest {
    /// The variables as they were at the last update.
    digested: Variables,
    /// A hash of the variables that tell one state from another.
    pub hash: u64,
    /// The memory that all the variables take.
    total_bytes: usize,
    /// The memory that all the changes since the start have taken.
    written_bytes: usize,
}

impl VariablesDigest {
    /// The digest of the variables that every play starts with.
    pub fn new(variables: &Variables, setup: ExplorationSetup) -> Self {
        let mut digest = Self { digested: Variables::default(), hash: 0, total_bytes: 0, written_bytes: 0 };
        digest.update(variables, setup);
        Self { written_bytes: 0, ..digest }
    }

    /// The most memory that the variables take, beyond what they share with those at the start.
    pub fn own_bytes(&self) -> usize {
        self.total_bytes.min(self.written_bytes) + self.total_bytes / VARIABLES_TO_PAGE_LIST
    }

    /// Returns the memory that the changed variables take.
    pub fn update(&mut self, variables: &Variables, setup: ExplorationSetup) -> usize {
        for old in self.digested.not_shared_with(variables) {
            self.hash ^= hash_of(old, setup);
            self.total_bytes -= bytes_of(old);
        }

        let mut changed_bytes = 0;
        for new in variables.not_shared_with(&self.digested) {
            self.hash ^= hash_of(new, setup);
            self.written_bytes += bytes_of(new) + PAGE_BYTES;
            changed_bytes += bytes_of(new);
        }

        self.total_bytes += changed_bytes;
        self.digested = variables.clone();
        changed_bytes
    }
}

/// It is 0 for a variable that tells no states apart.
fn hash_of(variable: &Variable, setup: ExplorationSetup) -> u64 {
    let name = &*variable.name;
    if !setup.deciding_variables.contains(name) || setup.external_variables.contains(name) {
        return 0;
    }

    let mut hasher = DefaultHasher::new();
    variable.hash(&mut hasher);
    hasher.finish()
}

fn bytes_of(variable: &Variable) -> usize {
    match &variable.value {
        Value::Text(text) => VARIABLE_BYTES + text.len(),
        Value::Number(_) | Value::Bool(_) => VARIABLE_BYTES,
    }
}
