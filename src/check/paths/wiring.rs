//! What the links of a flow prove with no regard to variables. Unlike exploring, this needs no bound.

use super::graph::StateGraph;
use crate::model::Flow;

/// What holds for a flow if every condition could go either way.
pub(super) struct Wiring {
    /// For each step, whether it can be reached.
    pub reached: Vec<bool>,
    /// A step on each loop that can be reached and has no way out.
    pub endless_loops: Vec<usize>,
}

impl Wiring {
    pub fn of(flow: &Flow, first_step: usize) -> Self {
        let mut graph = graph_of_steps(flow);
        let reached = graph.reachable_from(first_step.min(flow.steps.len()));
        graph.keep_edges_from(&reached);
        Self { reached, endless_loops: graph.endless_loops() }
    }
}

/// A graph with a state for each step, numbered as the steps are, and a last one for the end of the flow.
fn graph_of_steps(flow: &Flow) -> StateGraph {
    let mut graph = StateGraph::default();
    for step in 0..flow.steps.len() {
        graph.add_state(Some(step));
    }
    let end = graph.add_state(None);
    graph.add_exit(end);

    for step in 0..flow.steps.len() {
        let successors = flow.successors(step);
        if successors.is_empty() {
            graph.add_edge(step, end);
        }
        for next in successors {
            graph.add_edge(step, next.min(end));
        }
    }
    graph
}
