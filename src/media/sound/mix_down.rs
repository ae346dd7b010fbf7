//! Mixing a soundtrack for a file, as fast as it can be decoded.

use super::clip::Clip;
use super::mix_format::{SILENCE, SamplePair, position_at, time_at};
use super::mixer::{Mixer, PlayingCue};
use super::samples::open_samples;
use super::soundtrack::{SoundCue, Soundtrack};
use crate::model::Millis;
use crate::source::Problem;
use std::ops::Range;

/// How many pairs of samples are mixed at a time.
const CHUNK_LENGTH: u64 = 4096;
/// A file has no room after the run for sound to fade in, so it fades just before.
const CLOSING_FADE: Millis = Millis(80.0);

/// Mixes a stretch of a run that ends at `run_end`.
pub(crate) fn mix_down(soundtrack: &Soundtrack, stretch: Range<Millis>, run_end: Millis) -> MixedChunks<'_> {
    let positions = position_at(stretch.start)..position_at(stretch.end);
    MixedChunks {
        cues: &soundtrack.cues,
        next_cue: 0,
        mixer: Mixer::starting_at(positions.start),
        unmixed: positions,
        stretch_start: stretch.start,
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
    stretch_start: Millis,
    run_end: Millis,
}

impl Iterator for MixedChunks<'_> {
    type Item = Result<Vec<SamplePair>, Problem>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.unmixed.is_empty() {
            return None;
        }
        let start = self.unmixed.start;
        let end = (start + CHUNK_LENGTH).min(self.unmixed.end);
        self.unmixed.start = end;
        Some(self.mix(start..end))
    }
}

impl MixedChunks<'_> {
    /// How many pairs of samples are still to come.
    pub fn pairs_left(&self) -> u64 {
        self.unmixed.end.saturating_sub(self.unmixed.start)
    }

    fn mix(&mut self, positions: Range<u64>) -> Result<Vec<SamplePair>, Problem> {
        self.start_cues(positions.start)?;

        let mut chunk = vec![SILENCE; (positions.end - positions.start) as usize];
        self.mixer.fill(&mut chunk);

        for (position, pair) in positions.zip(&mut chunk) {
            let gain = (self.run_end - time_at(position)).share_of(CLOSING_FADE) as f32;
            *pair = pair.map(|sample| sample * gain);
        }
        Ok(chunk)
    }

    /// Hands the mixer the cues that have begun by the end of a chunk, and are heard in the stretch.
    fn start_cues(&mut self, chunk_start: u64) -> Result<(), Problem> {
        while let Some(cue) = self.cues.get(self.next_cue)
            && position_at(cue.start) < chunk_start + CHUNK_LENGTH
        {
            let index = self.next_cue;
            self.next_cue += 1;
            if cue.silent_from > self.stretch_start {
                self.mixer.playing.push(play_from(chunk_start, index, cue)?);
            }
        }
        Ok(())
    }
}

/// Decodes a cue from its start and drops what comes before `position`, so that stretches mixed apart join exactly.
fn play_from(position: u64, index: usize, cue: &SoundCue) -> Result<PlayingCue, Problem> {
    let clip = Clip::on_disk(cue.file.clone());
    let samples = open_samples(&clip, cue.looped, Millis::ZERO)?;
    let pairs_passed = position.saturating_sub(position_at(cue.start)) as usize;
    Ok(PlayingCue { index, cue: cue.clone(), samples: Box::new(samples.skip(2 * pairs_passed)) })
}
