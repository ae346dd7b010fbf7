//! Bringing a catalogue up to date with the content, without losing anything that a translator has written.

use super::edited::{self, ChangedText, Edit};
use super::message::{Message, MessageKey, Source, key};
use super::{header, reading, template, writing};
use crate::model::Passage;
use crate::source::{Problem, files, languages};
use std::collections::{HashMap, VecDeque};
use std::path::Path;

/// What came of an update.
pub(crate) struct UpdatedCatalogue {
    /// There is none if the file says all this already, and so may keep the layout that an editor gave it.
    pub text: Option<String>,
    pub texts: usize,
    pub untranslated: usize,
    pub stale: usize,
}

/// The catalogue at `path`, of which `earlier` are the present bytes, for these passages. Fails if it is damaged.
pub(crate) fn update(
    path: &Path,
    earlier: &[u8],
    passages: &[&Passage],
    language: &str,
) -> Result<UpdatedCatalogue, Problem> {
    let before: Vec<_> = reading::read(path, earlier)?.into_iter().map(|placed| placed.message).collect();
    let (headers, former): (Vec<_>, Vec<_>) = before.iter().cloned().partition(Message::is_header);

    let home = files::identity(&languages::home_of(path));
    let project = home.file_name().unwrap_or_default().to_string_lossy();
    let header = match headers.into_iter().find(|header| !header.is_obsolete) {
        Some(header) => header::for_utf8(header),
        None => header::new(&project, language),
    };

    let former = without_repeats(former);
    let known_keys = former.iter().map(|message| message.source.key()).collect();
    let wanted = template::messages(passages, &known_keys, &home);
    let messages: Vec<_> = [header].into_iter().chain(Merge::new(wanted, former).finish()).collect();

    let live = messages[1..].iter().filter(|message| !message.is_obsolete);
    Ok(UpdatedCatalogue {
        texts: live.clone().count(),
        untranslated: live.clone().filter(|message| !message.is_translated()).count(),
        stale: live.filter(|message| message.is_translated() && message.is_fuzzy()).count(),
        text: (messages != before).then(|| writing::write(&messages)),
    })
}

/// Gettext refuses an obsolete message that repeats another, so what it holds goes into that one.
fn without_repeats(mut messages: Vec<Message>) -> Vec<Message> {
    messages.sort_by_key(|message| message.is_obsolete);

    let mut indices = HashMap::with_capacity(messages.len());
    let mut kept: Vec<Message> = Vec::with_capacity(messages.len());
    for message in messages {
        let index = *indices.entry(message.source.key()).or_insert(kept.len());
        match kept.get_mut(index) {
            Some(first) => absorb(first, message),
            None => kept.push(message),
        }
    }
    kept
}

fn absorb(first: &mut Message, mut repeat: Message) {
    let mut comments = std::mem::take(&mut first.comments);
    comments.append(&mut repeat.comments);
    if !first.is_translated() {
        *first = Message { is_obsolete: first.is_obsolete, ..repeat };
    } else if repeat.is_translated() && repeat.translations != first.translations {
        let rows = repeat.translations.iter().flat_map(|translation| translation.split(['\n', '\r']));
        comments.extend(rows.map(|row| format!("Formerly: {row}")));
    }
    first.comments = comments;
}

/// Pairs each message that the content calls for with the former one that it takes its translation from.
struct Merge {
    wanted: Vec<Message>,
    /// One that has been taken is gone from here.
    former: Vec<Option<Message>>,
    /// For each wanted message, the index of the former one that it has taken.
    taken: Vec<Option<usize>>,
}

impl Merge {
    fn new(wanted: Vec<Message>, former: Vec<Message>) -> Self {
        Self { taken: vec![None; wanted.len()], wanted, former: former.into_iter().map(Some).collect() }
    }

