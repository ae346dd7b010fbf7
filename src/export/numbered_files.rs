//! File names that count, such as `frames/%05d.png`.

use crate::source::NumberedName;
use std::path::{Path, PathBuf};

/// Gives a file's name with its `%d` or `%05d` filled in, from 0 on.
pub(crate) struct NumberedFiles {
    pattern: PathBuf,
    name: NumberedName,
    next_number: u64,
}

impl NumberedFiles {
    /// There are none if the name has no place for a number.
    pub fn parse(pattern: &Path) -> Option<Self> {
        let name = NumberedName::parse(pattern.file_name()?.to_str()?)?;
        Some(Self { pattern: pattern.into(), name, next_number: 0 })
    }

    pub fn path_of(&self, number: u64) -> PathBuf {
        self.pattern.with_file_name(self.name.with(number))
    }

    pub fn next_path(&mut self) -> PathBuf {
        let path = self.path_of(self.next_number);
        self.next_number += 1;
        path
    }
}
