//! Pictures, decoded ahead of need; and sound, mixed for a device or for a file.

mod coverage;
mod decode;
mod picture;
mod pictures;
mod resample;
mod sound;
mod unreadable;

pub(crate) use coverage::{Cover, Coverage};
pub(crate) use decode::{PictureFacts, decode as decode_picture, inspect as inspect_picture, size as picture_size};
pub(crate) use picture::{Picture, PictureKey};
pub(crate) use pictures::{Pictures, lower_thread_priority};
pub(crate) use sound::{AudioOutput, Playhead, SAMPLE_RATE, STEREO, Soundtrack, mix_down, sound_length, verify_sound};

use crate::source::{Code, Place, Problem};
use std::path::Path;
use std::sync::Arc;

/// Tells whoever sleeps that work on another thread is done.
pub(crate) type Waker = Arc<dyn Fn() + Send + Sync>;

fn unreadable(path: &Path, cause: impl std::fmt::Display, kinds: &str) -> Problem {
    let cause = cause.to_string();
    Problem::error(
        Code::UnreadableAsset,
        format!("cannot read `{}`: {}", path.display(), cause.trim().trim_end_matches('.')),
    )
    .at(Place::whole(path))
    .cure(if path.exists() {
        format!("it may be damaged or half-written; export it again, as {kinds}")
    } else {
        "check the path".into()
    })
}
