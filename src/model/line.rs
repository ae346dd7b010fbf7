//! Something said.

use super::{Actor, Markup, Millis, is_invisible};
use crate::source::{Asset, Place};
use std::sync::Arc;

/// However short a text is, it gets this long to be read.
const SHORTEST_READING_TIME: Millis = Millis(1500.0);

/// A line as its author wrote it.
#[derive(Clone)]
pub(crate) struct Line {
    /// The speaker's name as it is written, which is empty for a narrator.
    pub speaker: String,
    pub translated_speaker: Option<String>,
    pub text: Markup,
    pub pace: Pace,
    /// A recording of the line.
    pub voice: Option<Asset>,
    /// The Lua function to call as the line begins, or an empty text.
    pub callback: String,
    pub place: Place,
}

/// Who says a line. A translation changes neither the id nor the name, by which themes, Lua and saves know them.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Speaker {
    /// There is none for someone who is not in the cast.
    pub id: Option<Arc<str>>,
    pub name: Arc<str>,
    /// The name in the language that is played.
    pub shown_name: Arc<str>,
}

impl Speaker {
    /// The actor, or with none whomever the line names.
    pub fn new(actor: Option<&Actor>, line: &Line) -> Self {
        actor.map_or_else(|| Self::outside_cast(&line.speaker, line.shown_speaker()), Self::of_actor)
    }

    pub fn of_actor(actor: &Actor) -> Self {
        Self { id: Some(actor.id.as_str().into()), ..Self::outside_cast(&actor.name, actor.shown_name()) }
    }

    pub fn outside_cast(name: &str, shown_name: &str) -> Self {
        Self { id: None, name: name.into(), shown_name: shown_name.into() }
    }
}

/// What ends a line.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Pace {
    /// The line lasts this long.
    Timed(Millis),
    /// The line lasts as long as it takes to read, or to hear if that is longer.
    Reading,
    /// The line waits for a confirm.
    Confirm,
}

impl Line {
    /// How fast a person is taken to read.
    pub const CHARACTERS_A_SECOND: f64 = 17.0;

    /// A line with no voice and no callback, said by whoever is speaking.
    pub fn plain(text: Markup, pace: Pace, place: Place) -> Self {
        Self {
            speaker: String::new(),
            translated_speaker: None,
            text,
            pace,
            voice: None,
            callback: String::new(),
            place,
        }
    }

    pub fn shown_speaker(&self) -> &str {
        self.translated_speaker.as_deref().unwrap_or(&self.speaker)
    }

    /// How long a text without tags takes to read.
    pub fn reading_time(text: &str) -> Millis {
        let time = Millis((Self::reading_length(text) * 1000.0 / Self::CHARACTERS_A_SECOND).ceil());
        time.max(SHORTEST_READING_TIME)
    }

    /// How many characters of an alphabet take as long to read as this text.
    pub fn reading_length(text: &str) -> f64 {
        let read = text.chars().filter(|character| !is_invisible(*character) && !is_vowel_point(*character));
        read.map(|character| if is_chinese_or_japanese(character) { 2.0 } else { 1.0 }).sum()
    }
}

/// The marks of Hebrew and Arabic, which make a word no longer to read.
fn is_vowel_point(character: char) -> bool {
    ('\u{590}'..='\u{6ff}').contains(&character) && unicode_normalization::char::is_combining_mark(character)
}

/// Ideographs, kana and bopomofo, with their punctuation and the wide forms of other signs.
fn is_chinese_or_japanese(character: char) -> bool {
    matches!(
        character,
        '\u{2e80}'..='\u{312f}' | '\u{31a0}'..='\u{31ff}' | '\u{3400}'..='\u{9fff}' | '\u{f900}'..='\u{faff}'
            | '\u{ff01}'..='\u{ff9f}' | '\u{20000}'..='\u{3ffff}'
    )
}
