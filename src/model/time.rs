//! Moments and lengths of story time.

use crate::source::{BadValue, limits};
use serde::{Deserialize, Serialize};
use std::ops::{Add, Div, Mul, Sub};

/// How early a moment may count as having come. Thirty steps of 1000/30 must reach 1000, whatever rounding made of
/// their sum.
pub(super) const ROUNDING_MARGIN: f64 = 1e-6;
/// A length of time that is too short to notice, and still well beyond `ROUNDING_MARGIN`.
const INSTANT: f64 = 1e-4;
/// What longer times, `NEVER` among them, are cut to when they become a `Duration`.
const LONGEST_DURATION: Millis = Millis(1e12);

/// A moment or a length of time, in milliseconds with fractions.
#[derive(Clone, Copy, Debug, Default, PartialEq, PartialOrd, Serialize, Deserialize)]
pub(crate) struct Millis(pub f64);

impl Millis {
    pub const ZERO: Self = Self(0.0);
    /// The moment that never comes, or a length without end.
    pub const NEVER: Self = Self(f64::INFINITY);

    /// A time that a user gave, if it is within bounds.
    pub fn checked(ms: f64) -> Result<Self, BadValue> {
        match ms {
            ..0.0 => Err(BadValue::new("cannot be negative", "use 0 or more")),
            ..=limits::TIME_MS => Ok(Self(ms)),
            _ => Err(BadValue::new("is more than 24 hours, the limit for a time", "use a shorter one")),
        }
    }

    /// There is none for `NEVER`, nor for a moment that is infinitely long ago.
    pub fn finite(self) -> Option<Self> {
        self.0.is_finite().then_some(self)
    }

    /// Whether this moment has come by `now`.
    pub fn is_due(self, now: Self) -> bool {
        self.0 <= now.0 + ROUNDING_MARGIN && self != Self::NEVER
    }

    /// The last moment at which this one has not come.
    pub fn just_before(self) -> Self {
        Self(self.0 - INSTANT)
    }

    pub fn min(self, other: Self) -> Self {
        Self(self.0.min(other.0))
    }

    pub fn max(self, other: Self) -> Self {
        Self(self.0.max(other.0))
    }

    /// How much of `length` this is, from 0 to 1. A length of nothing is over at once.
    pub fn share_of(self, length: Self) -> f64 {
        if length > Self::ZERO { (self / length).clamp(0.0, 1.0) } else { 1.0 }
    }

    /// How far this is into the `period` that it falls in, when one follows another from 0.
    pub fn within(self, period: Self) -> Self {
        let whole_periods = ((self.0 + ROUNDING_MARGIN) / period.0).floor();
        (self - period * whole_periods).max(Self::ZERO)
    }

    /// The nearest whole number of milliseconds.
    pub fn whole(self) -> u64 {
        self.0.round() as u64
    }
}

/// A time displays as on a timeline: `1:02.500`.
impl std::fmt::Display for Millis {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        let ms = self.whole();
        let minutes = ms / 60_000;
        let seconds = ms / 1000 % 60;
        let thousandths = ms % 1000;
        write!(out, "{minutes}:{seconds:02}.{thousandths:03}")
    }
}

impl From<std::time::Duration> for Millis {
    fn from(duration: std::time::Duration) -> Self {
        Self(duration.as_secs_f64() * 1000.0)
    }
}

impl From<Millis> for std::time::Duration {
    fn from(time: Millis) -> Self {
        let bounded = time.max(Millis::ZERO).min(LONGEST_DURATION);
        Self::from_secs_f64(bounded.0 / 1000.0)
    }
}

impl Add for Millis {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0)
    }
}

impl Sub for Millis {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        Self(self.0 - other.0)
    }
}

impl Mul<f64> for Millis {
    type Output = Self;
    fn mul(self, times: f64) -> Self {
        Self(self.0 * times)
    }
}

impl Div for Millis {
    type Output = f64;
    fn div(self, other: Self) -> f64 {
        self.0 / other.0
    }
}
