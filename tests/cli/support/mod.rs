//! What the tests share: a folder to play from, and ways to read what the player printed, drew and sounded.

mod animated;
mod audio;
mod font_tables;
mod frame;
mod json;
mod painting;
mod process;
mod project;
mod pulse;
mod screen;
mod terminal;
mod trace;
mod zip;

pub use animated::{Disposal, Patch, animated};
pub use audio::Audio;
pub use font_tables::FontTables;
pub use frame::{BLACK, BLUE, Frame, GREEN, RED, Rgb, WHITE, is_near};
pub use json::commented_json;
pub use painting::{Packing, PaintedLayer, PaintedMask, Painting};
pub use process::{Outcome, Running, wait_for, wait_until};
pub use project::Project;
pub use pulse::Pulse;
pub use screen::{Screen, Window};
pub use terminal::on_terminal;
pub use trace::Trace;
pub use zip::zip;
