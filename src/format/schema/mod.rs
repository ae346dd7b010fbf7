//! A JSON Schema for each JSON format, so that an editor completes and checks as one types. They describe the
//! proper spelling; the readers forgive more.

mod action_graph;
mod arc;
mod builders;
mod cast;
mod common;
mod formats;
mod layered;
mod layers;
mod sound;
mod story;
mod story_events;
mod timed;

pub(crate) use formats::{SchemaFormat, schema};
