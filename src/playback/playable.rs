//! What the player asks of each kind of run.

use super::shared_state::SharedState;
use super::{RunView, SkipSource, SpokenLine};
use crate::model::{Entry, Label, Millis};
use crate::source::Problem;
use std::sync::Arc;

/// What the player must do after a run's step.
pub(super) enum StepOutcome {
    /// The run goes on, and the player has nothing to do.
    Continue,
    /// The run has come to its closing fades. A skip of this run ends here, so that they are seen.
    ReachedClosing,
    /// The player starts this entry as a nested run.
    Start(Arc<Entry>),
    /// The player starts this entry, one of the script's own cutscenes, as a nested run.
    StartChapter(Arc<Entry>),
    Finish,
    /// The player finishes this chapter, and the script that started it goes on from the label.
    LeaveChapter(Label),
}

/// The run of a shot, a flow or a scene. Times are on the run's own clock.
pub(super) trait Playable {
    /// When the run next has something to do.
    fn due(&self) -> Millis;

    /// Does only one thing, so that a callback can act before the next.
    fn step(&mut self, now: Millis, shared: &mut SharedState) -> Result<StepOutcome, Problem>;

    /// The lines that are on screen.
    fn lines(&self) -> Vec<&SpokenLine>;

    /// The same lines, in the same order.
    fn lines_mut(&mut self) -> Vec<&mut SpokenLine>;

    /// Ends the line that has waited longest.
    fn confirm(&mut self, now: Millis);

    /// Whether a skip may begin now. A gesture is a skip that the person who is watching asks for.
    fn can_skip(&self, source: SkipSource) -> bool;

    fn view(&self, now: Millis) -> RunView<'_>;
}
