//! Choosing the moments at which to look at something that moves.
//!
//! They follow its keys rather than the clock, so a day-long layer takes no more of them than a short one.

use super::covered_time::CoveredTime;
use crate::model::{AnimatedNumber, Millis};
use std::cell::Cell;
use std::ops::Range;

/// Into how many steps the way from one key to the next is cut, at most.
const MOST_STEPS: f64 = 16.0;
const SHORTEST_STEP: Millis = Millis(8.0);

/// The work that any one question may take without drawing on the budget.
const FREE_WORK: usize = 100;
/// The work that one question may draw from the budget.
const MOST_DRAWN: usize = 500_000;
const WHOLE_BUDGET: usize = 2_000_000;

/// What is left for the longer questions of a whole check. A unit of work is a look at one layer at one moment.
pub(in crate::check) struct MomentBudget {
    left: Cell<usize>,
    refusals: Cell<usize>,
}

impl MomentBudget {
    /// How many questions have been left without a whole answer.
    pub(super) fn refusals(&self) -> usize {
        self.refusals.get()
    }
}

impl Default for MomentBudget {
    fn default() -> Self {
        Self { left: Cell::new(WHOLE_BUDGET), refusals: Cell::new(0) }
    }
}

/// A number that changes, and the time from which its keys count.
struct TimedNumber<'a> {
    number: &'a AnimatedNumber,
    start: Millis,
}

/// The numbers that something depends on.
#[derive(Default)]
pub(super) struct Motion<'a>(Vec<TimedNumber<'a>>);

impl<'a> Motion<'a> {
    pub fn add(&mut self, numbers: impl IntoIterator<Item = &'a AnimatedNumber>, start: Millis) {
        let changing = numbers.into_iter().filter(|number| number.extremes().least < number.extremes().most);
        self.0.extend(changing.map(|number| TimedNumber { number, start }));
    }

    pub fn join(&mut self, other: Self) {
        self.0.extend(other.0);
    }

    /// The moments of a span. Looking at each takes so much `work`.
    pub fn moments(self, span: Range<Millis>, work: usize, budget: &'a MomentBudget) -> Moments<'a> {
        Moments { motion: self, rest: span, queued: Vec::new(), work, work_done: 0, budget }
    }

    /// The moments from the start of `rest` to the next key, the latest first.
    fn next_stretch(&self, rest: Range<Millis>) -> Vec<Moment> {
        let least = |of: fn(&AnimatedNumber, Millis) -> Millis| {
            self.0.iter().map(|timed| of(timed.number, rest.start - timed.start)).fold(Millis::NEVER, Millis::min)
        };
        let end = rest.end.min(rest.start + least(AnimatedNumber::until_turn));
        let length = end - rest.start;
        let is_still = least(AnimatedNumber::still_for) > Millis::ZERO;
        let steps = if is_still { 1.0 } else { (length / SHORTEST_STEP).ceil().clamp(1.0, MOST_STEPS) };

        let mut moments = vec![Moment { time: end, seen_at: end.just_before().max(rest.start) }];
        for step in (0..steps as u32).rev() {
            let time = rest.start + length * (f64::from(step) / steps);
            moments.push(Moment { time, seen_at: time });
        }
        moments
    }
}

#[derive(Clone, Copy)]
pub(super) struct Moment {
    pub time: Millis,
    /// When to look. A value may jump at a key, so each key has a second moment, which is seen just before it.
    pub seen_at: Millis,
}

/// Moments in order of time. They stop early if the budget runs out.
pub(super) struct Moments<'a> {
    motion: Motion<'a>,
    rest: Range<Millis>,
    queued: Vec<Moment>,
    work: usize,
    work_done: usize,
    budget: &'a MomentBudget,
}

impl Moments<'_> {
    /// Whether the whole span has been gone through.
    pub fn is_finished(&self) -> bool {
        self.queued.is_empty() && self.rest.is_empty()
    }

    /// The time in which something is known to hold, because it does at one moment and at the next.
    pub fn time_when(self, mut holds: impl FnMut(Millis) -> bool) -> CoveredTime {
        let mut covered = CoveredTime::default();
        let mut held_at = None;
        for Moment { time, seen_at } in self {
            let does_hold = holds(seen_at);
            if let Some(earlier) = held_at.filter(|_| does_hold) {
                covered.add(earlier..time);
            }
            held_at = does_hold.then_some(time);
        }
        covered
    }

    fn try_to_pay(&mut self) -> bool {
        self.work_done += self.work;
        if self.work_done <= FREE_WORK {
            return true;
        }

        let MomentBudget { left, refusals } = self.budget;
        let can_pay = self.work <= left.get() && self.work_done <= MOST_DRAWN;
        if can_pay {
            left.set(left.get() - self.work);
        } else {
            refusals.set(refusals.get() + 1);
        }
        can_pay
    }
}

impl Iterator for Moments<'_> {
    type Item = Moment;

    fn next(&mut self) -> Option<Moment> {
        if self.is_finished() || !self.try_to_pay() {
            return None;
        }
        if self.queued.is_empty() {
            self.queued = self.motion.next_stretch(self.rest.clone());
            self.rest.start = self.queued[0].time;
        }
        self.queued.pop()
    }
}
