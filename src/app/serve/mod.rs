//! `cutscene serve`: a game drives the player through stdin and stdout.

mod arguments;
mod frame_file;
mod loaded_content;
mod outbox;
mod pipes;
mod request;
mod server;
mod start;

pub(super) use arguments::Arguments;
pub(super) use start::run;
