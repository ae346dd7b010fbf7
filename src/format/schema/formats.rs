//! Which schema goes with which format.

use super::builders::Schema;
use super::{action_graph, arc, cast, layered, story};
use serde_json::json;

#[derive(Clone, Copy, clap::ValueEnum)]
pub(crate) enum SchemaFormat {
    Cutscenes,
    Dialogues,
    Story,
    Actions,
    Arc,
    Cast,
}

/// The schema for a whole file.
pub(crate) fn schema(format: SchemaFormat) -> Schema {
    let mut schema = match format {
        SchemaFormat::Cutscenes | SchemaFormat::Dialogues => layered::file(),
        SchemaFormat::Story => story::file(),
        SchemaFormat::Actions => action_graph::file(),
        SchemaFormat::Arc => arc::file(),
        SchemaFormat::Cast => cast::file(),
    };
    schema["$schema"] = "http://json-schema.org/draft-07/schema#".into();

    // A file names its schema with a key of its own, which must be allowed too.
    schema["properties"]["$schema"] = json!({ "type": "string" });
    schema
}
