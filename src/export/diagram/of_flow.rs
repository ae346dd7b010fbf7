//! The nodes of an episode or a dialogue, and the tree of episodes or of a script's cutscenes.

use super::{Card, Diagram, Link, Stroke};
use crate::model::{Change, Effect, Flow, Label, Node, NodeRole, Op, Staging};
use std::collections::{BTreeSet, HashMap, HashSet};

const PART_COLOUR: u32 = 0x6366f1;

/// As the editor that these graphs come from names and colours them.
fn style(role: NodeRole) -> (&'static str, u32) {
    match role {
        NodeRole::Start => ("start", 0x22c55e),
        NodeRole::End => ("end", 0xef4444),
        NodeRole::Dialogue => ("dialogue", 0x3b82f6),
        NodeRole::Condition => ("condition", 0xf59e0b),
        NodeRole::Random => ("random", 0x8b5cf6),
        NodeRole::SetVariable => ("set variable", 0x06b6d4),
        NodeRole::Event => ("event", 0xec4899),
        NodeRole::Comment | NodeRole::Joint => ("comment", 0x6b7280),
        NodeRole::Part => ("episode", PART_COLOUR),
    }
}

fn node_at(flow: &Flow, label: Label) -> Option<usize> {
    flow.steps.get(flow.step_at(label)).map(|step| step.node)
}

pub(super) fn nodes(id: &str, flow: &Flow, part: Option<usize>) -> Diagram {
    let mut diagram = Diagram { title: part.map_or(id, |part| &flow.parts[part].name).into(), ..Diagram::default() };
    let mut own: Vec<_> = (0..flow.nodes.len())
        .filter(|node| {
            flow.nodes[*node].part == part && !matches!(flow.nodes[*node].role, NodeRole::Part | NodeRole::Joint)
        })
        .collect();
    own.sort_by_key(|node| flow.nodes[*node].role != NodeRole::Start);
    diagram.cards = own.iter().map(|node| card(flow, *node)).collect();
    let mut cards: HashMap<_, _> = own.iter().copied().zip(0..).collect();
    for (from, node) in own.iter().enumerate() {
        for (label, target) in
            flow.nodes[*node].exits.iter().filter_map(|(label, target)| Some((label.clone(), node_at(flow, *target)?)))
        {
            // A way out of the episode gets a card for where it leads.
            let to = *cards.entry(target).or_insert_with(|| {
                let heading = flow.nodes[target].part.map(|part| flow.parts[part].name.clone()).unwrap_or_default();
                diagram.cards.push(Card {
                    heading,
                    kind: "on to the episode".into(),
                    colour: PART_COLOUR,
                    ..Card::default()
                });
                diagram.cards.len() - 1
            });
            diagram.links.push(Link { from, to, label, stroke: Stroke::Solid });
        }
    }
    diagram
}

fn card(flow: &Flow, index: usize) -> Card {
    let node @ Node { id, title, role, .. } = &flow.nodes[index];
    let ((kind, colour), mut speaker) = (style(*role), None);
    let steps = flow.steps[node.first_step..].iter().take_while(|step| step.node == index);
    let summary = steps.flat_map(|step| match &step.op {
        Op::Stage(Staging::Speaker(actor)) => {
            speaker = actor.map(|actor| &flow.cast.actors()[actor].name);
            Vec::new()
        }
        Op::Say(line) => vec![
            Some(speaker.unwrap_or(&line.speaker))
                .filter(|name| !name.is_empty())
                .map_or(line.text.clone(), |name| format!("{name}: {}", line.text)),
        ],
        Op::If { condition, .. } => vec![format!("if {}", condition.text)],
        Op::Roll(outputs) => vec![format!(
            "weights {}",
            outputs.iter().map(|(weight, _)| weight.to_string()).collect::<Vec<_>>().join(" : ")
        )],
        Op::Assign(assignments) => assignments
            .iter()
            .map(|assignment| format!("{} {}", assignment.variable, written(&assignment.change)))
            .collect(),
        Op::Play(sound) => vec![format!("{} {}", sound.channel.name(), sound.clip.written)],
        Op::Stage(Staging::Image(Some(art))) => vec![format!("show {}", art.written)],
        Op::Stage(Staging::Image(None)) => vec!["hide the image".into()],
        Op::StopMusic => vec!["stop the music".into()],
        Op::Effect(effect, _) => {
            Effect::NAMES.iter().filter(|(_, each)| each == effect).map(|(name, _)| format!("effect {name}")).collect()
        }
        Op::Signal { name, .. } => vec![format!("signal {name}")],
        Op::Call(function) => vec![format!("call {function}")],
        Op::Start(id) => vec![format!("play {id}")],
        Op::Wait(length) => vec![format!("wait {} s", length.0 / 1000.0)],
        _ => Vec::new(),
    });
    let text = [title.clone()].into_iter().filter(|title| !title.is_empty()).chain(summary).collect();
    Card {
        heading: if id.is_empty() { node.name() } else { id.clone() },
        kind: kind.into(),
        text,
        colour,
        ..Card::default()
    }
}

fn written(change: &Change) -> String {
    use crate::model::Operator::{Add, Subtract};
    match change {
        Change::Set(expression) => format!("= {}", expression.text),
        Change::By(operator, expression) => format!(
            "{}= {}",
            if *operator == Add {
                '+'
            } else if *operator == Subtract {
                '-'
            } else {
                '*'
            },
            expression.text
        ),
        Change::Toggle => "toggles".into(),
    }
}

pub(super) fn parts(id: &str, flow: &Flow, start: Label) -> Diagram {
    let (mut actors, mut endings) = (vec![BTreeSet::new(); flow.parts.len()], vec![0; flow.parts.len()]);
    for step in &flow.steps {
        if let (Op::Stage(Staging::Speaker(Some(actor)) | Staging::Position(actor, _)), Some(part)) =
            (&step.op, flow.nodes[step.node].part)
        {
            actors[part].insert(*actor);
        }
    }
    let (mut links, mut seen, part_at) = (Vec::new(), HashSet::new(), |label| flow.nodes[node_at(flow, label)?].part);
    for (node, from) in flow.nodes.iter().filter_map(|node| Some((node, node.part?))) {
        endings[from] += usize::from(node.role == NodeRole::End && node.exits.is_empty());
        let onward = node.exits.iter().filter_map(|(label, target)| {
            Some((label, part_at(*target).filter(|to| flow.parts[*to].start == *target)?))
        });
        links.extend(onward.filter(|link| seen.insert((from, *link))).map(|(label, to)| Link {
            from,
            to,
            label: label.clone(),
            stroke: Stroke::Solid,
        }));
    }
    let card = |(index, part): (usize, &crate::model::Part)| {
        let is_first = part_at(start).unwrap_or_default() == index;
        let marks = [
            (part.name != part.id).then(|| part.id.clone()),
            is_first.then(|| "start".into()),
            (endings[index] > 0).then(|| format!("endings: {}", endings[index])),
        ];
        Card {
            heading: part.name.clone(),
            kind: marks.into_iter().flatten().collect::<Vec<_>>().join(" · "),
            text: [part.description.clone()].into_iter().filter(|text| !text.is_empty()).collect(),
            colour: if is_first { style(NodeRole::Start).1 } else { PART_COLOUR },
            faces: actors[index]
                .iter()
                .map(|actor| &flow.cast.actors()[*actor])
                .map(|actor| (actor.name.clone(), actor.portrait("").cloned()))
                .collect(),
            row: None,
        }
    };
    Diagram { title: id.into(), cards: flow.parts.iter().enumerate().map(card).collect(), links, ..Diagram::default() }
}
