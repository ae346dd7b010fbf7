//! Describing a step of a flow in names, and finding it again in a flow that may have been edited since.

use crate::model::{Flow, NodeRole, Op};
use crate::playback::SavedPlace;
use std::cmp::Reverse;

/// A step that a `SavedPlace` may stand for.
struct NamedStep {
    step: usize,
    names: Vec<String>,
}

/// A menu's labels, or the id that a step starts. Other steps have no names.
pub(super) fn names_at(flow: &Flow, step: usize) -> Vec<String> {
    match &flow.steps[step].op {
        Op::Menu(menu) => menu.options.iter().map(|option| option.label.source().written().into()).collect(),
        Op::Start(id) => vec![id.clone()],
        Op::Chapter(part) => vec![flow.parts[*part].id.clone()],
        _ => Vec::new(),
    }
}

impl SavedPlace {
    pub(super) fn of_step(flow: &Flow, step: usize) -> Self {
        let node = flow.node_of(step);
        let unranked = Self {
            part: node.part.map(|part| flow.parts[part].id.clone()),
            node: node.id.clone(),
            names: names_at(flow, step),
            rank: 0,
            alike_count: 0,
        };

        let alike = unranked.steps_with_all_names(flow);
        Self { rank: alike.partition_point(|other| *other < step), alike_count: alike.len(), ..unranked }
    }

    /// The step that best matches this place, if any does.
    pub(super) fn find_step(&self, flow: &Flow) -> Option<usize> {
        if self.names.is_empty() {
            return self.start_of_part(flow);
        }

        // The rank is trusted only if as many steps are alike as were.
        let alike = self.steps_with_all_names(flow);
        if alike.len() == self.alike_count
            && let Some(step) = alike.get(self.rank)
        {
            return Some(*step);
        }

        // Otherwise a step with the very same names is better than a menu that has gained options.
        let identical = alike.iter().filter(|step| names_at(flow, **step) == self.names);
        let nearest_in_rank = identical.take(self.rank + 1).last();
        if let Some(step) = nearest_in_rank.or(alike.first()) {
            return Some(*step);
        }

        self.most_similar_menu(flow)
    }

    /// The first step of this place's part, if the flow still has the part.
    pub(super) fn start_of_part(&self, flow: &Flow) -> Option<usize> {
        let part = self.part_index(flow)?;
        Some(flow.step_at(flow.parts[part].start))
    }

    fn part_index(&self, flow: &Flow) -> Option<usize> {
        flow.parts.iter().position(|part| Some(&part.id) == self.part.as_ref())
    }

    /// The steps of this place's part and node that have names.
    fn candidates<'a>(&'a self, flow: &'a Flow) -> impl Iterator<Item = NamedStep> + 'a {
        let part = self.part_index(flow);
        let part_is_gone = self.part.is_some() && part.is_none();
        let is_in_node = move |step: &usize| {
            let node = flow.node_of(*step);
            !part_is_gone && node.part == part && node.id == self.node && node.role != NodeRole::Part
        };

        (0..flow.steps.len())
            .filter(is_in_node)
            .map(|step| NamedStep { step, names: names_at(flow, step) })
            .filter(|candidate| !candidate.names.is_empty())
    }

    /// The candidates that have all of this place's names, and maybe more.
    fn steps_with_all_names(&self, flow: &Flow) -> Vec<usize> {
        let has_all_names = |candidate: &NamedStep| self.names.iter().all(|name| candidate.names.contains(name));
        self.candidates(flow).filter(has_all_names).map(|candidate| candidate.step).collect()
    }

    /// The first of the node's menus that share the most labels with this place. Only a node with an id is searched.
    fn most_similar_menu(&self, flow: &Flow) -> Option<usize> {
        if self.node.is_empty() {
            return None;
        }

        let shared_labels = |menu: &NamedStep| self.names.iter().filter(|name| menu.names.contains(name)).count();
        let menus = self.candidates(flow).filter(|candidate| matches!(flow.steps[candidate.step].op, Op::Menu(_)));
        menus.min_by_key(|menu| Reverse(shared_labels(menu))).map(|menu| menu.step)
    }
}
