//! Adding, changing and removing the `keys` of a layer, a camera or a sound.

use super::layout;
use super::members::{self, Member};
use crate::model::Millis;
use crate::source::{FromJson, Json, JsonValue, Splice};

/// What a key is to set, and when.
pub(super) struct NewKey {
    pub at: Millis,
    pub members: Vec<Member>,
}

impl NewKey {
    fn text(&self) -> String {
        let time = ("atMs", self.at.0.to_string());
        members::object_text(&[&[time], &self.members[..]].concat())
    }
}

fn time_of(key: &Json) -> Option<Millis> {
    Millis::from_json(key.member("atMs")?).ok()
}

/// The keys that are written for a time.
pub(super) fn at(owner: &Json, time: Millis) -> impl Iterator<Item = &Json> {
    owner.items_at("keys").iter().filter(move |key| time_of(key) == Some(time))
}

/// The value of a `keys` that has just these, which are in order of time.
pub(super) fn list_text(keys: &[NewKey]) -> String {
    let keys: Vec<_> = keys.iter().map(NewKey::text).collect();
    format!("[{}]", keys.join(", "))
}

/// Each key joins the one that is written for its time, or else takes its place among them.
pub(super) fn set(text: &str, owner: &Json, keys: &[NewKey]) -> Vec<Splice> {
    let Some(list) = owner.member("keys").filter(|list| !list.is_null()) else {
        return members::set(text, owner, &[("keys", list_text(keys))]);
    };
    let span = list.span();
    let written = list.as_items();
    if written.is_empty() {
        let list = list_text(keys);
        return vec![(span.start + 1..span.start + 1, list[1..list.len() - 1].into())];
    }

    let mut splices = Vec::new();
    // The keys that follow one neighbour are added together, so that it gets one comma.
    let mut followers = vec![Vec::new(); written.len()];
    for key in keys {
        let earlier = written.iter().rposition(|other| time_of(other).is_some_and(|time| time < key.at));
        match (at(owner, key.at).last(), earlier) {
            (Some(same), _) => splices.extend(members::set(text, same, &key.members)),
            (None, Some(earlier)) => followers[earlier].push(key.text()),
            (None, None) => splices.push(layout::add_before(text, written[0].span().start, &key.text())),
        }
    }

    if matches!(list.value, JsonValue::List(_)) {
        for (neighbour, items) in written.iter().zip(followers).filter(|(_, items)| !items.is_empty()) {
            splices.extend(layout::add_after(text, neighbour.span(), &items));
        }
    } else if keys.iter().any(|key| time_of(list) != Some(key.at)) {
        // One key has stood alone, in place of a list. A comment beside it stays outside the brackets.
        splices.insert(0, (span.start..span.start, "[".into()));
        splices.push(layout::add_directly_after(text, span.clone(), &followers[0]));
        splices.push((span.end..span.end, "]".into()));
    }
    splices
}

/// Removes one of the keys that are written for a time.
pub(super) fn remove(text: &str, owner: &Json, time: Millis) -> Vec<Splice> {
    let Some(key) = at(owner, time).last() else { return Vec::new() };
    let stands_alone = owner.member("keys").is_some_and(Json::is_object);
    if stands_alone { vec![(key.span(), "[]".into())] } else { layout::remove(text, key.span()) }
}
