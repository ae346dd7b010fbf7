//! Finding the regions of the game's own: an unknown cue `*X`, with an `*END_X` somewhere after it.

use super::cue::ScriptCue;
use super::cue_words::{CueWord, folded};
use std::collections::HashMap;

/// The line that ends a region of the game's own.
pub(super) struct ForeignEnd {
    pub line: usize,
    /// Whether that line is there to close a later region of the same name, so that this one lacks its own.
    pub is_shared: bool,
}

/// The `*END_X` lines of one name that come after the line in hand.
#[derive(Default)]
struct LaterEnds {
    /// The lines that close no region yet, with the nearest last.
    unpaired: Vec<usize>,
    nearest: usize,
}

/// The end of each such region, by the line that opens it. Regions of one name pair up as brackets do.
///
/// `cues` has an item for each line.
pub(super) fn find_ends(cues: &[Option<ScriptCue>]) -> HashMap<usize, ForeignEnd> {
    let mut ends = HashMap::new();
    let mut later_by_name = HashMap::<String, LaterEnds>::new();

    for (line, cue) in cues.iter().enumerate().rev() {
        let Some(cue) = cue else { continue };

        if let Some(name) = cue.ended_name() {
            let later = later_by_name.entry(name).or_default();
            later.unpaired.push(line);
            later.nearest = line;
        } else if cue.word == CueWord::Unknown
            && let Some(later) = later_by_name.get_mut(&folded(&cue.name))
        {
            let end = match later.unpaired.pop() {
                Some(own) => ForeignEnd { line: own, is_shared: false },
                None => ForeignEnd { line: later.nearest, is_shared: true },
            };
            ends.insert(line, end);
        }
    }
    ends
}
