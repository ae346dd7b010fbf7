//! The diagram of the nodes of an episode or a dialogue.

use super::content::{Card, CardColour, CardLink, Diagram, LinkStyle};
use crate::model::{Assignment, Change, Flow, Label, Line, NodeExit, NodeRole, Op, Operator, Staging};
use crate::source::Sorting;
use std::collections::HashMap;

/// Makes the diagram of the nodes of `part`, or else of those that are in no part.
pub(super) fn diagram(id: &str, flow: &Flow, part: Option<usize>) -> Diagram {
    let title = part.map_or(id, |part| &flow.parts[part].name);
    let mut diagram = Diagram::new(title);

    let nodes = shown_nodes(flow, part);
    let mut cards_by_node = HashMap::new();
    for &node in &nodes {
        let card = diagram.add_card(node_card(flow, node));
        cards_by_node.insert(node, card);
    }

    for (from, &node) in nodes.iter().enumerate() {
        for NodeExit { words: label, target } in &flow.nodes[node].exits {
            let Some(target) = node_at(flow, *target) else { continue };
            let to = *cards_by_node.entry(target).or_insert_with(|| diagram.add_card(way_out_card(flow, target)));
            diagram.links.push(CardLink { from, to, label: label.clone(), style: LinkStyle::Solid });
        }
    }
    diagram
}

/// The node that a label leads to, unless it leads past the last step.
pub(super) fn node_at(flow: &Flow, label: Label) -> Option<usize> {
    flow.steps.get(flow.step_at(label)).map(|step| step.node)
}

/// The nodes that the author wrote in a part, with its start first.
fn shown_nodes(flow: &Flow, part: Option<usize>) -> Vec<usize> {
    let is_shown = |index: &usize| {
        let node = &flow.nodes[*index];
        node.part == part && !matches!(node.role, NodeRole::Part | NodeRole::Generated)
    };
    let mut nodes: Vec<_> = (0..flow.nodes.len()).filter(is_shown).collect();
    nodes.order_by_key(|index| flow.nodes[*index].role != NodeRole::Start);
    nodes
}

/// The card that stands for a node outside the episode, to which a link leads.
fn way_out_card(flow: &Flow, target: usize) -> Card {
    let episode_name = flow.nodes[target].part.map(|part| flow.parts[part].name.clone()).unwrap_or_default();
    Card::new(episode_name, "on to the episode".into(), role_colour(NodeRole::Part))
}

fn node_card(flow: &Flow, index: usize) -> Card {
    let node = &flow.nodes[index];
    let heading = if node.id.is_empty() { node.name() } else { node.id.clone() };
    let mut card = Card::new(heading, role_name(node.role).into(), role_colour(node.role));
    if !node.title.is_empty() {
        card.paragraphs.push(node.title.clone());
    }

    let mut speaker = None;
    for step in flow.steps[node.first_step..].iter().take_while(|step| step.node == index) {
        match &step.op {
            Op::Stage(Staging::Speaker(actor)) => speaker = actor.map(|actor| flow.cast.actors()[actor].shown_name()),
            Op::Assign(assignments) => card.paragraphs.extend(assignments.iter().map(describe_assignment)),
            op => card.paragraphs.extend(describe_op(op, speaker)),
        }
    }
    card
}

/// The roles are named as in the editor that these graphs come from.
fn role_name(role: NodeRole) -> &'static str {
    match role {
        NodeRole::Start => "start",
        NodeRole::End => "end",
        NodeRole::Dialogue => "dialogue",
        NodeRole::Condition => "condition",
        NodeRole::Random => "random",
        NodeRole::SetVariable => "set variable",
        NodeRole::Event => "event",
        NodeRole::Comment | NodeRole::Generated => "comment",
        NodeRole::Part => "episode",
    }
}

/// The roles are coloured as in the editor that these graphs come from.
pub(super) fn role_colour(role: NodeRole) -> CardColour {
    match role {
        NodeRole::Start => CardColour::GREEN,
        NodeRole::End => CardColour::RED,
        NodeRole::Dialogue => CardColour::BLUE,
        NodeRole::Condition => CardColour::AMBER,
        NodeRole::Random => CardColour::VIOLET,
        NodeRole::SetVariable => CardColour::CYAN,
        NodeRole::Event => CardColour::PINK,
        NodeRole::Comment | NodeRole::Generated => CardColour::GREY,
        NodeRole::Part => CardColour::INDIGO,
    }
}

/// What a card says of a step, if anything. `speaker` is whom an earlier step of the same node named.
fn describe_op(op: &Op, speaker: Option<&str>) -> Option<String> {
    let description = match op {
        Op::Say(line) => describe_line(line, speaker),
        Op::If { condition, .. } => format!("if {}", condition.text),
        Op::Roll(outputs) => {
            let weights: Vec<_> = outputs.iter().map(|(weight, _)| weight.to_string()).collect();
            format!("weights {}", weights.join(" : "))
        }
        Op::Play(sound) => format!("{} {}", sound.channel.name(), sound.clip.written),
        Op::Stage(Staging::Image(Some(art))) => format!("show {}", art.written),
        Op::Stage(Staging::Image(None)) => "hide the image".into(),
        Op::Stage(Staging::Transition(transition)) => format!("backgrounds come in by {}", transition.style.name()),
        Op::StopSound(stop) => format!("stop the {}", stop.channel.name()),
        Op::Voice(voice) => format!("voice {}", voice.written),
        Op::Effect(effect, _) => format!("effect {}", effect.name()),
        Op::Signal { name, .. } => format!("signal {name}"),
        Op::Call(function) => format!("call {function}"),
        Op::Start(id) => format!("play {id}"),
        Op::Wait(length) => format!("wait {} s", length.0 / 1000.0),
        _ => return None,
    };
    Some(description)
}

fn describe_line(line: &Line, speaker: Option<&str>) -> String {
    let name = speaker.unwrap_or(line.shown_speaker());
    if name.is_empty() { line.text.plain() } else { format!("{name}: {}", line.text.plain()) }
}

fn describe_assignment(assignment: &Assignment) -> String {
    let variable = &assignment.variable;
    match &assignment.change {
        Change::Set(value) => format!("{variable} = {}", value.text),
        Change::By(Operator::Add, amount) => format!("{variable} += {}", amount.text),
        Change::By(Operator::Subtract, amount) => format!("{variable} -= {}", amount.text),
        Change::By(_, factor) => format!("{variable} *= {}", factor.text),
        Change::Toggle => format!("{variable} toggles"),
    }
}
