//! A text as its author wrote it, and the same text once its variables have values.

use super::{Failure, Millis, Style, StyledText, Variables};
use std::ops::Range;
use std::sync::Arc;

/// A written text, with its tags, escapes and braces already understood.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Markup {
    written: Arc<str>,
    pieces: Arc<[Piece]>,
    /// What this is a translation of.
    source: Option<Arc<Markup>>,
}

/// A part of a written text. Ranges are bytes of that text.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Piece {
    Words(Range<usize>),
    /// A name with its braces. It shows as it is written while there is no such variable.
    Variable(Range<usize>),
    /// What looks like a tag and does not work as one, and so shows as it is written.
    StrayTag(Range<usize>, TagFault),
    /// The style of what follows.
    Style(Style),
    Pause(Millis),
}

/// Why a tag does not work.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum TagFault {
    NeverClosed,
    NeverOpened,
    /// What follows the name is not what the tag takes.
    BadValue {
        example: &'static str,
    },
}

/// A text with its variables filled in. It knows what was written, and which words came from which variable.
#[derive(Debug, PartialEq)]
pub(crate) struct FilledText {
    pub markup: Markup,
    pub styled: StyledText,
    values: Vec<FilledValue>,
    /// What this is a translation of, with the same values.
    source: Option<Box<FilledText>>,
}

/// Where a variable stands in the written text, and where its value stands in the plain one.
#[derive(Debug, PartialEq)]
struct FilledValue {
    in_written: Range<usize>,
    in_plain: Range<usize>,
}

impl Markup {
    pub fn new(written: &str, pieces: Vec<Piece>) -> Self {
        Self { written: written.into(), pieces: pieces.into(), source: None }
    }

    /// This text as the translation of another.
    pub fn in_place_of(self, source: Self) -> Self {
        Self { source: Some(Arc::new(source)), ..self }
    }

    /// The text in the script's own language, by which inputs and saves know it.
    pub fn source(&self) -> &Self {
        self.source.as_deref().unwrap_or(self)
    }

