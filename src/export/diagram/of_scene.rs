//! An action graph's nodes, and an arc's Story Sequence Diagram.

use super::{Card, Diagram, Link, Stroke};
use crate::model::{Action, Destination, GraphNode, GraphNodeKind, Instance, Lasts, Scene};
use std::collections::HashMap;

pub(super) fn graph(id: &str, scene: &Scene, nodes: &[GraphNode]) -> Diagram {
    let name = |actor: &usize| &scene.cast.actors()[*actor].name;
    let card = |node: &GraphNode| {
        let (colour, text) = match &node.action {
            Some(Action::Move { actor, to: Destination::Point(to), .. }) => {
                (0x06b6d4, format!("{} to {}, {}", name(actor), to.x, to.y))
            }
            Some(Action::Turn { actor, target, .. }) => (0xf59e0b, format!("{} to {}", name(actor), name(target))),
            Some(Action::Say { actor, line }) => {
                (0x3b82f6, actor.as_ref().map_or(line.text.clone(), |actor| format!("{}: {}", name(actor), line.text)))
            }
            Some(Action::Animate { actor, name: animation, lasts }) => (
                0xec4899,
                format!(
                    "{}: {animation}{}",
                    name(actor),
                    if matches!(lasts, Lasts::Looping) { ", looping" } else { "" }
                ),
            ),
            Some(Action::Wait(length)) => (0x6b7280, format!("{} s", length.0 / 1000.0)),
            _ if node.kind == GraphNodeKind::Entry => (0x22c55e, String::new()),
            _ => (if node.kind == GraphNodeKind::Exit { 0xef4444 } else { 0x8b5cf6 }, String::new()),
        };
        Card { heading: node.id.clone(), kind: node.kind.name().into(), text: vec![text], colour, ..Card::default() }
    };
    let links = nodes.iter().enumerate().flat_map(|(from, node)| {
        node.next.iter().map(move |to| Link { from, to: *to, label: String::new(), stroke: Stroke::Solid })
    });
    Diagram { title: id.into(), cards: nodes.iter().map(card).collect(), links: links.collect(), ..Diagram::default() }
}

pub(super) fn sequence(id: &str, scene: &Scene) -> Diagram {
    let rows =
        ["objects".into()].into_iter().chain((1..=scene.beats.len()).map(|beat| format!("beat {beat}"))).collect();
    let legend =
        vec![(Stroke::Dotted, "participation"), (Stroke::Solid, "precedence"), (Stroke::Dashed, "termination")];
    let mut diagram = Diagram { title: id.into(), rows, legend, ..Diagram::default() };
    // For each actor, the card that they were last seen in.
    let (mut last_seen, mut cards) = (HashMap::new(), HashMap::<&str, usize>::new());
    for (index, _) in &scene.places[..scene.named] {
        let actor = &scene.cast.actors()[*index];
        let text = scene
            .world
            .0
            .iter()
            .filter(|fact| fact.split(['(', ',', ')']).nth(1) == Some(&actor.id))
            .cloned()
            .collect();
        let kind = if actor.name == actor.id { String::new() } else { actor.name.clone() };
        last_seen.insert(*index, diagram.cards.len());
        diagram.cards.push(Card {
            heading: actor.id.clone(),
            kind,
            text,
            colour: 0x22c55e,
            row: Some(0),
            ..Card::default()
        });
    }
    for (row, beat) in (1..).zip(&scene.beats) {
        let first = diagram.cards.len();
        for (to, instance) in (first..).zip(beat) {
            diagram.cards.push(card(scene, instance, row));
            cards.insert(&instance.id, to);
            let takes_part = instance
                .with
                .iter()
                .filter_map(|(_, actor)| Some((last_seen.insert(*actor, to)?, scene.cast.actors()[*actor].id.clone())));
            diagram.links.extend(takes_part.map(|(from, label)| Link { from, to, label, stroke: Stroke::Dotted }));
            let link = |from, to, stroke| Link { from, to, label: String::new(), stroke };
            diagram.links.extend(
                instance
                    .after
                    .iter()
                    .filter_map(|earlier| cards.get(earlier.as_str()))
                    .map(|from| link(*from, to, Stroke::Solid)),
            );
            diagram.links.extend(instance.terminates.iter().map(|target| link(to, first + target, Stroke::Dashed)));
        }
    }
    diagram
}

fn card(scene: &Scene, instance: &Instance, row: usize) -> Card {
    let roles = instance.with.iter().map(|(role, actor)| format!("{role}: {}", scene.cast.actors()[*actor].id));
    let text = roles.chain(instance.effects.iter().map(|effect| format!("then {effect}"))).collect();
    Card {
        heading: instance.event.clone(),
        kind: instance.id.clone(),
        text,
        colour: 0x3b82f6,
        row: Some(row),
        ..Card::default()
    }
}
