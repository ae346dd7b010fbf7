//! From frames to the stretches of time in which they flash. No frame is kept.

use super::area;
use super::transitions::{self, FRAMES_A_SECOND, Measure, Transitions};
use crate::model::Millis;

/// A time of too much flashing, from its first transition to its last.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Stretch {
    pub first_frame: u32,
    pub last_frame: u32,
    /// The one by which it was first too much.
    pub measure: Measure,
}

pub(super) fn time_of(frame: u32) -> Millis {
    Millis(f64::from(frame) * 1000.0 / f64::from(FRAMES_A_SECOND))
}

pub(super) struct StretchFinder {
    watched_pixels: Vec<usize>,
    linear: [f32; 256],
    /// For each measure, the transitions of each watched pixel. There are none before the first frame.
    measures: [(Measure, Vec<Transitions>); 2],
    last_frame: u32,
    pub stretches: Vec<Stretch>,
}

impl StretchFinder {
    pub fn new() -> Self {
        Self {
            watched_pixels: area::watched_pixels(),
            linear: std::array::from_fn(|byte| transitions::linear(byte as u8)),
            measures: [(Measure::Luminance, Vec::new()), (Measure::Red, Vec::new())],
            last_frame: 0,
            stretches: Vec::new(),
        }
    }

    /// Takes the frames in order, at the size of `area::FRAME`. One that is like the last may be left out.
    pub fn add(&mut self, frame: u32, rgba: &[u8]) {
        let (pixels, _) = rgba.as_chunks::<4>();
        let colour_at = |index: &usize| {
            let [red, green, blue, _] = pixels[*index];
            [self.linear[usize::from(red)], self.linear[usize::from(green)], self.linear[usize::from(blue)]]
        };
        let colours: Vec<_> = self.watched_pixels.iter().map(colour_at).collect();

        for (measure, points) in &mut self.measures {
            if points.is_empty() {
                points.extend(colours.iter().map(|colour| Transitions::starting_at(measure.level(*colour))));
            }
            for (point, colour) in points.iter_mut().zip(&colours) {
                point.add(*measure, measure.level(*colour), frame - self.last_frame);
            }
            if let Some(stretch) = last_second(points, *measure, frame) {
                join(&mut self.stretches, stretch);
            }
        }
        self.last_frame = frame;
    }
}

/// The flashing of the second that ends with `frame`, if it is too much.
fn last_second(points: &[Transitions], measure: Measure, frame: u32) -> Option<Stretch> {
    let is_flashing: Vec<_> = points.iter().map(Transitions::is_flashing).collect();
    if !area::is_too_large(&is_flashing) {
        return None;
    }

    let flashing = points.iter().filter(|point| point.is_flashing());
    let first_frame = frame - flashing.clone().filter_map(Transitions::first_age).max()?;
    let last_frame = frame - flashing.map(Transitions::last_age).min()?;
    Some(Stretch { first_frame, last_frame, measure })
}

fn join(stretches: &mut Vec<Stretch>, next: Stretch) {
    match stretches.last_mut().filter(|last| next.first_frame <= last.last_frame) {
        Some(last) => last.last_frame = last.last_frame.max(next.last_frame),
        None => stretches.push(next),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The first and last frames of the stretches of a screen that swaps between black and white at these frames.
    fn stretches(swaps: impl IntoIterator<Item = u32>) -> Vec<[u32; 2]> {
        let screens = [0, 255].map(|byte| vec![byte; (area::FRAME[0] * area::FRAME[1] * 4) as usize]);
        let mut finder = StretchFinder::new();
        for (index, frame) in [0].into_iter().chain(swaps).enumerate() {
            finder.add(frame, &screens[index % 2]);
        }
        finder.stretches.iter().map(|stretch| [stretch.first_frame, stretch.last_frame]).collect()
    }

    #[test]
    fn each_burst_is_one_stretch() {
        assert_eq!(stretches((10..70).step_by(3).chain(500..508)), [[10, 67], [500, 507]]);
    }

    #[test]
    fn seven_transitions_must_fall_within_a_second() {
        assert_eq!(stretches([1, 2, 3, 4, 5, 6, 30]), [[1, 30]]);
        assert!(stretches([1, 2, 3, 4, 5, 6, 31]).is_empty());
    }
}
