//! How far an action graph has got.

use super::stage::{SceneContext, Stage};
use crate::model::GraphNode;
use crate::playback::action::ActionId;
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, VecDeque};

/// The state of a graph's nodes, each of which starts when all that lead to it have ended.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct GraphProgress {
    /// For each node, how many of its inputs it still waits for.
    inputs_left: Vec<usize>,
    /// The nodes whose actions are under way.
    running: BTreeMap<ActionId, usize>,
    /// The nodes that have ended, and whose connections have yet to be followed.
    ended: VecDeque<usize>,
}

impl GraphProgress {
    /// The entry node has no action, so it has ended from the start.
    pub fn new(nodes: &[GraphNode], entry: usize) -> Self {
        Self {
            inputs_left: nodes.iter().map(|node| node.inputs).collect(),
            running: BTreeMap::new(),
            ended: VecDeque::from([entry]),
        }
    }

    /// Whether this can be how far a graph of these nodes has got.
    pub fn fits(&self, nodes: &[GraphNode]) -> bool {
        let mut under_way = self.running.values().chain(&self.ended);
        self.inputs_left.len() == nodes.len() && under_way.all(|node| *node < nodes.len())
    }

    pub fn is_done(&self) -> bool {
        self.running.is_empty() && self.ended.is_empty()
    }

    /// Starts every node that has nothing left to wait for.
    pub fn advance(&mut self, nodes: &[GraphNode], stage: &mut Stage, context: &mut SceneContext) {
        // A graph is alone on its stage, so whatever has ended is its own.
        for id in stage.take_ended() {
            if let Some(node) = self.running.remove(&id) {
                self.ended.push_back(node);
            }
        }

        while let Some(node) = self.ended.pop_front() {
            for &next in &nodes[node].next {
                let Some(inputs_left) = self.inputs_left[next].checked_sub(1) else { continue };
                self.inputs_left[next] = inputs_left;
                if inputs_left == 0 {
                    self.start_node(nodes, next, stage, context);
                }
            }
        }
    }

    fn start_node(&mut self, nodes: &[GraphNode], node: usize, stage: &mut Stage, context: &mut SceneContext) {
        if let Some(action) = &nodes[node].action
            && let Some(id) = stage.begin(action, context)
        {
            self.running.insert(id, node);
        } else {
            self.ended.push_back(node);
        }
    }

    pub fn stop(&self, stage: &mut Stage, context: &mut SceneContext) {
        for id in self.running.keys() {
            stage.stop(*id, context);
        }
    }
}
