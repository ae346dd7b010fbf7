//! Telling content from the rest of a game's data, which may lie in the same folder and use the same words.

use super::layered;
use crate::model::GraphNodeKind;
use crate::source::{Json, names};

/// Whether JSON has the shape of one of the formats, and not just one of their keys.
pub(super) fn is_plainly_content(top: &Json) -> bool {
    top.items_at("cutscenes").iter().any(is_listed_cutscene)
        || top.items_at("dialogues").iter().any(|dialogue| dialogue.has("nodes"))
        || top.items_at("episodes").iter().any(is_listed_episode)
        || top.items_at("nodes").iter().any(is_action_node)
        || is_arc(top)
        || top.as_items().iter().any(is_lone_cutscene)
        || has_only_an_id(top)
}

/// Under `cutscenes`, an id is enough, and so is a key that a cutscene has or nearly has.
fn is_listed_cutscene(item: &Json) -> bool {
    let is_near_a_key = |key| names::nearest(key, layered::KEYS).is_some();
    has_only_an_id(item) || keys_besides_id(item).any(is_near_a_key)
}

/// So a cutscene looks that has yet to be made. A list of such is more likely a game's items.
fn has_only_an_id(object: &Json) -> bool {
    object.has("id") && keys_besides_id(object).next().is_none()
}

/// With no `cutscenes` around it, an object needs layers, or an id and lines, or an id and only a cutscene's keys.
fn is_lone_cutscene(item: &Json) -> bool {
    let has_lines = item.items_at("lines").iter().any(|line| line.has("text"));
    let has_sounds = item.items_at("audio").iter().any(|sound| sound.has("path"));

    let is_cutscenes_key = |key| match layered::KEYS.into_iter().find(|known| names::same(known, key)) {
        Some("lines") => item.items_at("lines").is_empty(),
        Some("audio") => has_sounds || item.items_at("audio").is_empty(),
        Some(_) => true,
        None => ["theme", "script", "$schema"].iter().any(|known| names::same(known, key)),
    };
    let has_only_its_keys = keys_besides_id(item).next().is_some() && keys_besides_id(item).all(is_cutscenes_key);

    item.has("imageSegments") || (item.has("id") && (has_lines || has_only_its_keys))
}

fn keys_besides_id(object: &Json) -> impl Iterator<Item = &str> {
    object.keys().filter(|key| !names::same(key, "id"))
}

fn is_listed_episode(item: &Json) -> bool {
    item.has("nodes") || item.text().is_some_and(|path| path.to_lowercase().ends_with(".json"))
}

fn is_action_node(node: &Json) -> bool {
    let kind = node.member("type").and_then(Json::text).unwrap_or_default();
    let is_known = GraphNodeKind::NAMES.iter().any(|(known, _)| names::same(known, kind));
    names::same(kind, "entry") || (is_known && node.has("parameters"))
}

fn is_arc(top: &Json) -> bool {
    let names_events = top.items_at("instances").iter().any(|instance| instance.has("event"));
    names_events || (top.has("arc") && top.has("events"))
}

/// A key, and how its value begins.
struct Sign {
    key: &'static str,
    opening: &'static str,
}

const fn sign(key: &'static str, opening: &'static str) -> Sign {
    Sign { key, opening }
}

/// For each format, the signs that its text has all of.
const SIGNS_OF_FORMATS: [&[Sign]; 8] = [
    &[sign("cutscenes", "[")],
    &[sign("cutscenes", "{")],
    &[sign("imageSegments", "")],
    &[sign("id", ""), sign("lines", "["), sign("text", "")],
    &[sign("dialogues", ""), sign("nodes", "[")],
    &[sign("episodes", "[")],
    &[sign("nodes", "["), sign("type", "\"entry\"")],
    &[sign("instances", "["), sign("event", "")],
];

/// Whether text was meant as content, for when it cannot be parsed or is too long to parse on the off chance.
pub(super) fn looks_like_content(text: &str) -> bool {
    SIGNS_OF_FORMATS.iter().any(|signs| signs.iter().all(|sign| sign.is_in(text)))
}

impl Sign {
    fn is_in(&self, text: &str) -> bool {
        text.match_indices(':').any(|(at, _)| {
            let opening = text[at + 1..].trim_start().get(..self.opening.len());
            opening.is_some_and(|opening| opening.eq_ignore_ascii_case(self.opening))
                && names::same(last_word(&text[..at]), self.key)
        })
    }
}

/// The word at the end of a text, in whatever quotes.
fn last_word(text: &str) -> &str {
    let unquoted = text.trim_end().trim_end_matches(['"', '\'', '”', '»']);
    let before_word = unquoted.trim_end_matches(|letter: char| letter.is_alphanumeric() || "_-".contains(letter));
    &unquoted[before_word.len()..]
}
