//! The schema for the actions of a story's event node.

use super::builders::{
    Property, Schema, anything, between, by_kind, flag, object, one_of, optional, required, text, with_parameters,
};
use crate::format::ranges;
use crate::format::story::{BUILT_IN_EVENTS, BuiltInEvent};
use crate::model::Effect;

pub(super) fn event() -> Schema {
    // An editor offers the examples, and accepts any other name.
    let mut event_type = text();
    event_type["examples"] = BUILT_IN_EVENTS.iter().map(|(name, _)| *name).collect();

    let properties = [
        optional("id", text()),
        required("eventType", event_type).described("One that the player does not know goes to the game as a signal"),
        optional("params", anything()),
    ];
    by_kind(object("event", properties), "eventType", &BUILT_IN_EVENTS, params)
}

fn params(event_name: &str, event: BuiltInEvent) -> Option<Schema> {
    let seconds = || or_quoted(between(ranges::SECONDS));
    let properties = match event {
        BuiltInEvent::StopMusic | BuiltInEvent::HideImage => Vec::new(),
        BuiltInEvent::PlayMusic => sound_properties("track"),
        BuiltInEvent::PlaySound => sound_properties("sound"),
        BuiltInEvent::ShowImage => vec![required("image", text())],
        BuiltInEvent::ScreenEffect => {
            vec![required("effect", one_of(&Effect::NAMES)), optional("duration", seconds()).described("In seconds")]
        }
        BuiltInEvent::Call => vec![required("function", text()).described("A Lua function")],
        BuiltInEvent::Wait => vec![required("duration", seconds()).described("In seconds")],
        BuiltInEvent::PlayCutscene => vec![required("id", text()).described("Anything that is loaded")],
    };
    Some(with_parameters("params", object(&format!("params of {event_name}"), properties)))
}

fn sound_properties(clip_key: &'static str) -> Vec<Property> {
    vec![
        required(clip_key, text()),
        optional("volume", or_quoted(between(ranges::VOLUME))).described("1 is the file's own"),
        optional("loop", or_quoted(flag())).described("By default only music loops"),
    ]
}

/// An editor saves each of the `params` as a text.
fn or_quoted(mut schema: Schema) -> Schema {
    if let Some(types) = schema["type"].as_array_mut() {
        types.push("string".into());
    }
    schema
}
