//! What becomes of a picture or a sound that cannot be decoded.

use crate::source::{Code, Place, Problem, without_panic};
use std::fmt::Display;
use std::path::Path;

pub(super) fn unreadable_picture(path: &Path, cause: impl Display) -> Problem {
    unreadable(path, &cause.to_string(), "PNG, JPEG or WebP")
}

pub(super) fn unreadable_sound(path: &Path, cause: impl Display) -> Problem {
    unreadable(path, &cause.to_string(), "Ogg Vorbis, WAV, MP3 or FLAC")
}

fn unreadable(path: &Path, cause: &str, supported_formats: &str) -> Problem {
    let message = format!("cannot read `{}`: {}", path.display(), cause.trim().trim_end_matches('.'));
    let cure = if path.exists() {
        format!("it may be damaged or half-written; export it again, as {supported_formats}")
    } else {
        "check the path".to_owned()
    };
    Problem::error(Code::UnreadableAsset, message).at(Place::whole(path)).cure(cure)
}

/// Runs a decoder. One that panics on a damaged file has only failed, and prints nothing.
pub(super) fn run_decoder<T, E: ToString>(decode: impl FnOnce() -> Result<T, E>) -> Result<T, String> {
    match without_panic(decode) {
        Some(outcome) => outcome.map_err(|error| error.to_string()),
        None => Err("the decoder gave up".to_owned()),
    }
}
