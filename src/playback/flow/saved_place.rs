//! Describing a step of a flow in names, and finding it again in a flow that may have been edited since.

use crate::model::{Flow, NodeRole, Op, Step};
use crate::playback::SavedPlace;
use crate::playback::bookmark::StepKind;
use std::cmp::Reverse;

/// A step that a `SavedPlace` may stand for.
struct NamedStep {
    step: usize,
    names: Vec<String>,
}

fn kind_at(flow: &Flow, step: usize) -> StepKind {
    match flow.steps[step].op {
        Op::Menu(_) | Op::Start(_) | Op::Chapter(_) => StepKind::Branch,
        Op::Say(_) => StepKind::Line,
        _ => StepKind::Other,
    }
}

pub(super) fn names_at(flow: &Flow, step: usize) -> Vec<String> {
    match &flow.steps[step].op {
        Op::Menu(menu) => menu.options.iter().map(|option| option.label.source().written().into()).collect(),
        Op::Start(id) => vec![id.clone()],
        Op::Chapter(part) => vec![flow.parts[*part].id.clone()],
        Op::Say(line) => vec![line.text.source().written().into()],
        Op::Wait(_) => vec!["wait".into()],
        Op::Stage(_) => vec!["stage".into()],
        Op::Leave { .. } | Op::End => vec!["end".into()],
        _ => vec!["step".into()],
    }
}

fn neighbours_at(flow: &Flow, step: usize) -> [u32; 2] {
    let checksum_of_line = |step: &Step| match &step.op {
        Op::Say(line) => Some(crc32fast::hash(line.text.source().written().as_bytes())),
        _ => None,
    };
    let before = flow.steps[..step].iter().rev().find_map(checksum_of_line);
    let after = flow.steps[step + 1..].iter().find_map(checksum_of_line);
    [before, after].map(Option::unwrap_or_default)
}

fn shared_neighbours(flow: &Flow, step: usize, neighbours: [u32; 2]) -> usize {
    neighbours_at(flow, step).into_iter().zip(neighbours).filter(|(now, then)| now == then).count()
}

impl SavedPlace {
    pub(super) fn of_step(flow: &Flow, step: usize) -> Self {
        let unranked = Self {
            kind: kind_at(flow, step),
            names: names_at(flow, step),
            neighbours: Some(neighbours_at(flow, step)),
            ..Self::of_node(flow, step)
        };

        let alike = unranked.steps_with_all_names(flow);
        Self { rank: alike.partition_point(|other| *other < step), alike_count: alike.len(), ..unranked }
    }

    /// For a save file, in which any step but a branch stands for the start of its part.
    pub(super) fn of_branch_or_part(flow: &Flow, step: usize) -> Self {
        if kind_at(flow, step) == StepKind::Branch { Self::of_step(flow, step) } else { Self::of_node(flow, step) }
    }

    fn of_node(flow: &Flow, step: usize) -> Self {
        let node = flow.node_of(step);
        Self { part: node.part.map(|part| flow.parts[part].id.clone()), node: node.id.clone(), ..Self::default() }
    }

    /// The step that best matches this place, if any does.
    pub(super) fn find_step(&self, flow: &Flow) -> Option<usize> {
        if self.names.is_empty() {
            return self.start_of_part(flow);
        }

        let alike = self.steps_with_all_names(flow);
        if let Some(neighbours) = self.neighbours {
            // Where like steps have been taken away, this may be one of those.
            let may_be_gone = alike.len() < self.alike_count;
            let is_believable = |step: &usize| !may_be_gone || shared_neighbours(flow, *step, neighbours) > 0;
            let in_its_node = self.best_placed(&alike, neighbours, flow).filter(is_believable);
            return in_its_node.or_else(|| self.in_another_node(neighbours, flow)).or_else(|| self.reworded(flow));
        }

        // The rank is trusted only if as many steps are alike as were.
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

    /// Of like steps, the one between the same lines, or else the nearest in rank.
    fn best_placed(&self, alike: &[usize], neighbours: [u32; 2], flow: &Flow) -> Option<usize> {
        let fit = |(rank, step): &(usize, &usize)| {
            let same_neighbours = shared_neighbours(flow, **step, neighbours);
            (same_neighbours, names_at(flow, **step) == self.names, Reverse(rank.abs_diff(self.rank)))
        };
        alike.iter().enumerate().max_by_key(fit).map(|(_, step)| *step)
    }

    /// An editor may number its nodes anew. A line or a menu is then known by its words and by a line beside it.
    fn in_another_node(&self, neighbours: [u32; 2], flow: &Flow) -> Option<usize> {
        let part = self.part_index(flow);
        let is_alike = |step: &usize| {
            flow.node_of(*step).part == part && kind_at(flow, *step) == self.kind && names_at(flow, *step) == self.names
        };
        let alike: Vec<_> = (0..flow.steps.len()).filter(is_alike).collect();
        let best = self.best_placed(&alike, neighbours, flow)?;
        (self.kind != StepKind::Other && shared_neighbours(flow, best, neighbours) > 0).then_some(best)
    }

    /// The same menu with other options, or the one line of a node that has an id.
    fn reworded(&self, flow: &Flow) -> Option<usize> {
        match self.kind {
            StepKind::Branch => self.most_similar_menu(flow).or_else(|| self.menu_with_most_labels_left(flow)),
            StepKind::Line if !self.node.is_empty() => match &self.candidates(flow).collect::<Vec<_>>()[..] {
                [only] => Some(only.step),
                _ => None,
            },
            StepKind::Line | StepKind::Other => None,
        }
    }

    /// In a script, a menu is still the same while it has at least half of its labels.
    fn menu_with_most_labels_left(&self, flow: &Flow) -> Option<usize> {
        let best = self.menu_with_most_labels(flow)?;
        (2 * self.labels_shared_with(&best) >= self.names.len()).then_some(best.step)
    }

    /// The first step of this place's part, if the flow still has the part.
    pub(super) fn start_of_part(&self, flow: &Flow) -> Option<usize> {
        let part = self.part_index(flow)?;
        Some(flow.step_at(flow.parts[part].start))
    }

    fn part_index(&self, flow: &Flow) -> Option<usize> {
        flow.parts.iter().position(|part| Some(&part.id) == self.part.as_ref())
    }

    /// The steps of this place's part and node that are of its kind.
    fn candidates<'a>(&'a self, flow: &'a Flow) -> impl Iterator<Item = NamedStep> + 'a {
        let part = self.part_index(flow);
        let part_is_gone = self.part.is_some() && part.is_none();
        let is_in_node = move |step: &usize| {
            let node = flow.node_of(*step);
            let is_entrance = node.role == NodeRole::Part && self.kind == StepKind::Branch;
            !part_is_gone && node.part == part && node.id == self.node && !is_entrance
        };

        (0..flow.steps.len())
            .filter(is_in_node)
            .filter(|step| kind_at(flow, *step) == self.kind)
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
        self.menu_with_most_labels(flow).filter(|_| !self.node.is_empty()).map(|menu| menu.step)
    }

    fn menu_with_most_labels(&self, flow: &Flow) -> Option<NamedStep> {
        let menus = self.candidates(flow).filter(|candidate| matches!(flow.steps[candidate.step].op, Op::Menu(_)));
        menus.min_by_key(|menu| Reverse(self.labels_shared_with(menu)))
    }

    fn labels_shared_with(&self, menu: &NamedStep) -> usize {
        self.names.iter().filter(|name| menu.names.contains(name)).count()
    }
}
