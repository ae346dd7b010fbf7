//! Sound on the audio device. One thread follows the picture and opens files, a second mixes a little ahead, and the
//! device's own takes what has been mixed.

mod clip_cache;
mod device;
mod feed;
mod follower;
mod output;

pub(crate) use follower::Playhead;
pub(crate) use output::AudioOutput;
