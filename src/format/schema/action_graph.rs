//! The schema for action graphs.

use super::builders::{Schema, between, flag, ignored, list, number, object, one_of, optional, required, text};
use super::cast::cast_property;
use super::common::script_and_theme;
use crate::model::GraphNodeKind;

pub(super) fn file() -> Schema {
    let mut properties = vec![
        optional("id", text()).described("By default, the file's name"),
        required("nodes", list(node())),
        optional("connections", list(connection())),
        cast_property(),
    ];
    properties.extend(ignored(&["version", "metadata"]));
    properties.extend(script_and_theme());
    object("action graph", properties)
}

fn node() -> Schema {
    let mut properties = vec![
        required("id", text()),
        required("type", one_of(&GraphNodeKind::NAMES)),
        optional("parameters", parameters()),
    ];
    properties.extend(ignored(&["position"]));
    object("node", properties)
}

fn parameters() -> Schema {
    let properties = [
        optional("character", text()).described("An actor's id, or a path that ends in one"),
        optional("target_x", number()).described("Of a move"),
        optional("target_y", number()).described("Of a move"),
        optional("speed", between(0.001, 1e9)).described("Of a move, in stage pixels a second"),
        optional("target", text()).described("Of a turn: an actor"),
        optional("turn_speed", between(0.001, 1e9)).described("In radians a second; 2 by default"),
        optional("text", text()).described("Of a dialogue"),
        optional("duration", between(0.0, 86_400.0)).described("In seconds; a dialogue of 0 waits for a confirm"),
        optional("animation_name", text()),
        optional("loop", flag()).described("Go on until the actor's next animation, and take no time"),
    ];
    object("parameters", properties)
}

fn connection() -> Schema {
    let mut properties = vec![
        required("from_node", text()),
        required("to_node", text()).described("It starts when all that lead to it have ended"),
    ];
    properties.extend(ignored(&["id", "from_port", "to_port"]));
    object("connection", properties)
}
