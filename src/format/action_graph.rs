//! Action graphs, as an editor saves them.

use super::cast;
use super::lowering::{Heading, Lowering};
use super::node_ids::Ids;
use super::values::{Seconds, within};
use crate::model::{
    Action, Body, Cast, Destination, EntryKind, GraphNode, GraphNodeKind, Instance, Lasts, Line, Millis, Pace, Scene,
    Tree, World, xy,
};
use crate::source::{Code, Fields, Problem};
use std::sync::Arc;

/// Makes a node's action from its `parameters`.
fn action(kind: GraphNodeKind, fields: &Fields, mentioned_cast: &mut MentionedCast) -> Option<Action> {
    match kind {
        GraphNodeKind::Entry | GraphNodeKind::Exit | GraphNodeKind::Parallel => None,
        GraphNodeKind::Wait => fields.require("duration").get("duration").map(|Seconds(length)| Action::Wait(length)),
        GraphNodeKind::Move => {
            let [x, y] = ["target_x", "target_y"].map(|key| within(fields.require(key), key, -1e6..=1e6));
            let speed = speed(fields, "speed");
            Some(Action::Move {
                actor: mentioned_cast.at(fields.require("character"), "character")?,
                to: Destination::Point(xy(x?, y?)),
                speed,
            })
        }
        GraphNodeKind::Turn => {
            let ([actor, target], speed) = (
                ["character", "target"].map(|key| mentioned_cast.at(fields.require(key), key)),
                speed(fields, "turn_speed"),
            );
            Some(Action::Turn { actor: actor?, target: target?, speed: speed.unwrap_or(Action::USUAL_TURN_SPEED) })
        }
        GraphNodeKind::Animation => {
            let (name, lasts) = (
                fields.require("animation_name").name("animation_name"),
                if fields.or_default("loop") { Lasts::Looping } else { Lasts::OnePass },
            );
            Some(Action::Animate {
                actor: mentioned_cast.at(fields.require("character"), "character")?,
                name: name?,
                lasts,
            })
        }
        GraphNodeKind::Dialogue => {
            let pace = fields
                .get("duration")
                .filter(|Seconds(length)| *length > Millis::ZERO)
                .map_or(Pace::Confirm, |Seconds(length)| Pace::Timed(length));
            Some(Action::Say {
                actor: mentioned_cast.at(fields, "character"),
                line: Box::new(Line::plain(fields.or_default("text"), pace, fields.place_of("text"))),
            })
        }
    }
}

fn speed(fields: &Fields, key: &'static str) -> Option<f64> {
    fields.get(key).filter(|speed| {
        *speed >= 0.001 || {
            fields.refuse(key, &format!("cannot be {speed}"), "a speed is above 0");
            false
        }
    })
}

/// The cast, and who of it is mentioned, in that order.
pub(super) struct MentionedCast {
    cast: Cast,
    mentioned: Vec<usize>,
}

impl MentionedCast {
    /// An editor names an actor by a path: the cast is searched for all of it, and then for its last part.
    fn at(&mut self, fields: &Fields, key: &'static str) -> Option<usize> {
        let path = fields.name(key)?;
        let last = path.rsplit(['/', '\\']).find(|part| !part.is_empty()).unwrap_or(&path);
        let actor = self.cast.find(&path).unwrap_or_else(|| self.cast.find_or_add(last));
        self.mentioned.push(actor);
        Some(actor)
    }
}

pub(super) fn lower(top: Fields, lowering: &mut Lowering) {
    lowering.begin_entry();
    let heading = Heading::or_file(&top, "id", EntryKind::Actions);
    let scene = scene(top, &heading, lowering);
    lowering.end_entries([(heading, Body::Scene(Arc::new(scene)))]);
}

