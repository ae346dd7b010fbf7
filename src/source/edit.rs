//! Changing a few bytes of a user's file, and no others.

use super::{Code, Problem, Report, SourceFile, encoding, files};
use encoding_rs::{UTF_8, UTF_16BE, UTF_16LE};
use std::ops::Range;
use std::path::{Path, PathBuf};

/// A stretch of a file's text, and the ASCII that takes its place.
pub(crate) type Splice = (Range<usize>, String);

/// A change that was made, and can be taken back.
pub(crate) struct Edit {
    pub path: PathBuf,
    before: Vec<u8>,
    after: Vec<u8>,
}

fn changed_meanwhile(path: &Path) -> Problem {
    Problem::error(Code::ChangedMeanwhile, format!("`{}` has changed meanwhile, so it was left alone", path.display()))
        .cure("let it load, and try again")
}

fn replace(path: &Path, expected: &[u8], bytes: &[u8]) -> Result<(), Problem> {
    if path.metadata().map_or(true, |about| about.permissions().readonly()) {
        return Err(files::cannot_write(path, "it is read-only"));
    }
    let draft = files::Draft::of(path)?;
    draft.fill(|file| file.write_all(bytes))?;
    if files::read(path).is_ok_and(|present| present == expected) {
        draft.publish()
    } else {
        Err(changed_meanwhile(path))
    }
}

impl Edit {
    /// Refuses if the file is no longer as it was read.
    pub fn make(file: &SourceFile, mut splices: Vec<Splice>) -> Result<Self, Problem> {
        let path = &file.path;
        let before = files::read(path).map_err(|error| files::cannot_read(path, error))?;
        if !SourceFile::decode(path, &before, &Report::default()).is_ok_and(|present| present.text == file.text) {
            return Err(changed_meanwhile(path));
        }
        let (encoding, mark) = encoding::detect(&before);
        let encoded = |text: &str| match encoding {
            _ if encoding == UTF_8 => text.into(),
            _ if encoding == UTF_16LE => text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            _ if encoding == UTF_16BE => text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            _ => encoding.encode(text).0.into_owned(),
        };
        let (mut after, offset) = (before.clone(), |at: usize| mark + encoded(&file.text[..at]).len());
        splices.sort_by_key(|(span, _)| span.start);
        for (span, text) in splices.into_iter().rev() {
            after.splice(offset(span.start)..offset(span.end), encoded(&text));
        }
        replace(path, &before, &after).map(|()| Self { path: path.clone(), before, after })
    }

    pub fn undo(&self) -> Result<(), Problem> {
        replace(&self.path, &self.after, &self.before)
    }
}
