//! What a frame shows that is no part of the story.

use crate::model::{Arrangement, Millis, Shot};
use serde::{Deserialize, Serialize};
use std::sync::Arc;

/// The state of the controls, as far as it can be seen.
#[derive(Clone, Default)]
pub(crate) struct Ui {
    /// How far the skip gesture has come, from 0 to 1.
    pub skip_progress: Option<f64>,
    pub menu: MenuPosition,
    /// While the backlog is open, how many lines it is scrolled back.
    pub backlog: Option<usize>,
    /// With automatic input, how long a line waits. Its pages turn by themselves during that time.
    pub confirm_after: Option<Millis>,
    pub edited: Option<EditedShot>,
}

/// Where in a menu the player is.
#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct MenuPosition {
    /// The option that Enter would take.
    pub focus: usize,
    /// The option at the top of a menu that scrolls. The menu moves from there as far as it must to show the focus.
    pub first_shown: usize,
}

/// The cutscene that an artist is working on. A frame tells where its layers and cameras lie.
#[derive(Clone)]
pub(crate) struct EditedShot {
    pub shot: Arc<Shot>,
    /// What to show in place of its own layers and camera.
    pub preview: Option<Arc<Arrangement>>,
    /// Whether it shows even where its own fades would hide it, since first and last poses are set there.
    pub ignores_fades: bool,
}
