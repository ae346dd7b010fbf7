//! Story graphs.

use super::{Field, Schema, between, context, ignored, line, list, map, object, one_of, open, stage, text};
use crate::format::story::{EDITORS_OWN, OPERATIONS, SCOPES, TYPES};
use serde_json::json;

/// The fields come last, so that they describe a key which both have.
fn editors(title: &str, also_ignored: &[&'static str], fields: impl IntoIterator<Item = Field>) -> Schema {
    object(title, ignored(&EDITORS_OWN).into_iter().chain(ignored(also_ignored)).chain(fields))
}

/// A port or another item of a node, whose id is optional.
fn item(title: &str, fields: impl IntoIterator<Item = Field>) -> Schema {
    list(object(title, [("id", text(), "")].into_iter().chain(fields)))
}

fn condition(key: &'static str) -> Field {
    (key, text(), "An expression that is true or false, such as `gold >= 5 && !seen`")
}

fn label() -> Field {
    ("label", text(), "")
}

pub(super) fn file() -> Schema {
    let id = || ("id!", text(), "");
    let default = json!({ "type": ["number", "string", "boolean", "null"] });
    let variable = [
        id(),
        ("scope", one_of(&SCOPES), "global by default"),
        ("default", default, "It also sets the variable's type"),
    ];
    let template = [id(), ("background", text(), ""), ("slots", map(between(1.0, 5.0)), "Names for positions")];
    let episode = [id(), ("name", text(), ""), ("description", text(), ""), ("nodes", list(node()), "")];
    let fields = vec![
        ("id", text(), "By default, the file's name"),
        ("startEpisodeId", text(), "By default, the first"),
        ("variables", list(editors("variable", &["name", "description"], variable)), ""),
        ("characters", list(editors("character", &["description"], [vec![id()], stage::actor()].concat())), ""),
        ("sceneTemplates", list(editors("scene template", &["name"], template)), ""),
        ("episodes!", list(editors("episode", &[], episode)), ""),
        stage::cast_field(),
    ];
    let mut file = editors("story graph", &["name", "description"], [fields, context()].concat());
    file["definitions"] = json!({ "lines": lines() });
    file
}

fn assignments() -> Schema {
    let fields = [
        ("variableId!", text(), ""),
        ("scope", one_of(&SCOPES), "By default, the declared one"),
        ("characterId", text(), "Whose, for a character's variable"),
        ("operation", one_of(&OPERATIONS), "set by default"),
        ("expression", text(), ""),
    ];
    item("assignment", fields)
}

fn option() -> Vec<Field> {
    vec![label(), condition("condition"), ("variableChanges", assignments(), "Made when it is chosen")]
}

fn lines() -> Schema {
    let options =
        item("inline option", [option(), vec![("lines", json!({ "$ref": "#/definitions/lines" }), "")]].concat());
    let modifier = open(object(
        "modifier",
        [("id", text(), ""), ("type", text(), "`brancher` offers options after the line"), ("options", options, "")],
    ));
    item(
        "story line",
        [line(), vec![("emotion", text(), "One of the speaker's expressions"), ("modifiers", list(modifier), "")]]
            .concat(),
    )
}

fn node() -> Schema {
    let branch = [
        ("targetNodeId", text(), ""),
        ("sourceHandle", text(), "The id of its port, or `else`"),
        ("targetHandle", text(), ""),
        label(),
        condition("condition"),
    ];
    let event = [
        ("eventType!", text(), "One that the player does not know goes to the game as a signal"),
        ("params", map(json!({})), ""),
    ];
    let fields = [
        ("id!", text(), ""),
        ("nodeType!", one_of(&TYPES), ""),
        ("branches", item("branch", branch), "Where it leads"),
        ("dialogueLines", json!({ "$ref": "#/definitions/lines" }), ""),
        ("choices", item("choice", option()), "Offered after the last line"),
        ("conditionArms", item("arm", [label(), condition("expression")]), "The first that is true is taken"),
        ("randomOutputs", item("random output", [label(), ("weight", between(0.0, 1e12), "1 by default")]), ""),
        ("assignments", assignments(), ""),
        ("eventActions", item("event", event), ""),
        ("episodeLinks", item("episode link", [("targetEpisodeId", text(), ""), label(), condition("condition")]), ""),
        (
            "enterConditions",
            item("entry condition", [label(), condition("expression")]),
            "If one is false, the node is passed over",
        ),
        ("variableActions", assignments(), "Made on entering"),
        ("sceneTemplateId", text(), ""),
        ("slotAssignments", map(text()), "A character for each slot"),
    ];
    editors("node", &[], fields)
}
