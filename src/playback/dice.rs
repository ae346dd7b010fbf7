//! The dice: SplitMix64, written out here because a seed must tell the same story in every release.

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Dice(pub u64);

impl Dice {
    /// The index of one of the weights, each as likely as its share of their sum.
    pub fn pick(&mut self, weights: impl Iterator<Item = f64> + Clone) -> Option<usize> {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ self.0 >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        let mut left = ((mixed ^ mixed >> 31) >> 11) as f64 / (1_u64 << 53) as f64 * weights.clone().sum::<f64>();
        let mut picked = None;
        for (index, weight) in weights.enumerate().filter(|(_, weight)| *weight > 0.0) {
            (picked, left) = (Some(index), left - weight);
            if left < 0.0 {
                break;
            }
        }
        picked
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_dice_are_splitmix64() {
        // Its published first outputs for the seed 1234567, as shares of 2^64.
        let expected =
            [6457827717110365317_u64, 3203168211198807973, 9817491932198370423].map(|output| (output >> 54) as usize);
        let mut dice = Dice(1234567);
        assert_eq!([(); 3].map(|()| dice.pick(std::iter::repeat_n(1.0, 1024)).unwrap()), expected);
    }
}
