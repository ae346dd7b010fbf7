//! A text file, and places in it.

use super::{Code, Problem, Report, encoding, files, limits};
use encoding_rs::{UTF_8, WINDOWS_1251, WINDOWS_1252};
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

pub(crate) struct SourceFile {
    pub path: PathBuf,
    /// Every line ends in `\n` or `\r\n`.
    pub text: String,
    index: OnceLock<Index>,
}

/// Makes finding a line and column quick, even in a file that is one long line.
struct Index {
    line_starts: Vec<usize>,
    characters_before_block: Vec<usize>,
}

const BLOCK: usize = 1024;

fn characters(bytes: &[u8]) -> usize {
    bytes.iter().filter(|byte| *byte & 0xc0 != 0x80).count()
}

impl SourceFile {
    pub fn new(path: impl Into<PathBuf>, text: String) -> Arc<Self> {
        Arc::new(Self { path: path.into(), text: without_bare_returns(text), index: OnceLock::new() })
    }

    pub fn read(path: &Path, report: &Report) -> Result<Arc<Self>, Problem> {
        let (_, length) = files::open(path).map_err(|error| files::cannot_read(path, error))?;
        if length > limits::TEXT_FILE_BYTES {
            let message = format!("`{}` is larger than 64 MB, the limit for a text file", path.display());
            return Err(Problem::error(Code::Limit, message)
                .at(Place::whole(path))
                .cure("split it into several files"));
        }
        Self::decode(path, &files::read(path).map_err(|error| files::cannot_read(path, error))?, report)
    }

    pub fn decode(path: &Path, bytes: &[u8], report: &Report) -> Result<Arc<Self>, Problem> {
        let (encoding, mark) = encoding::detect(bytes);
        let (text, damaged) = encoding.decode_without_bom_handling(&bytes[mark..]);
        let file = Self::new(path, text.into_owned());
        let first = |test: fn(char) -> bool| file.text.find(test).map(|at| file.place(at..at));
        if let Some(place) = first(|letter| letter == '\0') {
            let problem = Problem::error(Code::Encoding, "this is not text in UTF-8, UTF-16 or a Windows code page");
            return Err(problem.at(place).cure("save it as plain text, in UTF-8"));
        }
        if let Some(place) = damaged.then(|| first(|letter| letter == '\u{fffd}')).flatten() {
            let name = if encoding == UTF_8 { "UTF-8" } else { "UTF-16" };
            let problem = Problem::error(Code::Encoding, format!("the file is {name}, but the bytes here are not"));
            return Err(problem.at(place).cure("type this character again, and save the file as UTF-8"));
        }
        if let Some(place) =
            first(|letter| !letter.is_ascii()).filter(|_| [WINDOWS_1251, WINDOWS_1252].contains(&encoding))
        {
            let page = if encoding == WINDOWS_1251 { "Windows-1251" } else { "Windows-1252" };
            let problem = Problem::warning(Code::Encoding, format!("the file is not UTF-8, and was read as {page}"));
            report.add(problem.at(place).cure("save it as UTF-8"));
        }
        Ok(file)
    }

    pub fn place(self: &Arc<Self>, span: Range<usize>) -> Place {
        Place { file: self.clone(), start: span.start as u32, end: span.end as u32 }
    }

    /// The file's name up to its first dot: the id of what has none of its own.
    pub fn stem(&self) -> String {
        let name = self.path.file_name().unwrap_or_default().to_string_lossy();
        super::names::composed(name.split('.').find(|part| !part.is_empty()).unwrap_or_default())
    }

    fn index(&self) -> &Index {
        self.index.get_or_init(|| {
            let line_starts = [0].into_iter().chain(self.text.match_indices('\n').map(|(at, _)| at + 1)).collect();
            let mut characters_before_block = vec![0];
            for block in self.text.as_bytes().chunks(BLOCK) {
                characters_before_block
                    .push(characters_before_block[characters_before_block.len() - 1] + characters(block));
            }
            Index { line_starts, characters_before_block }
        })
    }

    fn characters_before(&self, at: usize) -> usize {
        self.index().characters_before_block[at / BLOCK] + characters(&self.text.as_bytes()[at - at % BLOCK..at])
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
}

impl Place {
    /// A file as a whole, for one that is not text or was not read.
    pub fn whole(path: &Path) -> Self {
        SourceFile::new(path, String::new()).place(0..0)
    }

    pub fn span(&self) -> Range<usize> {
        let boundary = |at: u32| self.file.text.floor_char_boundary(at as usize);
        boundary(self.start)..boundary(self.end.max(self.start))
    }

    /// Both count from 1; the column is in characters.
    pub fn line_and_column(&self) -> (usize, usize) {
        let (starts, at) = (&self.file.index().line_starts, self.span().start);
        let line = starts.partition_point(|start| *start <= at);
        (line, self.file.characters_before(at) - self.file.characters_before(starts[line - 1]) + 1)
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
