//! Which states of a story lead to which, and the loops among them that have no way out.

use std::collections::{BTreeSet, HashSet};

const MOST_LOOPS_REPORTED: usize = 20;

/// The states that plays have been in, numbered from 0, and how plays went from one to another.
#[derive(Default)]
pub(super) struct StateGraph {
    /// The step of each state, if it is one of the story's own flow.
    steps: Vec<Option<usize>>,
    edges: Vec<StateEdge>,
    /// The states from which a play ended.
    exits: Vec<usize>,
}

struct StateEdge {
    from: usize,
    to: usize,
}

impl StateGraph {
    pub fn state_count(&self) -> usize {
        self.steps.len()
    }

    /// Returns the new state's number.
    pub fn add_state(&mut self, step: Option<usize>) -> usize {
        self.steps.push(step);
        self.steps.len() - 1
    }

    pub fn add_edge(&mut self, from: usize, to: usize) {
        self.edges.push(StateEdge { from, to });
    }

    pub fn add_exit(&mut self, state: usize) {
        self.exits.push(state);
    }

    /// For each state, whether it can be reached from `start`.
    pub fn reachable_from(&self, start: usize) -> Vec<bool> {
        let mut reached = vec![false; self.state_count()];
        mark_reachable(vec![start], &self.successors(), &mut reached);
        reached
    }

    /// Drops the edges that leave any other state than the `reached` ones.
    pub fn keep_edges_from(&mut self, reached: &[bool]) {
        self.edges.retain(|edge| reached[edge.from]);
    }

    /// A step on each loop from which no exit can be reached.
    pub fn endless_loops(&self) -> Vec<usize> {
        let successors = self.successors();
        let predecessors = self.predecessors();

        // A state is settled once it is known to lead to an exit, to a dead end, or to a loop that has been found.
        let mut settled = vec![false; self.state_count()];
        mark_reachable(self.exits.clone(), &predecessors, &mut settled);

        let mut loop_steps = BTreeSet::new();
        for start in 0..self.state_count() {
            if settled[start] {
                continue;
            }
            let last = walk_to_loop_or_dead_end(start, &successors);
            let is_on_loop = !successors[last].is_empty();
            if is_on_loop && let Some(step) = self.steps[last] {
                loop_steps.insert(step);
            }
            mark_reachable(vec![last], &predecessors, &mut settled);
        }
        loop_steps.into_iter().take(MOST_LOOPS_REPORTED).collect()
    }

    fn successors(&self) -> Vec<Vec<usize>> {
        let mut successors = vec![Vec::new(); self.state_count()];
        for edge in &self.edges {
            successors[edge.from].push(edge.to);
        }
        successors
    }

    fn predecessors(&self) -> Vec<Vec<usize>> {
        let mut predecessors = vec![Vec::new(); self.state_count()];
        for edge in &self.edges {
            predecessors[edge.to].push(edge.from);
        }
        predecessors
    }
}

/// Marks the `pending` states and all that can be reached from them through `neighbours`.
fn mark_reachable(mut pending: Vec<usize>, neighbours: &[Vec<usize>], marked: &mut [bool]) {
    while let Some(state) = pending.pop() {
        if !marked[state] {
            marked[state] = true;
            pending.extend(&neighbours[state]);
        }
    }
}

/// Follows each state's first edge, and returns the first state that comes twice or that has no edge.
fn walk_to_loop_or_dead_end(start: usize, successors: &[Vec<usize>]) -> usize {
    let mut walked = HashSet::new();
    let mut state = start;
    while let Some(&next) = successors[state].first()
        && walked.insert(state)
    {
        state = next;
    }
    state
}
