//! Tags that will show as they are written: the player's own that do not work, and those of other tools.

use crate::model::{Body, Markup, TagFault};
use crate::source::{Code, Problem};

const BRACKETS: [(char, char); 3] = [('<', '>'), ('{', '}'), ('[', ']')];
const OWN_SPANS: [&str; 4] = ["i", "b", "color", "speed"];
/// Ren'Py's tags, of which a lone one is already telling.
const BRACED_TAGS: [&str; 11] = ["i", "b", "u", "s", "w", "p", "nw", "fast", "color", "size", "cps"];
/// The same for Unity's tags, and for BBCode's.
const ANGLED_TAGS: [&str; 4] = ["u", "size", "wait", "sprite"];
const SQUARE_TAGS: [&str; 5] = ["i", "b", "u", "color", "size"];
const LONGEST_TAG_BYTES: usize = 64;

/// One finding is enough for a text, whose other faults mostly have the same cause.
pub(super) fn first_fault(text: &Markup, body: &Body) -> Option<Problem> {
    let stray = || text.stray_tags().next().map(|(tag, fault)| stray_tag(tag, fault));
    foreign_tag(text.written(), body).or_else(stray)
}

fn stray_tag(tag: &str, fault: TagFault) -> Problem {
    let (why, cure) = match fault {
        TagFault::NeverClosed => ("is never closed", format!("close it with `</{}>`", name_in(&tag[1..]))),
        TagFault::NeverOpened => ("closes nothing", "open the tag before it".into()),
        TagFault::BadValue { example } => ("has a value that cannot be used", format!("write it like {example}")),
    };
    Problem::warning(Code::Markup, format!("`{tag}` {why}, so it shows as text"))
        .cure(format!("{cure}; or write `\\{tag}` if it is meant to show"))
}

fn foreign_tag(written: &str, body: &Body) -> Option<Problem> {
    let is_declared = |name: &str| body.as_flow().is_some_and(|flow| flow.declaration(name).is_some());
    let tag = bracketed(written).find(|tag| is_foreign(tag) && !is_declared(&tag[1..tag.len() - 1]))?;

    let cure = match name_in(&tag[1..]).as_str() {
        "i" | "em" => "write `<i>…</i>`",
        "b" | "strong" => "write `<b>…</b>`",
        "color" | "colour" | "font" => "write `<color=#ff8000>…</color>`",
        "w" | "p" | "wait" | "pause" => "write `<pause=500>`",
        "cps" | "speed" => "write `<speed=0.5>…</speed>`",
        "br" => "in JSON, write `\\n`",
        _ => "remove it; the tags are `<i>`, `<b>`, `<color>`, `<speed>` and `<pause>`",
    };
    Some(Problem::warning(Code::Markup, format!("`{tag}` is another tool's tag, so it shows as text")).cure(cure))
}

/// Each short stretch in brackets, with them, unless it is escaped.
fn bracketed(written: &str) -> impl Iterator<Item = &str> {
    written.char_indices().filter_map(|(at, character)| {
        let (_, closing) = BRACKETS.iter().find(|(opening, _)| *opening == character)?;
        let rest = &written[at..];
        let end = rest[..rest.floor_char_boundary(LONGEST_TAG_BYTES)].find(*closing)?;
        (!written[..at].ends_with('\\')).then(|| &rest[..=end])
    })
}

/// `[sighs]` and `<sighs>` are words, so most tags are known only by their closing half.
fn is_foreign(tag: &str) -> bool {
    let inside = tag[1..tag.len() - 1].trim();
    let name = name_in(inside);
    let is_closing = !name.is_empty() && inside.eq_ignore_ascii_case(&format!("/{name}"));
    let is_whole_name = inside.split('=').next().is_some_and(|before_value| before_value == name);

    match &tag[..1] {
        "<" if is_closing => !OWN_SPANS.contains(&name.as_str()),
        "<" => name == "br" || (is_whole_name && ANGLED_TAGS.contains(&name.as_str())) || lacks_its_sign(inside, &name),
        "{" => is_closing || (is_whole_name && BRACED_TAGS.contains(&name.as_str())),
        _ => is_closing || (is_whole_name && SQUARE_TAGS.contains(&name.as_str())),
    }
}

/// Whether a tag is one of the player's that takes a value, with a space for its `=`.
fn lacks_its_sign(inside: &str, name: &str) -> bool {
    let rest = inside.get(name.len()..).unwrap_or_default();
    let is_value = |sign: char| sign.is_ascii_digit() || sign == '#';
    ["pause", "color", "speed"].contains(&name) && rest.starts_with(' ') && rest.trim_start().starts_with(is_value)
}

/// The name that the inside of a tag begins with, in small letters.
fn name_in(inside: &str) -> String {
    let letters = inside.trim_start_matches(['/', ' ']).chars().take_while(char::is_ascii_alphabetic);
    letters.map(|letter| letter.to_ascii_lowercase()).collect()
}
