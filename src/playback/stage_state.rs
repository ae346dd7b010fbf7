//! What is on a scene's stage between two of its steps.

use super::{Figure, SpokenLine, StageCamera};
use crate::model::Millis;

/// The actors, the camera and the lines, with all that they are known to do next. Times are on the scene's own clock.
#[derive(Clone)]
pub(crate) struct StageState {
    /// When the step was that left the stage so.
    pub since: Millis,
    /// The actors on the stage, in the order of the cast.
    pub figures: Vec<Figure>,
    pub camera: StageCamera,
    /// The lines that are being said, in the order in which they began.
    pub lines: Vec<SpokenLine>,
}

impl StageState {
    /// How long a state is remembered after it has ended, which is how long a bubble takes to glide out of the way.
    pub const REMEMBERED_FOR: Millis = Millis(400.0);

    /// When all have stopped, unless a later step sets them off again.
    pub fn still_from(&self) -> Millis {
        self.figures.iter().map(Figure::arrival).fold(self.camera.still_from(), Millis::max)
    }

    pub fn figure(&self, actor: usize) -> Option<&Figure> {
        let index = self.figures.binary_search_by_key(&actor, |figure| figure.actor).ok()?;
        Some(&self.figures[index])
    }
}
