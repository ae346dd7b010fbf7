//! Telling content from the rest of a game's data, which may lie in the same folder and use the same words.

use super::{layered, script};
use crate::model::GraphNodeKind;
use crate::source::{Json, names};

/// The keys that say nothing of whether an object is a cutscene, or a file is content.
const NEUTRAL_KEYS: [&str; 6] = ["id", "theme", "script", "$schema", "cutscenes", "dialogues"];

/// The keys of a theme, by which it is told from the colours of a game's own screens.
const THEME_KEYS: [&str; 23] = [
    "layout",
    "fonts",
    "italicFonts",
    "boldFonts",
    "textSize",
    "textColor",
    "speakerColor",
    "speakers",
    "boxColor",
    "boxWidth",
    "boxHeight",
    "choiceY",
    "cornerRadius",
    "boxImage",
    "nameImage",
    "choiceImage",
    "choiceFocusImage",
    "slice",
    "align",
    "outline",
    "outlineColor",
    "typeSpeed",
    "dim",
];

/// Whether JSON has the key `theme`, and no other but `$schema`.
pub(super) fn holds_only_a_theme(top: &Json) -> bool {
    top.has("theme") && top.keys().all(|key| names::same(key, "theme") || key == "$schema")
}

/// Whether JSON has a `theme` that is meant for the player. An empty one counts.
pub(super) fn has_theme(top: &Json) -> bool {
    let Some(theme) = top.member("theme").filter(|theme| theme.is_object()) else {
        return false;
    };
    let like_known = theme.keys().filter(|key| names::nearest(key, THEME_KEYS).is_some());
    2 * like_known.count() >= theme.keys().count()
}

/// Whether JSON is what belongs inside a `theme`.
pub(super) fn is_bare_theme(top: &Json) -> bool {
    let known = top.keys().filter(|key| THEME_KEYS.iter().any(|known| names::same(known, key)));
    2 * known.count() > top.keys().count()
}

/// Whether text that cannot be parsed was meant as a theme.
pub(super) fn looks_like_theme(text: &str) -> bool {
    sign("theme", "{").is_in(text)
}

/// Whether JSON has the shape of one of the formats, and not just one of their keys.
pub(super) fn is_plainly_content(top: &Json) -> bool {
    let is_mere_wrapper = telling_keys(top).next().is_none();
    let cutscenes = top.items_at("cutscenes");

    are_cutscenes(cutscenes)
        || (is_mere_wrapper && cutscenes.iter().any(may_be_cutscene))
        || are_cutscenes(top.as_items())
        || has_only_an_id(top)
        || top.items_at("dialogues").iter().any(|dialogue| has_nodes_with("type", dialogue))
        || top.items_at("episodes").iter().any(is_listed_episode)
        || are_action_nodes(top.items_at("nodes"))
        || is_arc(top)
}

fn telling_keys(object: &Json) -> impl Iterator<Item = &str> {
    object.keys().filter(|key| !NEUTRAL_KEYS.iter().any(|neutral| names::same(neutral, key)))
}

/// So a cutscene looks that has yet to be made. A bare list of such is more likely a game's items.
fn has_only_an_id(object: &Json) -> bool {
    object.has("id") && object.keys().count() == 1
}

fn may_be_cutscene(item: &Json) -> bool {
    let is_like_cutscenes_key = |key| match names::nearest(key, layered::KEYS) {
        Some("events") => has_timed_events(item),
        known => known.is_some(),
    };
    has_only_an_id(item) || telling_keys(item).any(is_like_cutscenes_key)
}

/// A game has `events` of its own.
fn has_timed_events(item: &Json) -> bool {
    item.items_at("events").iter().any(|event| event.has("atMs"))
}

/// One with layers or lines settles it. Without those, a game's timed buffs could pass, so every item has to fit.
fn are_cutscenes(items: &[Json]) -> bool {
    let fits = |item: &Json| has_only_an_id(item) || has_mostly_cutscene_keys(item);
    items.iter().any(has_layers_or_lines) || (items.iter().any(has_mostly_cutscene_keys) && items.iter().all(fits))
}

