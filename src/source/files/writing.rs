//! Writing a file so that, whatever happens, it is either the earlier one or the new one, whole.

use super::{folder_of, identity_on_disk, system};
use crate::source::{Code, Problem};
use std::fmt::Display;
use std::fs::{self, File, Metadata};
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

    pub fn publish(mut self) -> Result<(), Problem> {
        self.finish()?;
        self.replace_target().map_err(|error| self.cannot_write(error))
    }

    /// For a file that took long to make: if it cannot take its name, it takes another, which the error tells.
    pub fn publish_or_keep(mut self) -> Result<(), Problem> {
        self.finish()?;
        let Err(error) = self.replace_target() else { return Ok(()) };

        let problem = self.cannot_write(error);
        let spare = spare_name(&self.target);
        Err(match self.path.persist_noclobber(&spare) {
            Ok(()) => problem.cure(format!("it may be open in another program; the new file is `{}`", spare.display())),
            Err(_) => problem,
        })
    }

    fn finish(&self) -> Result<(), Problem> {
        let synced = File::options().write(true).open(&self.path).and_then(|file| file.sync_all());
        synced.map_err(|error| self.cannot_write(error))?;

        let Some(earlier) = self.target.metadata().ok().filter(Metadata::is_file) else { return Ok(()) };
        fs::set_permissions(&self.path, earlier.permissions()).map_err(|error| self.cannot_write(error))
    }

    fn replace_target(&mut self) -> io::Result<()> {
        system::retry_while_held(|| fs::rename(&self.path, &self.target))?;
        self.path.disable_cleanup(true);
        Ok(())
    }
}

/// The first of `film (2).mp4`, `film (3).mp4` and so on that is free.
fn spare_name(target: &Path) -> PathBuf {
    let stem = target.file_stem().unwrap_or_default().to_string_lossy();
    let ending = target.extension().unwrap_or_default();
    let numbered = |number| target.with_file_name(format!("{stem} ({number})")).with_added_extension(ending);
    (2_u32..).map(numbered).find(|path| !path.exists()).unwrap_or_default()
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
