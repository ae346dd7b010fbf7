//! The schema for files of layered cutscenes and of dialogues, which may be one file.

use super::builders::{
    Property, Schema, by_kind, filled_list, flag, list, millis, object, one_of, open_object, optional, reference,
    required, text, whole_file,
};
use super::common::{allow, line_properties, script_and_theme};
use super::{layers, sound, timed};
use crate::format::dialogue::NODE_TYPES;
use crate::format::layered::CHANNELS;
use crate::model::NodeRole;
use serde_json::json;

/// A file is an object with lists, a bare cutscene, or a bare list of cutscenes. Its form is told as the reader tells
/// it, so that an editor offers the keys of that form alone, and reports a mistake once.
pub(super) fn file() -> Schema {
    let mut with_lists = list_properties();
    with_lists.extend(script_and_theme());
    let mut bare_cutscene = cutscene_properties();
    bare_cutscene.extend(script_and_theme());

    // The lists are named here too, so that an editor offers them in an object that is still empty.
    let mut object_forms = open_object(list_properties());
    object_forms["if"] = json!({ "anyOf": [{ "required": ["cutscenes"] }, { "required": ["dialogues"] }] });
    object_forms["then"] = whole_file(object("file of cutscenes and dialogues", with_lists));
    object_forms["else"] = whole_file(object("file of one cutscene", bare_cutscene));

    let own = [("cutscene", object("cutscene", cutscene_properties())), ("dialogue", dialogue())];
    let definitions: Schema = own.into_iter().chain(layers::definitions()).collect();

    json!({
        "type": ["object", "array"],
        "if": { "type": ["array"] },
        "then": filled_list(reference("cutscene")),
        "else": object_forms,
        "definitions": definitions,
    })
}

fn list_properties() -> Vec<Property> {
    vec![optional("cutscenes", list(reference("cutscene"))), optional("dialogues", list(reference("dialogue")))]
}

fn cutscene_properties() -> Vec<Property> {
    let mut properties = vec![
        required("id", text()).described("What the game starts it by"),
        optional("skippable", flag()).described("Whether holding the button skips it; true by default"),
        optional("durationMs", millis()).described("It lasts at least this long"),
        optional("fadeOutMs", millis()).described("At the start, the game darkens"),
        optional("fadeInMs", millis()).described("Then the layers brighten"),
        optional("endFadeOutMs", millis()).described("At the end, the layers darken"),
        optional("endFadeInMs", millis()).described("Then the game brightens"),
        optional("onFadeInCallback", text()).described("A Lua function to call when the opening fades are over"),
        optional("lines", list(timed::line())).described("Subtitles, one after another"),
        optional("audio", list(audio())),
        optional("events", list(timed::event())).described("Effects, callbacks and signals, each at a time"),
        allow(),
    ];
    properties.extend(layers::cutscene_properties());
    properties
}

fn audio() -> Schema {
    let properties = [
        required("path", text()).described("Ogg Vorbis, Opus, WAV, MP3 or FLAC"),
        optional("startMs", millis()),
        optional("channel", one_of(&CHANNELS)).described("One music plays at a time, and any number of the others"),
    ];
    object("audio", properties.into_iter().chain(sound::options(std::convert::identity)))
}

fn dialogue() -> Schema {
    let properties = [
        required("id", text()),
        optional("start", text()).described("By default, the first node"),
        optional("nodes", list(dialogue_node())),
    ];
    object("dialogue", properties)
}

fn dialogue_node() -> Schema {
    by_kind(open_object(node_properties()), "type", &NODE_TYPES, node_of_type)
}

fn node_of_type(type_name: &str, role: NodeRole) -> Option<Schema> {
    let mut properties = node_properties();
    match role {
        NodeRole::Dialogue => properties.extend(line_properties()),
        NodeRole::Condition => {
            let choice = object("choice", [optional("text", text()), next()]);
            properties.push(required("choices", filled_list(choice)));
        }
        NodeRole::Event => properties.push(required("cutsceneId", text()).described("Anything that is loaded")),
        _ => {}
    }
    Some(object(&format!("{type_name} node"), properties))
}

/// The keys that a dialogue's node has, whatever its type.
fn node_properties() -> Vec<Property> {
    vec![required("id", text()), required("type", one_of(&NODE_TYPES)), next()]
}

fn next() -> Property {
    optional("next", text()).described("A node's id; without it, the dialogue ends")
}
