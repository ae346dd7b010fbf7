//! Reading an action graph's nodes and connections, and checking the shape that they make.

use super::actions::{MentionedCast, read_action};
use crate::format::cast;
use crate::format::lowering::{Heading, Lowering};
use crate::format::node_ids::Ids;
use crate::model::{Body, EntryKind, GraphNode, GraphNodeKind, Instance, Scene, Tree, World};
use crate::source::{Code, Fields, Place, Problem};
use std::sync::Arc;

pub(in crate::format) fn lower(top: Fields, lowering: &mut Lowering) {
    lowering.begin_entry();
    let heading = Heading::of_whole_file(&top, "id", EntryKind::Actions);
    let scene = read_scene(top, &heading, lowering);
    lowering.end_entry(heading, Body::Scene(Arc::new(scene)));
}

/// This takes the fields by value, so that the warnings of unknown keys come before the entry is ended.
fn read_scene(top: Fields, heading: &Heading, lowering: &mut Lowering) -> Scene {
    top.ignore(&["version", "metadata"]);
    let mut cast = MentionedCast::new(cast::read(Some(&top), lowering));
    lowering.name_uses.set_cast(&cast.cast);
    let tree = read_tree(&top, &mut cast, lowering);
    for (actor, place) in cast.mentioned.iter().zip(cast.places) {
        lowering.name_uses.note(&cast.cast.actors()[*actor].id, place);
    }

    // As a scene, the graph is one beat of one instance.
    let instance = Instance {
        id: heading.id.clone(),
        event: String::new(),
        with: Vec::new(),
        tree,
        requires: Vec::new(),
        effects: Vec::new(),
        after: Vec::new(),
        terminates: Vec::new(),
        place: heading.place.clone(),
    };
    Scene::new(cast.cast, &cast.mentioned, World::default(), vec![vec![instance]])
}

fn read_tree(top: &Fields, cast: &mut MentionedCast, lowering: &mut Lowering) -> Tree {
    let node_fields = top.objects_with_ids("nodes");
    let ids = Ids::of_all("node", &node_fields);
    let mut nodes = Vec::with_capacity(node_fields.len());
    for (index, fields) in node_fields.iter().enumerate() {
        nodes.push(read_node(ids.id(index), fields, cast));
    }
    connect_nodes(top, &mut nodes, &ids);

    let entry = find_entry(top, &nodes, &ids);
    if let Some(cycle) = ids.cycle_problem(|node| &nodes[node].next, "connections") {
        top.add(cycle);
    }
    let Some(entry) = entry else {
        top.add(entry_problem("the graph has no entry".into(), top.place_of("nodes")));
        return Tree::Sequence(Vec::new());
    };

    count_inputs(&mut nodes, entry);
    advise_of_unreachable_nodes(&nodes, entry, &ids, lowering);
    advise_of_missing_exit(&nodes, ids.place(entry), lowering);
    Tree::Graph { nodes, entry }
}

fn read_node(id: &str, fields: &Fields, cast: &mut MentionedCast) -> GraphNode {
    fields.ignore(&["position"]);
    // A node whose type is wrong has been reported, and does nothing.
    let kind = fields.require("type").named("type", &GraphNodeKind::NAMES).unwrap_or(GraphNodeKind::Parallel);

    let parameters = fields.object("parameters").unwrap_or_else(|| fields.emptied());
    let action = read_action(kind, &parameters, cast);
    if action.is_none() {
        parameters.ignore_the_rest();
    }

    GraphNode { id: id.into(), kind, action, next: Vec::new(), inputs: 0 }
}

fn connect_nodes(top: &Fields, nodes: &mut [GraphNode], node_ids: &Ids) {
    let mut connection_ids = Ids::new("connection");
    for connection in top.objects("connections") {
        connection.ignore(&["from_port", "to_port"]);

        // Nothing refers to a connection, so its id may be missing, or be no text.
        let id = connection.raw("id").and_then(|id| id.text()).unwrap_or_default();
        connection_ids.add(id.into(), connection.place_of("id"), top.reader.report);

        let from = node_ids.at(connection.require("from_node"), "from_node");
        let to = node_ids.at(connection.require("to_node"), "to_node");
        if let (Some(from), Some(to)) = (from, to) {
            nodes[from].next.push(to);
        }
    }
}

/// Finds the first entry node, and reports any others.
fn find_entry(top: &Fields, nodes: &[GraphNode], ids: &Ids) -> Option<usize> {
    let mut entries = (0..nodes.len()).filter(|node| nodes[*node].kind == GraphNodeKind::Entry);
    let first = entries.next();
    for extra in entries {
        top.add(entry_problem(format!("`{}` is a second entry", ids.id(extra)), ids.place(extra)));
    }
    first
}

fn entry_problem(message: String, place: Place) -> Problem {
    Problem::error(Code::EntryNode, message).at(place).cure("a graph has exactly one node of the type `entry`")
}

/// A node waits only for those that can be reached from the entry, so only their connections are counted.
fn count_inputs(nodes: &mut [GraphNode], entry: usize) {
    let mut to_visit = vec![entry];
    while let Some(node) = to_visit.pop() {
        for next in nodes[node].next.clone() {
            let is_newly_reached = nodes[next].inputs == 0 && next != entry;
            if is_newly_reached {
                to_visit.push(next);
            }
            nodes[next].inputs += 1;
        }
    }
}

fn advise_of_unreachable_nodes(nodes: &[GraphNode], entry: usize, ids: &Ids, lowering: &mut Lowering) {
    for (index, node) in nodes.iter().enumerate() {
        if index != entry && node.inputs == 0 {
            let problem = Problem::warning(Code::Unreachable, format!("`{}` is unreachable from the entry", node.id));
            lowering.advise(problem.at(ids.place(index)).cure("connect it, or remove it"));
        }
    }
}

fn advise_of_missing_exit(nodes: &[GraphNode], entry_place: Place, lowering: &mut Lowering) {
    let reaches_an_exit = nodes.iter().any(|node| node.kind == GraphNodeKind::Exit && node.inputs > 0);
    if !reaches_an_exit {
        let problem = Problem::warning(Code::NoExit, "no path leads from the entry to an exit");
        let cure = "the scene ends when nothing is running; add an exit node to say where";
        lowering.advise(problem.at(entry_place).cure(cure));
    }
}
