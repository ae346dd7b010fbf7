//! A file's frames in the order in which they are played: through once, or up to a loop that then goes round.

use super::clip::Clip;
use super::decoded::Decoded;
use crate::media::sound::mix_format::{Rate, SILENCE, SamplePair};
use crate::media::unreadable::SoundFault;
use crate::model::LoopPoints;
use std::ops::Range;

/// A loop of up to so many frames, about five seconds, is decoded only once: each round would open the file again.
const LONGEST_KEPT_LOOP: u64 = 1 << 18;

pub(super) struct Looped {
    clip: Clip,
    decoded: Decoded,
    /// The frames that go round, if any do.
    repeated: Option<Range<u64>>,
    /// Those frames, if they are few and the loop has come round once.
    kept_round: Vec<SamplePair>,
    /// The damage that was met in earlier rounds.
    damage: Option<SoundFault>,
}

impl Looped {
    /// `position` counts the frames that have been played, in all rounds.
    pub fn open(clip: &Clip, repeated: Option<Range<u64>>, position: u64) -> Result<Self, SoundFault> {
        let in_file = match &repeated {
            Some(Range { start, end }) if position >= *end => start + (position - start) % (end - start),
            _ => position,
        };
        let decoded = Decoded::open(clip, in_file)?;
        Ok(Self { clip: clip.clone(), decoded, repeated, kept_round: Vec::new(), damage: None })
    }

    /// Appends some more frames to `pairs`, and tells whether the sound goes on.
    pub fn read(&mut self, pairs: &mut Vec<SamplePair>) -> Result<bool, SoundFault> {
        let Some(repeated) = self.repeated.clone() else { return self.decoded.read(pairs) };

        if self.decoded.position < repeated.end {
            self.read_before(repeated.end, pairs)?;
        } else if self.kept_round.is_empty() {
            self.go_round(repeated)?;
        } else {
            pairs.extend(&self.kept_round);
        }
        Ok(true)
    }

    /// Appends some frames, but none from `end` on. A file that is shorter than it said is made up with silence.
    fn read_before(&mut self, end: u64, pairs: &mut Vec<SamplePair>) -> Result<(), SoundFault> {
        const SILENT_FRAMES: usize = 1024;

        if !self.decoded.read(pairs)? {
            pairs.extend([SILENCE; SILENT_FRAMES]);
            self.decoded.position += SILENT_FRAMES as u64;
        }
        let excess = self.decoded.position.saturating_sub(end);
        pairs.truncate(pairs.len() - excess as usize);
        Ok(())
    }

    fn go_round(&mut self, repeated: Range<u64>) -> Result<(), SoundFault> {
        self.damage = self.damage();
        self.decoded = Decoded::open(&self.clip, repeated.start)?;

        if repeated.end - repeated.start <= LONGEST_KEPT_LOOP {
            let mut round = Vec::new();
            while self.decoded.position < repeated.end {
                self.read_before(repeated.end, &mut round)?;
            }
            self.kept_round = round;
        }
        Ok(())
    }

    pub fn damage(&self) -> Option<SoundFault> {
        self.damage.clone().or_else(|| self.decoded.damage())
    }
}

/// The frames that a loop repeats. The content's points come before the file's tags, and a loop that lies outside the
/// file is the whole file.
pub(super) fn repeated_frames(points: LoopPoints, tagged: Option<Range<u64>>, rate: Rate, frames: u64) -> Range<u64> {
    let written =
        rate.position_at(points.start.unwrap_or_default())..points.end.map_or(frames, |end| rate.position_at(end));
    let wanted = tagged.filter(|_| points == LoopPoints::default()).unwrap_or(written);

    let in_file = wanted.start..wanted.end.min(frames);
    if in_file.is_empty() { 0..frames } else { in_file }
}
