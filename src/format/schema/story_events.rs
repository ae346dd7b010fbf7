//! The schema for the actions of a story's event node.

use super::builders::{
    Property, Schema, anything, between, by_kind, key_is, millis, object, one_of, open_object, optional, required,
    text, with_parameters,
};
use super::sound;
use crate::format::ranges;
use crate::format::story::{
    BUILT_IN_EVENTS, BuiltInEvent, PLAY_AMBIENCE_EVENT, SHOW_EVENT, STOP_AMBIENCE_EVENT, TRANSITION_EVENT,
};
use crate::model::{Effect, TransitionStyle};
use serde_json::json;

pub(super) fn event() -> Schema {
    // An editor offers the examples, and accepts any other name.
    let mut event_type = text();
    let signals = [TRANSITION_EVENT, SHOW_EVENT, PLAY_AMBIENCE_EVENT, STOP_AMBIENCE_EVENT];
    event_type["examples"] = BUILT_IN_EVENTS.iter().map(|(name, _)| *name).chain(signals).collect();

    let properties = [
        optional("id", text()),
        required("eventType", event_type).described("One that the player does not know goes to the game as a signal"),
        optional("params", anything()),
    ];
    let mut event = by_kind(object("event", properties), "eventType", &BUILT_IN_EVENTS, params);
    if let Some(cases) = event["allOf"].as_array_mut() {
        cases.push(signal_case(TRANSITION_EVENT, transition_properties()));
        cases.push(signal_case(SHOW_EVENT, show_properties()));
        cases.push(signal_case(PLAY_AMBIENCE_EVENT, ambience_properties()));
        cases.push(signal_case(STOP_AMBIENCE_EVENT, stop_ambience_properties()));
    }
    event
}

/// An editor offers these keys and refuses nothing, since the signal may be the game's own.
fn signal_case(event_name: &str, properties: Vec<Property>) -> Schema {
    let params = json!({ "properties": open_object(properties)["properties"] });
    json!({ "if": key_is("eventType", event_name), "then": open_object([optional("params", params)]) })
}

fn transition_properties() -> Vec<Property> {
    let names: Vec<_> = TransitionStyle::with_names().map(|(name, _)| name).collect();
    vec![
        optional("name", json!({ "examples": names })).described("How the following backgrounds come in, or a mask"),
        optional("duration", anything()).described("In seconds"),
    ]
}

fn show_properties() -> Vec<Property> {
    vec![
        optional("character", anything()).described("Who is shown, without becoming the speaker"),
        optional("position", anything()).described("From 1 to 5, the name of a slot, or leave"),
        optional("emotion", anything()).described("One of the character's expressions"),
    ]
}

fn ambience_properties() -> Vec<Property> {
    let sound = optional("sound", anything()).described("It loops, beside any other ambience");
    [sound].into_iter().chain(sound::options(|_| anything())).collect()
}

fn stop_ambience_properties() -> Vec<Property> {
    vec![
        optional("sound", anything()).described("The one to stop; by default, all"),
        optional("fadeOutMs", anything()).described("600 by default"),
    ]
}

fn params(event_name: &str, event: BuiltInEvent) -> Option<Schema> {
    let seconds = || or_quoted(between(ranges::SECONDS));
    let properties = match event {
        BuiltInEvent::HideImage => Vec::new(),
        BuiltInEvent::StopMusic => vec![fade_out()],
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
    [required(clip_key, text())].into_iter().chain(sound::options(or_quoted)).collect()
}

fn fade_out() -> Property {
    optional("fadeOutMs", or_quoted(millis())).described("600 by default")
}

/// An editor saves each of the `params` as a text.
fn or_quoted(mut schema: Schema) -> Schema {
    if let Some(types) = schema["type"].as_array_mut() {
        types.push("string".into());
    }
    schema
}
