//! What an exploration of a story is given, and what it finds.

use super::routes::Routes;
use crate::model::{Entry, Flow, Library};
use crate::source::Problem;
use std::collections::{BTreeSet, HashSet};
use std::sync::Arc;

/// A story to explore, and what may differ between its plays.
#[derive(Clone, Copy)]
pub(super) struct ExplorationSetup<'a> {
    pub library: &'a Arc<Library>,
    pub entry: &'a Arc<Entry>,
    /// The entry's own flow, as opposed to those that it starts.
    pub flow: &'a Arc<Flow>,
    /// The variables whose values tell one state of the story from another.
    pub deciding_variables: &'a BTreeSet<String>,
    /// The variables that may hold anything: a condition that reads one goes both ways.
    pub external_variables: &'a HashSet<String>,
    pub rolls: Rolls,
}

/// Which outputs of a random node are explored.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Rolls {
    Every,
    /// Only the output that the dice give with this seed is explored.
    Seeded(u64),
}

/// What the plays of a story have shown. All steps are those of the story's own flow.
pub(super) struct Exploration {
    /// For each step, whether some play came to it.
    pub reached: Vec<bool>,
    /// The conditions that were true in some play.
    pub true_conditions: HashSet<ConditionId>,
    pub routes: Routes,
    /// The problems that stopped a play, each once.
    pub faults: Vec<Problem>,
    /// A step on each loop from which no play ends.
    pub endless_loops: Vec<usize>,
    /// What kept some play from being followed to its end, if anything did.
    pub stopped_by: Option<Bound>,
}

/// What an exploration has only so much of.
#[derive(Clone, Copy)]
pub(super) enum Bound {
    Steps,
    Memory,
}

/// Names the condition of an `If` step, or that of one option of a menu.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct ConditionId {
    step: usize,
    /// Which of the step's conditions it is. An `If` has only one.
    index: usize,
}

impl ConditionId {
    pub fn of_if(step: usize) -> Self {
        Self { step, index: 0 }
    }

    pub fn of_option(step: usize, option: usize) -> Self {
        Self { step, index: option }
    }
}