    fn finish(mut self) -> Vec<Message> {
        self.take_unchanged();
        self.take_moved();
        self.take_edited();

        let gone = self.former.into_iter().flatten().filter(Message::is_worth_keeping);
        let obsolete = gone.map(|message| Message { references: String::new(), is_obsolete: true, ..message });
        self.wanted.into_iter().chain(obsolete).collect()
    }

    fn take_unchanged(&mut self) {
        let former = self.former.iter().flatten().enumerate();
        let indices: HashMap<MessageKey, _> = former.map(|(index, message)| (message.source.key(), index)).collect();
        for wanted in 0..self.wanted.len() {
            if let Some(former) = indices.get(&self.wanted[wanted].source.key()) {
                self.take(wanted, *former);
            }
        }
    }

    /// The same words, in another scene or from another speaker.
    fn take_moved(&mut self) {
        let mut by_text = HashMap::<_, VecDeque<_>>::new();
        for (index, message) in self.left_over() {
            by_text.entry(key(&message.source.text)).or_default().push_back(index);
        }
        for wanted in self.unmatched() {
            if let Some(former) = by_text.get_mut(&self.wanted[wanted].source.text).and_then(VecDeque::pop_front) {
                self.take(wanted, former);
            }
        }
    }

    fn take_edited(&mut self) {
        let mut new = Vec::new();
        let mut position = 0;
        for (message, taken) in self.wanted.iter().zip(&self.taken) {
            if taken.is_none() {
                new.push(changed_text(message, position));
            }
            position = taken.unwrap_or(position) + 1;
        }

        let former: Vec<_> = self.left_over().map(|(index, message)| changed_text(message, index)).collect();
        let edits = edited::find_edits(&new, &former);
        let former_indices: Vec<_> = former.iter().map(|changed| changed.position).collect();
        let wanted_indices = self.unmatched();
        for Edit { new, former } in edits {
            self.take(wanted_indices[new], former_indices[former]);
        }
    }

    fn unmatched(&self) -> Vec<usize> {
        (0..self.wanted.len()).filter(|index| self.taken[*index].is_none()).collect()
    }

    fn left_over(&self) -> impl Iterator<Item = (usize, &Message)> {
        let left = self.former.iter().enumerate().filter_map(|(index, message)| Some((index, message.as_ref()?)));
        left.filter(|(_, message)| message.is_worth_keeping())
    }

    fn take(&mut self, wanted: usize, former: usize) {
        let Some(message) = self.former[former].take() else { return };
        self.wanted[wanted] = carried_over(message, std::mem::take(&mut self.wanted[wanted]));
        self.taken[wanted] = Some(former);
    }
}

fn changed_text(message: &Message, position: usize) -> ChangedText<'_> {
    ChangedText { context: message.source.context.as_deref(), text: &message.source.text, position }
}

/// What the translator wrote in `former`, for the source and the place of `wanted`.
fn carried_over(mut message: Message, wanted: Message) -> Message {
    let source = Source { plural: message.source.plural.clone(), ..wanted.source };
    if message.is_translated() && message.source.key() != source.key() {
        // A translation that was stale already was made for a yet earlier source, and an edit may have been undone.
        let translated_source =
            if message.is_fuzzy() { message.previous.clone() } else { Some(message.source.clone()) };
        if translated_source.as_ref().is_some_and(|translated| says_the_same(translated, &source)) {
            message.clear_fuzzy();
        } else {
            message.mark_fuzzy();
            message.previous = Some(translated_source.unwrap_or(message.source));
        }
    }

    message.notes.retain(|note| !template::is_own_note(note));
    message.notes.extend(wanted.notes);
    Message { source, references: wanted.references, is_obsolete: false, ..message }
}

/// A scene's new name changes no translation, but another speaker may need other words.
fn says_the_same(one: &Source, other: &Source) -> bool {
    let speaker = |source: &Source| source.context.as_deref().map(|context| key(Passage::speaker_in(context)));
    key(&one.text) == key(&other.text) && speaker(one) == speaker(other)
}
