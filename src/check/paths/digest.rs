//! What an exploration needs to know of a play's variables, kept up without reading them all at each step.

use super::exploration::ExplorationSetup;
use crate::model::{Value, Variable, Variables};
use std::hash::{DefaultHasher, Hash, Hasher};

/// About how much memory a variable takes, apart from its text.
const VARIABLE_BYTES: usize = 64;

#[derive(Clone, Default)]
pub(super) struct VariablesDigest {
    /// The variables as they were at the last update.
    digested: Variables,
    /// A hash of the variables that tell one state from another.
    pub hash: u64,
    /// The memory that all the variables would take, if they were shared with no other play.
    pub bytes: usize,
}

impl VariablesDigest {
    /// Returns the memory that the changed variables take.
    pub fn update(&mut self, variables: &Variables, setup: ExplorationSetup) -> usize {
        for old in self.digested.not_shared_with(variables) {
            self.hash ^= hash_of(old, setup);
            self.bytes -= bytes_of(old);
        }

        let mut changed_bytes = 0;
        for new in variables.not_shared_with(&self.digested) {
            self.hash ^= hash_of(new, setup);
            changed_bytes += bytes_of(new);
        }

        self.bytes += changed_bytes;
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
