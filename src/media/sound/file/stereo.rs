//! Any number of channels, mixed to two.

use super::codec::Planes;
use crate::media::sound::mix_format::SamplePair;
use std::f32::consts::FRAC_1_SQRT_2;

/// Adds the frames of `planes` from `first_frame` on to `pairs`, as far as both go.
pub(super) fn add_planes(planes: &Planes, first_frame: usize, pairs: &mut [SamplePair]) {
    for (channel, plane) in planes.iter().enumerate() {
        let [left_share, right_share] = shares(channel, planes.len());
        let samples = plane.get(first_frame..).unwrap_or_default();
        for (pair, sample) in pairs.iter_mut().zip(samples) {
            // A file of floats can hold anything, and one sample that is no number would silence the whole mix.
            let sample = if sample.is_finite() { *sample } else { 0.0 };
            pair[0] += sample * left_share;
            pair[1] += sample * right_share;
        }
    }
}

/// How much of a channel goes to the left and to the right. The centre must be kept: the speech is there.
fn shares(channel: usize, channel_count: usize) -> [f32; 2] {
    const MONO: [f32; 2] = [1.0, 1.0];
    const FRONT_LEFT: [f32; 2] = [1.0, 0.0];
    const FRONT_RIGHT: [f32; 2] = [0.0, 1.0];
    const CENTRE: [f32; 2] = [FRAC_1_SQRT_2, FRAC_1_SQRT_2];
    const SUBWOOFER: [f32; 2] = [0.0, 0.0];
    const SURROUND_LEFT: [f32; 2] = [FRAC_1_SQRT_2, 0.0];
    const SURROUND_RIGHT: [f32; 2] = [0.0, FRAC_1_SQRT_2];

    match (channel, channel_count) {
        (0, 1) => MONO,
        (0, _) => FRONT_LEFT,
        (1, _) => FRONT_RIGHT,
        (2, 3 | 5..) | (4, 7) => CENTRE,
        (3, 6..) => SUBWOOFER,
        _ if (channel_count - channel).is_multiple_of(2) => SURROUND_LEFT,
        _ => SURROUND_RIGHT,
    }
}
