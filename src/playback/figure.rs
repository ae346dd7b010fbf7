//! An actor on the stage. Where they are is a function of the time, so it is the same at any frame rate.

use crate::model::{Millis, Point};

#[derive(Clone)]
pub(crate) struct Figure {
    /// An index in the cast.
    pub actor: usize,
    pub icon: Option<String>,
    pub(super) walk: Glide<Point>,
    /// In degrees.
    pub(super) facing: Glide<f64>,
    /// What it is doing, and what it goes back to after that.
    pub(super) gesture: Option<PlayingAnimation>,
    pub(super) lasting: Option<PlayingAnimation>,
}

/// A steady change from one value to another.
#[derive(Clone, Copy)]
pub(super) struct Glide<T> {
    pub from: T,
    pub to: T,
    pub since: Millis,
    pub until: Millis,
}

impl<T: Copy + std::ops::Add<Output = T> + std::ops::Sub<Output = T> + std::ops::Mul<f64, Output = T>> Glide<T> {
    pub fn resting(at: T, since: Millis) -> Self {
        Self { from: at, to: at, since, until: since }
    }

    pub fn at(&self, time: Millis) -> T {
        if self.until.is_due(time) {
            self.to
        } else {
            self.from + (self.to - self.from) * (time - self.since).share_of(self.until - self.since)
        }
    }
}

/// An animation under way.
#[derive(Clone)]
pub(crate) struct PlayingAnimation {
    pub name: String,
    pub since: Millis,
    /// Whether it stays on its last frame, rather than starting again.
    pub holds: bool,
    /// Of the action that began it.
    pub(super) serial: u64,
}

impl Figure {
    pub fn position(&self, time: Millis) -> Point {
        self.walk.at(time)
    }

    pub fn facing(&self, time: Millis) -> f64 {
        self.facing.at(time)
    }

    pub fn is_moving(&self, time: Millis) -> bool {
        !self.walk.until.max(self.facing.until).is_due(time)
    }

    /// The animation that an action has asked for.
    pub fn gesture(&self) -> Option<&PlayingAnimation> {
        self.gesture.as_ref().or(self.lasting.as_ref())
    }

    /// The animations that suit this moment, the best first.
    pub fn animations(&self, time: Millis) -> impl Iterator<Item = PlayingAnimation> {
        let usual = |name: &str, since| PlayingAnimation { name: name.into(), since, holds: false, serial: 0 };
        let walk = (!self.walk.until.is_due(time)).then(|| usual("walk", self.walk.since));
        [self.gesture.clone(), walk, self.lasting.clone(), Some(usual("idle", Millis::ZERO))].into_iter().flatten()
    }
}
