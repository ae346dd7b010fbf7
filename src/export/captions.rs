//! Subtitle files.

use super::markup;
use crate::model::{Millis, Style, StyledText};
use crate::playback::SpokenLine;

/// The tags that players of SubRip know even after a space.
const SUBRIP_TAGS: [&str; 6] = ["b", "i", "u", "s", "br", "font"];

/// A format of subtitle files.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum CaptionFormat {
    SubRip,
    WebVtt,
}

impl CaptionFormat {
    /// Gives the text of a subtitle file. Its times count from `from`, as those of a video rendered from there do.
    pub fn file_text(self, lines: &[SpokenLine], from: Millis) -> String {
        let mut file = String::from(self.header());
        let shown = lines.iter().filter(|line| is_shown(line, from));
        for (number, line) in (1..).zip(shown) {
            let start = self.timestamp(line.since - from);
            let end = self.timestamp(line.until - from);
            let text = self.cue_text(&line.styled_caption());
            file += &format!("{number}\n{start} --> {end}\n{text}\n\n");
        }
        file
    }

    fn header(self) -> &'static str {
        match self {
            Self::SubRip => "",
            Self::WebVtt => "WEBVTT\n\n",
        }
    }

    fn timestamp(self, time: Millis) -> String {
        let decimal_mark = match self {
            Self::SubRip => ',',
            Self::WebVtt => '.',
        };

        let total_millis = time.whole();
        let hours = total_millis / 3_600_000;
        let minutes = total_millis / 60_000 % 60;
        let seconds = total_millis / 1000 % 60;
        let millis = total_millis % 1000;
        format!("{hours:02}:{minutes:02}:{seconds:02}{decimal_mark}{millis:03}")
    }

    fn cue_text(self, caption: &StyledText) -> String {
        let stretches = stretches_of(caption);
        let has_tags = stretches.iter().any(|stretch| !stretch.tags.is_empty());
        let mut text = String::new();
        let mut open_tags: Vec<&str> = Vec::new();

        for Stretch { words, tags } in &stretches {
            while open_tags.iter().any(|tag| !tags.contains(tag))
                && let Some(innermost) = open_tags.pop()
            {
                text += &format!("</{innermost}>");
            }
            for tag in tags {
                if !open_tags.contains(tag) {
                    text += &format!("<{tag}>");
                    open_tags.push(tag);
                }
            }
            text += &match self {
                Self::SubRip => without_false_codes(&without_false_tags(&markup::printable(words), has_tags)),
                Self::WebVtt => markup::escaped(words),
            };
        }

        // A blank row would end the cue.
        let rows: Vec<_> = text.lines().filter(|row| !row.trim().is_empty()).collect();
        rows.join("\n")
    }
}

/// Words in one style, as far as a subtitle file can show that.
struct Stretch {
    words: String,
    tags: Vec<&'static str>,
}

/// The last stretch is empty and has no tags, which closes those before it.
fn stretches_of(text: &StyledText) -> Vec<Stretch> {
    let mut stretches: Vec<Stretch> = Vec::new();
    for (at, character) in text.plain().char_indices() {
        let tags = tags_of(text.style_at(at));
        match stretches.last_mut() {
            Some(last) if last.tags == tags => last.words.push(character),
            _ => stretches.push(Stretch { words: character.into(), tags }),
        }
    }
    stretches.push(Stretch { words: String::new(), tags: Vec::new() });
    stretches
}

fn tags_of(style: Style) -> Vec<&'static str> {
    [style.is_italic.then_some("i"), style.is_bold.then_some("b")].into_iter().flatten().collect()
}

/// SubRip has no way to escape anything, and players drop what they take for a tag. So `<sighs>` becomes `‹sighs›`.
/// In a cue that has tags, the `>` of a real one could end a false one.
fn without_false_tags(words: &str, cue_has_tags: bool) -> String {
    let mut pieces = words.split('<');
    let mut text = String::from(pieces.next().unwrap_or_default());
    let last_closing = words.rfind('>');

    let mut opening = text.len();
    for piece in pieces {
        let may_be_closed = cue_has_tags || last_closing.is_some_and(|closing| closing > opening);
        let first_word = piece.trim_start().split([' ', '>']).next().unwrap_or_default().to_lowercase();
        let names_a_tag = SUBRIP_TAGS.contains(&first_word.trim_start_matches('/'));
        let is_comparison = piece.starts_with(char::is_whitespace) && !names_a_tag;
        if may_be_closed && !is_comparison {
            text += &format!("‹{}", piece.replacen('>', "›", 1));
        } else {
            text += &format!("<{piece}");
        }
        opening += piece.len() + 1;
    }
    text
}

/// Players also obey and drop codes such as `{\an8}` and `{c:red}`. A word joiner, which is not seen, spoils them.
fn without_false_codes(words: &str) -> String {
    let mut pieces = words.split('{');
    let mut text = String::from(pieces.next().unwrap_or_default());
    for piece in pieces {
        let is_like_a_code = piece.starts_with('\\') || piece.chars().nth(1) == Some(':');
        text += if is_like_a_code { "{\u{2060}" } else { "{" };
        text += piece;
    }
    text
}

/// Whether a line has words, and lasts at least a millisecond in a file whose times count from `from`.
fn is_shown(line: &SpokenLine, from: Millis) -> bool {
    let start = (line.since - from).whole();
    let end = (line.until - from).whole();
    end > start && !markup::printable(line.text.plain()).trim().is_empty()
}
