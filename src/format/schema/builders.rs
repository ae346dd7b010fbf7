//! The pieces that schemas are put together from. Each allows `null`, which the readers take for a missing value.

use crate::source::limits;
use serde_json::json;

pub(super) type Schema = serde_json::Value;

/// One key of an object, and the schema of its value.
pub(super) struct Property {
    key: &'static str,
    schema: Schema,
    is_required: bool,
}

impl Property {
    /// Adds the words that an editor shows for the key.
    pub fn described(mut self, description: &str) -> Self {
        self.schema["description"] = description.into();
        self
    }
}

pub(super) fn required(key: &'static str, schema: Schema) -> Property {
    Property { key, schema, is_required: true }
}

pub(super) fn optional(key: &'static str, schema: Schema) -> Property {
    Property { key, schema, is_required: false }
}

/// Keys that the player accepts and ignores.
pub(super) fn ignored(keys: &[&'static str]) -> Vec<Property> {
    keys.iter().map(|key| optional(key, anything())).collect()
}

/// An object that has no keys but these. If a key is listed twice, it has the first's place and the last's schema.
pub(super) fn object(title: &str, properties: impl IntoIterator<Item = Property>) -> Schema {
    let mut object =
        json!({ "title": title, "type": ["object", "null"], "properties": {}, "additionalProperties": false });

    let mut required_keys = Vec::new();
    for property in properties {
        if property.is_required {
            required_keys.push(property.key);
        }
        object["properties"][property.key] = property.schema;
    }

    if !required_keys.is_empty() {
        object["required"] = required_keys.into();
    }
    object
}

/// An object that may have other keys too.
pub(super) fn open_object(title: &str, properties: impl IntoIterator<Item = Property>) -> Schema {
    let mut object = object(title, properties);
    object["additionalProperties"] = true.into();
    object
}

/// An object whose keys are the user's own names.
pub(super) fn map(values: Schema) -> Schema {
    json!({ "type": ["object", "null"], "additionalProperties": values })
}

pub(super) fn list(items: Schema) -> Schema {
    json!({ "type": ["array", "null"], "items": items })
}

pub(super) fn anything() -> Schema {
    json!({})
}

pub(super) fn text() -> Schema {
    json!({ "type": ["string", "null"] })
}

pub(super) fn flag() -> Schema {
    json!({ "type": ["boolean", "null"] })
}

pub(super) fn number() -> Schema {
    json!({ "type": ["number", "null"] })
}

pub(super) fn between(least: f64, most: f64) -> Schema {
    json!({ "type": ["number", "null"], "minimum": least, "maximum": most })
}

pub(super) fn millis() -> Schema {
    between(0.0, limits::TIME_MS)
}

/// One of the names in a reader's table.
pub(super) fn one_of<T>(table: &[(&str, T)]) -> Schema {
    let mut values: Vec<_> = table.iter().map(|(name, _)| Schema::from(*name)).collect();
    values.push(Schema::Null);
    json!({ "enum": values })
}
