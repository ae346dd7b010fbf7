//! Sound: what plays when, reading it from files, and mixing it for a device or for an export.

mod clip;
mod clip_cache;
mod device;
mod follower;
mod length;
mod mix_down;
mod mix_format;
mod mixer;
mod output;
mod samples;
mod soundtrack;

pub(crate) use follower::Playhead;
pub(crate) use length::{sound_length, verify_sound};
pub(crate) use mix_down::mix_down;
pub(crate) use mix_format::{SAMPLE_RATE, STEREO};
pub(crate) use output::AudioOutput;
pub(crate) use soundtrack::Soundtrack;
