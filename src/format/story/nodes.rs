//! The steps of one node: what any node may do as it is entered, and then what its type does.

use super::builder::StoryBuilder;
use super::editor_keys::EDITOR_KEYS;
use super::ports::{Branch, Port};
use crate::format::markup;
use crate::format::ranges;
use crate::format::values::within;
use crate::model::{Markup, Menu, MenuOption, NodeRole, Op};
use crate::source::Fields;

/// Each of these keys is read for one type of node, but an editor may write it on a node of any type.
const TYPE_SPECIFIC_KEYS: [&str; 7] =
    ["dialogueLines", "choices", "conditionArms", "randomOutputs", "assignments", "eventActions", "episodeLinks"];

impl StoryBuilder<'_, '_> {
    pub(super) fn add_node_steps(&mut self, node: &Fields, role: NodeRole, branches: &[Branch]) {
        node.ignore(&EDITOR_KEYS);
        node.ignore(&TYPE_SPECIFIC_KEYS);

        self.add_enter_conditions(node, branches);
        self.add_assignments(node, "variableActions");
        self.add_staging(node);

        let mut ports = Vec::new();
        match role {
            NodeRole::End => {
                self.add_episode_links(node);
                return;
            }
            NodeRole::Dialogue => ports = self.add_dialogue(node),
            NodeRole::Condition => ports = self.add_condition_arms(node),
            NodeRole::Random => ports = self.add_roll(node),
            NodeRole::SetVariable => self.add_assignments(node, "assignments"),
            NodeRole::Event => self.add_events(node),
            _ => {}
        }

        // A node without ports of its own has one, which its steps run on into.
        if ports.is_empty() {
            ports.push(Port::unnamed(node.place_of("id"), self.out.label_here()));
        }
        self.add_branches(&ports, branches);
    }

    /// If one of its conditions is false, the node is passed over, and the story goes on by its branches.
    fn add_enter_conditions(&mut self, node: &Fields, branches: &[Branch]) {
        for fields in node.objects("enterConditions") {
            fields.ignore(&["id", "label"]);
            let Some(condition) = self.condition_at(&fields, "expression") else { continue };

            let enter = self.out.new_label();
            self.out.add(Op::If { condition, then: enter });
            self.jump_by_first_open_branch(branches);
            self.out.place_label(enter);
        }
    }

    /// Jumps to the port of the first arm that is true, or else to one more port, which comes last.
    fn add_condition_arms(&mut self, node: &Fields) -> Vec<Port> {
        let mut ports = Vec::new();
        for arm in node.objects("conditionArms") {
            let mut port = Port::read(&arm, self.out.new_label());
            port.label = arm.name("label").or_else(|| arm.name("expression")).unwrap_or_default();
            if let Some(condition) = self.condition_at(&arm, "expression") {
                self.out.add(Op::If { condition, then: port.start });
            }
            ports.push(port);
        }

        let else_port = Port::for_else(node.place_of("id"), self.out.new_label());
        self.out.add(Op::Jump(else_port.start));
        ports.push(else_port);
        ports
    }

    /// Jumps to the port of one of the random outputs, by their weights.
    fn add_roll(&mut self, node: &Fields) -> Vec<Port> {
        let mut ports = Vec::new();
        let mut weighted_starts = Vec::new();
        for output in node.objects("randomOutputs") {
            let weight = within(&output, "weight", ranges::WEIGHT).unwrap_or(1.0);
            let port = Port::read(&output, self.out.new_label());
            weighted_starts.push((weight, port.start));
            ports.push(port);
        }

        if weighted_starts.iter().any(|(weight, _)| *weight > 0.0) {
            self.out.add(Op::Roll(weighted_starts));
        } else if !ports.is_empty() {
            node.refuse("randomOutputs", "has no weight above 0", "give at least one output a weight");
        }
        ports
    }

    /// Takes the first link whose condition is true. Failing that, the links that have no condition make a menu.
    fn add_episode_links(&mut self, node: &Fields) {
        let mut options = Vec::new();
        for link in node.objects("episodeLinks") {
            link.ignore(&["id"]);
            let label = link.name("label").as_deref().map(markup::parse);
            let condition = self.condition_at(&link, "condition");
            let Some(part) = self.episode_ids.at(&link, "targetEpisodeId") else { continue };

            let target = self.out.flow.parts[part].start;
            let condition_text = condition.as_ref().map(|condition| condition.text.clone());
            self.out.note_exit([label.as_ref().map(Markup::plain), condition_text].into_iter().flatten(), target);

            if let Some(condition) = condition {
                self.out.add(Op::If { condition, then: target });
            } else {
                let label = label.unwrap_or_else(|| markup::parse(&self.out.flow.parts[part].name));
                options.push(MenuOption { label, condition: None, target, place: link.place() });
            }
        }

        let last_step = match options.as_slice() {
            [] => Op::End,
            [only] => Op::Jump(only.target),
            [first, ..] => Op::Menu(Menu { after: first.target, asks: 1, options }),
        };
        self.out.add(last_step);
    }
}