    /// Whether both come from one place in the content, rather than being alike.
    pub fn is_copy_of(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.source().written, &other.source().written)
    }

    /// A text in which nothing is a tag or a variable.
    pub fn of_plain(text: &str) -> Self {
        Self::new(text, vec![Piece::Words(0..text.len())])
    }

    pub fn written(&self) -> &str {
        &self.written
    }

    /// Each name in braces, without them.
    pub fn variable_names(&self) -> impl Iterator<Item = &str> {
        self.pieces.iter().filter_map(|piece| match piece {
            Piece::Variable(braced) => Some(self.name_in(braced)),
            _ => None,
        })
    }

    /// Each pause and each opening tag that has an effect, with its value in one spelling.
    pub fn working_tags(&self) -> Vec<String> {
        let mut tags = Vec::new();
        // For each kind of span, the tags that are open, the innermost last.
        let mut open: [Vec<String>; 4] = Default::default();
        for piece in self.pieces.iter() {
            match piece {
                Piece::Pause(length) => tags.push(format!("<pause={}>", length.0)),
                Piece::Style(style) => {
                    for (open, tag) in open.iter_mut().zip(tags_of(*style)) {
                        // One tag changes a style, so its span is the innermost, the next one out, or new.
                        let depth =
                            (open.len().saturating_sub(2)..open.len()).find(|at| Some(&open[*at]) == tag.as_ref());
                        match (tag, depth) {
                            (None, _) => open.clear(),
                            (_, Some(depth)) => open.truncate(depth + 1),
                            (Some(tag), None) => {
                                tags.push(tag.clone());
                                open.push(tag);
                            }
                        }
                    }
                }
                _ => {}
            }
        }
        tags
    }

    /// Each tag that shows as it is written, and why.
    pub fn stray_tags(&self) -> impl Iterator<Item = (&str, TagFault)> {
        self.pieces.iter().filter_map(|piece| match piece {
            Piece::StrayTag(tag, fault) => Some((&self.written[tag.clone()], *fault)),
            _ => None,
        })
    }

    fn name_in(&self, braced: &Range<usize>) -> &str {
        &self.written[braced.start + 1..braced.end - 1]
    }

    /// The text without its tags, and with its variables still in their braces.
    pub fn plain(&self) -> String {
        self.unfilled().styled.plain().into()
    }

    /// The text as it shows while no variable has a value.
    pub fn unfilled(&self) -> FilledText {
        self.fill_with(&|_| None, usize::MAX)
    }

    /// Fails if the values make the text longer than `most_bytes`. A text may always be as long as it was written.
    pub fn fill(&self, variables: &Variables, most_bytes: usize) -> Result<FilledText, Failure> {
        let most_bytes = most_bytes.max(self.written.len());
        let filled = self.fill_with(&|name| variables.get(name).map(ToString::to_string), most_bytes);
        if filled.plain().len() > most_bytes { Err(Failure::text_too_long()) } else { Ok(filled) }
    }

    /// The same, but a text that the values would make too long shows without them.
    pub fn fill_if_it_fits(&self, variables: &Variables, most_bytes: usize) -> FilledText {
        self.fill(variables, most_bytes).unwrap_or_else(|_| self.unfilled())
    }

    /// Stops at the first piece that takes the text past `most_bytes`.
    fn fill_with(&self, value_of: &dyn Fn(&str) -> Option<String>, most_bytes: usize) -> FilledText {
        let mut styled = StyledText::default();
        let mut values = Vec::new();
        let mut style = Style::default();

        for piece in self.pieces.iter() {
            let start = styled.plain().len();
            if start > most_bytes {
                break;
            }

            match piece {
                Piece::Words(words) | Piece::StrayTag(words, _) => styled.push(&self.written[words.clone()], style),
                Piece::Variable(braced) => match value_of(self.name_in(braced)) {
                    Some(value) => {
                        styled.push(&value, style);
                        values.push(FilledValue { in_written: braced.clone(), in_plain: start..start + value.len() });
                    }
                    None => styled.push(&self.written[braced.clone()], style),
                },
                Piece::Style(next) => style = *next,
                Piece::Pause(length) => styled.push_pause(*length),
            }
        }

        let source =
            self.source.as_ref().map(|source| source.fill_with(value_of, most_bytes.max(source.written.len())));
        FilledText { markup: self.clone(), styled, values, source: source.map(Box::new) }
    }
}

fn tags_of(style: Style) -> [Option<String>; 4] {
    [
        style.is_italic.then(|| "<i>".into()),
        style.is_bold.then(|| "<b>".into()),
        style.colour.map(|colour| format!("<color={}>", colour.written())),
        (style.speed != Style::default().speed).then(|| format!("<speed={}>", style.speed)),
    ]
}

impl FilledText {
    pub fn is_filled_from(&self, markup: &Markup) -> bool {
        self.markup.is_copy_of(markup)
    }

    /// The text in the script's own language, which Lua and saves get.
    pub fn source(&self) -> &Self {
        self.source.as_deref().unwrap_or(self)
    }

    pub fn plain(&self) -> &str {
        self.styled.plain()
    }

    /// The written text with the values in it, as events tell it. It cannot be read back: a value may look like a tag.
    pub fn with_tags(&self) -> String {
        let written = self.markup.written();
        let mut text = String::new();
        let mut copied_until = 0;
        for value in &self.values {
            text.push_str(&written[copied_until..value.in_written.start]);
            text.push_str(&self.plain()[value.in_plain.clone()]);
            copied_until = value.in_written.end;
        }
        text + &written[copied_until..]
    }

    /// Each variable that was filled in, and its value as it shows.
    pub fn values(&self) -> impl Iterator<Item = (&str, &str)> {
        self.values.iter().map(|value| (self.markup.name_in(&value.in_written), &self.plain()[value.in_plain.clone()]))
    }
}
