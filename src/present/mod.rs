//! A session made seen and heard: its controls, its pictures on the GPU and its sound on the device.

mod capture;
mod controls;
mod game_input;
mod live_sound;
mod presenter;
mod recorder;
mod reels;
mod streamer;
mod thumbnails;

pub(crate) use capture::{Capture, PixelSink};
pub(crate) use controls::{Button, Input};
pub(crate) use game_input::{GameInput, Key};
pub(crate) use presenter::{Appearance, Drawing, Presenter, SavedState, StartClock};
pub(crate) use recorder::Recorder;
pub(crate) use streamer::Streamer;
pub(crate) use thumbnails::Thumbnails;
