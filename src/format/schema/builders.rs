//! The pieces that schemas are put together from. Each allows `null`, which the readers take for a missing value,
//! until it is made `present`.

use crate::format::ranges::{self, Range};
use serde_json::json;

pub(super) type Schema = serde_json::Value;

/// One key of an object, and the schema of its value.
pub(super) struct Property {
    key: &'static str,
    /// It lies apart, since the code that moves hundreds of these about is a fair part of the executable.
    schema: Box<Schema>,
    is_required: bool,
}

impl Property {
    /// Adds the words that an editor shows for the key.
    pub fn described(mut self, description: &str) -> Self {
        self.schema["description"] = description.into();
        self
    }
}

#[inline(never)]
pub(super) fn required(key: &'static str, schema: Schema) -> Property {
    Property { key, schema: present(schema).into(), is_required: true }
}

/// A value that may be neither `null` nor an empty text.
pub(super) fn present(mut schema: Schema) -> Schema {
    if let Some(Schema::Array(values)) = schema.get_mut("enum") {
        values.retain(|value| !value.is_null());
    }
    if let Some(Schema::Array(types)) = schema.get_mut("type") {
        types.retain(|name| name != "null");
        if types.contains(&"string".into()) {
            schema["minLength"] = 1.into();
        }
    }
    schema
}

#[inline(never)]
pub(super) fn optional(key: &'static str, schema: Schema) -> Property {
    Property { key, schema: schema.into(), is_required: false }
}

/// Keys that the player accepts and ignores.
pub(super) fn ignored(keys: &[&'static str]) -> Vec<Property> {
    keys.iter().map(|key| optional(key, anything())).collect()
}

/// An object that has no keys but these. If a key is listed twice, it has the first's place and the last's schema.
pub(super) fn object(title: &str, properties: impl IntoIterator<Item = Property>) -> Schema {
    let mut object = open_object(properties);
    object["title"] = title.into();
    object["additionalProperties"] = false.into();
    object
}

/// An object that may have other keys too.
pub(super) fn open_object(properties: impl IntoIterator<Item = Property>) -> Schema {
    let mut object = json!({ "type": ["object", "null"], "properties": {} });

    let mut required_keys = Vec::new();
    for property in properties {
        if property.is_required {
            required_keys.push(property.key);
        }
        object["properties"][property.key] = *property.schema;
    }

    if !required_keys.is_empty() {
        object["required"] = required_keys.into();
    }
    object
}

/// The object at the top of a file, which may name its schema.
pub(super) fn whole_file(mut object: Schema) -> Schema {
    object["properties"]["$schema"] = json!({ "type": "string" });
    present(object)
}

/// Is met by an object that has this name at a key.
pub(super) fn key_is(key: &str, name: &str) -> Schema {
    json!({ "properties": { key: { "const": name } }, "required": [key] })
}

/// An object whose name at `key` tells what else it holds. `of_kind` describes that, for a value of a reader's table.
pub(super) fn by_kind<T: Copy>(
    mut object: Schema,
    key: &str,
    table: &[(&str, T)],
    of_kind: impl Fn(&str, T) -> Option<Schema>,
) -> Schema {
    let case = |&(name, kind): &(&str, T)| Some(json!({ "if": key_is(key, name), "then": of_kind(name, kind)? }));
    object["allOf"] = table.iter().filter_map(case).collect();
    object
}

/// An object of `parameters` or `params`, which must be there if one of its keys must.
pub(super) fn with_parameters(key: &'static str, parameters: Schema) -> Schema {
    let is_required = parameters.get("required").is_some();
    open_object([if is_required { required(key, parameters) } else { optional(key, parameters) }])
}

/// One of the file's `definitions`.
pub(super) fn reference(name: &str) -> Schema {
    json!({ "$ref": format!("#/definitions/{name}") })
}

/// An object whose keys are the user's own names.
pub(super) fn map(values: Schema) -> Schema {
    json!({ "type": ["object", "null"], "additionalProperties": values })
}

pub(super) fn list(items: Schema) -> Schema {
    json!({ "type": ["array", "null"], "items": items })
}

pub(super) fn filled_list(items: Schema) -> Schema {
    let mut list = list(items);
    list["minItems"] = 1.into();
    list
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

pub(super) fn between(range: Range) -> Schema {
    let mut number = json!({ "type": ["number", "null"], "minimum": range.start() });
    if range.end().is_finite() {
        number["maximum"] = (*range.end()).into();
    }
    number
}

pub(super) fn millis() -> Schema {
    between(ranges::MILLIS)
}

/// An end comes after its start, so it is never 0.
pub(super) fn end_millis() -> Schema {
    let mut end = millis();
    end["exclusiveMinimum"] = end["minimum"].clone();
    end
}

/// One of the names in a reader's table.
pub(super) fn one_of<T>(table: &[(&str, T)]) -> Schema {
    let mut values: Vec<_> = table.iter().map(|(name, _)| Schema::from(*name)).collect();
    values.push(Schema::Null);
    json!({ "enum": values })
}