fn scene(top: Fields, heading: &Heading, lowering: &mut Lowering) -> Scene {
    top.ignore(&["version", "metadata"]);
    let mut mentioned_cast = MentionedCast { cast: cast::read(Some(&top), lowering), mentioned: Vec::new() };
    let objects: Vec<_> = top.objects("nodes").collect();
    let ids = Ids::of_all("node", &objects);
    let mut nodes: Vec<_> =
        objects.iter().enumerate().map(|(index, fields)| node(ids.id(index), fields, &mut mentioned_cast)).collect();
    let mut connection_ids = Ids::new("connection");
    for connection in top.objects("connections") {
        connection.ignore(&["from_port", "to_port"]);
        // Nothing refers to a connection, so its id may be missing, or be no text.
        let id = connection.raw("id").and_then(|id| id.text()).unwrap_or_default();
        connection_ids.add(id.into(), connection.place_of("id"), top.reader.report);
        if let [Some(from), Some(to)] = ["from_node", "to_node"].map(|key| ids.at(connection.require(key), key)) {
            nodes[from].next.push(to);
        }
    }
    let entries: Vec<_> = (0..nodes.len()).filter(|node| nodes[*node].kind == GraphNodeKind::Entry).collect();
    let wrong = |message: String, place| {
        top.add(
            Problem::error(Code::EntryNode, message).at(place).cure("a graph has exactly one node of the type `entry`"),
        )
    };
    entries
        .iter()
        .skip(1)
        .for_each(|extra| wrong(format!("`{}` is a second entry", ids.id(*extra)), ids.place(*extra)));
    if let Some(cycle) = ids.cycle(|node| &nodes[node].next, "connections") {
        top.add(cycle);
    }
    let tree = match entries.first() {
        Some(&entry) => {
            count_inputs(&mut nodes, entry, &ids, lowering);
            Tree::Graph { nodes, entry }
        }
        None => {
            wrong("the graph has no entry".into(), top.place_of("nodes"));
            Tree::Sequence(Vec::new())
        }
    };
    let (event, with, requires, effects, after, terminates) = Default::default();
    let whole = Instance {
        id: heading.id.clone(),
        event,
        with,
        tree,
        requires,
        effects,
        after,
        terminates,
        place: heading.place.clone(),
    };
    Scene::new(mentioned_cast.cast, &mentioned_cast.mentioned, World::default(), vec![vec![whole]])
}

fn node(id: &str, fields: &Fields, mentioned_cast: &mut MentionedCast) -> GraphNode {
    fields.ignore(&["position"]);
    let kind = fields.require("type").named("type", &GraphNodeKind::NAMES);
    let parameters = fields.object("parameters").unwrap_or_else(|| fields.emptied());
    // A node whose type is wrong has been reported, and does nothing.
    let kind = kind.unwrap_or(GraphNodeKind::Parallel);
    let action = action(kind, &parameters, mentioned_cast);
    if action.is_none() {
        parameters.ignore_the_rest();
    }
    GraphNode { id: id.into(), kind, action, next: Vec::new(), inputs: 0 }
}

/// A node waits only for those that can be reached; the others are warned of.
fn count_inputs(nodes: &mut [GraphNode], entry: usize, ids: &Ids, lowering: &mut Lowering) {
    let mut queue = vec![entry];
    while let Some(node) = queue.pop() {
        for next in nodes[node].next.clone() {
            nodes[next].inputs += 1;
            queue.extend((nodes[next].inputs == 1 && next != entry).then_some(next));
        }
    }
    for node in (0..nodes.len()).filter(|node| *node != entry && nodes[*node].inputs == 0) {
        let problem = Problem::warning(Code::Unreachable, format!("`{}` is unreachable from the entry", ids.id(node)));
        lowering.advise(problem.at(ids.place(node)).cure("connect it, or remove it"));
    }
    if !nodes.iter().any(|node| node.kind == GraphNodeKind::Exit && node.inputs > 0) {
        let problem = Problem::warning(Code::NoExit, "no path leads from the entry to an exit");
        lowering.advise(
            problem.at(ids.place(entry)).cure("the scene ends when nothing is running; add an exit node to say where"),
        );
    }
}
