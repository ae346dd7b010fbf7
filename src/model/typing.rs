//! When each letter of a typed text appears.

use super::{Millis, StyledText};
use unicode_normalization::char::is_combining_mark;

const ZERO_WIDTH_JOINER: char = '\u{200d}';
const SKIN_TONES: std::ops::RangeInclusive<char> = '\u{1f3fb}'..='\u{1f3ff}';
/// Two of these make the flag of a country.
const FLAG_LETTERS: std::ops::RangeInclusive<char> = '\u{1f1e6}'..='\u{1f1ff}';
/// These spell out the region of a flag.
const FLAG_TAGS: std::ops::RangeInclusive<char> = '\u{e0020}'..='\u{e007f}';

/// The times of a text's letters, counted from the start of the typing.
#[derive(Debug, PartialEq)]
pub(crate) struct Typing {
    letters: Vec<TypedLetter>,
    /// How long it all takes, with a pause after the last letter.
    pub length: Millis,
}

/// A letter with its marks.
#[derive(Debug, PartialEq)]
struct TypedLetter {
    /// The byte of the text at which it begins.
    start: usize,
    appears: Millis,
}

impl Typing {
    pub fn new(text: &StyledText, letters_a_second: f64) -> Self {
        let mut letters = Vec::new();
        let mut pauses = text.pauses().iter().peekable();
        let mut time = Millis::ZERO;

        for start in letter_starts(text.plain()) {
            while let Some(pause) = pauses.next_if(|pause| pause.at <= start) {
                time = time + pause.length;
            }
            time = time + Millis(1000.0 / (letters_a_second * text.style_at(start).speed));
            letters.push(TypedLetter { start, appears: time });
        }

        let length = pauses.fold(time, |time, pause| time + pause.length);
        Self { letters, length }
    }

    /// The byte at which the first letter begins that has not appeared by this time, if there is one.
    pub fn first_hidden_byte(&self, time: Millis) -> Option<usize> {
        self.letters.get(self.letters.partition_point(|letter| letter.appears.is_due(time))).map(|letter| letter.start)
    }

    /// When all the letters that begin before this byte have appeared.
    pub fn time_to_reach(&self, byte: usize) -> Millis {
        let before = &self.letters[..self.letters.partition_point(|letter| letter.start < byte)];
        before.last().map_or(Millis::ZERO, |letter| letter.appears)
    }
}

fn letter_starts(text: &str) -> impl Iterator<Item = usize> {
    let mut is_flag_open = false;
    text.char_indices().filter_map(move |(start, character)| {
        let closes_flag = is_flag_open && FLAG_LETTERS.contains(&character);
        is_flag_open = !is_flag_open && FLAG_LETTERS.contains(&character);

        let continues = |previous| continues_letter(previous, character) || is_invisible(character) || closes_flag;
        let joins_the_last = text[..start].ends_with(continues);
        (!joins_the_last).then_some(start)
    })
}

/// Whether a character is a part of the letter before it: a mark, or more of an emoji.
pub(crate) fn continues_letter(previous: char, character: char) -> bool {
    let is_mark = is_combining_mark(character) || character == ZERO_WIDTH_JOINER || SKIN_TONES.contains(&character);
    let is_joined_emoji = previous == ZERO_WIDTH_JOINER && !character.is_alphabetic();
    is_mark || is_joined_emoji || FLAG_TAGS.contains(&character)
}

/// Whether a character only steers shaping, breaking or direction, and needs no glyph.
pub(crate) fn is_invisible(character: char) -> bool {
    matches!(
        character,
        '\u{ad}' | '\u{34f}' | '\u{61c}' | '\u{180b}'..='\u{180f}' | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}'
            | '\u{2060}'..='\u{206f}' | '\u{fe00}'..='\u{fe0f}' | '\u{feff}' | '\u{e0000}'..='\u{e0fff}'
    )
}
