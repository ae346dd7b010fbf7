//! A text file, and places in it.

use super::{Allowed, names};
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

pub(crate) struct SourceFile {
    pub path: PathBuf,
    /// Every line ends in `\n` or `\r\n`.
    pub text: String,
    index: OnceLock<PositionIndex>,
}

/// Makes finding a line and column quick, even in a file that is one long line.
struct PositionIndex {
    line_starts: Vec<usize>,
    /// The number of characters before each stretch of `STRETCH_BYTES`.
    characters_before_stretch: Vec<usize>,
}

const STRETCH_BYTES: usize = 1024;

impl PositionIndex {
    fn of(text: &str) -> Self {
        let line_starts = [0].into_iter().chain(text.match_indices('\n').map(|(at, _)| at + 1)).collect();

        let mut characters_before_stretch = vec![0];
        let mut characters = 0;
        for stretch in text.as_bytes().chunks(STRETCH_BYTES) {
            characters += character_count(stretch);
            characters_before_stretch.push(characters);
        }
        Self { line_starts, characters_before_stretch }
    }
}

/// Counts the bytes that begin a character.
fn character_count(utf8: &[u8]) -> usize {
    utf8.iter().filter(|byte| *byte & 0xc0 != 0x80).count()
}

impl SourceFile {
    pub fn new(path: impl Into<PathBuf>, text: String) -> Arc<Self> {
        Arc::new(Self { path: path.into(), text: without_bare_returns(text), index: OnceLock::new() })
    }

    pub fn place(self: &Arc<Self>, span: Range<usize>) -> Place {
        Place { file: self.clone(), start: span.start as u32, end: span.end as u32, allowed: Allowed::default() }
    }

    /// The file's name up to its first dot: the id of what has none of its own.
    pub fn stem(&self) -> String {
        let name = self.path.file_name().unwrap_or_default().to_string_lossy();
        names::composed(name.split('.').find(|part| !part.is_empty()).unwrap_or_default())
    }

    fn index(&self) -> &PositionIndex {
        self.index.get_or_init(|| PositionIndex::of(&self.text))
    }

    fn characters_before(&self, at: usize) -> usize {
        let in_its_stretch = &self.text.as_bytes()[at - at % STRETCH_BYTES..at];
        self.index().characters_before_stretch[at / STRETCH_BYTES] + character_count(in_its_stretch)
    }
}

/// Old Macs end lines with `\r` alone. Swapping it for `\n` moves no other byte.
fn without_bare_returns(text: String) -> String {
    let is_bare = |at: usize| text.as_bytes().get(at + 1) != Some(&b'\n');
    if !text.match_indices('\r').any(|(at, _)| is_bare(at)) {
        return text;
    }
    text.char_indices().map(|(at, letter)| if letter == '\r' && is_bare(at) { '\n' } else { letter }).collect()
}

/// A stretch of a text file.
#[derive(Clone)]
pub(crate) struct Place {
    pub file: Arc<SourceFile>,
    start: u32,
    end: u32,
    /// The warnings that are not to be told of here.
    pub allowed: Allowed,
}

impl Place {
    /// A file as a whole, for one that is not text or was not read.
    pub fn whole(path: &Path) -> Self {
        SourceFile::new(path, String::new()).place(0..0)
    }

    pub fn allowing(self, allowed: Allowed) -> Self {
        Self { allowed, ..self }
    }

    pub fn span(&self) -> Range<usize> {
        let boundary = |at: u32| self.file.text.floor_char_boundary(at as usize);
        boundary(self.start)..boundary(self.end.max(self.start))
    }

    /// The line and the column count from 1, and the column is in characters.
    pub fn line_and_column(&self) -> (usize, usize) {
        let line_starts = &self.file.index().line_starts;
        let at = self.span().start;
        let line = line_starts.partition_point(|start| *start <= at);
        let column = self.file.characters_before(at) - self.file.characters_before(line_starts[line - 1]) + 1;
        (line, column)
    }

    /// The line that the place begins in, cut to fit a terminal.
    pub fn excerpt(&self) -> Excerpt {
        const MOST_BEFORE: usize = 50;
        const MOST_MARKED: usize = 60;
        const MOST_AFTER: usize = 40;

        let text = &self.file.text;
        let span = self.span();
        let is_in_line = |letter: &char| !matches!(letter, '\n' | '\r');
        let printable = |letter: char| if letter.is_control() { ' ' } else { letter };

        let backwards: Vec<_> = text[..span.start].chars().rev().take_while(is_in_line).take(MOST_BEFORE).collect();
        let before: String = backwards.into_iter().rev().map(printable).collect();

        let marked_length = text[span.clone()].chars().take_while(is_in_line).take(MOST_MARKED).count();
        let mut rest = text[span.start..].chars().take_while(is_in_line).map(printable);
        let marked: String = rest.by_ref().take(marked_length).collect();
        let after: String = rest.take(MOST_AFTER).collect();

        Excerpt { marked: before.len()..before.len() + marked.len(), text: before + &marked + &after }
    }
}

/// A part of a line, and the bytes of it that a place covers.
#[derive(Default)]
pub(crate) struct Excerpt {
    pub text: String,
    pub marked: Range<usize>,
}

impl std::fmt::Display for Place {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        let (line, column) = self.line_and_column();
        write!(out, "{}:{line}:{column}", self.file.path.display())
    }
}

impl std::fmt::Debug for Place {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(out, "{self}")
    }
}
