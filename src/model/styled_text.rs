//! Plain text, with its styles and pauses as attributes.

use super::{Colour, Millis};
use std::ops::Range;

/// What a person reads. It holds no tags, so nothing in it can be taken for one.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct StyledText {
    plain: String,
    /// In order. The text before the first is in the default style.
    changes: Vec<StyleChange>,
    /// In order.
    pauses: Vec<Pause>,
}

/// How a stretch of text looks, and how fast it is typed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Style {
    pub is_italic: bool,
    pub is_bold: bool,
    /// Without one, the text has the colour of its place.
    pub colour: Option<Colour>,
    /// What the rate of typing is multiplied by.
    pub speed: f64,
}

/// The byte of a text from which a style holds.
#[derive(Clone, Copy, Debug, PartialEq)]
struct StyleChange {
    at: usize,
    style: Style,
}

/// A wait in the typing, before the byte `at` of a text.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Pause {
    pub at: usize,
    pub length: Millis,
}

impl Default for Style {
    fn default() -> Self {
        Self { is_italic: false, is_bold: false, colour: None, speed: 1.0 }
    }
}

impl StyledText {
    pub fn plain(&self) -> &str {
        &self.plain
    }

    pub fn style_at(&self, byte: usize) -> Style {
        let changes_so_far = self.changes.partition_point(|change| change.at <= byte);
        self.changes[..changes_so_far].last().map(|change| change.style).unwrap_or_default()
    }

    pub(super) fn pauses(&self) -> &[Pause] {
        &self.pauses
    }

    pub(super) fn push(&mut self, words: &str, style: Style) {
        let at = self.plain.len();
        if !words.is_empty() && style != self.style_at(at) {
            self.changes.push(StyleChange { at, style });
        }
        self.plain.push_str(words);
    }

    pub(super) fn push_pause(&mut self, length: Millis) {
        self.pauses.push(Pause { at: self.plain.len(), length });
    }

    /// Some bytes of this text in their styles, after an unstyled `prefix`. The pauses are left out.
    pub fn excerpt(&self, prefix: &str, bytes: Range<usize>) -> Self {
        let mut excerpt = Self::from(prefix);
        let mut start = bytes.start;
        let changes_inside = self.changes.iter().map(|change| change.at).filter(|at| bytes.contains(at));
        for end in changes_inside.chain([bytes.end]) {
            excerpt.push(&self.plain[start..end], self.style_at(start));
            start = end;
        }
        excerpt
    }

    /// This text after an unstyled `prefix`.
    pub fn after(&self, prefix: &str) -> Self {
        self.excerpt(prefix, 0..self.plain.len())
    }
}

impl From<&str> for StyledText {
    fn from(plain: &str) -> Self {
        Self { plain: plain.into(), changes: Vec::new(), pauses: Vec::new() }
    }
}

impl From<&Self> for StyledText {
    fn from(text: &Self) -> Self {
        text.clone()
    }
}

/// No style or pause holds a NaN.
impl Eq for StyledText {}

impl std::hash::Hash for StyledText {
    fn hash<H: std::hash::Hasher>(&self, hasher: &mut H) {
        self.plain.hash(hasher);
    }
}
