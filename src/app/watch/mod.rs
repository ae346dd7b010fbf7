//! `--watch`: reloading what is saved, and the artist's window of `cutscene play`.

mod adviser;
mod editor;
mod editor_client;
mod editor_input;
mod posing;
mod problem_list;
mod reloader;
mod time_controls;
mod timeline_layer;
mod watcher;

pub(super) use editor::Editor;
pub(super) use reloader::{IfEntryIsGone, Reloader, WatchedContent};
