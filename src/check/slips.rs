//! The numbers that seem to be in the wrong unit. What follows from one is not told, since its cure would mislead.

use crate::format::units;
use crate::model::{Entry, Line, Pace};
use crate::source::{Code, Place};

/// Where they are in an entry. One that its author has allowed is not among them.
pub(super) fn places(entry: &Entry) -> impl Iterator<Item = &Place> {
    let slips = entry.uses.advice.iter().filter(|problem| problem.code == Code::Units);
    slips.filter_map(|slip| slip.place.as_ref())
}

pub(super) fn has_any(entry: &Entry) -> bool {
    places(entry).next().is_some()
}

/// Whether a line's length is one of them.
pub(super) fn is_mistimed(line: &Line, entry: &Entry) -> bool {
    matches!(line.pace, Pace::Timed(length) if length < units::A_BLINK) && has_any(entry)
}
