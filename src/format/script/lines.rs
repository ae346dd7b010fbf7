//! A script's lines, without comments and blank ones: each is a cue or a text.

use crate::source::{Code, Place, Problem, SourceFile, names};
use std::sync::Arc;

/// The cues that the player knows.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Word {
    Cutscene,
    Menu,
    Choice,
    If,
    ElseIf,
    Else,
    When,
    Break,
    Title,
    Subtitle,
    Background,
    Music,
    Sound,
    Narrator,
    Wait,
    Effect,
    Call,
    Play,
    Goto,
    Stop,
    Set,
    Var,
    Include,
    /// An actor, or a cue of the game's own.
    Unknown,
}

pub(super) const WORDS: [(&str, Word); 25] = [
    ("CUTSCENE", Word::Cutscene),
    ("PREOP", Word::Cutscene),
    ("ACTION_CHOICE", Word::Menu),
    ("CHOICE", Word::Choice),
    ("IF", Word::If),
    ("ELSE_IF", Word::ElseIf),
    ("ELIF", Word::ElseIf),
    ("ELSE", Word::Else),
    ("WHEN", Word::When),
    ("BREAK", Word::Break),
    ("TITLE", Word::Title),
    ("SUBTITLE", Word::Subtitle),
    ("BG", Word::Background),
    ("BGM", Word::Music),
    ("SOUND", Word::Sound),
    ("NARRATOR", Word::Narrator),
    ("WAIT", Word::Wait),
    ("EFFECT", Word::Effect),
    ("CALL", Word::Call),
    ("PLAY", Word::Play),
    ("GOTO", Word::Goto),
    ("STOP", Word::Stop),
    ("SET", Word::Set),
    ("VAR", Word::Var),
    ("INCLUDE", Word::Include),
];

pub(super) struct Cue {
    /// As written.
    pub name: String,
    pub word: Word,
    pub has_colon: bool,
    pub arguments: String,
    pub place: Place,
}

pub(super) struct Line {
    pub text: String,
    pub place: Place,
}

/// A cue's name in the one spelling that all of its spellings share.
pub(super) fn folded(name: &str) -> String {
    name.chars()
        .filter(|letter| !letter.is_whitespace() && !matches!(letter, '_' | '-'))
        .flat_map(char::to_uppercase)
        .collect()
}

/// Of a cue, from just after its star.
pub(super) fn word_of(cue: &str) -> Word {
    let name = folded(cue.split([':', ',', '[', '/']).next().unwrap_or_default());
    WORDS.iter().find(|(known, _)| names::same(known, &name)).map_or(Word::Unknown, |(_, word)| *word)
}

impl Cue {
    pub fn wrong(&self, fault: &str, example: &str) -> Problem {
        Problem::error(Code::BadCue, format!("`*{}` {fault}", self.name))
            .at(self.place.clone())
            .cure(format!("write it like `{example}`"))
    }

    /// For `*END_X`, the folded `X`.
    pub fn ends(&self) -> Option<String> {
        let (end, rest) = self.name.split_once(['_', ' ', '-']).unwrap_or(self.name.split_at_checked(3)?);
        let joined = end.len() + rest.len() == self.name.len();
        (end.eq_ignore_ascii_case("end") && (!joined || word_of(rest).is_region())).then(|| folded(rest))
    }
}

impl Word {
    pub fn is_region(self) -> bool {
        matches!(self, Self::Cutscene | Self::Menu | Self::Choice | Self::If)
    }
}

impl Line {
    pub fn cue(&self) -> Option<Cue> {
        let cue = without_comment_marks(self.text.strip_prefix('*')?);
        let (name, arguments) = cue.split_at(cue.find([':', ',']).unwrap_or(cue.len()));
        let (has_colon, arguments) =
            (arguments.starts_with(':'), unescaped(arguments.get(1..).unwrap_or_default().trim()));
        Some(Cue { name: name.trim().into(), word: word_of(name), has_colon, arguments, place: self.place.clone() })
    }
}

pub(super) fn unescaped(text: &str) -> String {
    text.replace("\\*", "*").replace("\\/", "/")
}

/// A word processor exports each comment on a cue as `[a]`, `[b]`, … `[aa]` at its end.
fn without_comment_marks(mut cue: &str) -> &str {
    let is_mark = |mark: &str| (1..=2).contains(&mark.len()) && mark.bytes().all(|letter| letter.is_ascii_lowercase());
    while let Some((rest, _)) =
        cue.trim_end().strip_suffix(']').and_then(|cue| cue.rsplit_once('[')).filter(|(_, mark)| is_mark(mark))
    {
        cue = rest;
    }
    cue
}

fn is_blank(letter: char) -> bool {
    letter.is_whitespace() || matches!(letter, '\u{feff}' | '\u{200b}')
}

pub(super) fn read(file: &Arc<SourceFile>) -> Result<Vec<Line>, Problem> {
    let (mut lines, mut open_comment, mut start) = (Vec::new(), None, 0);
    // The last three are how word processors break a line or a page by hand.
    for raw in file.text.split_inclusive(['\n', '\u{b}', '\u{c}', '\u{2028}']) {
        let kept = uncommented(raw, start, &mut open_comment);
        let text = kept.trim_matches(is_blank);
        if !text.chars().all(|letter| letter == '_' || is_blank(letter)) {
            let span = start + raw.len() - raw.trim_start_matches(is_blank).len()
                ..start + raw.trim_end_matches(is_blank).len();
            lines.push(Line { text: names::composed(text), place: file.place(span) });
        }
        start += raw.len();
    }
    match open_comment {
        Some(at) => Err(Problem::error(Code::UnclosedRegion, "this comment is never closed")
            .at(file.place(at..at + 2))
            .cure("end it with */, or write \\/* to show these signs")),
        None => Ok(lines),
    }
}

/// `open_comment` is where the block comment began that the line begins or ends in.
fn uncommented(line: &str, start: usize, open_comment: &mut Option<usize>) -> String {
    let (mut kept, mut rest) = (String::new(), line);
    while let Some(first) = rest.chars().next() {
        let taken = if open_comment.is_some() {
            let Some(end) = rest.find("*/") else { break };
            *open_comment = None;
            end + 2
        } else if rest.starts_with("//") && (kept.is_empty() || kept.ends_with(is_blank)) {
            break;
        } else if rest.starts_with("/*") {
            *open_comment = Some(start + line.len() - rest.len());
            2
        } else {
            let taken =
                if ["//", "\\/", "\\*"].iter().any(|pair| rest.starts_with(pair)) { 2 } else { first.len_utf8() };
            kept.push_str(&rest[..taken]);
            taken
        };
        rest = &rest[taken..];
    }
    kept
}
