//! The dice: SplitMix64, written out here because a seed must tell the same story in every release.

use crate::source::as_text;
use serde::{Deserialize, Serialize};

/// What SplitMix64 adds to its state for each number.
const INCREMENT: u64 = 0x9e37_79b9_7f4a_7c15;

/// The state of the generator, which starts as the seed.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Dice(#[serde(with = "as_text")] pub u64);

impl Dice {
    /// The index of one of the weights, each as likely as its share of their sum.
    /// Gives nothing if no weight is above 0.
    pub fn pick(&mut self, weights: impl Iterator<Item = f64> + Clone) -> Option<usize> {
        let total: f64 = weights.clone().sum();
        let mut left = self.next_fraction() * total;

        // If rounding leaves something over, the last index that is possible stays picked.
        let mut picked = None;
        for (index, weight) in weights.enumerate().filter(|(_, weight)| *weight > 0.0) {
            picked = Some(index);
            left -= weight;
            if left < 0.0 {
                break;
            }
        }
        picked
    }

    /// Dice of their own for one of several users, which leave these as they are.
    pub fn fork(mut self, user: u64) -> Self {
        Self(Self(self.next_bits() ^ user).next_bits())
    }

    /// A number from 0 up to 1, made of as many of the top bits as an `f64` holds exactly.
    pub fn next_fraction(&mut self) -> f64 {
        let top_bits = self.next_bits() >> (u64::BITS - f64::MANTISSA_DIGITS);
        top_bits as f64 / (1_u64 << f64::MANTISSA_DIGITS) as f64
    }

    fn next_bits(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(INCREMENT);

        let mut bits = self.0;
        bits = (bits ^ (bits >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        bits = (bits ^ (bits >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        bits ^ (bits >> 31)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_dice_are_splitmix64() {
        // These are SplitMix64's published first outputs for the seed 1234567.
        let outputs = [6457827717110365317_u64, 3203168211198807973, 9817491932198370423];
        let mut dice = Dice(1234567);

        // A pick among 1024 equal weights is an output's top ten bits.
        for output in outputs {
            let picked = dice.pick(std::iter::repeat_n(1.0, 1024));
            assert_eq!(picked, Some((output >> 54) as usize));
        }
    }
}
