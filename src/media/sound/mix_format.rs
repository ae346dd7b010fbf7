//! The format that all sound is mixed in: stereo floats at 48 kHz.

use crate::model::Millis;
use rodio::{ChannelCount, SampleRate};

pub(crate) const SAMPLE_RATE: SampleRate = SampleRate::new(48_000).unwrap();
pub(crate) const STEREO: ChannelCount = ChannelCount::new(2).unwrap();

const PAIRS_PER_MILLISECOND: f64 = SAMPLE_RATE.get() as f64 / 1000.0;

/// The left and the right sample of one instant.
pub(super) type SamplePair = [f32; 2];

pub(super) const SILENCE: SamplePair = [0.0; 2];

/// The position of a moment: how many pairs of samples come before it.
pub(super) fn position_at(time: Millis) -> u64 {
    (time.0 * PAIRS_PER_MILLISECOND).round() as u64
}

pub(super) fn time_at(position: u64) -> Millis {
    Millis(position as f64 / PAIRS_PER_MILLISECOND)
}