fn has_layers_or_lines(item: &Json) -> bool {
    let has_layers = item.keys().any(|key| names::nearest(key, ["imageSegments"]).is_some());
    let is_line =
        |line: &Json| ["text", "speaker", "voice", "luaCallback", "waitForConfirm"].iter().any(|key| line.has(key));
    let has_lines = item.items_at("lines").iter().any(is_line);
    has_layers || (has_lines && item.has("id"))
}

fn has_mostly_cutscene_keys(item: &Json) -> bool {
    let is_cutscenes_key = |key: &&str| match layered::KEYS.into_iter().find(|known| names::same(known, key)) {
        Some("lines") => item.items_at("lines").is_empty(),
        Some("audio") => item.items_at("audio").iter().all(|sound| sound.has("path")),
        Some("events") => has_timed_events(item),
        known => known.is_some(),
    };
    item.has("id") && 2 * telling_keys(item).filter(is_cutscenes_key).count() > telling_keys(item).count()
}

/// An empty list of nodes counts too.
fn has_nodes_with(key: &str, graph: &Json) -> bool {
    let nodes = graph.items_at("nodes");
    graph.has("nodes") && (nodes.is_empty() || nodes.iter().any(|node| node.has(key)))
}

fn is_listed_episode(item: &Json) -> bool {
    has_nodes_with("nodeType", item) || item.text().is_some_and(|path| path.to_lowercase().ends_with(".json"))
}

fn are_action_nodes(nodes: &[Json]) -> bool {
    let has_type =
        |node: &Json, kind| node.member("type").and_then(Json::text).is_some_and(|its| names::same(its, kind));
    let is_of_known_type = |node: &&Json| GraphNodeKind::NAMES.iter().any(|(kind, _)| has_type(node, kind));

    2 * nodes.iter().filter(is_of_known_type).count() > nodes.len()
        && nodes.iter().any(|node| has_type(node, "entry") || node.has("parameters"))
}

/// It takes two of an arc's three parts.
fn is_arc(top: &Json) -> bool {
    let has_events = top.member("events").is_some_and(|events| !events.members().is_empty());
    let has_instances = top.items_at("instances").iter().any(|instance| instance.has("event"));
    [top.has("arc"), has_events, has_instances].into_iter().filter(|has| *has).count() >= 2
}

/// Notes can have stars for bullets, as in `* cutscene: needs music`. A script's stars touch its cues.
pub(super) fn is_plainly_cue_script(text: &str) -> bool {
    let is_cue =
        |line: &str| line.trim_start().strip_prefix('*').is_some_and(|cue| cue.starts_with(char::is_alphabetic));
    script::is_cue_script(text) && (text.lines().any(is_cue) || text.to_uppercase().contains("END_CUTSCENE"))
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
    &[sign("cutscenes", "[{")],
    &[sign("cutscenes", "{"), sign("id", "")],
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
        || (looks_like_theme(text) && THEME_KEYS.into_iter().any(|key| sign(key, "").is_in(text)))
}

impl Sign {
    fn is_in(&self, text: &str) -> bool {
        text.match_indices(':').any(|(at, _)| {
            // A text that is cut short has the opening as far as it goes.
            let value = text[at + 1..].chars().filter(|letter| !letter.is_whitespace());
            let has_opening = self.opening.chars().zip(value).all(|(one, other)| one.eq_ignore_ascii_case(&other));
            has_opening && names::same(last_word(&text[..at]), self.key)
        })
    }
}

/// The word at the end of a text, in whatever quotes.
fn last_word(text: &str) -> &str {
    let unquoted = text.trim_end().trim_end_matches(['"', '\'', '”', '»']);
    let before_word = unquoted.trim_end_matches(|letter: char| letter.is_alphanumeric() || "_-".contains(letter));
    &unquoted[before_word.len()..]
}
