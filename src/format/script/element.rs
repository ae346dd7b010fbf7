//! The tree that a script's lines make.

use super::cue::ScriptCue;
use super::cue_words::CueWord;
use crate::source::Place;

/// A line of a script, or a region with all its lines.
pub(super) enum ScriptElement {
    Text {
        text: String,
        place: Place,
    },
    Cue(ScriptCue),
    Region(ScriptRegion),
    /// A region of the game's own, in which nothing plays.
    Foreign {
        cue: ScriptCue,
        text: String,
    },
}

/// A cue such as `*IF`, and what stands between it and its `*END_IF`.
pub(super) struct ScriptRegion {
    pub cue: ScriptCue,
    pub inside: Vec<ScriptElement>,
}

/// One branch of an `*IF` region: its `*IF`, `*ELSE_IF` or `*ELSE`, and the elements after that cue.
#[derive(Clone, Copy)]
pub(super) struct IfBranch<'a> {
    pub cue: &'a ScriptCue,
    pub inside: &'a [ScriptElement],
}

/// One `*CHOICE` region of a menu.
pub(super) struct ScriptChoice<'a> {
    pub cue: &'a ScriptCue,
    pub when: Option<&'a ScriptCue>,
    /// What follows the `*WHEN`.
    pub elements: &'a [ScriptElement],
    /// The text among the elements that the option shows as its label.
    pub label_text: Option<&'a ScriptElement>,
}

impl ScriptElement {
    /// This element as a region, if it is one that `word` opens.
    pub fn as_region(&self, word: CueWord) -> Option<&ScriptRegion> {
        match self {
            Self::Region(region) if region.cue.word == word => Some(region),
            _ => None,
        }
    }

    /// This element as a single cue, if it is one of these words.
    pub fn as_cue(&self, words: &[CueWord]) -> Option<&ScriptCue> {
        match self {
            Self::Cue(cue) if words.contains(&cue.word) => Some(cue),
            _ => None,
        }
    }
}

impl ScriptRegion {
    /// An `*ELSE` takes all that is left, so a further `*ELSE` or `*ELSE_IF` is a misplaced cue inside it.
    pub fn branches(&self) -> Vec<IfBranch<'_>> {
        let mut branches = Vec::new();
        let mut cue = &self.cue;
        let mut start = 0;

        for (index, element) in self.inside.iter().enumerate() {
            if cue.word != CueWord::Else
                && let Some(next_cue) = element.as_cue(&[CueWord::ElseIf, CueWord::Else])
            {
                branches.push(IfBranch { cue, inside: &self.inside[start..index] });
                cue = next_cue;
                start = index + 1;
            }
        }

        branches.push(IfBranch { cue, inside: &self.inside[start..] });
        branches
    }

    pub fn choices(&self) -> impl Iterator<Item = ScriptChoice<'_>> {
        self.inside.iter().filter_map(|element| element.as_region(CueWord::Choice)).map(ScriptChoice::of)
    }
}

impl<'a> ScriptChoice<'a> {
    fn of(ScriptRegion { cue, inside }: &'a ScriptRegion) -> Self {
        let when = inside.first().and_then(|first| first.as_cue(&[CueWord::When]));
        let elements = if when.is_some() { &inside[1..] } else { &inside[..] };
        let label_text = if cue.arguments.is_empty() { first_text(elements) } else { None };
        Self { cue, when, elements, label_text }
    }

    pub fn label(&self) -> &'a str {
        match self.label_text {
            Some(ScriptElement::Text { text, .. }) => text,
            _ => &self.cue.arguments,
        }
    }
}

/// The first text among some elements, or inside their `*IF` regions.
fn first_text(elements: &[ScriptElement]) -> Option<&ScriptElement> {
    elements.iter().find_map(|element| match element {
        ScriptElement::Text { .. } => Some(element),
        _ => first_text(&element.as_region(CueWord::If)?.inside),
    })
}
