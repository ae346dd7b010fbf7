//! Ordering and spacing what lies in each band, so that links cross little and run straight.

use crate::model::Size;
use crate::source::Sorting;

const GAP_BETWEEN_SLOTS: f64 = 26.0;
const SWEEPS: usize = 24;
/// How many of the sweeps, from the first, may change the order within a band.
const REORDERING_SWEEPS: usize = 9;

/// The room that a card, a label or a passing link takes in a band.
pub(super) struct LayoutSlot {
    pub size: Size,
    pub band: usize,
    pub centre_x: f64,
    /// The slots in higher bands that a link joins to this one.
    above: Vec<usize>,
    /// The slots in lower bands that a link joins to this one.
    below: Vec<usize>,
}

impl LayoutSlot {
    pub fn new(size: Size, band: usize) -> Self {
        Self { size, band, centre_x: 0.0, above: Vec::new(), below: Vec::new() }
    }

    pub fn left(&self) -> f64 {
        self.centre_x - self.size.x / 2.0
    }

    /// A slot with no width is only a passing link, which needs half the gap.
    fn width_with_gap(&self) -> f64 {
        let gap = if self.size.x > 0.0 { GAP_BETWEEN_SLOTS } else { GAP_BETWEEN_SLOTS / 2.0 };
        self.size.x + gap
    }
}

/// Notes that a link runs between two slots, so that they are drawn towards each other.
pub(super) fn join(slots: &mut [LayoutSlot], one: usize, other: usize) {
    if slots[one].band < slots[other].band {
        slots[one].below.push(other);
        slots[other].above.push(one);
    } else {
        slots[other].below.push(one);
        slots[one].above.push(other);
    }
}

/// What one sweep over all the bands does.
#[derive(Clone, Copy)]
enum Sweep {
    /// Sorts each band by where the neighbours above its slots are.
    SortByAbove,
    /// Sorts each band by where the neighbours below its slots are.
    SortByBelow,
    /// Keeps each band's order, and moves its slots towards all their neighbours.
    Straighten,
}

/// Gives every slot its `centre_x`, in sweeps that go down and up by turns. `bands` lists the slots of each band.
pub(super) fn arrange(slots: &mut [LayoutSlot], bands: &mut [Vec<usize>]) {
    for number in 0..SWEEPS {
        let is_reordering = number < REORDERING_SWEEPS;
        let is_downwards = number % 2 == 0;
        if is_downwards {
            let sweep = if is_reordering { Sweep::SortByAbove } else { Sweep::Straighten };
            for band in bands.iter_mut() {
                arrange_band(slots, band, sweep);
            }
        } else {
            let sweep = if is_reordering { Sweep::SortByBelow } else { Sweep::Straighten };
            for band in bands.iter_mut().rev() {
                arrange_band(slots, band, sweep);
            }
        }
    }
}

/// Where a slot's centre would be if no other slot were in its way.
struct IdealPosition {
    slot: usize,
    x: f64,
}

fn arrange_band(slots: &mut [LayoutSlot], band: &mut Vec<usize>, sweep: Sweep) {
    let mut ideals: Vec<_> = band.iter().map(|&slot| IdealPosition { slot, x: ideal_x(slots, slot, sweep) }).collect();
    if !matches!(sweep, Sweep::Straighten) {
        ideals.order_by_number(|ideal| ideal.x);
        *band = ideals.iter().map(|ideal| ideal.slot).collect();
    }
    place_without_overlap(slots, &ideals);
}

/// The mean position of the neighbours that count in this sweep. A slot that has none stays where it is.
fn ideal_x(slots: &[LayoutSlot], index: usize, sweep: Sweep) -> f64 {
    let slot = &slots[index];
    let neighbours = match sweep {
        Sweep::SortByAbove => &slot.above,
        Sweep::SortByBelow => &slot.below,
        Sweep::Straighten => &[slot.above.as_slice(), slot.below.as_slice()].concat(),
    };
    if neighbours.is_empty() {
        return slot.centre_x;
    }

    let sum: f64 = neighbours.iter().map(|neighbour| slots[*neighbour].centre_x).sum();
    sum / neighbours.len() as f64
}

/// Adjacent slots that touch, and so move as one.
struct SlotCluster {
    /// The sum of how far each of the slots would have to be shifted to be at its ideal position.
    ideal_shift_sum: f64,
    slot_count: usize,
}

impl SlotCluster {
    fn shift(&self) -> f64 {
        self.ideal_shift_sum / self.slot_count as f64
    }
}

/// Puts a band's slots as near to their ideal positions as they can be in this order.
///
/// The slots are first packed side by side from 0, and then shifted. One that would be shifted less than the one
/// before it would overlap that, so the two form a cluster and share the mean of their shifts.
fn place_without_overlap(slots: &mut [LayoutSlot], ideals: &[IdealPosition]) {
    let mut clusters: Vec<SlotCluster> = Vec::new();
    let mut packed_width = 0.0;
    for ideal in ideals {
        let slot = &mut slots[ideal.slot];
        let width = slot.width_with_gap();
        let ideal_shift = ideal.x - packed_width - width / 2.0;
        slot.centre_x = packed_width + width / 2.0;
        packed_width += width;

        let mut cluster = SlotCluster { ideal_shift_sum: ideal_shift, slot_count: 1 };
        while let Some(overlapped) = clusters.pop_if(|previous| previous.shift() > cluster.shift()) {
            cluster.ideal_shift_sum += overlapped.ideal_shift_sum;
            cluster.slot_count += overlapped.slot_count;
        }
        clusters.push(cluster);
    }

    let shifts = clusters.iter().flat_map(|cluster| std::iter::repeat_n(cluster.shift(), cluster.slot_count));
    for (ideal, shift) in ideals.iter().zip(shifts) {
        slots[ideal.slot].centre_x += shift;
    }
}
