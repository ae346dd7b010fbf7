//! File names that count, such as `frames/%05d.png`.

use std::path::{Path, PathBuf};

/// Gives a file's name with its `%d` or `%05d` filled in, from 0 on.
pub(crate) struct NumberedFiles {
    pattern: PathBuf,
    before_number: String,
    /// The least number of digits.
    width: usize,
    after_number: String,
    next_number: u64,
}

impl NumberedFiles {
    /// There are none if the name has no place for a number.
    pub fn parse(pattern: &Path) -> Option<Self> {
        let (before_number, rest) = pattern.file_name()?.to_str()?.rsplit_once('%')?;
        let (digits, after_number) = rest.split_once('d')?;
        Some(Self {
            pattern: pattern.into(),
            before_number: before_number.into(),
            width: if digits.is_empty() { 0 } else { digits.parse::<u8>().ok()?.into() },
            after_number: after_number.into(),
            next_number: 0,
        })
    }

    pub fn path_of(&self, number: u64) -> PathBuf {
        let Self { before_number, width, after_number, .. } = self;
        self.pattern.with_file_name(format!("{before_number}{number:0width$}{after_number}"))
    }

    pub fn next_path(&mut self) -> PathBuf {
        let path = self.path_of(self.next_number);
        self.next_number += 1;
        path
    }
}
