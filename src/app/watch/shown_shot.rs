//! The layered cutscene that is on screen, which is the one that can be edited.

use crate::model::{Body, Entry, Millis, Shot, Subject};
use crate::present::Presenter;
use crate::session::OutlinedShot;
use std::sync::Arc;

/// One playing of a layered cutscene.
#[derive(Clone)]
pub(super) struct ShownShot {
    pub entry: Arc<Entry>,
    pub shot: Arc<Shot>,
    pub began: Millis,
}

impl ShownShot {
    pub fn of(OutlinedShot { began, entry }: &OutlinedShot) -> Option<Self> {
        let Body::Shot(shot) = &entry.body else { return None };
        Some(Self { entry: entry.clone(), shot: shot.clone(), began: *began })
    }

    pub fn on_screen(presenter: &Presenter) -> Option<Self> {
        let driver = presenter.driver()?;
        let innermost = driver.session().player().entries().pop()?;
        Self::of(driver.outline()?.shots.last().filter(|latest| Arc::ptr_eq(&latest.entry, &innermost))?)
    }

    pub fn is_same_playing(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.shot, &other.shot) && self.began == other.began
    }

    /// The moment of the session from which the keys at a path count.
    pub fn start_of(&self, path: &[usize]) -> Millis {
        self.began + self.shot.start_of(path)
    }

    /// The time since a subject's start, if it is on screen at a moment of the session.
    pub fn age_of(&self, subject: &Subject, now: Millis) -> Option<Millis> {
        let mut time = now - self.began;
        let mut parent_length = self.shot.layers_end;
        for layer in self.shot.layers_along(&subject.path) {
            if !layer.is_active(time, parent_length) {
                return None;
            }
            time = time - layer.start;
            parent_length = layer.length();
        }
        Some(time)
    }
}
