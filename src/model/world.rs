//! The facts that an arc's events require and change.

use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;
use std::fmt;

/// The facts that are true. Every other fact is false.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct World(pub BTreeSet<String>);

/// A fact, or its denial.
#[derive(Clone)]
pub(crate) struct Literal {
    /// The fact, written like `allied(ann, bob)`.
    pub fact: String,
    pub is_true: bool,
}

impl World {
    pub fn holds(&self, literal: &Literal) -> bool {
        self.0.contains(&literal.fact) == literal.is_true
    }

    /// Makes each of the literals hold, in order.
    pub fn apply(&mut self, effects: &[Literal]) {
        for effect in effects {
            if effect.is_true {
                self.0.insert(effect.fact.clone());
            } else {
                self.0.remove(&effect.fact);
            }
        }
    }
}

impl fmt::Display for Literal {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let negation = if self.is_true { "" } else { "!" };
        write!(out, "{negation}{}", self.fact)
    }
}
