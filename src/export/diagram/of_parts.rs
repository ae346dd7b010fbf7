//! The diagram of a story's episodes, or of a script's cutscenes.

use super::content::{Card, CardActor, CardLink, Diagram, LinkStyle};
use super::of_nodes::{node_at, role_colour};
use crate::model::{Actor, Flow, Label, NodeExit, NodeRole, Op, Part, Staging};
use std::collections::{BTreeSet, HashSet};

pub(super) fn diagram(id: &str, flow: &Flow, start: Label) -> Diagram {
    let mut diagram = Diagram::new(id);
    for (part, summary) in flow.parts.iter().zip(summaries(flow, start)) {
        diagram.add_card(part_card(flow, part, &summary));
    }
    diagram.links = links(flow);
    diagram
}

/// What a part's card tells beyond the part's own fields.
#[derive(Clone, Default)]
struct PartSummary {
    /// Whether the story begins in this part.
    is_first: bool,
    ending_count: usize,
    /// The actors who speak or are placed in the part, as indices in the cast.
    actors: BTreeSet<usize>,
}

fn summaries(flow: &Flow, start: Label) -> Vec<PartSummary> {
    let mut summaries = vec![PartSummary::default(); flow.parts.len()];
    let first_part = part_at(flow, start).unwrap_or_default();
    if let Some(summary) = summaries.get_mut(first_part) {
        summary.is_first = true;
    }

    for node in &flow.nodes {
        let is_ending = node.role == NodeRole::End && node.exits.is_empty();
        if is_ending && let Some(part) = node.part {
            summaries[part].ending_count += 1;
        }
    }

    for step in &flow.steps {
        if let Op::Stage(Staging::Speaker(Some(actor)) | Staging::Position(actor, _)) = &step.op
            && let Some(part) = flow.nodes[step.node].part
        {
            summaries[part].actors.insert(*actor);
        }
    }
    summaries
}

fn part_card(flow: &Flow, part: &Part, summary: &PartSummary) -> Card {
    let role = if summary.is_first { NodeRole::Start } else { NodeRole::Part };
    let mut card = Card::new(part.name.clone(), subheading(part, summary), role_colour(role));
    if !part.description.is_empty() {
        card.paragraphs.push(part.description.clone());
    }
    card.actors = summary.actors.iter().map(|actor| card_actor(&flow.cast.actors()[*actor])).collect();
    card
}

fn subheading(part: &Part, summary: &PartSummary) -> String {
    let mut facts = Vec::new();
    if part.name != part.id {
        facts.push(part.id.clone());
    }
    if summary.is_first {
        facts.push("start".into());
    }
    if summary.ending_count > 0 {
        facts.push(format!("endings: {}", summary.ending_count));
    }
    facts.join(" · ")
}

fn card_actor(actor: &Actor) -> CardActor {
    CardActor { name: actor.shown_name().into(), portrait: actor.portrait("").cloned() }
}

/// A link for each exit that leads to the start of a part. Exits with the same ends and label share one.
fn links(flow: &Flow) -> Vec<CardLink> {
    let mut links = Vec::new();
    let mut seen = HashSet::new();
    for node in &flow.nodes {
        let Some(from) = node.part else { continue };
        for NodeExit { words: label, target } in &node.exits {
            if let Some(to) = part_at(flow, *target)
                && flow.parts[to].start == *target
                && seen.insert((from, to, label))
            {
                links.push(CardLink { from, to, label: label.clone(), style: LinkStyle::Solid });
            }
        }
    }
    links
}

fn part_at(flow: &Flow, label: Label) -> Option<usize> {
    let node = node_at(flow, label)?;
    flow.nodes[node].part
}
