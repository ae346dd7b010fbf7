//! File names that count, such as `rain/%03d.png`, and the files that they stand for.

use super::{Code, Problem, limits, names};
use std::collections::BTreeMap;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// A file's name with a `%d` or a `%03d` in it.
pub(crate) struct NumberedName {
    pub(super) before: String,
    /// The least number of digits.
    width: usize,
    pub(super) after: String,
}

impl NumberedName {
    /// There is none if the name has no place for a number.
    pub fn parse(name: &str) -> Option<Self> {
        let (before, rest) = name.rsplit_once('%')?;
        let (digits, after) = rest.split_once(['d', 'D'])?;
        let width = if digits.is_empty() { 0 } else { digits.parse::<u8>().ok()?.into() };
        Some(Self { before: before.into(), width, after: after.into() })
    }

    pub fn with(&self, number: u64) -> String {
        let Self { before, width, after } = self;
        format!("{before}{number:0width$}{after}")
    }

    /// The digits that stand in the number's place in a file's name, whatever its case.
    fn digits_in(&self, name: &str) -> Option<String> {
        let name = names::caseless(name);
        let digits = name.strip_prefix(&names::caseless(&self.before))?.strip_suffix(&names::caseless(&self.after))?;
        digits.bytes().all(|byte| byte.is_ascii_digit()).then(|| digits.into())
    }

    fn number_in(&self, name: &str) -> Option<u64> {
        let digits = self.digits_in(name)?;
        let number = digits.parse().ok()?;
        (digits == format!("{number:0width$}", width = self.width)).then_some(number)
    }

    /// This name as it would have to be written to count a file that has another number of digits.
    pub(super) fn fitted_to(&self, name: &str) -> Option<String> {
        let Self { before, after, .. } = self;
        Some(match self.digits_in(name)?.len() {
            1 => format!("{before}%d{after}"),
            width => format!("{before}%0{width}d{after}"),
        })
    }
}

/// The files of a numbered path, in order. There is at least one.
#[derive(Clone, Debug)]
pub(crate) struct Sequence {
    files: Arc<[Arc<Path>]>,
    /// Tells which of the files a language has replaced.
    variant: u64,
}

impl Sequence {
    pub fn files(&self) -> &[Arc<Path>] {
        &self.files
    }

    pub(super) fn with_each_file(&self, replace: impl Fn(&Arc<Path>) -> Arc<Path>) -> Self {
        let files: Arc<[_]> = self.files.iter().map(replace).collect();
        let mut hasher = DefaultHasher::new();
        files.hash(&mut hasher);
        Self { files, variant: hasher.finish() }
    }

    /// The numbers have no gaps, so this tells one sequence from another without a pass over it.
    fn identity(&self) -> (&Path, usize, u64) {
        (&self.files[0], self.files.len(), self.variant)
    }
}

impl PartialEq for Sequence {
    fn eq(&self, other: &Self) -> bool {
        self.identity() == other.identity()
    }
}

impl Eq for Sequence {}

impl Hash for Sequence {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.identity().hash(state);
    }
}

/// The files of one folder that a numbered name counts.
pub(super) struct CountedFiles<'a> {
    name: &'a NumberedName,
    folder: &'a Path,
    /// A number has several names only if they differ in case.
    names_by_number: BTreeMap<u64, Vec<String>>,
}

impl<'a> CountedFiles<'a> {
    /// There are none if the name counts none of the folder's `entries`.
    pub fn among(entries: &[&str], name: &'a NumberedName, folder: &'a Path) -> Option<Self> {
        let mut names_by_number = BTreeMap::<_, Vec<_>>::new();
        for entry in entries {
            if let Some(number) = name.number_in(entry) {
                names_by_number.entry(number).or_default().push(entry.to_string());
            }
        }
        (!names_by_number.is_empty()).then_some(Self { name, folder, names_by_number })
    }

    /// A file whose name is spelt in another case, or that is in none of the folders that are spelt right.
    pub fn misspelt(&self, exact_folders: &[PathBuf]) -> Option<PathBuf> {
        let is_folder_exact = exact_folders.iter().any(|exact| exact == self.folder);
        let mut numbers = self.names_by_number.iter();
        let (_, names) =
            numbers.find(|(number, names)| !is_folder_exact || !names.contains(&self.name.with(**number)))?;
        Some(self.path_of(&names[0]))
    }

    fn path_of(&self, name: &str) -> PathBuf {
        self.folder.strip_prefix(".").unwrap_or(self.folder).join(name)
    }

    /// `written` is the numbered path, for messages.
    pub fn sequence(&self, written: &str) -> Result<Sequence, Problem> {
        let count = self.names_by_number.len();
        if count > limits::FRAMES {
            let message = format!("`{written}` has {count} frames; the limit is 100,000");
            return Err(Problem::error(Code::Limit, message).cure("split it among several layers"));
        }

        let first = u64::from(!self.names_by_number.contains_key(&0));
        let mut files = Vec::new();
        for (expected, (&number, names)) in (first..).zip(&self.names_by_number) {
            if number != expected {
                return Err(self.gap(written, expected, number));
            }
            files.push(self.file_of(number, names, written)?.into());
        }
        Ok(Sequence { files: files.into(), variant: 0 })
    }

    fn file_of(&self, number: u64, names: &[String], written: &str) -> Result<PathBuf, Problem> {
        let exact = self.name.with(number);
        match names {
            [one, other, ..] if !names.contains(&exact) => {
                let message = format!("frame {number} of `{written}` could be `{one}` or `{other}`");
                Err(Problem::error(Code::AmbiguousPath, message).cure("spell the path exactly, or remove one of them"))
            }
            [only] => Ok(self.path_of(only)),
            _ => Ok(self.path_of(&exact)),
        }
    }

    fn gap(&self, written: &str, missing: u64, next: u64) -> Problem {
        let missing = self.path_of(&self.name.with(missing));
        let next = self.name.with(next);
        let message =
            format!("`{written}` lacks the frame `{}`; the next that is there is `{next}`", missing.display());
        Problem::error(Code::MissingAsset, message).cure("add it, or number the frames from 0 or 1 without a gap")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_counts_only_the_files_that_it_would_write() {
        let name = NumberedName::parse("Take2%03d.png").unwrap();
        assert_eq!(name.number_in("take2007.PNG"), Some(7));
        assert_eq!(name.number_in("Take21000.png"), Some(1000));
        for other in ["Take207.png", "Take20007.png", "Take2.png", "Take2+07.png", "Take2007.png~", "Take3007.png"] {
            assert_eq!(name.number_in(other), None, "{other}");
        }
    }

    #[test]
    fn not_every_percent_sign_is_a_place_for_a_number() {
        for name in ["50%.png", "a%20b.png", "50% done.png", "%999d.png"] {
            assert!(NumberedName::parse(name).is_none(), "{name}");
        }
    }
}
