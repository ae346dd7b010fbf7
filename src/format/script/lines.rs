//! A script's lines, without comments and blank ones.

use crate::format::lowering::Lowering;
use crate::source::{Code, Place, Problem, SourceFile, names};
use std::ops::Range;
use std::sync::Arc;

/// All but the first are how word processors break a line, a paragraph or a page.
const LINE_BREAKS: [char; 6] = ['\n', '\u{b}', '\u{c}', '\u{85}', '\u{2028}', '\u{2029}'];
const LINE_COMMENT: &str = "//";
const COMMENT_START: &str = "/*";
const COMMENT_END: &str = "*/";
/// Each of these is kept as a whole, so that its second sign cannot begin a comment.
const KEPT_PAIRS: [&str; 3] = ["//", "\\/", "\\*"];

/// A line of a cue script that is a cue or a text.
pub(super) struct ScriptLine {
    pub text: String,
    pub place: Place,
}

pub(super) fn read(file: &Arc<SourceFile>, lowering: &mut Lowering) -> Result<Vec<ScriptLine>, Problem> {
    let mut lines = Vec::new();
    let mut comments = CommentStripper::default();
    let mut line_start = 0;

    for raw in file.text.split_inclusive(LINE_BREAKS) {
        let stripped = comments.strip(raw, line_start);
        let text = stripped.trim_matches(is_blank);
        if !is_blank_or_rule(text) {
            let place = file.place(trimmed_span(raw, line_start));
            lines.push(ScriptLine { text: names::composed(text), place });
        }
        line_start += raw.len();
    }

    if let Some(at) = comments.open_comment_at {
        return Err(Problem::error(Code::UnclosedRegion, "this comment is never closed")
            .at(file.place(at..at + COMMENT_START.len()))
            .cure("end it with */, or write \\/* to show these signs"));
    }
    for at in comments.doubtful_starts {
        let advice = Problem::warning(Code::NearMiss, "this begins a comment, which hides the lines after it")
            .at(file.place(at..at + COMMENT_START.len()))
            .cure("put a space before it, or write \\/* to show these signs");
        lowering.advise(advice);
    }
    Ok(lines)
}

/// The lines that begin with a star, each without the comments that begin in it.
pub(super) fn starred_lines(text: &str) -> impl Iterator<Item = String> {
    let lines = text.split(LINE_BREAKS).map(|line| line.trim_matches(is_blank));
    lines.filter(|line| line.starts_with('*')).map(|line| CommentStripper::default().strip(line, 0))
}

pub(super) fn unescaped(text: &str) -> String {
    text.replace("\\*", "*").replace("\\/", "/")
}

/// A byte order mark and a space of no width are blank too.
fn is_blank(letter: char) -> bool {
    letter.is_whitespace() || matches!(letter, '\u{feff}' | '\u{200b}')
}

/// A rule is a row of underscores.
fn is_blank_or_rule(text: &str) -> bool {
    text.chars().all(|letter| letter == '_' || is_blank(letter))
}

/// Where a line lies in its file, without the blanks around it.
fn trimmed_span(line: &str, line_start: usize) -> Range<usize> {
    let indent = line.len() - line.trim_start_matches(is_blank).len();
    let end = line.trim_end_matches(is_blank).len();
    line_start + indent..line_start + end
}

/// Takes the comments out of a file's lines, which it is given in order.
#[derive(Default)]
struct CommentStripper {
    /// Where in the file the block comment began that has not ended yet.
    open_comment_at: Option<usize>,
    /// Where comments began that touch a word and outlast their line, as one does in `*yes*/*no*`.
    doubtful_starts: Vec<usize>,
}

impl CommentStripper {
    fn strip(&mut self, line: &str, line_start: usize) -> String {
        let mut kept = String::new();
        let mut rest = line;

        while let Some(letter) = rest.chars().next() {
            if self.open_comment_at.is_some() {
                let Some((_, after)) = rest.split_once(COMMENT_END) else { break };
                self.open_comment_at = None;
                rest = after;
            } else if rest.starts_with(LINE_COMMENT) && (kept.is_empty() || kept.ends_with(is_blank)) {
                break;
            } else if let Some(after) = rest.strip_prefix(COMMENT_START) {
                let at = line_start + line.len() - rest.len();
                if kept.ends_with(|last| !is_blank(last)) && !after.contains(COMMENT_END) {
                    self.doubtful_starts.push(at);
                }
                self.open_comment_at = Some(at);
                rest = after;
            } else {
                let pair = KEPT_PAIRS.iter().find(|pair| rest.starts_with(**pair));
                let (taken, after) = rest.split_at(pair.map_or(letter.len_utf8(), |pair| pair.len()));
                kept.push_str(taken);
                rest = after;
            }
        }
        kept
    }
}
