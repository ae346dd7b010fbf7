//! A value that changes steadily with time.

use crate::model::Millis;
use serde::{Deserialize, Serialize};
use std::ops::{Add, Mul, Sub};

/// A steady change from one value to another, between two times.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(super) struct Tween<T> {
    pub from: T,
    pub to: T,
    pub since: Millis,
    pub until: Millis,
}

impl<T> Tween<T>
where
    T: Copy + Add<Output = T> + Sub<Output = T> + Mul<f64, Output = T>,
{
    pub fn constant(value: T, since: Millis) -> Self {
        Self { from: value, to: value, since, until: since }
    }

    pub fn value_at(&self, time: Millis) -> T {
        if self.until.is_due(time) {
            return self.to;
        }
        let progress = (time - self.since).share_of(self.until - self.since);
        self.from + (self.to - self.from) * progress
    }

    /// Keeps the value that has been reached by `time`.
    pub fn stop_at(&mut self, time: Millis) {
        *self = Self::constant(self.value_at(time), time);
    }
}
