//! Sorting that is compiled once. The standard sort takes some 7 KB of the executable for each place that calls it.

use std::cmp::Ordering;

/// Equal items keep their order.
pub(crate) trait Sorting<T> {
    fn order_by(&mut self, compare: impl FnMut(&T, &T) -> Ordering);

    fn order_by_key<K: Ord>(&mut self, key: impl Fn(&T) -> K) {
        self.order_by(|one, other| key(one).cmp(&key(other)));
    }

    /// For times and lengths.
    fn order_by_number(&mut self, number: impl Fn(&T) -> f64) {
        self.order_by(|one, other| number(one).total_cmp(&number(other)));
    }
}

impl<T> Sorting<T> for [T] {
    fn order_by(&mut self, mut compare: impl FnMut(&T, &T) -> Ordering) {
        for (one, other) in swaps_that_sort(self.len(), &mut |one, other| compare(&self[one], &self[other])) {
            self.swap(one, other);
        }
    }
}

fn swaps_that_sort(count: usize, compare: &mut dyn FnMut(usize, usize) -> Ordering) -> Vec<(usize, usize)> {
    // For each place, the place of the item that belongs there.
    let mut sources: Vec<_> = (0..count).collect();
    sources.sort_by(|one, other| compare(*one, *other));

    let mut swaps = Vec::new();
    for first in 0..count {
        let mut place = first;
        // Each swap fills one place of a cycle, and carries the first item on to the next.
        loop {
            let source = std::mem::replace(&mut sources[place], place);
            if source == first {
                break;
            }
            swaps.push((place, source));
            place = source;
        }
    }
    swaps
}

#[cfg(test)]
mod tests {
    use super::*;
    use fastrand::Rng;

    #[test]
    fn it_gives_what_the_standard_sort_does() {
        let mut dice = Rng::with_seed(1);
        for count in 0..200 {
            let mut items: Vec<_> = (0..count).map(|index| (dice.u8(..20), index)).collect();
            let mut expected = items.clone();
            expected.sort_by_key(|(key, _)| *key);
            items.order_by_key(|(key, _)| *key);
            assert_eq!(items, expected);
        }
    }
}
