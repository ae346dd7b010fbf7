//! One tag, from `<` to `>`.

use crate::format::ranges;
use crate::format::values::parse_colour;
use crate::model::{Colour, Millis, TagFault};
use crate::source::BadValue;

/// A `>` is looked for no further, so that a text full of `<` is read in one pass.
const LONGEST_TAG_BYTES: usize = 64;

/// A tag of one of the player's own names.
#[derive(Clone, Copy)]
pub(super) enum Tag {
    Open(SpanStyle),
    Close(SpanKind),
    Pause(Millis),
    /// A tag whose value is of no use. If it would have opened a span, it still pairs with that span's closing tag.
    Faulty(Option<SpanKind>, TagFault),
}

/// What an opening tag does to the text inside it.
#[derive(Clone, Copy)]
pub(super) enum SpanStyle {
    Italic,
    Bold,
    Colour(Colour),
    Speed(f64),
}

/// What an opening tag and its closing tag have in common.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum SpanKind {
    Italic,
    Bold,
    Colour,
    Speed,
}

impl SpanStyle {
    pub fn kind(self) -> SpanKind {
        match self {
            Self::Italic => SpanKind::Italic,
            Self::Bold => SpanKind::Bold,
            Self::Colour(_) => SpanKind::Colour,
            Self::Speed(_) => SpanKind::Speed,
        }
    }
}

impl Tag {
    /// The tag that a text begins with, and its length in bytes.
    pub fn at_start_of(text: &str) -> Option<(Self, usize)> {
        let within_reach = &text[..text.floor_char_boundary(LONGEST_TAG_BYTES)];
        let (inside, _) = within_reach.strip_prefix('<')?.split_once('>')?;
        if inside.contains(['<', '{']) {
            return None;
        }
        Some((Self::read(inside)?, inside.len() + "<>".len()))
    }

    fn read(inside: &str) -> Option<Self> {
        let inside = inside.trim().to_ascii_lowercase();
        if let Some(name) = inside.strip_prefix('/') {
            return span_kind(name.trim()).map(Self::Close);
        }

        let Some((name, value)) = inside.split_once('=') else {
            return match span_kind(&inside)? {
                SpanKind::Italic => Some(Self::Open(SpanStyle::Italic)),
                SpanKind::Bold => Some(Self::Open(SpanStyle::Bold)),
                SpanKind::Colour | SpanKind::Speed => None,
            };
        };

        let value = value.trim().trim_matches(['"', '\'']);
        match name.trim() {
            "color" => Some(colour_tag(value)),
            "speed" => Some(speed_tag(value)),
            "pause" => Some(pause_tag(value)),
            _ => None,
        }
    }
}

fn span_kind(name: &str) -> Option<SpanKind> {
    match name {
        "i" => Some(SpanKind::Italic),
        "b" => Some(SpanKind::Bold),
        "color" => Some(SpanKind::Colour),
        "speed" => Some(SpanKind::Speed),
        _ => None,
    }
}

fn colour_tag(value: &str) -> Tag {
    match parse_colour(value) {
        Some(colour) => Tag::Open(SpanStyle::Colour(colour)),
        None => Tag::Faulty(Some(SpanKind::Colour), TagFault::BadValue { example: "`<color=#ff8000>`" }),
    }
}

fn speed_tag(value: &str) -> Tag {
    match BadValue::number(&value.replace(',', ".")) {
        Ok(speed) if ranges::SPEED_TAG.contains(&speed) => Tag::Open(SpanStyle::Speed(speed)),
        _ => Tag::Faulty(Some(SpanKind::Speed), TagFault::BadValue { example: "`<speed=0.5>`, from 0.01 to 100" }),
    }
}

fn pause_tag(value: &str) -> Tag {
    match BadValue::number(value).and_then(Millis::checked) {
        Ok(length) => Tag::Pause(length),
        Err(_) => Tag::Faulty(None, TagFault::BadValue { example: "`<pause=500>`, in milliseconds up to 24 hours" }),
    }
}
