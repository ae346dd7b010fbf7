//! Keeping an output off the files that it is made from.

use crate::source::{Code, Problem, files};
use std::collections::HashMap;
use std::path::{Path, PathBuf};

/// The files that content uses, as they are on the disk just now.
pub(super) struct FilesInUse {
    /// Two names of one file give one length, so only files of an output's length have to be compared with it.
    by_length: HashMap<u64, Vec<PathBuf>>,
}

impl FilesInUse {
    /// Paths at which there is no file are left out.
    pub fn new(paths: impl IntoIterator<Item = PathBuf>) -> Self {
        let mut by_length = HashMap::<_, Vec<_>>::new();
        for path in paths {
            if let Some(length) = length_of(&path) {
                by_length.entry(length).or_default().push(path);
            }
        }
        Self { by_length }
    }

    /// Fails if writing to `output` would replace one of the files, by whatever name or link.
    pub fn protect_from(&self, output: &Path) -> Result<(), Problem> {
        let Some(used) = self.find(&files::destination(output)) else { return Ok(()) };

        let mut message = format!("will not write over `{}`, which is in use", used.display());
        if !used.ends_with(output) {
            message += &format!(", and which `{}` leads to", output.display());
        }
        Err(Problem::error(Code::FailedWrite, message).cure("give the output another name"))
    }

    /// Whether one of the files can be reached by a name in this folder.
    pub fn has_any_in(&self, folder: &Path) -> bool {
        let mut entries = files::destination(folder).read_dir().into_iter().flatten().flatten();
        entries.any(|entry| self.find(&entry.path()).is_some())
    }

    fn find(&self, path: &Path) -> Option<&PathBuf> {
        let candidates = self.by_length.get(&length_of(path)?)?;
        candidates.iter().find(|used| same_file::is_same_file(used, path).unwrap_or(false))
    }
}

fn length_of(path: &Path) -> Option<u64> {
    let metadata = path.metadata().ok()?;
    metadata.is_file().then_some(metadata.len())
}
