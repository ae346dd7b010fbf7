//! Writing a file so that, whatever happens, it is either the earlier one or the new one, whole.

use super::{folder_of, identity_on_disk};
use crate::source::{Code, Problem};
use std::fmt::Display;
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use tempfile::TempPath;

pub(crate) fn write(path: &Path, bytes: &[u8]) -> Result<(), Problem> {
    let draft = Draft::of(path)?;
    draft.write(bytes)?;
    draft.publish()
}

pub(crate) fn cannot_write(path: &Path, cause: impl Display) -> Problem {
    Problem::error(Code::FailedWrite, format!("cannot write `{}`: {cause}", path.display()))
        .cure("check that the folder may be written to and that the disk has room")
}

/// A file in the making. It takes its final name only when it is whole, and is removed otherwise.
pub(crate) struct Draft {
    path: TempPath,
    target: PathBuf,
}

impl Draft {
    pub fn of(target: &Path) -> Result<Self, Problem> {
        // Through a link, the file that it points at is what the user means to replace.
        let target = identity_on_disk(target);
        if target.exists() && !target.is_file() {
            return Err(cannot_write(&target, "it is not a plain file"));
        }
        let path = create_beside(&target).map_err(|error| cannot_write(&target, error))?;
        Ok(Self { path, target })
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn cannot_write(&self, cause: impl Display) -> Problem {
        cannot_write(&self.target, cause)
    }

    pub fn write(&self, bytes: &[u8]) -> Result<(), Problem> {
        fs::write(&self.path, bytes).map_err(|error| self.cannot_write(error))
    }

    pub fn publish(self) -> Result<(), Problem> {
        replace(&self.target, self.path).map_err(|error| cannot_write(&self.target, error))
    }
}

fn create_beside(target: &Path) -> io::Result<TempPath> {
    let folder = folder_of(target);
    fs::create_dir_all(folder)?;

    // It is made as any file is, since tempfile's own could be read by their owner alone.
    let prefix = format!(".{}.", target.file_name().unwrap_or_default().to_string_lossy());
    let file =
        tempfile::Builder::new().prefix(&prefix).suffix(".part").make_in(folder, |path| File::create_new(path))?;
    Ok(file.into_temp_path())
}

fn replace(target: &Path, draft: TempPath) -> io::Result<()> {
    File::options().write(true).open(&draft)?.sync_all()?;
    if let Ok(earlier) = target.metadata() {
        fs::set_permissions(&draft, earlier.permissions())?;
    }
    Ok(draft.persist(target)?)
}
