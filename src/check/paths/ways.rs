//! The shortest route to each ending, over the ways that plays have gone.

use std::collections::{BTreeMap, VecDeque};
use std::sync::Arc;

#[derive(Clone)]
pub(super) enum Decision {
    Choose(usize),
    Roll { weights: Arc<[f64]>, output: usize },
}

pub(super) enum Goal {
    State(usize),
    /// A node.
    Ending(usize),
}

/// For each state, where it leads and by which decision. Every play begins at state 0.
#[derive(Default)]
pub(super) struct Ways(Vec<Vec<(Option<Decision>, Goal)>>);

#[derive(Default)]
pub(super) struct Routes {
    /// For each node at which a play ends, the last decision on the route there.
    pub endings: BTreeMap<usize, Option<usize>>,
    /// Each with the one before it, since routes share their beginnings.
    decisions: Vec<(Option<usize>, Decision)>,
}

impl Decision {
    fn index(&self) -> usize {
        let (Self::Choose(index) | Self::Roll { output: index, .. }) = self;
        *index
    }
}

impl Ways {
    pub fn add(&mut self, from: usize, decision: Option<Decision>, to: Goal) {
        self.0.resize_with(self.0.len().max(from + 1), Vec::new);
        self.0[from].push((decision, to));
    }

    /// With the fewest decisions, and among those the earliest options.
    pub fn shortest(mut self) -> Routes {
        let (mut routes, mut queue) = (Routes::default(), VecDeque::from([(None, Goal::State(0))]));
        while let Some((last, goal)) = queue.pop_front() {
            let mut onward = match goal {
                // Taken away, so that a later and longer route finds nothing here.
                Goal::State(state) => self.0.get_mut(state).map(std::mem::take).unwrap_or_default(),
                Goal::Ending(node) => {
                    routes.endings.entry(node).or_insert(last);
                    continue;
                }
            };
            onward.sort_by_key(|(decision, _)| decision.as_ref().map(Decision::index));
            for (decision, goal) in onward {
                match decision {
                    Some(decision) => {
                        queue.push_back((Some(routes.decisions.len()), goal));
                        routes.decisions.push((last, decision));
                    }
                    None => queue.push_front((last, goal)),
                }
            }
        }
        routes
    }
}

impl Routes {
    pub fn to(&self, ending: usize) -> Option<Vec<&Decision>> {
        let backwards = std::iter::successors(*self.endings.get(&ending)?, |index| self.decisions[*index].0);
        let mut decisions: Vec<_> = backwards.map(|index| &self.decisions[index].1).collect();
        decisions.reverse();
        Some(decisions)
    }
}
