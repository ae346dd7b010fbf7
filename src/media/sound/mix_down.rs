//! Mixing a soundtrack for a file, as fast as it can be decoded.

use super::file::Clip;
use super::mix_format::{BLOCK_LENGTH, Rate, SamplePair};
use super::mixer::{Mixer, PlayingCue, is_sounding};
use super::soundtrack::{SoundCue, Soundtrack};
use crate::model::{ChannelLevels, Millis};
use crate::source::Problem;
use std::ops::Range;

pub(crate) const EXPORT_RATE: Rate = Rate(48_000);

/// About how many pairs of samples are given at a time.
const CHUNK_LENGTH: usize = 4096;
/// A file has no room after the run for sound to fade in, so it fades just before.
const CLOSING_FADE: Millis = Millis(80.0);
/// How long after a stretch something can happen, and still change its last samples.
pub(crate) const MIX_FORESIGHT: Millis = CLOSING_FADE;

/// Mixes a stretch of a run that ends at `run_end`.
pub(crate) fn mix_down(
    soundtrack: &Soundtrack,
    levels: ChannelLevels,
    stretch: Range<Millis>,
    run_end: Millis,
) -> MixedChunks<'_> {
    MixedChunks {
        cues: &soundtrack.cues,
        next_cue: 0,
        mixer: Mixer::new(EXPORT_RATE, levels, stretch.start),
        unmixed: EXPORT_RATE.position_at(stretch.start)..EXPORT_RATE.position_at(stretch.end),
        run_end,
    }
}

/// The sound of a stretch, mixed a chunk at a time as it is asked for.
pub(crate) struct MixedChunks<'a> {
    cues: &'a [SoundCue],
    /// The index of the first cue that the mix has not reached.
    next_cue: usize,
    mixer: Mixer,
    /// The positions that are still to be mixed.
    unmixed: Range<u64>,
    run_end: Millis,
}

impl Iterator for MixedChunks<'_> {
    type Item = Result<Vec<SamplePair>, Problem>;

    fn next(&mut self) -> Option<Self::Item> {
        (!self.unmixed.is_empty()).then(|| self.next_chunk())
    }
}

impl MixedChunks<'_> {
    /// How many pairs of samples are still to come.
    pub fn pairs_left(&self) -> u64 {
        self.unmixed.end.saturating_sub(self.unmixed.start)
    }

    fn next_chunk(&mut self) -> Result<Vec<SamplePair>, Problem> {
        let mut chunk = Vec::new();
        while chunk.len() < CHUNK_LENGTH && !self.unmixed.is_empty() {
            self.add_block(&mut chunk)?;
        }
        Ok(chunk)
    }

    fn add_block(&mut self, chunk: &mut Vec<SamplePair>) -> Result<(), Problem> {
        self.start_cues()?;
        let block_start = self.mixer.position;
        let mut block = self.mixer.next_block();
        if let Some(damage) = self.mixer.playing.iter().find_map(|playing| playing.samples.damage()) {
            return Err(damage);
        }

        if self.mixer.now() > self.run_end - CLOSING_FADE {
            for (position, pair) in (block_start..).zip(&mut block) {
                let gain = (self.run_end - EXPORT_RATE.time_at(position)).share_of(CLOSING_FADE) as f32;
                *pair = pair.map(|sample| sample * gain);
            }
        }

        let end = self.mixer.position.min(self.unmixed.end);
        chunk.extend(&block[(self.unmixed.start - block_start) as usize..(end - block_start) as usize]);
        self.unmixed.start = end;
        Ok(())
    }

    /// Hands the mixer the cues that have begun by the end of the next block, and are not over.
    fn start_cues(&mut self) -> Result<(), Problem> {
        let now = self.mixer.now();
        while let Some(cue) = self.cues.get(self.next_cue)
            && EXPORT_RATE.position_at(cue.start) <= self.mixer.position + BLOCK_LENGTH as u64
        {
            if is_sounding(cue, now)? {
                let clip = Clip::on_disk(cue.file.clone());
                let pairs_passed = self.mixer.position.saturating_sub(EXPORT_RATE.position_at(cue.start));
                self.mixer.playing.push(PlayingCue::open(self.next_cue, cue, &clip, EXPORT_RATE, pairs_passed)?);
            }
            self.next_cue += 1;
        }
        Ok(())
    }
}
