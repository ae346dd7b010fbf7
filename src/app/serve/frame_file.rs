//! Handing frames to the game.

use crate::source::{Problem, files};
use std::collections::VecDeque;
use std::fs::File;
use std::io::{self, Seek, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

const MOST_OPEN_FILES: usize = 8;

/// A file that frames are written to. Its copies share the open file.
#[derive(Clone)]
pub(super) struct FrameFile {
    path: PathBuf,
    file: Arc<File>,
}

impl FrameFile {
    pub fn open(path: &Path) -> Result<Self, Problem> {
        if path.exists() && !path.is_file() {
            return Err(files::cannot_write(path, "it is not a plain file"));
        }
        let opened = File::options().write(true).create(true).truncate(false).open(path);
        Ok(Self { path: path.into(), file: Arc::new(opened.map_err(|error| files::cannot_write(path, error))?) })
    }

    pub fn write(&self, rgba: &[u8]) -> Result<(), Problem> {
        write_in_place(&self.file, rgba).map_err(|error| files::cannot_write(&self.path, error))
    }
}

/// The file is never truncated on the way: the game may have it mapped, and would crash on a hole.
fn write_in_place(mut file: &File, rgba: &[u8]) -> io::Result<()> {
    if file.metadata()?.len() > rgba.len() as u64 {
        file.set_len(rgba.len() as u64)?;
    }
    file.rewind()?;
    file.write_all(rgba)
}

/// The files that the game wants kept open, since an antivirus reads a file through each time that it is closed.
#[derive(Default)]
pub(super) struct OpenFrameFiles(VecDeque<FrameFile>);

impl OpenFrameFiles {
    pub fn open(&mut self, path: &Path, keeps_open: bool) -> Result<FrameFile, Problem> {
        let kept = self.0.iter().position(|kept| kept.path == path).and_then(|index| self.0.remove(index));
        let file = kept.filter(|_| keeps_open).map_or_else(|| FrameFile::open(path), Ok)?;
        if keeps_open {
            self.0.truncate(MOST_OPEN_FILES - 1);
            self.0.push_front(file.clone());
        }
        Ok(file)
    }
}
