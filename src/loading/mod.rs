//! From paths to a `Library`, and on to an entry that is known to be able to run. Nothing here plays or draws.

mod documents;
mod frames;
mod language;
mod library;
mod packs;
mod preflight;
mod themes;

pub(crate) use documents::{BrokenInFolder, ReadFiles, read_documents, read_packed};
pub(crate) use frames::frame_problems;
pub(crate) use language::{known_languages, verify_language};
pub(crate) use library::{
    build_library, extend_library, findings_in, load_again, load_library, reseeded, verify_voices,
};
pub(crate) use preflight::{
    CheckedEntry, Needs, PictureHeaders, asset_problems, picture_warnings, preflight, probe_asset,
};
