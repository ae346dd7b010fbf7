//! Dialogue files.

use super::flow_builder::FlowBuilder;
use super::lowering::{Heading, Lowering};
use super::node_ids::Ids;
use crate::model::{Body, EntryKind, Menu, MenuOption, NodeRole, Op, Pace};
use crate::source::Fields;
use std::sync::Arc;

pub(super) const TYPES: [(&str, NodeRole); 4] = [
    ("Line", NodeRole::Dialogue),
    ("Choice", NodeRole::Condition),
    ("CutsceneStart", NodeRole::Event),
    ("End", NodeRole::End),
];

pub(super) fn lower_all<'a>(dialogues: impl Iterator<Item = Fields<'a>>, lowering: &mut Lowering) {
    for fields in dialogues {
        lowering.begin_entry();
        let heading = Heading::of(&fields, EntryKind::Dialogue);
        let body = dialogue(fields, lowering);
        lowering.end_entries([(heading, body)]);
    }
}

fn dialogue(fields: Fields, lowering: &mut Lowering) -> Body {
    let nodes: Vec<_> = fields.objects("nodes").collect();
    let (ids, mut out) = (Ids::of_all("node", &nodes), FlowBuilder::default());
    let labels: Vec<_> = nodes.iter().map(|_| out.label()).collect();
    let end = out.label();
    let next = |fields: &Fields| ids.at(fields, "next").map_or(end, |node| labels[node]);
    for (index, node) in nodes.iter().enumerate() {
        out.place(labels[index]);
        let role = node.require("type").named("type", &TYPES);
        out.node(ids.id(index), role.unwrap_or(NodeRole::Comment), ids.place(index));
        match role {
            Some(NodeRole::Dialogue) => out.add(Op::Say(lowering.line(node, Pace::Confirm))),
            Some(NodeRole::Event) => out
                .add(lowering.start(node.require("cutsceneId").or_default("cutsceneId"), node.place_of("cutsceneId"))),
            Some(NodeRole::Condition) => {
                let option = |choice: Fields| MenuOption {
                    label: choice.or_default("text"),
                    condition: None,
                    target: next(&choice),
                    place: choice.place_of("text"),
                };
                let options: Vec<_> = node.objects("choices").map(option).collect();
                if options.is_empty() {
                    node.refuse("choices", "is empty", "add { \"text\": ..., \"next\": ... }");
                }
                options.iter().for_each(|option| out.exit([option.label.clone()], option.target));
                out.add(Op::Menu(Menu { options, asks: 1, after: end }));
            }
            Some(NodeRole::End) => out.add(Op::End),
            _ => node.ignore_the_rest(),
        }
        out.exit([], next(node));
        out.add(Op::Jump(next(node)));
    }
    let start = labels.get(ids.at(&fields, "start").unwrap_or(0)).copied().unwrap_or(end);
    Body::Flow(Arc::new(out.flow), start)
}
