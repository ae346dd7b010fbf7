//! From a sound file to stereo samples at the mixer's rate: its packets are decoded, looped and then resampled.

mod clip;
mod codec;
mod converter;
mod decoded;
mod head;
mod length;
mod loop_tags;
mod looped;
mod packets;
mod samples;
mod stereo;
mod unsupported;
mod waveform;

pub(super) use clip::Clip;
pub(super) use length::length_of;
pub(crate) use length::{probe_sound, sound_length, verify_sound};
pub(super) use samples::Samples;
pub(crate) use waveform::Waveform;
