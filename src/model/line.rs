//! Something said.

use super::Millis;
use crate::source::{Asset, Place};
use std::ops::Range;

#[derive(Clone)]
pub(crate) struct Line {
    /// As shown; empty for a narrator.
    pub speaker: String,
    pub text: String,
    pub pace: Pace,
    pub voice: Option<Asset>,
    pub callback: String,
    pub place: Place,
}

/// What ends a line.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Pace {
    Timed(Millis),
    /// The time that it takes to read, or to hear.
    Reading,
    Confirm,
}

impl Line {
    pub const CHARACTERS_A_SECOND: f64 = 17.0;

    /// With no voice and no callback, by whoever is speaking.
    pub fn plain(text: String, pace: Pace, place: Place) -> Self {
        Self { speaker: String::new(), text, pace, voice: None, callback: String::new(), place }
    }

    pub fn reading_time(text: &str) -> Millis {
        Millis((text.chars().count() as f64 * 1000.0 / Self::CHARACTERS_A_SECOND).ceil().max(1500.0))
    }
}

/// Each `{name}` in a text, and its span with the braces.
pub(crate) fn braced_names(text: &str) -> impl Iterator<Item = (Range<usize>, &str)> {
    text.match_indices('{').filter_map(|(open, _)| {
        let next = open + 1 + text[open + 1..].find(['{', '}'])?;
        text[next..].starts_with('}').then(|| (open..next + 1, &text[open + 1..next]))
    })
}
