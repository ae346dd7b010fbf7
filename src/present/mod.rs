//! A session made seen and heard: its controls, its pictures on the GPU and its sound on the device.

mod capture;
mod controls;
mod live_sound;
mod presenter;
mod recorder;
mod reels;
mod streamer;

pub(crate) use capture::{Capture, PixelSink};
pub(crate) use controls::{Button, Input};
pub(crate) use presenter::{Presenter, StartClock};
pub(crate) use recorder::Recorder;
pub(crate) use streamer::Streamer;
