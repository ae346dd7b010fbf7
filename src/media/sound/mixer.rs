//! Adds cues together. The device and the exports hear the same mixer.

use super::file::{Clip, Samples, sound_length};
use super::mix_format::{BLOCK_LENGTH, Block, Rate, SILENCE};
use super::soundtrack::SoundCue;
use crate::model::{Channel, ChannelLevels, Millis};
use crate::source::Problem;

/// Samples up to this level pass the limiter unchanged.
const LIMITER_KNEE: f32 = 0.9;

/// How long other sounds take to duck under a voice.
const DUCKING_FALL: Millis = Millis(120.0);
/// How long they stay down after it, so that they do not bob up between two lines.
const DUCKING_HOLD: Millis = Millis(100.0);
const DUCKING_RISE: Millis = Millis(380.0);

/// The cues that are sounding, and how far they have been mixed.
pub(super) struct Mixer {
    pub rate: Rate,
    pub levels: ChannelLevels,
    pub playing: Vec<PlayingCue>,
    /// The position of the next block.
    pub position: u64,
}

/// A cue, with the samples that it has yet to play.
pub(super) struct PlayingCue {
    /// The cue's index in the soundtrack.
    pub index: usize,
    pub cue: SoundCue,
    pub samples: Samples,
    /// The gain at the end of the last block. Live, a change may be learnt of too late, and this smooths it over.
    last_gain: Option<f32>,
}

impl Mixer {
    /// Blocks lie at the same positions wherever the mixing begins, so this starts with the one that has `time`.
    pub fn new(rate: Rate, levels: ChannelLevels, time: Millis) -> Self {
        let position = rate.position_at(time) / BLOCK_LENGTH as u64 * BLOCK_LENGTH as u64;
        Self { rate, levels, playing: Vec::new(), position }
    }

    /// The time of the next block.
    pub fn now(&self) -> Millis {
        self.rate.time_at(self.position)
    }

    /// Mixes the next block, and lets go of the cues that were over before it.
    pub fn next_block(&mut self) -> Block {
        let start = self.now();
        let end = self.rate.time_at(self.position + BLOCK_LENGTH as u64);
        self.playing.retain(|playing| matters_at(&playing.cue, playing.samples.length, start));

        let mut block = [SILENCE; BLOCK_LENGTH];
        let [ducking_at_start, ducking_at_end] = [start, end].map(|time| self.ducking(time));
        for playing in &mut self.playing {
            let level = self.levels.of(playing.cue.sound.channel);
            let gain = |time, ducking| (playing.cue.gain(time, ducking) * level) as f32;
            let gains = [playing.last_gain.unwrap_or_else(|| gain(start, ducking_at_start)), gain(end, ducking_at_end)];

            let pairs_before_cue = self.rate.position_at(playing.cue.start).saturating_sub(self.position);
            playing.add_to(&mut block, pairs_before_cue as usize, gains);
        }

        for sample in block.as_flattened_mut() {
            *sample = limited(*sample);
        }
        self.position += BLOCK_LENGTH as u64;
        block
    }

    /// How far other sounds are ducked at a moment, from 0 to 1.
    fn ducking(&self, time: Millis) -> f64 {
        if self.levels.of(Channel::Voice) == 0.0 {
            return 0.0;
        }

        let voices = self.playing.iter().filter(|playing| playing.cue.sound.channel == Channel::Voice);
        let ducking_by = |voice: &PlayingCue| {
            let end = voice.cue.end(voice.samples.length);
            let fallen = (time.min(end) - voice.cue.start).share_of(DUCKING_FALL);
            let risen = (time - end - DUCKING_HOLD).share_of(DUCKING_RISE);
            fallen * (1.0 - risen)
        };
        voices.map(ducking_by).fold(0.0, f64::max)
    }
}

/// Whether a cue, whose sound lasts `length`, has anything to do with the mix from `time` on.
fn matters_at(cue: &SoundCue, length: Millis, time: Millis) -> bool {
    let after_effect = if cue.sound.channel == Channel::Voice { DUCKING_HOLD + DUCKING_RISE } else { Millis::ZERO };
    cue.silent_from > cue.start && cue.end(length) + after_effect > time
}

/// The same, for a cue that has not been opened. Its file is measured only if that decides it.
pub(super) fn is_sounding(cue: &SoundCue, time: Millis) -> Result<bool, Problem> {
    if !matters_at(cue, Millis::NEVER, time) {
        return Ok(false);
    }
    let may_have_run_out = cue.start < time && cue.sound.looping.is_none();
    Ok(!may_have_run_out || matters_at(cue, sound_length(&cue.file)?, time))
}

impl PlayingCue {
    /// Opens a cue with so many pairs of its sound behind it.
    pub fn open(index: usize, cue: &SoundCue, clip: &Clip, rate: Rate, pairs_passed: u64) -> Result<Self, Problem> {
        let samples = Samples::open(clip, cue.sound.looping, rate, pairs_passed)?;
        Ok(Self { index, cue: cue.clone(), samples, last_gain: None })
    }

    /// Adds this cue's sound to a block from `first_pair` on. `gains` are those at the block's two ends.
    fn add_to(&mut self, block: &mut Block, first_pair: usize, gains: [f32; 2]) {
        let [first_gain, last_gain] = gains;
        let gain_step = (last_gain - first_gain) / BLOCK_LENGTH as f32;
        self.last_gain = Some(last_gain);

        let mut next = first_pair;
        while next < BLOCK_LENGTH {
            let pairs = self.samples.take(BLOCK_LENGTH - next);
            if pairs.is_empty() {
                return;
            }
            for ((mixed, [left, right]), index) in block[next..].iter_mut().zip(pairs).zip(next as i32..) {
                let gain = first_gain + gain_step * index as f32;
                mixed[0] += left * gain;
                mixed[1] += right * gain;
            }
            next += pairs.len();
        }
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
