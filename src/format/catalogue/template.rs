//! The messages that content calls for, with nothing translated.

use super::message::{Message, MessageKey, Source};
use crate::model::{Passage, PassageKind};
use crate::source::{Place, files};
use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

/// A speaker's name stands in thousands of places, and a few are enough to find it by.
const MOST_REFERENCES: usize = 5;

/// One message for each text and context, in order. References start from the folder `base`.
///
/// Where the `known` keys have a text without a context, that serves in each context that has no key of its own.
pub(super) fn messages(passages: &[&Passage], known: &HashSet<MessageKey>, base: &Path) -> Vec<Message> {
    let mut references = References { base: files::identity(base), paths: HashMap::new() };
    let mut passages_by_key = HashMap::<_, Vec<_>>::new();
    let mut keys = Vec::new();
    for &passage in passages {
        for key in keys_for(passage, known) {
            let alike = passages_by_key.entry(key.clone()).or_default();
            if alike.is_empty() {
                keys.push(key);
            }
            alike.push(passage);
        }
    }

    let message = |key: MessageKey| {
        let alike = &passages_by_key[&key];
        let mut places: Vec<_> =
            alike.iter().take(MOST_REFERENCES).map(|passage| references.to(&passage.place)).collect();
        // A text is listed each time, even on one line, so that the next update can tell when one of them is edited.
        if alike[0].kind == PassageKind::Name {
            places.dedup();
        }
        Message {
            notes: note(alike[0].kind).map(String::from).into_iter().collect(),
            references: places.join(" "),
            source: Source { context: key.context, text: key.text, plural: None },
            translations: vec![String::new()],
            ..Message::default()
        }
    };
    keys.into_iter().map(message).collect()
}

/// How many references a message has, and at least 1.
pub(super) fn listed_places(message: &Message) -> usize {
    let has_line = |word: &&str| word.rsplit_once(':').is_some_and(|(_, line)| line.parse::<usize>().is_ok());
    message.references.split(' ').filter(has_line).count().max(1)
}

/// In how many places a message may have stood, as far as its references tell. A name counts once.
pub(super) fn most_places(message: &Message) -> usize {
    let key = message.source.key();
    let is_name = key.context == Some(Passage::context(PassageKind::Name, "", ""));
    let serves_anywhere_unlisted = key.context.is_none() && message.references.is_empty();
    match listed_places(message) {
        _ if is_name || message.is_obsolete => 1,
        listed if listed >= MOST_REFERENCES || serves_anywhere_unlisted => usize::MAX,
        listed => listed,
    }
}

fn keys_for(passage: &Passage, known: &HashSet<MessageKey>) -> Vec<MessageKey> {
    let [in_context, anywhere] = MessageKey::serving(&passage.context, passage.source.written());
    if !known.contains(&anywhere) {
        return vec![in_context];
    }
    [anywhere, in_context].into_iter().filter(|key| known.contains(key)).collect()
}

fn note(kind: PassageKind) -> Option<&'static str> {
    match kind {
        PassageKind::Line => None,
        PassageKind::Option => Some("An option of a menu"),
        PassageKind::Title => Some("A title card"),
        PassageKind::Layer => Some("Words in the picture"),
        PassageKind::Name => Some("A character's name"),
    }
}

/// Whether a `#.` comment is one of those above, rather than a person's or another tool's.
pub(super) fn is_own_note(text: &str) -> bool {
    let kinds = [PassageKind::Option, PassageKind::Title, PassageKind::Layer, PassageKind::Name];
    kinds.into_iter().any(|kind| note(kind) == Some(text))
}

/// Names places so that they read the same from any working directory, and on any system.
struct References {
    base: PathBuf,
    /// How each file is named.
    paths: HashMap<PathBuf, String>,
}

impl References {
    fn to(&mut self, place: &Place) -> String {
        let file = &place.file.path;
        let path = self.paths.entry(file.clone()).or_insert_with(|| spelt(&files::identity(file), &self.base));
        let (line, _) = place.line_and_column();
        format!("{path}:{line}")
    }
}

fn spelt(file: &Path, base: &Path) -> String {
    let shared = file.iter().zip(base).take_while(|(one, other)| one == other).count();
    let steps_up = if shared == 0 { 0 } else { base.iter().count() - shared };
    let steps_down = file.iter().skip(shared).map(|name| name.to_string_lossy());
    let path = std::iter::repeat_n("..".into(), steps_up).chain(steps_down).collect::<Vec<_>>().join("/");

    // Spaces part one reference from the next, except between these two marks.
    let printable = path.replace(char::is_control, " ");
    let words: Vec<_> = printable.split_ascii_whitespace().collect();
    if words.len() > 1 { format!("\u{2068}{}\u{2069}", words.join(" ")) } else { words.concat() }
}
