//! Writing a `Flow`, step by step, with labels for the places that are not there yet.

use crate::model::{Flow, Label, Node, NodeExit, NodeRole, Op, Step};
use crate::source::Place;

/// The step of a label that has not been placed. It lies past the last step, where the run ends.
const UNPLACED: usize = usize::MAX;

/// A flow that is being written. Each step belongs to the node that was begun last.
#[derive(Default)]
pub(super) struct FlowBuilder {
    pub flow: Flow,
    /// The part that new nodes belong to.
    pub part: Option<usize>,
}

impl FlowBuilder {
    /// Makes a new label. Until it is placed, it stands for the end of the run.
    pub fn new_label(&mut self) -> Label {
        let label = Label(self.flow.labels.len());
        self.flow.labels.push(UNPLACED);
        label
    }

    /// Has a label stand for the next step that is added.
    pub fn place_label(&mut self, label: Label) {
        self.flow.labels[label.0] = self.flow.steps.len();
    }

    /// Makes a new label for the next step that is added.
    pub fn label_here(&mut self) -> Label {
        let label = self.new_label();
        self.place_label(label);
        label
    }

    /// Begins a node: the steps that follow are its.
    pub fn begin_node(&mut self, id: &str, role: NodeRole, place: Place) -> &mut Node {
        self.flow.nodes.push(Node {
            id: id.into(),
            role,
            title: String::new(),
            exits: Vec::new(),
            part: self.part,
            first_step: self.flow.steps.len(),
            place,
        });
        self.present_node()
    }

    /// The node that was begun last.
    pub fn present_node(&mut self) -> &mut Node {
        let index = self.present_index();
        &mut self.flow.nodes[index]
    }

    fn present_index(&self) -> usize {
        self.flow.nodes.len() - 1
    }

    /// Notes, for diagrams, that the present node leads to `target`, by a way that `words` describe.
    pub fn note_exit(&mut self, words: impl IntoIterator<Item = String>, target: Label) {
        let words: Vec<_> = words.into_iter().filter(|words| !words.is_empty()).collect();
        self.present_node().exits.push(NodeExit { words: words.join(" · "), target });
    }

    /// Adds a step to the present node.
    pub fn add(&mut self, op: Op) {
        let node = self.present_index();
        self.flow.steps.push(Step { op, node });
    }
}
