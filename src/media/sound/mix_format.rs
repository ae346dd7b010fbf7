//! The format that all sound is mixed in: stereo floats, a block at a time.

use crate::model::Millis;

/// The left and the right sample of one instant.
pub(super) type SamplePair = [f32; 2];

pub(super) const SILENCE: SamplePair = [0.0; 2];

/// Gains are worked out at the ends of a block, which is 5 ms at 48 kHz, and change evenly in between.
pub(super) const BLOCK_LENGTH: usize = 240;

pub(super) type Block = [SamplePair; BLOCK_LENGTH];

/// Pairs of samples a second.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Rate(pub u32);

impl Rate {
    /// The position of a moment: how many pairs of samples come before it.
    pub(super) fn position_at(self, time: Millis) -> u64 {
        (time.0 * f64::from(self.0) / 1000.0).round() as u64
    }

    pub(super) fn time_at(self, position: u64) -> Millis {
        Millis(position as f64 * 1000.0 / f64::from(self.0))
    }
}
