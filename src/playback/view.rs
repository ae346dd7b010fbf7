//! What there is to see at one moment, before any pixel is decided.

use super::{Scenery, SpokenLine, StageState};
use crate::model::{EffectSettings, FilledText, Flow, Library, Millis, Scene, Shot, Theme, Variables};
use serde::{Deserialize, Serialize};
use std::sync::Arc;

/// All that the player shows at one moment.
pub(crate) struct View<'a> {
    /// The runs, the outermost first. Each is the world behind the next.
    pub runs: Vec<RunView<'a>>,
    /// The innermost run's lines, with times on the player's clock.
    pub lines: Vec<SpokenLine>,
    /// How many pages have been turned of a waiting line that is too long for its box.
    pub turned_pages: usize,
    /// The labels of the open menu. There are none while no menu is open.
    pub options: &'a [Arc<FilledText>],
    /// The line that led to the options.
    pub prompt: Option<&'a SpokenLine>,
    pub library: &'a Library,
    /// What particles are scattered by.
    pub seed: u64,
    /// What text layers are filled in from.
    pub variables: &'a Variables,
    /// The latest screen effects, some of which may be over.
    pub effects: &'a [ActiveEffect],
    /// The theme of the innermost run's file.
    pub theme: Option<&'a Theme>,
}

/// What one run shows.
pub(crate) enum RunView<'a> {
    Shot(ShotView<'a>),
    Flow(FlowView<'a>),
    Scene(SceneView<'a>),
}

pub(crate) struct ShotView<'a> {
    pub shot: &'a Shot,
    /// The time that the layers see. It stops at a skip.
    pub time: Millis,
    /// Whether `time` is still going on.
    pub is_advancing: bool,
    /// How bright the world behind the cutscene is, from 0 to 1.
    pub world_brightness: f64,
    /// How bright the layers are, from 0 to 1. At most one of the two brightnesses is above 0.
    pub layer_brightness: f64,
    /// Whether the opening or the closing fades are under way.
    pub is_fading: bool,
}

pub(crate) struct FlowView<'a> {
    pub flow: &'a Flow,
    /// The index of the flow's next step.
    pub at: usize,
    pub scenery: &'a Scenery,
}

pub(crate) struct SceneView<'a> {
    pub scene: &'a Scene,
    /// The time on the scene's own clock.
    pub time: Millis,
    pub present: StageState,
    /// The states just before the present one, the oldest first, as far as lines were being said in them.
    pub earlier: &'a [StageState],
}

/// A screen effect that has begun.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) struct ActiveEffect {
    pub settings: EffectSettings,
    /// When the effect began, on the player's clock.
    pub since: Millis,
}
