//! The cast, action graphs and arcs.

use super::{Field, Schema, between, context, flag, ignored, list, map, number, object, one_of, text};
use crate::model::GraphNodeKind;
use serde_json::json;

pub(super) fn actor() -> Vec<Field> {
    let animation = [
        ("sheet!", text(), "Its frames, left to right in one row"),
        ("frames", between(1.0, 4096.0), ""),
        ("fps", between(0.05, 1000.0), "12 by default"),
        ("hold", flag(), "Keep the last frame until the actor next moves or gestures"),
    ];
    vec![
        ("name", text(), "As shown"),
        ("x", number(), "Of the feet"),
        ("y", number(), "Of the feet, downwards"),
        ("facing", number(), "In degrees: 0 is to the right, 90 down"),
        ("speed", between(0.001, 1e6), "In stage pixels a second; 200 by default"),
        ("scale", between(0.001, 1000.0), ""),
        ("image", text(), "Facing right"),
        ("expressions", map(text()), "A picture for each"),
        ("animations", map(object("animation", animation)), "`walk` and `idle` play by themselves"),
    ]
}

pub(super) fn cast() -> Schema {
    let stage = [
        ("width", between(1.0, 1e6), "1280 by default"),
        ("height", between(1.0, 1e6), "720 by default"),
        ("background", text(), ""),
    ];
    object(
        "cast",
        [
            ("stage", object("stage", stage), ""),
            ("actors", map(object("actor", actor())), ""),
            ("icons", map(text()), "A picture for each"),
        ],
    )
}

pub(super) fn cast_field() -> Field {
    let mut cast = cast();
    cast["type"] = json!(["object", "string", "null"]);
    ("cast", cast, "A cast, or the name of its file; by default, cast.json beside this file")
}

pub(super) fn action_graph() -> Schema {
    let parameters = [
        ("character", text(), "An actor's id, or a path that ends in one"),
        ("target_x", number(), "Of a move"),
        ("target_y", number(), "Of a move"),
        ("speed", between(0.001, 1e9), "Of a move, in stage pixels a second"),
        ("target", text(), "Of a turn: an actor"),
        ("turn_speed", between(0.001, 1e9), "In radians a second; 2 by default"),
        ("text", text(), "Of a dialogue"),
        ("duration", between(0.0, 86_400.0), "In seconds; a dialogue of 0 waits for a confirm"),
        ("animation_name", text(), ""),
        ("loop", flag(), "Go on until the actor's next animation, and take no time"),
    ];
    let node = vec![
        ("id!", text(), ""),
        ("type!", one_of(&GraphNodeKind::NAMES), ""),
        ("parameters", object("parameters", parameters), ""),
    ];
    let connection =
        vec![("from_node!", text(), ""), ("to_node!", text(), "It starts when all that lead to it have ended")];
    let fields = vec![
        ("id", text(), "By default, the file's name"),
        ("nodes!", list(object("node", [node, ignored(&["position"])].concat())), ""),
        (
            "connections",
            list(object("connection", [connection, ignored(&["id", "from_port", "to_port"])].concat())),
            "",
        ),
        cast_field(),
    ];
    object("action graph", [fields, ignored(&["version", "metadata"]), context()].concat())
}

pub(super) fn arc() -> Schema {
    let event = [
        ("roles", list(text()), ""),
        ("tree", text(), "The Lua function that builds its tree from the roles"),
        ("requires", list(list(text())), "Each inner list needs one literal that holds"),
        ("effects", list(text()), "Literals, such as `!awake(target)`"),
    ];
    let instance = [
        ("id!", text(), ""),
        ("event!", text(), ""),
        ("with", map(text()), "An object for each role; those left out are filled in"),
        ("after", list(text()), "Instances that end before its beat"),
        ("terminates", list(text()), "Instances of its beat that stop when it ends"),
    ];
    let fields = vec![
        ("arc", text(), "Its id"),
        ("objects", list(text()), ""),
        ("world", list(text()), "The facts that are true at the start"),
        ("events", map(object("event", event)), ""),
        ("instances", list(object("instance", instance)), ""),
        cast_field(),
    ];
    object("story arc", [fields, context()].concat())
}
