//! Writing a `Flow`, step by step, with labels for the places that are not there yet.

use crate::model::{Flow, Label, Node, Op, Step};
use crate::source::Place;

#[derive(Default)]
pub(super) struct FlowBuilder {
    pub flow: Flow,
    /// The part that new nodes belong to.
    pub part: Option<usize>,
}

impl FlowBuilder {
    /// Until it is placed, a label stands for the end of the run.
    pub fn label(&mut self) -> Label {
        self.flow.labels.push(usize::MAX);
        Label(self.flow.labels.len() - 1)
    }

    pub fn place(&mut self, label: Label) {
        self.flow.labels[label.0] = self.flow.steps.len();
    }

    pub fn here(&mut self) -> Label {
        let label = self.label();
        self.place(label);
        label
    }

    /// Begins a node: the steps that follow are its.
    pub fn node(&mut self, id: &str, place: Place) {
        self.flow.nodes.push(Node { id: id.into(), part: self.part, first_step: self.flow.steps.len(), place });
    }

    pub fn add(&mut self, op: Op) {
        self.flow.steps.push(Step { op, node: self.flow.nodes.len() - 1 });
    }
}
