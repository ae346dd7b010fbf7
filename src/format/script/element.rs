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
