//! Which schema goes with the name of a format.

use super::builders::Schema;
use super::{action_graph, arc, cast, layered, story};
use serde_json::json;

/// The names of the formats that have a schema.
pub(crate) const FORMATS: [&str; 6] = ["cutscenes", "dialogues", "story", "actions", "arc", "cast"];

/// The schema for a whole file of one of `FORMATS`.
pub(crate) fn schema(format: &str) -> Schema {
    let mut schema = match format {
        "cutscenes" | "dialogues" => layered::file(),
        "story" => story::file(),
        "actions" => action_graph::file(),
        "arc" => arc::file(),
        _ => cast::file(),
    };
    schema["$schema"] = "http://json-schema.org/draft-07/schema#".into();

    // A file names its schema with a key of its own, which must be allowed too.
    schema["properties"]["$schema"] = json!({ "type": "string" });
    schema
}
