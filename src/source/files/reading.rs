//! Opening a file, on the disk or built in.

use super::demo::{built_in, built_in_names};
use crate::source::{Code, Place, Problem};
use std::fmt::Display;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Cursor, Seek};
use std::path::Path;
use std::time::SystemTime;

const BUFFER_BYTES: usize = 1 << 16;

pub(crate) trait Stream: BufRead + Seek + Send + Sync {}
impl<T: BufRead + Seek + Send + Sync> Stream for T {}

pub(crate) fn exists(path: &Path) -> bool {
    built_in(path).is_some() || path.is_file()
}

/// What changes when a file is saved again.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Stamp {
    byte_count: u64,
    saved_at: SystemTime,
}

pub(super) fn stamp(path: &Path) -> Option<Stamp> {
    let metadata = path.metadata().ok()?;
    Some(Stamp { byte_count: metadata.len(), saved_at: metadata.modified().ok()? })
}

/// The names of a folder's files and folders, in order. There are none if it cannot be read.
pub(crate) fn names_in(folder: &Path) -> Vec<String> {
    let on_disk = folder.read_dir().into_iter().flatten().flatten();
    let mut names: Vec<_> = on_disk.filter_map(|entry| entry.file_name().into_string().ok()).collect();
    names.extend(built_in_names(folder).map(String::from));
    names.sort();
    names
}

/// A file's bytes, and how many there are.
pub(crate) fn open(path: &Path) -> io::Result<(Box<dyn Stream>, u64)> {
    if let Some(bytes) = built_in(path) {
        return Ok((Box::new(Cursor::new(bytes)), bytes.len() as u64));
    }

    // Opening a pipe or a device could wait for ever.
    let metadata = path.metadata()?;
    if !metadata.is_file() {
        return Err(io::Error::other(if metadata.is_dir() { "it is a folder" } else { "it is not a plain file" }));
    }
    Ok((Box::new(BufReader::with_capacity(BUFFER_BYTES, File::open(path)?)), metadata.len()))
}

pub(crate) fn read(path: &Path) -> io::Result<Vec<u8>> {
    let (mut stream, _) = open(path)?;
    let mut bytes = Vec::new();
    stream.read_to_end(&mut bytes)?;
    Ok(bytes)
}

pub(crate) fn cannot_read(path: &Path, cause: impl Display) -> Problem {
    Problem::error(Code::UnreadableFile, format!("cannot read `{}`: {cause}", path.display()))
        .at(Place::whole(path))
        .cure("check the path, and that the file may be read")
}
