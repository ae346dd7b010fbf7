//! Values that change with time.

use super::{Colour, Easing, Millis};
use serde::{Deserialize, Serialize};
use std::f64::consts::TAU;
use std::ops::Mul;

/// A kind of value that can change gradually.
pub(crate) trait Gradual: Copy + PartialEq {
    /// The value that lies `share` of the way to `other`.
    fn towards(self, other: Self, share: f64) -> Self;
}

impl Gradual for f64 {
    fn towards(self, other: Self, share: f64) -> Self {
        self + (other - self) * share
    }
}

impl Gradual for Colour {
    fn towards(self, other: Self, share: f64) -> Self {
        // Some easings overshoot.
        let Self(channels) = Colour::towards(self, other, share);
        Self(channels.map(|channel| channel.clamp(0.0, 1.0)))
    }
}

/// What a value is at one moment.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Key<T> {
    pub at: Millis,
    pub value: T,
    /// How the value is reached from the key before.
    pub easing: Easing,
}

/// A value that follows keys. It holds before the first and after the last.
#[derive(Clone, Debug)]
pub(crate) struct Track<T> {
    /// The value of a track that has no keys.
    pub resting: T,
    /// The keys, in order of time.
    pub keys: Vec<Key<T>>,
    /// The time after which the keys start over, if they do.
    pub period: Option<Millis>,
}

impl<T: Gradual> Track<T> {
    pub fn constant(value: T) -> Self {
        Self { resting: value, keys: Vec::new(), period: None }
    }

    pub fn at(&self, time: Millis) -> T {
        let time = self.time_in_period(time);
        match self.keys_around(time) {
            [Some(last), Some(next)] => {
                let progress = (time - last.at).share_of(next.at - last.at);
                last.value.towards(next.value, next.easing.apply(progress))
            }
            [Some(only), None] | [None, Some(only)] => only.value,
            [None, None] => self.resting,
        }
    }

    /// How long the value stays as it is at `time`.
    pub fn still_for(&self, time: Millis) -> Millis {
        if self.keys.len() < 2 {
            return Millis::NEVER;
        }

        let time = self.time_in_period(time);
        match self.keys_around(time) {
            [Some(last), Some(next)] if last.value != next.value && next.easing != Easing::Hold => Millis::ZERO,
            [_, Some(next)] => next.at - time,
            [_, None] => self.period.unwrap_or(Millis::NEVER) - time,
        }
    }

    /// How long it is from `time` to the next key, or until the keys start over.
    fn until_key(&self, time: Millis) -> Millis {
        let time = self.time_in_period(time);
        let [_, next] = self.keys_around(time);
        next.map(|next| next.at).or(self.period).unwrap_or(Millis::NEVER) - time
    }

    pub fn times(&self) -> impl Iterator<Item = Millis> {
        self.keys.iter().map(|key| key.at)
    }

    fn time_in_period(&self, time: Millis) -> Millis {
        self.period.map_or(time, |period| time.within(period))
    }

    /// The last key that has come by `time`, and the first that has not.
    fn keys_around(&self, time: Millis) -> [Option<&Key<T>>; 2] {
        let (past, future) = self.keys.split_at(self.keys.partition_point(|key| key.at.is_due(time)));
        [past.last(), future.first()]
    }
}

/// A swing to either side of a number, as a sine of the time.
#[derive(Clone, Copy)]
pub(crate) struct Sway {
    pub amount: f64,
    pub period: Millis,
}

/// A number that follows keys, and may sway about them.
#[derive(Clone)]
pub(crate) struct AnimatedNumber {
    track: Track<f64>,
    sway: Option<Sway>,
    extremes: Extremes,
}

impl AnimatedNumber {
    pub fn new(track: Track<f64>, sway: Option<Sway>) -> Self {
        let of_keys = track.keys.iter().map(|key| Extremes::exactly(key.value)).reduce(Extremes::join);
        let Extremes { least, most } = of_keys.unwrap_or(Extremes::exactly(track.resting));
        let swing = sway.map_or(0.0, |sway| sway.amount.abs());
        Self { track, sway, extremes: Extremes { least: least - swing, most: most + swing } }
    }

    pub fn constant(number: f64) -> Self {
        Self::new(Track::constant(number), None)
    }

    pub fn at(&self, time: Millis) -> f64 {
        let swing = self.sway.map_or(0.0, |sway| sway.amount * (TAU * (time / sway.period)).sin());
        self.track.at(time) + swing
    }

