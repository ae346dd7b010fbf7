//! Opening a file, on the disk, built in or in a pack.

use super::demo::built_in;
use super::identity_on_disk;
use super::pack::PackedPath;
use crate::source::{Code, Place, Problem};
use std::fmt::Display;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Cursor, Seek};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

const BUFFER_BYTES: usize = 1 << 16;

pub(crate) trait Stream: BufRead + Seek + Send + Sync {}
impl<T: BufRead + Seek + Send + Sync> Stream for T {}

/// Decoders are compiled once for each type that they read, so bytes in memory go to them as a file's do.
pub(crate) fn in_memory(bytes: impl AsRef<[u8]> + Send + Sync + 'static) -> Box<dyn Stream> {
    Box::new(Cursor::new(bytes))
}

pub(crate) fn exists(path: &Path) -> bool {
    match PackedPath::of(path) {
        Some(packed) => packed.member().is_some(),
        None => built_in(path).is_some() || path.is_file(),
    }
}

pub(crate) fn is_packed(path: &Path) -> bool {
    PackedPath::of(path).is_some()
}

/// One spelling for all the ways to name a file.
pub(crate) fn identity(path: &Path) -> PathBuf {
    match PackedPath::of(path) {
        Some(packed) => packed.identity(),
        None => identity_on_disk(path),
    }
}

/// What changes when a file is saved again, or a patch replaces it.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Stamp {
    OnDisk { byte_count: u64, saved_at: SystemTime },
    Packed { byte_count: u64, checksum: u32 },
}

pub(crate) fn stamp(path: &Path) -> Option<Stamp> {
    if let Some(packed) = PackedPath::of(path) {
        let member = packed.member()?;
        return Some(Stamp::Packed { byte_count: member.byte_count, checksum: member.checksum });
    }
    let metadata = path.metadata().ok()?;
    Some(Stamp::OnDisk { byte_count: metadata.len(), saved_at: metadata.modified().ok()? })
}

/// A file's bytes, and how many there are.
pub(crate) fn open(path: &Path) -> io::Result<(Box<dyn Stream>, u64)> {
    if let Some(bytes) = built_in(path) {
        return Ok((in_memory(bytes), bytes.len() as u64));
    }

    if let Some(packed) = PackedPath::of(path) {
        let member = packed.member().ok_or_else(|| io::Error::other("the pack has no such file"))?;
        return Ok((Box::new(BufReader::with_capacity(BUFFER_BYTES, member.open()?)), member.byte_count));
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
