//! The stretches of time that some layers cover.

use crate::model::Millis;
use std::collections::BTreeMap;
use std::ops::Range;

/// Stretches of time. Those that touch or overlap are joined.
#[derive(Default)]
pub(super) struct CoveredTime {
    by_start: BTreeMap<u64, Range<Millis>>,
}

/// A number that sorts as moments do. All moments before 0 count as 0.
pub(super) fn sort_key(moment: Millis) -> u64 {
    if moment > Millis::ZERO { moment.0.to_bits() } else { 0 }
}

impl CoveredTime {
    pub fn of(spans: impl IntoIterator<Item = Range<Millis>>) -> Self {
        let mut covered = Self::default();
        for span in spans {
            covered.add(span);
        }
        covered
    }

    pub fn add(&mut self, mut span: Range<Millis>) {
        if span.is_empty() {
            return;
        }

        while let Some((&key, touching)) = self.by_start.range(..=sort_key(span.end)).next_back()
            && touching.end >= span.start
        {
            span = span.start.min(touching.start)..span.end.max(touching.end);
            self.by_start.remove(&key);
        }
        self.by_start.insert(sort_key(span.start), span);
    }

    /// The stretches, the earliest first.
    pub fn spans(&self) -> impl Iterator<Item = Range<Millis>> {
        self.by_start.values().cloned()
    }

    /// The time that both this and `other` cover.
    pub fn shared_with(&self, other: &Self) -> Self {
        let mut shared = Self::default();
        for span in self.spans() {
            let mut start = span.start;
            for gap in other.gaps_in(span.clone()) {
                shared.add(start..gap.start);
                start = gap.end;
            }
            shared.add(start..span.end);
        }
        shared
    }

    pub fn touches(&self, span: Range<Millis>) -> bool {
        let last_begun = self.by_start.range(..sort_key(span.end)).next_back();
        last_begun.is_some_and(|(_, covered)| covered.end > span.start)
    }

    pub fn covers(&self, span: Range<Millis>) -> bool {
        self.first_gap_from(span.start) >= span.end
    }

    /// The first moment that is not covered, from `moment` on.
    pub fn first_gap_from(&self, moment: Millis) -> Millis {
        match self.by_start.range(..=sort_key(moment)).next_back() {
            Some((_, span)) if span.contains(&moment) => span.end,
            _ => moment,
        }
    }

    /// The moment from which all is covered until `moment`.
    pub fn last_gap_end(&self, moment: Millis) -> Millis {
        match self.by_start.range(..sort_key(moment)).next_back() {
            Some((_, span)) if span.end >= moment => span.start,
            _ => moment,
        }
    }

    /// The parts of `span` that are not covered.
    pub fn gaps_in(&self, span: Range<Millis>) -> Vec<Range<Millis>> {
        let mut gaps = Vec::new();
        let mut start = self.first_gap_from(span.start);
        while start < span.end {
            let next_cover = self.by_start.range(sort_key(start)..).next();
            let end = next_cover.map_or(span.end, |(_, cover)| cover.start.min(span.end));
            gaps.push(start..end);
            start = self.first_gap_from(end);
        }
        gaps
    }
}
