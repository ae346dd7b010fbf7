//! How loud a sound file is from moment to moment, for a timeline.

use super::clip::Clip;
use super::decoded::Decoded;
use crate::model::Millis;
use crate::source::{Problem, limits};
use std::ops::Range;
use std::path::Path;

/// How much of a sound one peak stands for.
const STEP: Millis = Millis(5.0);

pub(crate) struct Waveform {
    /// From 0 for silence to 255 for full scale.
    peaks: Vec<u8>,
    loudest: u8,
    pub length: Millis,
}

impl Waveform {
    /// Decodes the whole file.
    pub fn of(path: &Path) -> Result<Self, Problem> {
        let clip = Clip::on_disk(path.into());
        clip.try_decoding(|| {
            let mut decoded = Decoded::open(&clip, 0)?;
            let rate = decoded.packets.rate;
            let mut peaks = Vec::new();
            let mut pairs = Vec::new();

            while decoded.read(&mut pairs)? && rate.time_at(decoded.position).0 < limits::TIME_MS {
                let first_frame = decoded.position - pairs.len() as u64;
                peaks.resize((rate.time_at(decoded.position) / STEP) as usize + 1, 0);
                for (frame, [left, right]) in (first_frame..).zip(pairs.drain(..)) {
                    let peak: &mut u8 = &mut peaks[(rate.time_at(frame) / STEP) as usize];
                    *peak = (*peak).max((left.abs().max(right.abs()) * 255.0) as u8);
                }
            }

            let loudest = peaks.iter().copied().max().unwrap_or(0).max(1);
            Ok(Self { peaks, loudest, length: rate.time_at(decoded.position) })
        })
    }

    /// The highest peak in a stretch of the file, as a share of the highest of all.
    pub fn peak(&self, stretch: Range<Millis>) -> f64 {
        let first = (stretch.start / STEP) as usize;
        let count = ((stretch.end - stretch.start) / STEP).ceil().max(1.0) as usize;
        let highest = self.peaks.iter().skip(first).take(count).copied().max().unwrap_or(0);
        f64::from(highest) / f64::from(self.loudest)
    }
}
