//! Breaking text into lines, by the count of its letters.

use crate::model::{Size, xy};

/// The viewer chooses the font, so widths are reckoned by a generous letter.
const LETTER_WIDTH: f64 = 7.4;
pub(super) const LINE_HEIGHT: f64 = 17.0;

/// How much room a text may take.
#[derive(Clone, Copy)]
pub(super) struct WrapLimits {
    /// Only a line of one word may be longer than this, and at most twice as long.
    pub letters_per_line: usize,
    pub lines: usize,
}

/// A text in lines. An ellipsis marks where a word or the whole was cut short.
pub(super) struct WrappedText {
    lines: Vec<String>,
}

impl WrappedText {
    pub fn new(text: &str, limits: WrapLimits) -> Self {
        Self::of_paragraphs([text], limits)
    }

    /// Each paragraph begins a line.
    pub fn of_paragraphs<'a>(paragraphs: impl IntoIterator<Item = &'a str>, limits: WrapLimits) -> Self {
        // One paragraph more than can fit is enough to tell that something is left out.
        let paragraphs = paragraphs.into_iter().take(limits.lines + 1);
        let mut lines: Vec<_> = paragraphs.flat_map(|paragraph| wrap(paragraph, limits)).collect();
        if lines.len() > limits.lines {
            lines.truncate(limits.lines);
            lines[limits.lines - 1].push_str(" …");
        }
        Self { lines }
    }

    pub fn lines(&self) -> &[String] {
        &self.lines
    }

    pub fn size(&self) -> Size {
        let most_letters = self.lines.iter().map(|line| letter_count(line)).max().unwrap_or_default();
        xy(most_letters as f64 * LETTER_WIDTH, self.lines.len() as f64 * LINE_HEIGHT)
    }
}

fn wrap(paragraph: &str, limits: WrapLimits) -> Vec<String> {
    let most_words = limits.letters_per_line * limits.lines;
    let mut lines: Vec<String> = Vec::new();
    for word in paragraph.split_whitespace().take(most_words) {
        let word = shortened(word, 2 * limits.letters_per_line);
        match lines.last_mut() {
            Some(line) if letter_count(line) + 1 + letter_count(&word) <= limits.letters_per_line => {
                line.push(' ');
                line.push_str(&word);
            }
            _ => lines.push(word),
        }
    }
    lines
}

fn shortened(word: &str, most_letters: usize) -> String {
    if letter_count(word) <= most_letters {
        return word.into();
    }
    word.chars().take(most_letters).chain(['…']).collect()
}

fn letter_count(text: &str) -> usize {
    text.chars().count()
}
