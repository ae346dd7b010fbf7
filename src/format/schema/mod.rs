//! A JSON Schema for each JSON format, so that an editor completes and checks as one types. They describe the
//! proper spelling; the readers forgive more.

mod layered;
mod stage;
mod story;

use serde_json::{Value as Schema, json};

/// A key, its schema, and what it means. A `!` after the key makes it required.
type Field = (&'static str, Schema, &'static str);

pub(crate) const FORMATS: [&str; 6] = ["cutscenes", "dialogues", "story", "actions", "arc", "cast"];

/// Of one of `FORMATS`.
pub(crate) fn schema(format: &str) -> Schema {
    let mut schema = match format {
        "cutscenes" | "dialogues" => layered::file(),
        "story" => story::file(),
        "actions" => stage::action_graph(),
        "arc" => stage::arc(),
        _ => stage::cast(),
    };
    schema["$schema"] = "http://json-schema.org/draft-07/schema#".into();
    schema["properties"]["$schema"] = json!({ "type": "string" });
    schema
}

fn object(title: &str, fields: impl IntoIterator<Item = Field>) -> Schema {
    let mut object =
        json!({ "title": title, "type": ["object", "null"], "properties": {}, "additionalProperties": false });
    let mut required = Vec::new();
    for (key, mut schema, meaning) in fields {
        required.extend(key.strip_suffix('!'));
        if !meaning.is_empty() {
            schema["description"] = meaning.into();
        }
        object["properties"][key.trim_end_matches('!')] = schema;
    }
    if !required.is_empty() {
        object["required"] = required.into();
    }
    object
}

/// An object that may have other keys too.
fn open(mut object: Schema) -> Schema {
    object["additionalProperties"] = true.into();
    object
}

fn list(items: Schema) -> Schema {
    json!({ "type": ["array", "null"], "items": items })
}

/// An object whose keys are the user's own names.
fn map(values: Schema) -> Schema {
    json!({ "type": ["object", "null"], "additionalProperties": values })
}

fn text() -> Schema {
    json!({ "type": ["string", "null"] })
}

fn flag() -> Schema {
    json!({ "type": ["boolean", "null"] })
}

fn number() -> Schema {
    json!({ "type": ["number", "null"] })
}

fn between(least: f64, most: f64) -> Schema {
    json!({ "type": ["number", "null"], "minimum": least, "maximum": most })
}

fn millis() -> Schema {
    between(0.0, crate::source::limits::TIME_MS)
}

fn one_of<T>(table: &[(&str, T)]) -> Schema {
    json!({ "enum": table.iter().map(|(name, _)| Schema::from(*name)).chain([Schema::Null]).collect::<Vec<_>>() })
}

/// Keys that the player accepts and ignores.
fn ignored(keys: &[&'static str]) -> Vec<Field> {
    keys.iter().map(|key| (*key, json!({}), "")).collect()
}

/// What any file may have at its top.
fn context() -> Vec<Field> {
    let theme = [
        ("fonts", list(text()), "Font files, tried in order before the built-in one"),
        ("textSize", between(8.0, 96.0), "In pixels, on a screen 720 high"),
        ("textColor", text(), "#rgb, #rrggbb or #rrggbbaa"),
        ("speakerColor", text(), "Also the accent of menus"),
        ("boxColor", text(), "#rgb, #rrggbb or #rrggbbaa"),
        ("boxWidth", between(0.2, 1.0), "The most of the screen's width that the box takes"),
        ("cornerRadius", between(0.0, 100.0), "In pixels, on a screen 720 high"),
        ("align", one_of(&super::theme::ALIGNMENTS), ""),
    ];
    vec![
        ("script", text(), "The Lua file; by default, this file's name with .lua"),
        ("theme", object("theme", theme), "How text looks"),
    ]
}

fn line() -> Vec<Field> {
    vec![
        ("speaker", text(), "Empty for a narrator"),
        ("text", text(), ""),
        ("durationMs", millis(), "Without it, a cutscene's line is timed by its length, and any other waits"),
        ("waitForConfirm", flag(), "Wait for a click, whatever durationMs says"),
        ("voice", text(), "A sound file"),
        ("luaCallback", text(), "A Lua function to call as the line begins"),
    ]
}
