//! Which frame of a moving picture shows when.

use super::Millis;
use super::time::ROUNDING_MARGIN;
use std::sync::Arc;

/// How a layer plays its picture, if that has several frames.
#[derive(Clone, Copy)]
pub(crate) struct Cadence {
    /// How long a frame shows, unless its file says.
    pub frame_length: Millis,
    /// Whether the last frame stays. Otherwise the frames loop.
    pub holds: bool,
}

impl Cadence {
    pub const USUAL_FRAMES_A_SECOND: f64 = 12.0;
}

/// The times of one pass through a picture's frames, which takes more than no time.
pub(crate) enum FrameTimes {
    Even {
        count: u32,
        frame_length: Millis,
    },
    /// The moment at which each frame ends. One that ends with the frame before it is passed over.
    Listed(Arc<[Millis]>),
}

/// The frame that shows at some moment.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct ShownFrame {
    pub index: u32,
    /// When the next takes its place.
    pub until: Millis,
    /// Whether a whole pass has gone before.
    pub has_looped: bool,
}

impl FrameTimes {
    pub fn count(&self) -> u32 {
        match self {
            Self::Even { count, .. } => *count,
            Self::Listed(ends) => ends.len() as u32,
        }
    }

    /// `time` counts from the start of the first pass.
    pub fn at(&self, time: Millis, holds: bool) -> ShownFrame {
        let time = time.max(Millis::ZERO) + Millis(ROUNDING_MARGIN);
        let last = self.count() - 1;
        let pass_length = self.end_of(last);
        let passes = if holds { 0.0 } else { (time / pass_length).floor() };
        let pass_start = pass_length * passes;

        let index = self.ended_by(time - pass_start).min(last);
        let until = if holds && index == last { Millis::NEVER } else { pass_start + self.end_of(index) };
        ShownFrame { index, until, has_looped: passes > 0.0 }
    }

    fn end_of(&self, index: u32) -> Millis {
        match self {
            Self::Even { frame_length, .. } => *frame_length * f64::from(index + 1),
            Self::Listed(ends) => ends[index as usize],
        }
    }

    /// How many frames of a pass are over.
    fn ended_by(&self, time: Millis) -> u32 {
        match self {
            Self::Even { frame_length, .. } => (time / *frame_length) as u32,
            Self::Listed(ends) => ends.partition_point(|end| *end <= time) as u32,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_frame_of_no_length_is_passed_over_unless_it_is_held() {
        let times = FrameTimes::Listed([0.0, 100.0, 100.0, 250.0, 250.0].map(Millis).into());
        let indices = |holds| [0.0, 99.0, 100.0, 250.0, 350.0].map(|ms| times.at(Millis(ms), holds).index);
        assert_eq!(indices(false), [1, 1, 3, 1, 3]);
        assert_eq!(indices(true), [1, 1, 3, 4, 4]);
        assert_eq!(times.at(Millis(250.0), true).until, Millis::NEVER);
    }

    #[test]
    fn each_frame_gives_way_to_the_next_exactly_when_it_says_at_any_rate_and_hour() {
        let mut rng = fastrand::Rng::with_seed(0);
        for _ in 0..10_000 {
            let count = rng.u32(2..500);
            let times = FrameTimes::Even { count, frame_length: Millis(1000.0 / f64::from(rng.u32(1..=1000))) };
            let time = Millis(rng.f64() * 86_400_000.0);

            let shown = times.at(time, false);
            assert!(shown.until > time);
            assert_eq!(times.at(shown.until.just_before(), false).index, shown.index);
            assert_eq!(times.at(shown.until, false).index, (shown.index + 1) % count);
        }
    }
}
