//! The diagram of an action graph's nodes.

use super::content::{Card, CardColour, CardLink, Diagram, LinkStyle};
use crate::model::{Action, AnimationLength, CameraMove, CameraTarget, Destination, GraphNode, GraphNodeKind, Scene};

pub(super) fn diagram(id: &str, scene: &Scene, nodes: &[GraphNode]) -> Diagram {
    let mut diagram = Diagram::new(id);
    for node in nodes {
        let from = diagram.add_card(node_card(scene, node));
        for &to in &node.next {
            diagram.links.push(CardLink::unlabelled(from, to, LinkStyle::Solid));
        }
    }
    diagram
}

fn node_card(scene: &Scene, node: &GraphNode) -> Card {
    let mut card = Card::new(node.id.clone(), node.kind.name().into(), node_colour(node));
    if let Some(action) = &node.action {
        card.paragraphs.extend(describe_action(scene, action));
    }
    card
}

fn node_colour(node: &GraphNode) -> CardColour {
    match (&node.action, node.kind) {
        (Some(Action::Move { to: Destination::Point(_), .. }), _) => CardColour::CYAN,
        (Some(Action::Turn { .. }), _) => CardColour::AMBER,
        (Some(Action::Say { .. }), _) => CardColour::BLUE,
        (Some(Action::Animate { .. }), _) => CardColour::PINK,
        (Some(Action::Wait(_)), _) => CardColour::GREY,
        (Some(Action::Camera(_)), _) => CardColour::INDIGO,
        (_, GraphNodeKind::Entry) => CardColour::GREEN,
        (_, GraphNodeKind::Exit) => CardColour::RED,
        _ => CardColour::VIOLET,
    }
}

/// The actions that only an arc can have get no description.
fn describe_action(scene: &Scene, action: &Action) -> Option<String> {
    let name = |actor: &usize| scene.cast.actors()[*actor].shown_name();
    let description = match action {
        Action::Move { actor, to: Destination::Point(to), .. } => format!("{} to {}, {}", name(actor), to.x, to.y),
        Action::Turn { actor, target, .. } => format!("{} to {}", name(actor), name(target)),
        Action::Say { actor: Some(actor), line } => format!("{}: {}", name(actor), line.text.plain()),
        Action::Say { actor: None, line } => line.text.plain(),
        Action::Animate { actor, name: animation, lasts } => {
            let looping = if matches!(lasts, AnimationLength::Looping) { ", looping" } else { "" };
            format!("{}: {animation}{looping}", name(actor))
        }
        Action::Wait(length) => format!("{} s", length.0 / 1000.0),
        Action::Camera(camera_move) => describe_camera_move(scene, camera_move),
        _ => return None,
    };
    Some(description)
}

fn describe_camera_move(scene: &Scene, camera_move: &CameraMove) -> String {
    let target = camera_move.target.map(|target| match target {
        CameraTarget::Point(point) => format!("to {}, {}", point.x, point.y),
        CameraTarget::Actor(actor) => format!("follow {}", scene.cast.actors()[actor].shown_name()),
    });
    let zoom = camera_move.zoom.map(|zoom| format!("zoom {zoom}"));
    let length = format!("{} s", camera_move.length.0 / 1000.0);

    let parts: Vec<_> = [target, zoom, Some(length)].into_iter().flatten().collect();
    parts.join("; ")
}
