//! The schema for action graphs.

use super::builders::{
    Schema, between, by_kind, filled_list, flag, ignored, list, object, one_of, open_object, optional, required, text,
    whole_file, with_parameters,
};
use super::cast::cast_property;
use super::common::script_and_theme;
use crate::format::ranges;
use crate::model::GraphNodeKind;

pub(super) fn file() -> Schema {
    let mut properties = vec![
        optional("id", text()).described("By default, the file's name"),
        required("nodes", filled_list(node())),
        optional("connections", list(connection())),
        cast_property(),
    ];
    properties.extend(ignored(&["version", "metadata"]));
    properties.extend(script_and_theme());
    whole_file(object("action graph", properties))
}

fn node() -> Schema {
    let mut properties = vec![
        required("id", text()),
        required("type", one_of(&GraphNodeKind::NAMES)),
        optional("parameters", open_object([])).described("Its type tells which"),
    ];
    properties.extend(ignored(&["position"]));
    by_kind(object("node", properties), "type", &GraphNodeKind::NAMES, parameters)
}

/// A node that only joins others may have any parameters, which are ignored.
fn parameters(type_name: &str, kind: GraphNodeKind) -> Option<Schema> {
    const ACTOR: &str = "An actor's id, or a path that ends in one";
    let character = required("character", text()).described(ACTOR);

    let properties = match kind {
        GraphNodeKind::Entry | GraphNodeKind::Exit | GraphNodeKind::Parallel => return None,
        GraphNodeKind::Wait => vec![required("duration", between(ranges::SECONDS)).described("In seconds")],
        GraphNodeKind::Move => vec![
            character,
            required("target_x", between(ranges::STAGE_COORDINATE)),
            required("target_y", between(ranges::STAGE_COORDINATE)),
            optional("speed", between(ranges::ACTION_SPEED)).described("In stage pixels a second"),
        ],
        GraphNodeKind::Turn => vec![
            character,
            required("target", text()).described("The actor to turn to"),
            optional("turn_speed", between(ranges::ACTION_SPEED)).described("In radians a second; 2 by default"),
        ],
        GraphNodeKind::Animation => vec![
            character,
            required("animation_name", text()),
            optional("loop", flag()).described("Go on until the actor's next animation, and take no time"),
        ],
        GraphNodeKind::Dialogue => vec![
            optional("character", text()).described(ACTOR),
            optional("text", text()),
            optional("duration", between(ranges::SECONDS)).described("In seconds; at 0 it waits for a confirm"),
        ],
        GraphNodeKind::Camera => vec![
            optional("character", text()).described("The actor to follow, in place of a point"),
            optional("target_x", between(ranges::STAGE_COORDINATE)),
            optional("target_y", between(ranges::STAGE_COORDINATE)),
            optional("zoom", between(ranges::STAGE_ZOOM)).described("At 1 the whole stage shows"),
            optional("duration", between(ranges::SECONDS)).described("In seconds; at 0 it is a cut"),
        ],
    };
    Some(with_parameters("parameters", object(&format!("parameters of {type_name}"), properties)))
}

fn connection() -> Schema {
    let mut properties = vec![
        required("from_node", text()),
        required("to_node", text()).described("It starts when all that lead to it have ended"),
    ];
    properties.extend(ignored(&["id", "from_port", "to_port"]));
    object("connection", properties)
}
