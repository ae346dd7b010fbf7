//! `cutscene serve`: a game drives the player through stdin and stdout.

mod arguments;
mod commands;
mod frame_file;
mod frames;
mod loaded_content;
mod loaded_packs;
mod outbox;
mod pipes;
mod preload_queue;
mod preloads;
mod reloading;
mod request;
mod request_fields;
mod server;
mod sessions;
mod start;

pub(super) use arguments::Arguments;
pub(super) use start::run;
