//! Changing a few bytes of a user's file, and no others.

use super::{Code, Problem, Report, Sorting, SourceFile, code_page, files};
use encoding_rs::{Encoding, UTF_16BE, UTF_16LE};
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

impl Edit {
    /// Refuses if the file is no longer as it was read.
    pub fn make(file: &SourceFile, mut splices: Vec<Splice>) -> Result<Self, Problem> {
        let path = &file.path;
        let before = files::read(path).map_err(|error| files::cannot_read(path, error))?;
        if !SourceFile::decode(path, &before, &Report::default()).is_ok_and(|present| present.text == file.text) {
            return Err(changed_meanwhile(path));
        }

        let (encoding, mark_length) = Encoding::for_bom(&before).unwrap_or_else(|| (code_page::guess(&before), 0));
        let offset_of = |at: usize| mark_length + encoded(&file.text[..at], encoding).len();
        if offset_of(file.text.len()) != before.len() {
            // A few code pages have letters that can be read but not written, so the offsets would be wrong.
            return Err(files::cannot_write(path, "its code page cannot be written back").cure("save it as UTF-8"));
        }

        let mut after = before.clone();
        splices.order_by_key(|(span, _)| span.start);
        for (span, text) in splices.into_iter().rev() {
            after.splice(offset_of(span.start)..offset_of(span.end), encoded(&text, encoding));
        }

        replace(path, &before, &after)?;
        Ok(Self { path: path.clone(), before, after })
    }

    pub fn undo(&self) -> Result<(), Problem> {
        replace(&self.path, &self.after, &self.before)
    }

    pub fn redo(&self) -> Result<(), Problem> {
        replace(&self.path, &self.before, &self.after)
    }

    /// How much memory it takes.
    pub fn bytes(&self) -> usize {
        self.before.len() + self.after.len()
    }
}

/// encoding_rs reads UTF-16, but does not write it.
fn encoded(text: &str, encoding: &'static Encoding) -> Vec<u8> {
    if encoding == UTF_16LE {
        text.encode_utf16().flat_map(u16::to_le_bytes).collect()
    } else if encoding == UTF_16BE {
        text.encode_utf16().flat_map(u16::to_be_bytes).collect()
    } else {
        encoding.encode(text).0.into_owned()
    }
}

fn replace(path: &Path, expected: &[u8], bytes: &[u8]) -> Result<(), Problem> {
    if path.metadata().map_or(true, |metadata| metadata.permissions().readonly()) {
        return Err(files::cannot_write(path, "it is read-only"));
    }
    let draft = files::Draft::of(path)?;
    draft.write(bytes)?;

    if !files::read(path).is_ok_and(|present| present == expected) {
        return Err(changed_meanwhile(path));
    }
    draft.publish()
}

fn changed_meanwhile(path: &Path) -> Problem {
    let message = format!("`{}` has changed meanwhile, so it was left alone", path.display());
    Problem::error(Code::ChangedMeanwhile, message).cure("let it load, and try again")
}
