//! When the next frame may be drawn. Not every display holds a program back to its own rate.

use crate::model::Millis;
use std::time::{Duration, Instant};

const USUAL_MILLIHERTZ: u32 = 60_000;
/// A lower rate than this is a monitor's way to say that it does not know.
const LEAST_MILLIHERTZ: u32 = 20_000;

pub(super) struct Pacer {
    period: Duration,
    next_beat: Instant,
    /// When to try again, after the window took no frame.
    retry_at: Option<Instant>,
}

impl Pacer {
    pub fn new(now: Instant) -> Self {
        Self { period: period_of(USUAL_MILLIHERTZ), next_beat: now, retry_at: None }
    }

    /// A rate that `is_rounded_down` is taken at the most that it may be, since a timer that is slower than the
    /// display has it repeat a frame now and then.
    pub fn follow_rate(&mut self, millihertz: Option<u32>, is_rounded_down: bool) {
        let told = millihertz.filter(|rate| *rate >= LEAST_MILLIHERTZ).unwrap_or(USUAL_MILLIHERTZ);
        self.period = period_of(if is_rounded_down { told + 1000 } else { told });
    }

    pub fn until_next_frame(&self, now: Instant) -> Millis {
        self.retry_at.unwrap_or(self.next_beat).saturating_duration_since(now).into()
    }

    /// Keeps the beat after a frame that is a little late, and takes a new one after a rest.
    pub fn note_frame(&mut self, now: Instant) {
        let on_the_beat = self.next_beat + self.period;
        self.next_beat = if on_the_beat > now { on_the_beat } else { now + self.period / 2 };
        self.retry_at = None;
    }

    /// With no time, the next beat counts again.
    pub fn retry_at(&mut self, time: Option<Instant>) {
        self.retry_at = time;
    }
}

fn period_of(millihertz: u32) -> Duration {
    Duration::from_secs(1000) / millihertz
}

#[cfg(test)]
mod tests {
    use super::*;

    /// How many frames are drawn in ten seconds, each a millisecond late.
    fn frame_count(millihertz: Option<u32>, is_rounded_down: bool) -> u32 {
        let start = Instant::now();
        let mut pacer = Pacer::new(start);
        pacer.follow_rate(millihertz, is_rounded_down);

        let mut now = start;
        let mut count = 0;
        while now < start + Duration::from_secs(10) {
            pacer.note_frame(now);
            now += Duration::from(pacer.until_next_frame(now) + Millis(1.0));
            count += 1;
        }
        count
    }

    #[test]
    fn late_frames_keep_to_the_monitors_rate_or_to_sixty() {
        assert_eq!([Some(144_000), Some(0), None].map(|rate| frame_count(rate, false)), [1440, 600, 600]);
    }

    #[test]
    fn a_rate_that_is_told_as_59_gets_every_frame_of_59_94() {
        assert_eq!(frame_count(Some(59_000), true), 600);
    }
}
