//! The schema for story arcs.

use super::builders::{Schema, filled_list, list, map, object, optional, present, required, text, whole_file};
use super::cast::cast_property;
use super::common::script_and_theme;
use serde_json::json;

pub(super) fn file() -> Schema {
    let mut properties = vec![
        optional("arc", text()).described("Its id"),
        optional("objects", list(text())),
        optional("world", list(text())).described("The facts that are true at the start"),
        optional("events", map(present(event()))),
        optional("instances", list(instance())),
        cast_property(),
    ];
    properties.extend(script_and_theme());

    let mut file = whole_file(object("story arc", properties));
    // One of these keys tells the player that the file is an arc.
    file["anyOf"] = json!([{ "required": ["arc"] }, { "required": ["instances"] }]);
    file
}

fn event() -> Schema {
    let properties = [
        optional("roles", list(text())),
        optional("tree", text()).described("The Lua function that builds its tree from the roles"),
        optional("requires", list(filled_list(text()))).described("Each inner list needs one literal that holds"),
        optional("effects", list(text())).described("Literals, such as `!awake(target)`"),
    ];
    object("event", properties)
}

fn instance() -> Schema {
    let properties = [
        required("id", text()),
        required("event", text()),
        optional("with", map(text())).described("An object for each role; those left out are filled in"),
        optional("after", list(text())).described("Instances that end before its beat"),
        optional("terminates", list(text())).described("Instances of its beat that stop when it ends"),
    ];
    object("instance", properties)
}
