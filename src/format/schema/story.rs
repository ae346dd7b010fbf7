//! The schema for story graphs, and the one for an episode in a file of its own.

use super::builders::{
    Property, Schema, between, filled_list, ignored, key_is, list, map, object, one_of, open_object, optional, present,
    reference, required, text, whole_file,
};
use super::cast::{actor_properties, cast_property};
use super::common::{line_properties, script_and_theme};
use super::story_events::event;
use crate::format::ranges;
use crate::format::story::{EDITOR_KEYS, NODE_TYPES, OPERATIONS, VARIABLE_SCOPES};
use serde_json::json;

pub(super) fn file() -> Schema {
    let mut properties = vec![
        optional("id", text()).described("By default, the file's name"),
        optional("startEpisodeId", text()).described("By default, the first"),
        optional("variables", list(variable())),
        optional("characters", list(character())),
        optional("sceneTemplates", list(scene_template())),
        required("episodes", filled_list(episode_or_path())).described("Each is an episode, or the path of its file"),
        cast_property(),
    ];
    properties.extend(script_and_theme());

    file_with_lines(object_with_editor_keys("story graph", &["name", "description"], properties))
}

pub(super) fn episode_file() -> Schema {
    file_with_lines(episode(optional("id", text()).described("By default, the file's name")))
}

/// A line's options hold lines in their turn, so a list of lines is defined once, and referred to.
fn file_with_lines(object: Schema) -> Schema {
    let mut file = whole_file(object);
    file["definitions"] = json!({ "lines": list(line()) });
    file
}

fn variable() -> Schema {
    let any_value = json!({ "type": ["number", "string", "boolean", "null"] });
    let properties = [
        required("id", text()),
        optional("scope", one_of(&VARIABLE_SCOPES)).described("global by default"),
        optional("default", any_value).described("It also sets the variable's type"),
    ];
    object_with_editor_keys("variable", &["name", "description"], properties)
}

fn character() -> Schema {
    let mut properties = vec![required("id", text())];
    properties.extend(actor_properties());
    object_with_editor_keys("character", &["description"], properties)
}

fn scene_template() -> Schema {
    let properties = [
        required("id", text()),
        optional("background", text()),
        optional("slots", map(present(between(ranges::SLOT_POSITION)))).described("Names for positions"),
    ];
    object_with_editor_keys("scene template", &["name"], properties)
}

fn episode_or_path() -> Schema {
    let mut item = episode(required("id", text()));
    item["type"] = json!(["object", "string", "null"]);
    item["minLength"] = 1.into();
    item
}

fn episode(id: Property) -> Schema {
    let properties = [
        id,
        optional("name", text()),
        optional("description", text()),
        optional("variables", list(variable())).described("They join the story's"),
        required("nodes", filled_list(node())),
    ];
    object_with_editor_keys("episode", &[], properties)
}

/// A comment may have any keys, which are ignored.
fn node() -> Schema {
    let mut node = open_object([required("id", text())]);
    node["if"] = key_is("nodeType", "comment");
    node["else"] = node_that_plays();
    node
}

fn node_that_plays() -> Schema {
    let choice = object_with_optional_id("choice", option_properties());
    let arm = object_with_optional_id("arm", [label(), condition("expression")]);
    let enter_condition = object_with_optional_id("entry condition", [label(), condition("expression")]);

    let properties = [
        required("id", text()),
        required("nodeType", one_of(&NODE_TYPES)),
        optional("branches", list(branch())).described("Where it leads"),
        optional("dialogueLines", reference("lines")),
        optional("choices", list(choice)).described("Offered after the last line"),
        optional("conditionArms", list(arm)).described("The first that is true is taken"),
        optional("randomOutputs", list(random_output())),
        optional("assignments", list(assignment())),
        optional("eventActions", list(event())),
        optional("episodeLinks", list(episode_link())),
        optional("enterConditions", list(enter_condition)).described("If one is false, the node is passed over"),
        optional("variableActions", list(assignment())).described("Made on entering"),
        optional("sceneTemplateId", text()),
        optional("slotAssignments", map(text())).described("A character for each slot"),
    ];
    object_with_editor_keys("node", &[], properties)
}

fn branch() -> Schema {
    let properties = [
        optional("targetNodeId", text()),
        optional("sourceHandle", text()).described("The id of its port, or `else`"),
        optional("targetHandle", text()),
        label(),
        condition("condition"),
    ];
    object_with_optional_id("branch", properties)
}

fn random_output() -> Schema {
    let weight = optional("weight", between(ranges::WEIGHT)).described("1 by default");
    object_with_optional_id("random output", [label(), weight])
}

fn assignment() -> Schema {
    let properties = [
        required("variableId", text()),
        optional("scope", one_of(&VARIABLE_SCOPES)).described("By default, the declared one"),
        optional("characterId", text()).described("Whose, for a character's variable"),
        optional("operation", one_of(&OPERATIONS)).described("set by default"),
        optional("expression", text()),
    ];
    object_with_optional_id("assignment", properties)
}

fn episode_link() -> Schema {
    object_with_optional_id("episode link", [optional("targetEpisodeId", text()), label(), condition("condition")])
}

fn line() -> Schema {
    let mut properties = line_properties();
    properties.push(optional("emotion", text()).described("One of the speaker's expressions"));
    properties.push(optional("modifiers", list(modifier())));
    object_with_optional_id("story line", properties)
}

/// Any modifier but a `brancher` is the editor's own, and may have any keys.
fn modifier() -> Schema {
    let modifier_type = || optional("type", text()).described("`brancher` offers options after the line");

    let mut modifier = open_object([modifier_type()]);
    modifier["if"] = key_is("type", "brancher");
    modifier["then"] =
        object_with_optional_id("brancher", [modifier_type(), optional("options", list(inline_option()))]);
    modifier
}

fn inline_option() -> Schema {
    let mut properties = option_properties();
    properties.push(optional("lines", reference("lines")));
    object_with_optional_id("inline option", properties)
}

/// The keys that a node's choices and a line's options share.
fn option_properties() -> Vec<Property> {
    let changes = optional("variableChanges", list(assignment())).described("Made when it is chosen");
    vec![label(), condition("condition"), changes]
}

fn label() -> Property {
    optional("label", text())
}

fn condition(key: &'static str) -> Property {
    optional(key, text()).described("An expression that is true or false, such as `gold >= 5 && !seen`")
}

/// The object's own properties come last, so that they describe a key which the editor's keys have too.
fn object_with_editor_keys(
    title: &str,
    also_ignored: &[&'static str],
    own_properties: impl IntoIterator<Item = Property>,
) -> Schema {
    let mut properties = ignored(&EDITOR_KEYS);
    properties.extend(ignored(also_ignored));
    properties.extend(own_properties);
    object(title, properties)
}

/// An editor may give an id to any item of a node, such as a port or a line.
fn object_with_optional_id(title: &str, own_properties: impl IntoIterator<Item = Property>) -> Schema {
    let mut properties = vec![optional("id", text())];
    properties.extend(own_properties);
    object(title, properties)
}
