//! A glyph's pixels, and what is done to them in place of an italic font, a bold font or a stroker.

use crate::model::{Point, xy};

/// The coverage of a rectangle of pixels.
pub(super) struct Bitmap {
    pub width: usize,
    /// The alpha of each pixel, row by row. It is never empty.
    pub alphas: Vec<u8>,
    /// The way from the pen to the top left corner, in whole pixels.
    pub bearing: Point,
}

/// The inked pixel whose ink comes nearest to some pixel.
#[derive(Clone, Copy)]
struct NearestInk {
    x: f32,
    y: f32,
    alpha: f32,
    /// From the other pixel's far edge to the ink. Up to 1, it is how much of that pixel is not covered.
    gap: f32,
}

impl Bitmap {
    pub fn height(&self) -> usize {
        self.alphas.len() / self.width
    }

    /// Leans to the right about the baseline, by `slope` pixels for each pixel of height.
    pub fn slanted(&self, slope: f64) -> Self {
        let shift_of = |row: usize| -(self.bearing.y + row as f64 + 0.5) * slope;
        let least_shift = shift_of(self.height() - 1).floor();
        let width = self.width + (shift_of(0) - least_shift) as usize + 1;

        let mut alphas = vec![0; width * self.height()];
        for (index, (row, slanted_row)) in self.alphas.chunks(self.width).zip(alphas.chunks_mut(width)).enumerate() {
            let shift = shift_of(index) - least_shift;
            let mut carried = 0.0;
            for (alpha, slanted) in row.iter().chain(&[0]).zip(&mut slanted_row[shift as usize..]) {
                let spilt = f64::from(*alpha) * shift.fract();
                *slanted = (f64::from(*alpha) - spilt + carried).round() as u8;
                carried = spilt;
            }
        }
        Self { width, alphas, bearing: self.bearing + xy(least_shift, 0.0) }
    }

    /// Averages squares of `factor` pixels a side, counted from the pen.
    pub fn reduced(&self, factor: usize) -> Self {
        let bearing = (self.bearing / factor as f64).map(f64::floor);
        let inset = self.bearing - bearing * factor as f64;
        let width = (self.width + inset.x as usize).div_ceil(factor);
        let height = (self.height() + inset.y as usize).div_ceil(factor);

        let mut sums = vec![0; width * height];
        for (y, row) in (inset.y as usize..).zip(self.alphas.chunks(self.width)) {
            for (x, alpha) in (inset.x as usize..).zip(row) {
                sums[y / factor * width + x / factor] += usize::from(*alpha);
            }
        }
        Self { width, alphas: sums.iter().map(|sum| (sum / factor.pow(2)) as u8).collect(), bearing }
    }

    /// Spreads the ink by `radius` pixels in every direction, with smooth edges. The time does not depend on `radius`.
    pub fn spread(&self, radius: f64) -> Self {
        // The outermost pixels stay empty, so that each of the others has all its neighbours.
        let margin = radius.ceil() as usize + 1;
        let width = self.width + 2 * margin;
        let height = self.height() + 2 * margin;

        let mut nearest = vec![NearestInk::NONE; width * height];
        for (index, alpha) in self.alphas.iter().enumerate().filter(|(_, alpha)| **alpha > 0) {
            let x = index % self.width + margin;
            let y = index / self.width + margin;
            let alpha = f32::from(*alpha) / 255.0;
            nearest[y * width + x] = NearestInk { x: x as f32, y: y as f32, alpha, gap: 1.0 - alpha };
        }

        // Each pixel learns from its neighbours, in one sweep down and one up.
        for y in 1..height - 1 {
            learn_row(&mut nearest, width, y, y - 1, margin as f32);
        }
        for y in (1..height - 1).rev() {
            learn_row(&mut nearest, width, y, y + 1, margin as f32);
        }

        let coverage = |ink: &NearestInk| ((1.0 + radius as f32 - ink.gap).clamp(0.0, 1.0) * 255.0).round() as u8;
        Self { width, alphas: nearest.iter().map(coverage).collect(), bearing: self.bearing - margin as f64 }
    }
}

/// Has the pixels of row `y` learn from a row beside it, and then from each other. Ink is passed on no
/// further than `reach`.
fn learn_row(nearest: &mut [NearestInk], width: usize, y: usize, row_beside: usize, reach: f32) {
    let mut learn = |x: usize, from: usize| {
        let index = y * width + x;
        if nearest[index].gap == 0.0 || nearest[from].gap > reach {
            return;
        }
        let candidate = nearest[from].seen_from(x as f32, y as f32);
        if candidate.gap < nearest[index].gap {
            nearest[index] = candidate;
        }
    };

    for x in 1..width - 1 {
        for neighbour in x - 1..=x + 1 {
            learn(x, row_beside * width + neighbour);
        }
        learn(x, y * width + x - 1);
    }
    for x in (1..width - 1).rev() {
        learn(x, y * width + x + 1);
    }
}

impl NearestInk {
    const NONE: Self = Self { x: f32::INFINITY, y: f32::INFINITY, alpha: 0.0, gap: f32::INFINITY };

    fn seen_from(self, x: f32, y: f32) -> Self {
        let distance = ((self.x - x).powi(2) + (self.y - y).powi(2)).sqrt();
        Self { gap: distance + 1.0 - self.alpha, ..self }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn square(side: usize) -> Bitmap {
        Bitmap { width: side, alphas: vec![255; side * side], bearing: xy(0.0, -(side as f64)) }
    }

    fn area(bitmap: &Bitmap) -> f64 {
        bitmap.alphas.iter().map(|alpha| f64::from(*alpha) / 255.0).sum()
    }

    #[test]
    fn slanting_keeps_the_ink() {
        for side in 1..40 {
            assert!((area(&square(side).slanted(0.21)) - (side * side) as f64).abs() < 0.2);
        }
    }

    #[test]
    fn spreading_adds_a_round_border_of_any_width() {
        for radius in [0.3, 1.0, 2.5, 12.0] {
            let expected = 400.0 + 80.0 * radius + std::f64::consts::PI * radius * radius;
            assert!((area(&square(20).spread(radius)) / expected - 1.0).abs() < 0.01, "{radius}");
        }
    }
}
