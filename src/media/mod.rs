//! Pictures, decoded ahead of need; and sound, mixed for a device or for a file.

mod coverage;
mod decode;
mod picture;
mod picture_ending;
mod pictures;
mod resample;
mod sound;
mod unreadable;

pub(crate) use coverage::{Cover, Coverage};
pub(crate) use decode::{PictureFacts, decode as decode_picture, inspect as inspect_picture, size as picture_size};
pub(crate) use picture::{MipLevel, Picture, PictureKey};
pub(crate) use pictures::{Pictures, lower_thread_priority};
pub(crate) use sound::{AudioOutput, Playhead, SAMPLE_RATE, STEREO, Soundtrack, mix_down, sound_length, verify_sound};

use std::sync::Arc;

/// Tells whoever sleeps that work on another thread is done.
pub(crate) type Waker = Arc<dyn Fn() + Send + Sync>;
