//! Adds cues together. The device and the exports hear the same mixer.

use super::Soundtrack;
use super::clip::{Clip, Samples};
use super::soundtrack::Cue;
use crate::model::Millis;
use crate::source::Problem;
use rodio::{ChannelCount, SampleRate};
use std::ops::Range;

pub(crate) const SAMPLE_RATE: SampleRate = SampleRate::new(48_000).unwrap();
pub(crate) const STEREO: ChannelCount = ChannelCount::new(2).unwrap();
const FRAMES_A_MILLISECOND: f64 = SAMPLE_RATE.get() as f64 / 1000.0;

/// Left and right.
pub(super) type Frame = [f32; 2];

pub(super) fn frame_at(time: Millis) -> u64 {
    (time.0 * FRAMES_A_MILLISECOND).round() as u64
}

pub(super) fn time_of(frame: u64) -> Millis {
    Millis(frame as f64 / FRAMES_A_MILLISECOND)
}

pub(super) struct Voice {
    /// Its cue's index in the soundtrack.
    pub index: usize,
    pub cue: Cue,
    pub samples: Samples,
}

#[derive(Default)]
pub(super) struct Mixer {
    pub voices: Vec<Voice>,
    /// The next frame to be mixed.
    pub cursor: u64,
}

impl Mixer {
    pub fn fill(&mut self, out: &mut [Frame]) {
        out.fill([0.0; 2]);
        let (cursor, end) = (self.cursor, time_of(self.cursor + out.len() as u64));
        self.voices.retain_mut(|Voice { cue, samples, .. }| {
            for (at, frame) in (cursor..).zip(&mut *out).skip(frame_at(cue.start).saturating_sub(cursor) as usize) {
                let (Some(left), Some(right)) = (samples.next(), samples.next()) else { return false };
                let gain = cue.gain(time_of(at)) as f32;
                *frame = [frame[0] + left * gain, frame[1] + right * gain];
            }
            cue.silent_from > end
        });
        out.as_flattened_mut().iter_mut().for_each(|sample| *sample = limited(*sample));
        self.cursor += out.len() as u64;
    }
}

/// Loud sounds together bend towards full scale, rather than crack against it.
fn limited(sample: f32) -> f32 {
    const KNEE: f32 = 0.9;
    match sample.abs() - KNEE {
        over if over > 0.0 => (KNEE + (1.0 - KNEE) * (over / (1.0 - KNEE)).tanh()).copysign(sample),
        _ => sample,
    }
}

/// A stretch of a run that ends at `end`, block by block. Cues are decoded from their start, so that stretches
/// mixed apart join exactly.
pub(crate) fn mix_down(
    soundtrack: &Soundtrack,
    stretch: Range<Millis>,
    end: Millis,
) -> (u64, impl Iterator<Item = Result<Vec<Frame>, Problem>>) {
    /// A file has no room after the run for sound to fade in, so it fades just before.
    const CLOSING_FADE: Millis = Millis(80.0);
    let (first, last) = (frame_at(stretch.start), frame_at(stretch.end));
    let mut mixer = Mixer { voices: Vec::new(), cursor: first };
    let mut cues =
        soundtrack.cues.iter().enumerate().filter(move |(_, cue)| cue.silent_from > stretch.start).peekable();
    let block = move |start: u64| {
        let mut block = vec![[0.0; 2]; (last - start).min(4096) as usize];
        while let Some((index, cue)) = cues.next_if(|(_, cue)| frame_at(cue.start) < start + 4096) {
            let passed = 2 * start.saturating_sub(frame_at(cue.start)) as usize;
            let samples = Box::new(Clip::on_disk(cue.file.clone()).samples(cue.looped, Millis::ZERO)?.skip(passed));
            mixer.voices.push(Voice { index, cue: cue.clone(), samples });
        }
        mixer.fill(&mut block);
        for (at, frame) in (start..).zip(&mut block) {
            *frame = frame.map(|sample| sample * (end - time_of(at)).share_of(CLOSING_FADE) as f32);
        }
        Ok(block)
    };
    (last.saturating_sub(first), (first..last).step_by(4096).map(block))
}
