//! A layer as the timeline knows it.

use crate::model::{Body, Entry, Layer, Millis, Shot};
use crate::present::Presenter;
use std::sync::Arc;

/// A layer of one playing of a layered cutscene.
#[derive(Clone)]
pub(super) struct TimelineLayer {
    pub entry: Arc<Entry>,
    pub shot: Arc<Shot>,
    /// When the cutscene began.
    pub began: Millis,
    pub index: usize,
}

impl TimelineLayer {
    pub fn all_of(entry: &Arc<Entry>, began: Millis) -> Vec<Self> {
        let Body::Shot(shot) = &entry.body else { return Vec::new() };
        (0..shot.layers.len()).map(|index| Self { entry: entry.clone(), shot: shot.clone(), began, index }).collect()
    }

    pub fn layer(&self) -> &Layer {
        &self.shot.layers[self.index]
    }

    /// The time that the layer sees, if it is on screen.
    pub fn time_on_screen(&self, presenter: &Presenter) -> Option<Millis> {
        let session = presenter.session()?;
        let time = (session.now() - self.began).min(self.shot.layers_end);
        let is_innermost = session.player().entries().last()?.id == self.entry.id;
        (is_innermost && self.layer().is_active(time, self.shot.layers_end)).then_some(time)
    }

    /// Whether the two show the same picture in the same cutscene.
    pub fn is_like(&self, other: &Self) -> bool {
        self.entry.id == other.entry.id && self.layer().name() == other.layer().name()
    }
}
