//! The shortest route to each ending, over the transitions that plays have made.

use crate::source::Sorting;
use std::collections::{BTreeMap, VecDeque};
use std::sync::Arc;

/// The state in which every play begins.
pub(super) const FIRST_STATE: usize = 0;

/// Which way a play went at a menu or a random node.
#[derive(Clone)]
pub(super) enum Decision {
    /// The play took the option at this position among those shown.
    Choose(usize),
    Roll {
        weights: Arc<[f64]>,
        output: usize,
    },
}

impl Decision {
    fn index(&self) -> usize {
        match self {
            Self::Choose(position) => *position,
            Self::Roll { output, .. } => *output,
        }
    }
}

/// Where a transition leads.
pub(super) enum Goal {
    State(usize),
    Ending { node: usize },
}

/// A play's passage from one state to the next, or to its ending.
struct Transition {
    decision: Option<Decision>,
    goal: Goal,
}

/// All the transitions that plays have made.
#[derive(Default)]
pub(super) struct Transitions {
    by_state: Vec<Vec<Transition>>,
}

/// How far a route has come.
struct RouteEnd {
    /// The route's last decision, as an index in `Routes::decisions`.
    last_decision: Option<usize>,
    goal: Goal,
}

impl Transitions {
    pub fn add(&mut self, from_state: usize, decision: Option<Decision>, goal: Goal) {
        if self.by_state.len() <= from_state {
            self.by_state.resize_with(from_state + 1, Vec::new);
        }
        self.by_state[from_state].push(Transition { decision, goal });
    }

    /// The shortest route is that with the fewest decisions, and among those the one with the earliest options.
    pub fn into_shortest_routes(mut self) -> Routes {
        let mut routes = Routes { endings: BTreeMap::new(), decisions: Vec::new() };
        let mut queue = VecDeque::from([RouteEnd { last_decision: None, goal: Goal::State(FIRST_STATE) }]);

        while let Some(RouteEnd { last_decision, goal }) = queue.pop_front() {
            let state = match goal {
                Goal::State(state) => state,
                Goal::Ending { node } => {
                    routes.endings.entry(node).or_insert(last_decision);
                    continue;
                }
            };

            for Transition { decision, goal } in self.take_from(state) {
                match decision {
                    Some(decision) => {
                        let index = routes.add_decision(decision, last_decision);
                        queue.push_back(RouteEnd { last_decision: Some(index), goal });
                    }
                    // Without a decision the route is no longer than before, so it keeps its turn.
                    None => queue.push_front(RouteEnd { last_decision, goal }),
                }
            }
        }
        routes
    }

    /// Takes a state's transitions away, so that a later and longer route finds none. The earliest option comes first.
    fn take_from(&mut self, state: usize) -> Vec<Transition> {
        let mut transitions = self.by_state.get_mut(state).map(std::mem::take).unwrap_or_default();
        transitions.order_by_key(|transition| transition.decision.as_ref().map(Decision::index));
        transitions
    }
}

/// The shortest route to each ending of a story.
pub(super) struct Routes {
    /// For each node at which a play ends, the last decision on the route there, as an index in `decisions`.
    endings: BTreeMap<usize, Option<usize>>,
    decisions: Vec<LinkedDecision>,
}

/// A decision with the index of the one before it, since routes share their beginnings.
struct LinkedDecision {
    decision: Decision,
    previous: Option<usize>,
}

impl Routes {
    /// The nodes at which plays end, in the flow's order.
    pub fn endings(&self) -> impl ExactSizeIterator<Item = usize> {
        self.endings.keys().copied()
    }

    /// The decisions that lead to a node, if some play ends there.
    pub fn to(&self, ending: usize) -> Option<Vec<&Decision>> {
        let last = *self.endings.get(&ending)?;
        let backwards = std::iter::successors(last, |index| self.decisions[*index].previous);
        let mut decisions: Vec<_> = backwards.map(|index| &self.decisions[index].decision).collect();
        decisions.reverse();
        Some(decisions)
    }

    /// Returns the new decision's index.
    fn add_decision(&mut self, decision: Decision, previous: Option<usize>) -> usize {
        self.decisions.push(LinkedDecision { decision, previous });
        self.decisions.len() - 1
    }
}
