//! Which schema goes with which format.

use super::builders::Schema;
use super::{action_graph, arc, cast, common, layered, story};

#[derive(Clone, Copy, clap::ValueEnum)]
pub(crate) enum SchemaFormat {
    Cutscenes,
    Dialogues,
    Story,
    Episode,
    Actions,
    Arc,
    Cast,
    Theme,
}

/// The schema for a whole file.
pub(crate) fn schema(format: SchemaFormat) -> Schema {
    let mut schema = match format {
        SchemaFormat::Cutscenes | SchemaFormat::Dialogues => layered::file(),
        SchemaFormat::Story => story::file(),
        SchemaFormat::Episode => story::episode_file(),
        SchemaFormat::Actions => action_graph::file(),
        SchemaFormat::Arc => arc::file(),
        SchemaFormat::Cast => cast::file(),
        SchemaFormat::Theme => common::theme_file(),
    };
    schema["$schema"] = "http://json-schema.org/draft-07/schema#".into();
    schema
}
