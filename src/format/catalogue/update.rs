//! Bringing a catalogue up to date with the content, without losing anything that a translator has written.

use super::merge::merge;
use super::message::Message;
use super::{header, reading, template, writing};
use crate::model::Passage;
use crate::source::{Problem, Sorting, files, languages};
use std::collections::HashMap;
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

    let former = without_repeats(former, absorb);
    let known_keys = former.iter().map(|message| message.source.key()).collect();
    let wanted = template::messages(passages, &known_keys, &home);
    let merged = without_repeats(merge(wanted, &former), keep_as_comments);
    let messages: Vec<_> = [header].into_iter().chain(merged).collect();

    let live = messages[1..].iter().filter(|message| !message.is_obsolete);
    Ok(UpdatedCatalogue {
        texts: live.clone().count(),
        untranslated: live.clone().filter(|message| !message.is_translated()).count(),
        stale: live.filter(|message| message.is_translated() && message.is_fuzzy()).count(),
        text: (messages != before).then(|| writing::write(&messages)),
    })
}

/// Gettext refuses an obsolete message that repeats another, so `join` puts what it holds into that one.
fn without_repeats(mut messages: Vec<Message>, join: fn(&mut Message, Message)) -> Vec<Message> {
    messages.order_by_key(|message| message.is_obsolete);

    let mut indices = HashMap::with_capacity(messages.len());
    let mut kept: Vec<Message> = Vec::with_capacity(messages.len());
    for message in messages {
        let index = *indices.entry(message.source.key()).or_insert(kept.len());
        match kept.get_mut(index) {
            Some(first) => join(first, message),
            None => kept.push(message),
        }
    }
    kept
}

fn absorb(first: &mut Message, mut repeat: Message) {
    if first.is_translated() {
        keep_as_comments(first, repeat);
    } else {
        first.comments.append(&mut repeat.comments);
        *first = Message { is_obsolete: first.is_obsolete, comments: std::mem::take(&mut first.comments), ..repeat };
    }
}

fn keep_as_comments(first: &mut Message, mut repeat: Message) {
    first.comments.append(&mut repeat.comments);
    if repeat.is_translated() && repeat.translations != first.translations {
        let rows = repeat.translations.iter().flat_map(|translation| translation.split(['\n', '\r']));
        first.comments.extend(rows.map(|row| format!("Formerly: {row}")));
    }
}
