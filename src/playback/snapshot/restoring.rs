//! What every part of a run needs in order to come back from a snapshot.

use super::{ContentIndex, TextSnapshot};
use crate::model::{FilledText, Line, Millis};
use crate::playback::SpokenLine;
use crate::playback::shared_state::SharedState;
use crate::source::limits;
use std::sync::Arc;

pub(in crate::playback) struct Restoring<'a> {
    pub index: &'a ContentIndex<'a>,
    /// It has the saved variables, and the run's entry as its innermost.
    pub shared: &'a SharedState,
    /// The saved moment on the run's own clock.
    pub own_time: Millis,
}

impl Restoring<'_> {
    pub fn text(&self, saved: &TextSnapshot) -> Arc<FilledText> {
        self.index.text(saved, &self.shared.variables)
    }

    /// Gives a line on screen the words that an edit has put in its place.
    pub fn reword(&self, shown: &mut SpokenLine, line: &Line) {
        shown.text = Arc::new(line.text.fill_if_it_fits(&self.shared.variables, limits::BUILT_TEXT_BYTES));
        shown.typing = None;
    }
}
