//! Adds cues together. The device and the exports hear the same mixer.

use super::mix_format::{SILENCE, SamplePair, position_at, time_at};
use super::samples::Samples;
use super::soundtrack::SoundCue;

/// Samples up to this level pass the limiter unchanged.
const LIMITER_KNEE: f32 = 0.9;

/// The cues that are sounding, and how far they have been mixed.
pub(super) struct Mixer {
    pub playing: Vec<PlayingCue>,
    /// The position of the next pair of samples to be mixed.
    pub position: u64,
}

/// A cue, with the samples that it has yet to play.
pub(super) struct PlayingCue {
    /// The cue's index in the soundtrack.
    pub index: usize,
    pub cue: SoundCue,
    pub samples: Samples,
}

/// Whether a cue has more to play after the stretch that was just mixed.
#[derive(PartialEq)]
enum CueProgress {
    GoesOn,
    Ended,
}

impl Mixer {
    pub fn starting_at(position: u64) -> Self {
        Self { playing: Vec::new(), position }
    }

    /// Mixes the next stretch into `output`, and lets go of the cues that end in it.
    pub fn fill(&mut self, output: &mut [SamplePair]) {
        output.fill(SILENCE);
        self.playing.retain_mut(|playing| playing.add_to(output, self.position) == CueProgress::GoesOn);

        for sample in output.as_flattened_mut() {
            *sample = limited(*sample);
        }
        self.position += output.len() as u64;
    }
}

impl PlayingCue {
    /// Adds this cue's sound to a stretch that begins at the position `start`.
    fn add_to(&mut self, output: &mut [SamplePair], start: u64) -> CueProgress {
        let end = time_at(start + output.len() as u64);
        let pairs_before_cue = position_at(self.cue.start).saturating_sub(start) as usize;

        for (position, pair) in (start..).zip(output).skip(pairs_before_cue) {
            let Some(left) = self.samples.next() else { return CueProgress::Ended };
            let Some(right) = self.samples.next() else { return CueProgress::Ended };
            let gain = self.cue.gain(time_at(position)) as f32;
            pair[0] += left * gain;
            pair[1] += right * gain;
        }

        if self.cue.silent_from > end { CueProgress::GoesOn } else { CueProgress::Ended }
    }
}

/// Bends loud sounds together towards full scale, so that they do not crack against it.
fn limited(sample: f32) -> f32 {
    const HEADROOM: f32 = 1.0 - LIMITER_KNEE;

    let excess = sample.abs() - LIMITER_KNEE;
    if excess > 0.0 {
        let level = LIMITER_KNEE + HEADROOM * (excess / HEADROOM).tanh();
        level.copysign(sample)
    } else {
        sample
    }
}
