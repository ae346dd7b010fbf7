//! One module a format, each lowering to `model`. A file's format is told from its content.

mod action_graph;
mod arc;
mod cast;
mod catalogue;
mod dialogue;
mod editing;
mod expression;
mod flow_builder;
mod keys;
mod layered;
mod load;
mod load_options;
mod lowering;
mod markup;
mod node_ids;
mod ranges;
mod recognition;
pub(crate) mod save;
pub(crate) mod schema;
mod script;
mod settings;
mod shared_casts;
mod sound;
pub(crate) mod state;
mod story;
mod theme;
mod theme_file;
mod translations;
pub(crate) mod units;
mod values;

pub(crate) use catalogue::{UpdatedCatalogue, update as update_catalogue};
pub(crate) use editing::{Numbers, ObjectChange, write_change};
pub(crate) use load::{load, load_if_content};
pub(crate) use load_options::LoadOptions;
pub(crate) use settings::GameOptions;
