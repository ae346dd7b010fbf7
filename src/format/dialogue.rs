//! Dialogue files.

use super::flow_builder::FlowBuilder;
use super::lowering::{Heading, Lowering};
use super::node_ids::Ids;
use crate::model::{Body, EntryKind, Label, Menu, MenuOption, NodeRole, Op, Pace};
use crate::source::Fields;
use std::sync::Arc;

pub(super) const NODE_TYPES: [(&str, NodeRole); 4] = [
    ("Line", NodeRole::Dialogue),
    ("Choice", NodeRole::Condition),
    ("CutsceneStart", NodeRole::Event),
    ("End", NodeRole::End),
];

pub(super) fn lower_all<'a>(dialogues: impl Iterator<Item = Fields<'a>>, lowering: &mut Lowering) {
    for dialogue in dialogues {
        lowering.begin_entry();
        let heading = Heading::with_required_id(&dialogue, EntryKind::Dialogue);
        let body = read_dialogue(dialogue, lowering);
        lowering.end_entry(heading, body);
    }
}

/// This takes the fields by value, so that the warnings of unknown keys come before the entry is ended.
fn read_dialogue(fields: Fields, lowering: &mut Lowering) -> Body {
    let mut nodes = fields.objects_with_ids("nodes");
    let mut builder = DialogueBuilder::new(&nodes);
    for (index, node) in nodes.iter_mut().enumerate() {
        builder.add_node(index, node, lowering);
    }

    let start = builder.start(&fields);
    Body::Flow(Arc::new(builder.out.flow), start)
}

/// Writes the nodes of one dialogue as a flow.
struct DialogueBuilder {
    out: FlowBuilder,
    node_ids: Ids,
    /// Where the steps of each node begin.
    node_starts: Vec<Label>,
    /// This label is never placed, so it stands for the end of the run.
    end: Label,
}

impl DialogueBuilder {
    fn new(nodes: &[Fields]) -> Self {
        let mut out = FlowBuilder::default();
        let node_starts = nodes.iter().map(|_| out.new_label()).collect();
        let end = out.new_label();
        Self { out, node_ids: Ids::of_all("node", nodes), node_starts, end }
    }

    /// A dialogue starts at the node that it names, or else at its first.
    fn start(&self, dialogue: &Fields) -> Label {
        let node = self.node_ids.at(dialogue, "start").unwrap_or(0);
        self.node_starts.get(node).copied().unwrap_or(self.end)
    }

    /// Where a node or a choice leads. Without `next`, the dialogue ends.
    fn next_of(&self, fields: &Fields) -> Label {
        self.node_ids.at(fields, "next").map_or(self.end, |node| self.node_starts[node])
    }

    fn add_node(&mut self, index: usize, node: &mut Fields, lowering: &mut Lowering) {
        // A node whose type is wrong has been reported, and does nothing.
        let role = node.require("type").named("type", &NODE_TYPES).unwrap_or(NodeRole::Comment);
        self.out.place_label(self.node_starts[index]);
        self.out.begin_node(self.node_ids.id(index), role, self.node_ids.place(index));

        match role {
            NodeRole::Dialogue => {
                node.read_allow();
                self.out.add(Op::Say(lowering.line(node, Pace::Confirm)));
            }
            NodeRole::Condition => self.add_menu(node),
            NodeRole::Event => {
                let id = node.require("cutsceneId").or_default("cutsceneId");
                self.out.add(lowering.start_step(id, node.place_of("cutsceneId")));
            }
            NodeRole::End => self.out.add(Op::End),
            _ => node.ignore_the_rest(),
        }

        self.out.note_exit([], self.next_of(node));
        self.out.add(Op::Jump(self.next_of(node)));
    }

    fn add_menu(&mut self, node: &Fields) {
        let options: Vec<_> = node.objects("choices").map(|choice| self.read_option(&choice)).collect();
        if options.is_empty() {
            node.refuse("choices", "is empty", "add { \"text\": ..., \"next\": ... }");
        }

        for option in &options {
            self.out.note_exit([option.label.plain()], option.target);
        }
        self.out.add(Op::Menu(Menu { options, asks: 1, after: self.end }));
    }

    fn read_option(&self, choice: &Fields) -> MenuOption {
        MenuOption {
            label: choice.or_default("text"),
            condition: None,
            target: self.next_of(choice),
            place: choice.place_of("text"),
        }
    }
}
