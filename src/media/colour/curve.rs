//! A profile's curves. `moxcms` can evaluate them too, but makes a vast number of 0 under ProPhoto's gamma of 1.8.

use moxcms::{ParametricCurve, ToneReprCurve};

/// A function from 0 to 1.
pub(super) enum Curve {
    Power(f32),
    /// Values at even steps, of which there are at least two.
    Table(Vec<u16>),
    Formula(ParametricCurve),
}

impl Curve {
    pub fn of(stored: &ToneReprCurve) -> Option<Self> {
        match stored {
            ToneReprCurve::Parametric(numbers) => ParametricCurve::new(numbers).map(Self::Formula),
            ToneReprCurve::Lut(table) => Some(match table[..] {
                [] => Self::Power(1.0),
                [exponent] => Self::Power(f32::from(exponent) / 256.0),
                _ => Self::Table(table.clone()),
            }),
        }
    }

    pub fn at(&self, x: f32) -> f32 {
        let y = match *self {
            Self::Power(exponent) => x.powf(exponent),
            Self::Formula(ParametricCurve { c, d, f, .. }) if x < d => c * x + f,
            Self::Formula(ParametricCurve { g, a, b, e, .. }) => (a * x + b).max(0.0).powf(g) + e,
            Self::Table(ref table) => {
                let position = x * (table.len() - 1) as f32;
                let step = (position as usize).min(table.len() - 2);
                let [before, after] = [table[step], table[step + 1]].map(f32::from);
                (before + (after - before) * (position - step as f32)) / 65535.0
            }
        };
        y.clamp(0.0, 1.0)
    }

    /// What it makes of each of the 256 values of a byte.
    pub fn sampled(&self) -> Vec<f32> {
        (0..=u8::MAX).map(|value| self.at(f32::from(value) / 255.0)).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_kind_of_curve_keeps_black_and_white() {
        let stored = [
            (ToneReprCurve::Lut(vec![461]), 0.287),
            (ToneReprCurve::Lut(vec![0, 6554, 65535]), 0.1),
            (ToneReprCurve::Parametric(vec![2.4, 0.947_867, 0.052_133, 0.077_399, 0.040_45]), 0.214),
        ];
        for (stored, middle) in stored {
            let curve = Curve::of(&stored).unwrap();
            for (x, y) in [(0.0, 0.0), (0.5, middle), (1.0, 1.0)] {
                assert!((curve.at(x) - y).abs() < 0.001, "{stored:?} at {x}");
            }
        }
    }
}
