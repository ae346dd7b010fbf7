//! A light cutscene player: image layers, subtitles, branching stories, Lua and sound.

mod app;
mod check;
mod compose;
mod export;
mod format;
mod lua;
mod media;
mod model;
mod playback;
mod render;
mod show;
mod source;
mod text;

#[doc(hidden)]
pub use app::run_command_line;