    /// How long the number stays as it is at `time`.
    pub fn still_for(&self, time: Millis) -> Millis {
        if self.sway.is_some() { Millis::ZERO } else { self.track.still_for(time) }
    }

    /// How long it is from `time` to the next key, or to the next quarter of a sway.
    pub fn until_turn(&self, time: Millis) -> Millis {
        let quarter = self.sway.map(|sway| sway.period * 0.25);
        let until_quarter = quarter.map_or(Millis::NEVER, |quarter| quarter - time.within(quarter));
        self.track.until_key(time).min(until_quarter)
    }

    /// The number without its sway.
    pub fn track(&self) -> &Track<f64> {
        &self.track
    }

    /// Puts one value in the place of the keys. It still sways.
    pub fn hold_at(&mut self, number: f64) {
        *self = Self::new(Track::constant(number), self.sway);
    }

    pub fn first_key(&self) -> Option<Millis> {
        self.track.keys.first().map(|key| key.at)
    }

    /// How far the number ever goes, not counting an easing that overshoots.
    pub fn extremes(&self) -> Extremes {
        self.extremes
    }
}

/// The least and the most that a number ever is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Extremes {
    pub least: f64,
    pub most: f64,
}

impl Extremes {
    pub fn exactly(number: f64) -> Self {
        Self { least: number, most: number }
    }

    pub fn join(self, other: Self) -> Self {
        Self { least: self.least.min(other.least), most: self.most.max(other.most) }
    }

    /// The extremes of a function of the number, which either only rises or only falls.
    pub fn map(self, function: impl Fn(f64) -> f64) -> Self {
        Self::exactly(function(self.least)).join(Self::exactly(function(self.most)))
    }

    /// The extremes of the number without its sign.
    pub fn unsigned(self) -> Self {
        let nearest_to_zero = 0.0_f64.clamp(self.least, self.most);
        self.map(f64::abs).join(Self::exactly(nearest_to_zero.abs()))
    }
}

/// The extremes of a product of numbers that are never negative.
impl Mul for Extremes {
    type Output = Self;
    fn mul(self, other: Self) -> Self {
        Self { least: self.least * other.least, most: self.most * other.most }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use fastrand::Rng;

    fn track(keys: &[(f64, f64, Easing)], period: Option<f64>) -> Track<f64> {
        let keys = keys.iter().map(|&(at, value, easing)| Key { at: Millis(at), value, easing }).collect();
        Track { resting: -1.0, keys, period: period.map(Millis) }
    }

    #[test]
    fn a_value_holds_before_the_first_key_and_after_the_last() {
        let track = track(&[(100.0, 10.0, Easing::Linear), (300.0, 30.0, Easing::Linear)], None);
        assert_eq!([0.0, 100.0, 150.0, 300.0, 900.0].map(|ms| track.at(Millis(ms))), [10.0, 10.0, 15.0, 30.0, 30.0]);
    }

    #[test]
    fn a_hold_jumps_at_its_key_however_the_time_was_rounded() {
        let track = track(&[(0.0, 0.0, Easing::Linear), (500.0, 1.0, Easing::Hold)], Some(1000.0));
        let values = [499.9, 499.999_999_99, 999.9, 999.999_999_99].map(|ms| track.at(Millis(ms)));
        assert_eq!(values, [0.0, 1.0, 1.0, 0.0]);
    }

    #[test]
    fn a_value_is_still_for_as_long_as_it_says() {
        let mut dice = Rng::with_seed(1);
        for _ in 0..2000 {
            let mut at = 0.0;
            let mut keys = Vec::new();
            for _ in 0..dice.usize(..5) {
                at += f64::from(dice.u32(..3) * 100);
                keys.push((at, dice.u32(..2).into(), if dice.bool() { Easing::Hold } else { Easing::SOFT }));
            }
            let track = track(&keys, (dice.bool() && at > 0.0).then_some(at + 100.0));

            let now = Millis(dice.f64() * 2000.0);
            let later = now + track.still_for(now).min(Millis(5000.0)) * (dice.f64() * 0.999);
            assert_eq!(track.at(now), track.at(later), "{keys:?} at {now:?}");
        }
    }

    #[test]
    fn a_scale_that_changes_its_sign_passes_through_nothing() {
        assert_eq!(Extremes { least: -2.0, most: 1.0 }.unsigned(), Extremes { least: 0.0, most: 2.0 });
        assert_eq!(Extremes { least: -2.0, most: -1.0 }.unsigned(), Extremes { least: 1.0, most: 2.0 });
    }
}
