//! Writing a `Flow`, step by step, with labels for the places that are not there yet.

use crate::model::{Flow, Label, Node, NodeRole, Op, Step};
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
    pub fn node(&mut self, id: &str, role: NodeRole, place: Place) -> &mut Node {
        let (part, first_step) = (self.part, self.flow.steps.len());
        self.flow.nodes.push(Node {
            id: id.into(),
            role,
            title: String::new(),
            exits: Vec::new(),
            part,
            first_step,
            place,
        });
        self.present()
    }

    pub fn present(&mut self) -> &mut Node {
        let last = self.flow.nodes.len() - 1;
        &mut self.flow.nodes[last]
    }

    /// Notes, for diagrams, that the present node leads somewhere.
    pub fn exit(&mut self, words: impl IntoIterator<Item = String>, target: Label) {
        let words: Vec<_> = words.into_iter().filter(|words| !words.is_empty()).collect();
        self.present().exits.push((words.join(" · "), target));
    }

    pub fn add(&mut self, op: Op) {
        self.flow.steps.push(Step { op, node: self.flow.nodes.len() - 1 });
    }
}
