//! Catching a flow or a tree that goes round and round with no time going by.

use crate::model::{Millis, Node};
use crate::source::{Code, Problem};

/// How many nodes a flow may pass in one moment, beyond one pass through all of it.
pub(super) const FLOW_NODE_LIMIT: usize = 100_000;
/// How many nodes the trees of a scene may pass in one moment.
pub(super) const TREE_NODE_LIMIT: usize = 200_000;
/// How many nodes of a loop are followed, at most, in search of the point where it closes.
const LONGEST_TRACE: usize = 20;

/// Counts the nodes that are passed in one moment.
#[derive(Clone)]
pub(super) struct LoopGuard {
    moment: Millis,
    nodes_passed: usize,
    /// The names of the nodes that a flow has passed since it went over its limit.
    trace: Vec<String>,
}

impl LoopGuard {
    pub fn new(moment: Millis) -> Self {
        Self { moment, nodes_passed: 0, trace: Vec::new() }
    }

    /// Counts one more node, and gives how many have been passed at this time.
    pub fn count_node(&mut self, now: Millis) -> usize {
        if self.moment != now {
            *self = Self::new(now);
        }
        self.nodes_passed += 1;
        self.nodes_passed
    }

    pub fn reset_count(&mut self) {
        self.nodes_passed = 0;
    }

    /// Notes a node that a flow passes beyond its limit. Fails once the loop has closed, so as to name its nodes.
    pub fn trace_loop(&mut self, node: &Node) -> Result<(), Problem> {
        let name = node.name();
        let is_complete = self.trace.contains(&name) || self.trace.len() > LONGEST_TRACE;
        self.trace.push(name);
        if !is_complete {
            return Ok(());
        }

        let message = format!("an endless loop passes 100,000 nodes with no time going by: {}", self.trace.join(" → "));
        let problem = Problem::error(Code::EndlessLoop, message).at(node.place.clone());
        Err(problem.cure("give the loop a way out, or a line or a wait"))
    }
}
