//! `--watch`: reloading what is saved, and the artist's window of `cutscene play`.

mod adviser;
mod awaited_content;
mod editor;
mod editor_client;
mod editor_drawing;
mod editor_keys;
mod editor_pointer;
mod editor_writes;
mod history;
mod keying;
mod posing;
mod problem_list;
mod reloader;
mod retiming;
mod selection;
mod shown_shot;
mod time_controls;
mod timeline_panel;
mod timeline_rows;
mod watch_client;
mod watcher;
mod waveforms;

pub(super) use editor::EditorSetup;
pub(super) use reloader::{IfEntryIsGone, Reloader, WatchedContent};
pub(super) use watch_client::WatchClient;
