//! Story graphs: episodes of nodes, as an editor saves them.

mod assignments;
mod branches;
mod builder;
mod dialogue;
mod editor_keys;
mod episode;
mod episode_files;
mod events;
mod file;
mod nodes;
mod ports;
mod scene_templates;
mod signals;
mod staging;
mod variables;

pub(super) use assignments::OPERATIONS;
pub(super) use editor_keys::EDITOR_KEYS;
pub(super) use episode::NODE_TYPES;
pub(super) use events::{BUILT_IN_EVENTS, BuiltInEvent};
pub(super) use file::lower;
pub(super) use signals::{PLAY_AMBIENCE_EVENT, SHOW_EVENT, STOP_AMBIENCE_EVENT, TRANSITION_EVENT};
pub(super) use variables::VARIABLE_SCOPES;
