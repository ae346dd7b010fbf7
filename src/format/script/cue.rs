//! One cue, split into its name and its arguments.

use super::cue_words::{CueWord, folded};
use super::emphasis;
use super::lines::{ScriptLine, unescaped};
use crate::source::{Code, Place, Problem};

/// A line that begins with a star: `*NAME: arguments`, or `*NAME, arguments`.
pub(super) struct ScriptCue {
    /// The name as the writer spelt it.
    pub name: String,
    pub word: CueWord,
    /// Whether a colon follows the name, rather than a comma or nothing.
    pub has_colon: bool,
    pub arguments: String,
    /// What was left out at the end as a word processor's marks, such as `[a][b]`.
    pub comment_marks: String,
    pub place: Place,
}

impl ScriptCue {
    /// The cue that a line is, unless it is a text.
    pub fn parse(line: &ScriptLine) -> Option<Self> {
        let whole = emphasis::cue_in(&line.text)?;
        let text = without_comment_marks(whole);
        let (name, arguments) = text.split_once([':', ',']).unwrap_or((text, ""));

        Some(Self {
            name: name.trim().into(),
            word: CueWord::at_start_of(name),
            has_colon: text[name.len()..].starts_with(':'),
            arguments: unescaped(arguments.trim()),
            comment_marks: whole[text.len()..].into(),
            place: line.place.clone(),
        })
    }

    pub fn given_arguments(&self) -> Option<&str> {
        if self.arguments.is_empty() { None } else { Some(&self.arguments) }
    }

    /// The arguments of a cue that means nothing without them.
    pub fn required_arguments(&self, example: &str) -> Result<&str, Problem> {
        self.given_arguments().ok_or_else(|| self.malformed("needs something after it", example))
    }

    /// If this cue is `*END_X`, gives the folded `X`.
    pub fn ended_name(&self) -> Option<String> {
        if let Some((first, rest)) = self.name.split_once(['_', ' ', '-']) {
            return first.eq_ignore_ascii_case("end").then(|| folded(rest));
        }

        // With nothing between the two, only a known region counts: `*ENDIF` ends one, and `*ENDER` is an actor.
        let (first, rest) = self.name.split_at_checked("end".len())?;
        let is_end = first.eq_ignore_ascii_case("end") && CueWord::at_start_of(rest).opens_region();
        is_end.then(|| folded(rest))
    }

    /// The error for a cue that is not written as it should be.
    pub fn malformed(&self, fault: &str, example: &str) -> Problem {
        Problem::error(Code::BadCue, format!("`*{}` {fault}", self.name))
            .at(self.place.clone())
            .cure(format!("write it like `{example}`"))
    }

    /// The error for a cue that stands where it means nothing.
    pub fn misplaced(&self, proper_place: &str) -> Problem {
        Problem::error(Code::BadCue, format!("`*{}` cannot stand here", self.name))
            .at(self.place.clone())
            .cure(format!("it belongs {proper_place}"))
    }

    /// The error for a cue whose region is still open where it must have ended.
    pub fn unclosed(&self, before: &str) -> Problem {
        Problem::error(Code::UnclosedRegion, format!("this `*{}` is not closed before {before}", self.name))
            .at(self.place.clone())
            .cure(format!("add `*END_{}`", self.name))
    }

    /// Whether the arguments look like a sentence, unlike a position and an expression, which are a word each.
    pub fn reads_as_speech(&self) -> bool {
        ends_as_sentence(&self.arguments) || self.arguments.split(',').any(|part| part.split_whitespace().count() > 1)
    }

    /// The warning for arguments that may be meant as a line. `instead` tells what becomes of them.
    pub fn unspoken_text(&self, instead: &str) -> Problem {
        Problem::warning(Code::NearMiss, format!("the text after `*{}` is not spoken, and {instead}", self.name))
            .at(self.place.clone())
            .cure("put it on a line of its own, under the cue; if the whole line is to be spoken, begin it with \\*")
    }
}

pub(super) fn ends_as_sentence(text: &str) -> bool {
    text.trim_end_matches(['"', '”', '»', ')']).ends_with(['.', '!', '?', '…'])
}

/// A word processor exports each comment on a cue as `[a]`, `[b]`, … `[aa]` at its end.
fn without_comment_marks(mut text: &str) -> &str {
    while let Some(before) = strip_comment_mark(text) {
        text = before;
    }
    text
}

fn strip_comment_mark(text: &str) -> Option<&str> {
    let (before, mark) = text.trim_end().strip_suffix(']')?.rsplit_once('[')?;
    let is_mark = (1..=2).contains(&mark.len()) && mark.bytes().all(|letter| letter.is_ascii_lowercase());
    is_mark.then_some(before)
}
