//! The steps that lead from a node's ports to other nodes, and advice where ports and branches do not pair up.

use super::builder::StoryBuilder;
use super::ports::{self, Branch, Port};
use crate::model::Op;
use crate::source::{Code, Problem};

impl StoryBuilder<'_, '_> {
    /// Has each port of the present node lead on by the branches that belong to it.
    pub(super) fn add_branches(&mut self, ports: &[Port], branches: &[Branch]) {
        let node_name = self.out.present_node().name();
        let branches_by_port = ports::assign_branches(ports, branches);

        for (port, indices) in ports.iter().zip(&branches_by_port) {
            let own_branches = indices.iter().map(|index| &branches[*index]);
            self.out.place_label(port.start);
            self.jump_by_first_open_branch(own_branches.clone());
            for branch in own_branches {
                self.note_exit(port, branch);
            }
            if indices.is_empty() {
                self.advise_of_port_without_branch(port, &node_name);
            }
        }

        // A lone port has every branch, whatever their handles say.
        if ports.len() > 1 {
            self.advise_of_misspelt_handles(ports, branches, &node_name);
        }
        self.advise_of_spare_branches(branches, &branches_by_port, &node_name);
    }

    /// A branch is open if it has no condition, or a true one. If none is open, the story ends.
    pub(super) fn jump_by_first_open_branch<'a>(&mut self, branches: impl IntoIterator<Item = &'a Branch>) {
        for branch in branches {
            let Some(condition) = &branch.condition else {
                self.out.add(Op::Jump(branch.target));
                return;
            };
            self.out.add(Op::If { condition: condition.clone(), then: branch.target });
        }
        self.out.add(Op::End);
    }

    /// Notes a branch for diagrams, with its label and its condition.
    fn note_exit(&mut self, port: &Port, branch: &Branch) {
        let label = if port.label.is_empty() { &branch.label } else { &port.label };
        let condition_text = branch.condition.as_ref().map(|condition| &condition.text);
        let words = [label].into_iter().chain(condition_text).cloned();
        self.out.note_exit(words, branch.target);
    }

    fn advise_of_port_without_branch(&mut self, port: &Port, node_name: &str) {
        let output = if port.label.is_empty() { "an output".into() } else { format!("the output `{}`", port.label) };
        let message = format!("{output} of {node_name} leads nowhere, so the story ends there");
        let problem = Problem::warning(Code::UnwiredPort, message).at(port.place.clone());
        self.lowering.advise(problem.cure("add a branch for it, to an end node if that is meant"));
    }

    fn advise_of_misspelt_handles(&mut self, ports: &[Port], branches: &[Branch], node_name: &str) {
        for branch in branches {
            let Some(handle) = &branch.handle else { continue };
            let Some(id) = ports::id_meant_by(handle, ports) else { continue };

            let message =
                format!("`{handle}` names no output of {node_name}, so this branch goes by its label or its order");
            let problem = Problem::warning(Code::NearMiss, message).at(branch.place.clone());
            self.lowering.advise(problem.cure(format!("did you mean `{id}`?")));
        }
    }

    fn advise_of_spare_branches(&mut self, branches: &[Branch], branches_by_port: &[Vec<usize>], node_name: &str) {
        let assigned_count: usize = branches_by_port.iter().map(Vec::len).sum();
        if assigned_count == branches.len() {
            return;
        }

        for (index, branch) in branches.iter().enumerate() {
            let has_port = branches_by_port.iter().any(|indices| indices.contains(&index));
            if !has_port {
                let message = format!("this branch of {node_name} belongs to none of its outputs");
                let problem = Problem::warning(Code::SpareBranch, message).at(branch.place.clone());
                self.lowering.advise(problem.cure("give it the `sourceHandle` of one, or remove it"));
            }
        }
    }
}
