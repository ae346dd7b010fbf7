//! An episode: its entrance, its nodes, and which nodes their branches lead to.

use super::builder::StoryBuilder;
use super::editor_keys::EDITOR_KEYS;
use super::ports::Branch;
use crate::format::node_ids::Ids;
use crate::model::{Label, NodeRole, Op};
use crate::source::{Code, Fields, Place, Problem};

pub(in crate::format) const NODE_TYPES: [(&str, NodeRole); 8] = [
    ("start", NodeRole::Start),
    ("end", NodeRole::End),
    ("dialogue", NodeRole::Dialogue),
    ("condition", NodeRole::Condition),
    ("random", NodeRole::Random),
    ("setVariable", NodeRole::SetVariable),
    ("event", NodeRole::Event),
    ("comment", NodeRole::Comment),
];

/// What is known of all of an episode's nodes before any is lowered, so that a branch can lead to a later one.
struct EpisodeOutline {
    ids: Ids,
    nodes: Vec<NodeOutline>,
}

#[derive(Clone, Copy)]
struct NodeOutline {
    /// A node has no role if its type is missing or wrong, which has been reported.
    role: Option<NodeRole>,
    /// Where the node's steps begin.
    start: Label,
}

impl StoryBuilder<'_, '_> {
    pub(super) fn add_episode(&mut self, part: usize, episode: &Fields) {
        episode.ignore(&EDITOR_KEYS);
        let nodes = episode.objects_with_ids("nodes");
        let outline = self.outline_episode(&nodes);

        self.out.part = Some(part);
        self.add_entrance(part, &outline);
        for (index, node) in nodes.into_iter().enumerate() {
            self.add_node(index, &node, &outline);
        }
    }

    fn outline_episode(&mut self, nodes: &[Fields]) -> EpisodeOutline {
        let mut outline = EpisodeOutline { ids: Ids::of_all("node", nodes), nodes: Vec::with_capacity(nodes.len()) };
        for node in nodes {
            let role = node.require("nodeType").named("nodeType", &NODE_TYPES);
            outline.nodes.push(NodeOutline { role, start: self.out.new_label() });
        }
        outline
    }

    /// The entrance announces the episode, and jumps to its one start node.
    fn add_entrance(&mut self, part: usize, outline: &EpisodeOutline) {
        let id = self.episode_ids.id(part);
        self.out.place_label(self.out.flow.parts[part].start);
        self.out.begin_node(id, NodeRole::Part, self.episode_ids.place(part));
        self.out.add(Op::Episode(part));

        let report = self.lowering.report;
        let mut start_nodes = outline.nodes.iter().enumerate().filter(|(_, node)| node.role == Some(NodeRole::Start));
        if let Some((_, first)) = start_nodes.next() {
            self.out.add(Op::Jump(first.start));
        } else {
            let message = format!("the episode `{id}` has no start node");
            report.add(start_node_problem(message, self.episode_ids.place(part)));
        }

        for (extra, _) in start_nodes {
            let message = format!("`{}` is a second start node", outline.ids.id(extra));
            report.add(start_node_problem(message, outline.ids.place(extra)));
        }
    }

    fn add_node(&mut self, index: usize, node: &Fields, outline: &EpisodeOutline) {
        let role = outline.nodes[index].role.unwrap_or(NodeRole::Comment);
        let title_key = if role == NodeRole::Comment { "note" } else { "title" };
        self.out.place_label(outline.nodes[index].start);
        self.out.begin_node(outline.ids.id(index), role, outline.ids.place(index));
        self.out.present_node().title = node.or_default(title_key);

        match role {
            NodeRole::Comment => {
                node.ignore_the_rest();
                self.out.add(Op::End);
            }
            NodeRole::End => {
                // An end node's branches only mirror its links, and lead out of the episode.
                node.ignore(&["branches"]);
                self.add_node_steps(node, role, &[]);
            }
            _ => {
                let branches: Vec<_> =
                    node.objects("branches").filter_map(|branch| self.read_branch(&branch, outline)).collect();
                self.add_node_steps(node, role, &branches);
            }
        }
    }

    /// A branch that leads to no node is left out, but only after all of its keys have been checked.
    fn read_branch(&self, fields: &Fields, outline: &EpisodeOutline) -> Option<Branch> {
        fields.ignore(&["id", "targetHandle"]);
        let handle = fields.name("sourceHandle");
        let label = fields.or_default("label");
        let condition = self.condition_at(fields, "condition");

        let target_index = outline.ids.at(fields, "targetNodeId")?;
        let target = outline.nodes[target_index];
        if target.role == Some(NodeRole::Comment) {
            let fault = "is a comment, which takes no part in the story";
            fields.refuse("targetNodeId", fault, "lead the branch to another node");
        }

        Some(Branch { target: target.start, handle, label, condition, place: fields.place() })
    }
}

fn start_node_problem(message: String, place: Place) -> Problem {
    Problem::error(Code::StartNode, message).at(place).cure("an episode has exactly one node of the type `start`")
}
