//! One entry of a catalogue.

use crate::model::Passage;
use crate::source::{Place, names};

const FUZZY: &str = "fuzzy";

/// An entry, with all that any tool may have written in it.
#[derive(Clone, Debug, Default, PartialEq)]
pub(in crate::format) struct Message {
    /// The translator's comments, a line each.
    pub comments: Vec<String>,
    /// The `#.` comments, a line each.
    pub notes: Vec<String>,
    /// The `#:` comments, joined by single spaces.
    pub references: String,
    pub flags: Vec<String>,
    /// The source that a fuzzy translation was made for.
    pub previous: Option<Source>,
    pub source: Source,
    /// One for each plural form, or just one.
    pub translations: Vec<String>,
    pub is_obsolete: bool,
}

/// `msgctxt`, `msgid` and `msgid_plural`.
#[derive(Clone, Debug, Default, PartialEq)]
pub(in crate::format) struct Source {
    pub context: Option<String>,
    pub text: String,
    pub plural: Option<String>,
}

/// A message, and where its translation stands in its file.
pub(in crate::format) struct PlacedMessage {
    pub message: Message,
    pub place: Place,
}

/// What tells a catalogue's messages apart.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(in crate::format) struct MessageKey {
    pub context: Option<String>,
    pub text: String,
}

/// A text as a catalogue holds it. Gettext keeps NUL and EOT for itself, so their pictures stand for them.
fn key(text: &str) -> String {
    let composed = names::composed(text);
    if composed.contains(['\0', '\u{4}']) { composed.replace('\0', "␀").replace('\u{4}', "␄") } else { composed }
}

impl MessageKey {
    /// The keys of the messages that may translate a text in a context, the better first.
    pub fn serving(context: &str, text: &str) -> [Self; 2] {
        let text = key(text);
        [Self { context: Some(key(context)), text: text.clone() }, Self { context: None, text }]
    }

    pub fn speaker(&self) -> Option<&str> {
        self.context.as_deref().map(Passage::speaker_in)
    }
}

impl Source {
    pub fn key(&self) -> MessageKey {
        MessageKey { context: self.context.as_deref().map(key), text: key(&self.text) }
    }
}

impl Message {
    pub fn is_header(&self) -> bool {
        self.source.context.is_none() && self.source.text.is_empty()
    }

    /// The translation, which is empty if there is none, or only spaces. Of plural forms, it is the first.
    pub fn translation(&self) -> &str {
        self.translations.first().filter(|first| !first.trim().is_empty()).map_or("", String::as_str)
    }

    pub fn is_translated(&self) -> bool {
        self.translations.iter().any(|translation| !translation.trim().is_empty())
    }

    /// Whether a translator has put anything into it.
    pub fn is_worth_keeping(&self) -> bool {
        self.is_translated() || !self.comments.is_empty()
    }

    pub fn is_fuzzy(&self) -> bool {
        self.flags.iter().any(|flag| flag == FUZZY)
    }

    pub fn mark_fuzzy(&mut self) {
        if !self.is_fuzzy() {
            self.flags.insert(0, FUZZY.into());
        }
    }

    pub fn clear_fuzzy(&mut self) {
        self.flags.retain(|flag| flag != FUZZY);
        self.previous = None;
    }
}
