//! Handing frames to the game.

use crate::source::{Problem, files};
use std::fs::File;
use std::io::Write;
use std::path::Path;

/// In place, and never truncated on the way: the game may have the file mapped, and would crash on a hole.
pub(super) fn write(path: &Path, rgba: &[u8]) -> Result<(), Problem> {
    if path.exists() && !path.is_file() {
        return Err(files::cannot_write(path, "it is not a plain file"));
    }
    let written = File::options().write(true).create(true).truncate(false).open(path).and_then(|mut file| {
        if file.metadata()?.len() > rgba.len() as u64 {
            file.set_len(rgba.len() as u64)?;
        }
        file.write_all(rgba)
    });
    written.map_err(|error| files::cannot_write(path, error))
}
