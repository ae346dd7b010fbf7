//! Pictures, decoded ahead of need; and sound, mixed for a device or for a file.

mod catalogue;
mod clip;
mod coverage;
mod decode;
mod decode_queue;
mod mixer;
mod output;
mod picture;
mod resample;
mod soundtrack;
mod threads;

pub(crate) use catalogue::PictureCatalogue;
pub(crate) use clip::{length as sound_length, verify as verify_sound};
pub(crate) use coverage::{Cover, Coverage};
pub(crate) use decode::{PictureFacts, decode as decode_picture, inspect as inspect_picture, size as picture_size};
pub(crate) use decode_queue::{DecodeQueue, DecodedPicture, Urgency};
pub(crate) use mixer::{SAMPLE_RATE, STEREO, mix_down};
pub(crate) use output::{AudioOutput, Playhead};
pub(crate) use picture::{Picture, PictureKey};
pub(crate) use soundtrack::Soundtrack;
pub(crate) use threads::{Waker, lower_thread_priority, no_waker};

use crate::source::{Code, Place, Problem};
use std::path::Path;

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
