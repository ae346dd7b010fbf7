//! A light cutscene player: image layers, subtitles, branching stories, Lua and sound.
//!
//! Most games run the `cutscene` executable. A Rust program can instead load content, play it on its own clock, hear
//! its events and draw its frames:
//!
//! ```
//! use std::time::Duration;
//!
//! let library = cutscene::Library::load(["assets/samples/lighthouse.json"])?;
//! let mut run = library.play("lighthouse", 0)?;
//! let mut lines = Vec::new();
//! while run.is_playing() {
//!     for event in run.advance(Duration::from_millis(500))? {
//!         match event.name() {
//!             "line" => lines.extend(event.text("text").map(String::from)),
//!             "choices" => run.choose(0)?,
//!             _ => {}
//!         }
//!     }
//!     run.confirm();
//! }
//! assert!(lines.len() > 10);
//!
//! let rgba = library.play("lighthouse", 0)?.render(320, 180)?;
//! assert_eq!(rgba.len(), 320 * 180 * 4);
//! # Ok::<(), cutscene::Error>(())
//! ```

#![warn(missing_docs)]

mod api;
mod app;
mod check;
mod compose;
mod export;
mod format;
mod loading;
mod lua;
mod media;
mod model;
mod playback;
mod present;
mod render;
mod session;
mod source;
mod text;

pub use api::{Error, Event, Library, Run, Start};
#[doc(hidden)]
pub use app::run_command_line;
/// The type of events' fields, variables and settings.
pub use serde_json::Value as Json;
