//! What there is to see at one moment, before any pixel is decided.

use super::{Figure, Tableau};
use crate::model::{Effect, Flow, Library, Millis, Scene, Shot, Theme};
use std::sync::Arc;

pub(crate) struct View<'a> {
    pub now: Millis,
    /// The outermost first; each is the world of the next.
    pub runs: Vec<RunView<'a>>,
    pub lines: Vec<SpokenLine>,
    pub options: &'a [String],
    /// The line that led to the options.
    pub prompt: Option<&'a SpokenLine>,
    pub library: &'a Library,
    pub effects: &'a [ActiveEffect],
    pub theme: Option<&'a Theme>,
}

pub(crate) enum RunView<'a> {
    Shot(ShotView<'a>),
    Flow(FlowView<'a>),
    Scene(SceneView<'a>),
}

pub(crate) struct SceneView<'a> {
    pub scene: &'a Scene,
    /// On the scene's own clock.
    pub time: Millis,
    pub figures: &'a [Figure],
}

pub(crate) struct FlowView<'a> {
    pub flow: &'a Flow,
    /// The next step.
    pub at: usize,
    pub tableau: &'a Tableau,
}

pub(crate) struct ShotView<'a> {
    pub shot: &'a Shot,
    /// The time that the layers see.
    pub time: Millis,
    /// Whether that time goes on.
    pub advancing: bool,
    /// How bright the world is, and how bright the layers; at most one of the two is above 0.
    pub world: f64,
    pub light: f64,
    pub fading: bool,
}

/// A line on screen.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct SpokenLine {
    pub speaker: Arc<str>,
    /// On a stage, the speaker's index in the cast.
    pub actor: Option<usize>,
    pub text: Arc<str>,
    pub since: Millis,
    /// `NEVER` while it waits for a confirm.
    pub until: Millis,
}

impl SpokenLine {
    /// One that is over.
    pub fn past(speaker: &str, text: &str) -> Self {
        Self { speaker: speaker.into(), actor: None, text: text.into(), since: Millis(-2.0), until: Millis(-1.0) }
    }

    /// On one line with its speaker.
    pub fn caption(&self) -> String {
        if self.speaker.is_empty() { self.text.to_string() } else { format!("{}: {}", self.speaker, self.text) }
    }

    pub fn waits(&self) -> bool {
        self.until == Millis::NEVER
    }
}

/// A screen effect under way.
#[derive(Clone, Copy)]
pub(crate) struct ActiveEffect {
    pub effect: Effect,
    pub since: Millis,
    pub length: Millis,
}
