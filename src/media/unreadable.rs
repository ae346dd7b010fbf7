//! What becomes of a picture or a sound that cannot be decoded.

use crate::source::{Code, Place, Problem, files, without_panic};
use std::fmt::Display;
use std::io;
use std::path::Path;

pub(super) fn unreadable_picture(path: &Path, cause: impl Display) -> Problem {
    unreadable(path, &cause.to_string(), "PNG, JPEG, WebP or PSD")
}

pub(super) fn unreadable_painting(path: &Path, cause: &str) -> Problem {
    unreadable(path, cause, "PSD or PSB")
}

pub(super) fn cause_of(error: &io::Error) -> String {
    if error.kind() == io::ErrorKind::UnexpectedEof { "it ends too early".into() } else { error.to_string() }
}

/// Why a sound cannot be played.
#[derive(Clone)]
pub(super) enum SoundFault {
    /// The file is sound of the kind that this names.
    Unsupported(String),
    /// The file is missing, damaged or half-written, as this tells.
    Damaged(String),
}

impl SoundFault {
    pub fn damaged(cause: impl Display) -> Self {
        Self::Damaged(cause.to_string())
    }

    pub fn empty() -> Self {
        Self::damaged("it has no sound in it")
    }
}

impl From<io::Error> for SoundFault {
    fn from(error: io::Error) -> Self {
        Self::damaged(error)
    }
}

pub(super) fn unreadable_sound(path: &Path, fault: SoundFault) -> Problem {
    const FORMATS: &str = "Ogg Vorbis, Opus, WAV, MP3 or FLAC";

    match fault {
        SoundFault::Damaged(cause) => unreadable(path, &cause, FORMATS),
        SoundFault::Unsupported(kind) => {
            let message = format!("`{}` is {kind}, which is not supported: only {FORMATS} is", path.display());
            let cure = "convert it, for instance with: ffmpeg -i FILE NEW.ogg";
            Problem::error(Code::UnreadableAsset, message).at(Place::whole(path)).cure(cure)
        }
    }
}

fn unreadable(path: &Path, cause: &str, supported_formats: &str) -> Problem {
    let message = format!("cannot read `{}`: {}", path.display(), cause.trim().trim_end_matches('.'));
    let cure = if files::is_packed(path) && files::exists(path) {
        format!("copy or make its pack again; if that does not help, export it again, as {supported_formats}")
    } else if path.exists() || files::exists(path) {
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
