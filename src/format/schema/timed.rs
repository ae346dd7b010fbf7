//! The schema for what a layered cutscene says and does at a time.

use super::builders::{
    Property, Schema, anything, between, millis, object, one_of, open_object, optional, required, text,
};
use super::common::{colour, line_properties};
use crate::format::ranges;
use crate::model::Effect;
use serde_json::json;

pub(super) fn line() -> Schema {
    let mut properties = line_properties();
    properties.push(optional("startMs", millis()).described("It begins then, or when the line before it has ended"));
    object("line", properties)
}

pub(super) fn event() -> Schema {
    let effect = vec![
        required("effect", one_of(&Effect::NAMES)),
        optional("durationMs", millis()).described("500 by default"),
        optional("strength", between(ranges::EFFECT_STRENGTH)).described("1 is the usual reach or opacity"),
        optional("color", colour()).described("Of a flash or a fade"),
    ];
    let callback = vec![required("luaCallback", text()).described("A Lua function, which the game is told of too")];
    let signal = vec![required("signal", text()).described("A name for the game"), optional("params", anything())];

    let mut event = open_object(shared_properties());
    event["anyOf"] = json!([has("effect"), has("luaCallback"), has("signal")]);
    event["allOf"] = json!([case("effect", effect), case("luaCallback", callback), case("signal", signal)]);
    event
}

/// An editor offers all three of the keys that tell what an event does, until it has one of them.
fn shared_properties() -> Vec<Property> {
    vec![
        required("atMs", millis()).described("From the cutscene's start"),
        optional("effect", one_of(&Effect::NAMES)),
        optional("luaCallback", text()),
        optional("signal", text()),
    ]
}

fn has(key: &'static str) -> Schema {
    open_object([required(key, text())])
}

fn case(key: &'static str, own_properties: Vec<Property>) -> Schema {
    let properties = shared_properties().into_iter().chain(own_properties);
    json!({ "if": has(key), "then": object(&format!("{key} event"), properties) })
}
