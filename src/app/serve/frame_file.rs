//! Handing frames to the game.

use crate::source::{Problem, files};
use std::fs::File;
use std::io::{self, Write};
use std::path::Path;

pub(super) fn write(path: &Path, rgba: &[u8]) -> Result<(), Problem> {
    if path.exists() && !path.is_file() {
        return Err(files::cannot_write(path, "it is not a plain file"));
    }
    write_in_place(path, rgba).map_err(|error| files::cannot_write(path, error))
}

/// The file is never truncated on the way: the game may have it mapped, and would crash on a hole.
fn write_in_place(path: &Path, rgba: &[u8]) -> io::Result<()> {
    let mut file = File::options().write(true).create(true).truncate(false).open(path)?;
    if file.metadata()?.len() > rgba.len() as u64 {
        file.set_len(rgba.len() as u64)?;
    }
    file.write_all(rgba)
}
