//! Keeps what the device plays in step with the picture.

use super::clip_cache::ClipCache;
use super::device::SharedMix;
use super::mix_format::{position_at, time_at};
use super::mixer::PlayingCue;
use super::soundtrack::{SoundCue, Soundtrack};
use crate::model::Millis;

/// How far sound and picture may drift before the sound jumps. The device takes many samples at a time, so they never
/// agree exactly.
const MOST_DRIFT: Millis = Millis(200.0);

/// Where the picture is, and what should be heard with it.
#[derive(Clone)]
pub(crate) struct Playhead {
    pub soundtrack: Soundtrack,
    /// This count changes with each seek and each new run, after which nothing that was sounding goes on.
    pub jumps: u64,
    pub now: Millis,
    /// How far the sound may go on before the next playhead comes.
    pub until: Millis,
    pub volume: f64,
}

/// Starts and stops the cues of the live mix, and moves its position, as playheads come.
pub(super) struct PlayheadFollower {
    mix: SharedMix,
    clips: ClipCache,
    /// The count of jumps of the last playhead, once there has been one.
    last_jumps: Option<u64>,
    /// The soundtrack of the last playhead.
    last_soundtrack: Soundtrack,
}

impl PlayheadFollower {
    pub fn new(mix: SharedMix) -> Self {
        Self { mix, clips: ClipCache::default(), last_jumps: None, last_soundtrack: Soundtrack::default() }
    }

    /// Brings the mix in step with a playhead, which has moved on to `now` since it was sent.
    pub fn follow(&mut self, playhead: &Playhead, now: Millis) {
        let must_jump = self.last_jumps != Some(playhead.jumps) || self.drift_from(now) > MOST_DRIFT;
        let cues = &playhead.soundtrack.cues;
        // A reload that leaves a cue as it was leaves it sounding.
        let goes_on = |index: usize| !must_jump && is_same_cue(&self.last_soundtrack.cues, cues, index);

        // Files are opened before the lock is taken, since the device cannot wait for them.
        let mut started = Vec::new();
        for (index, cue) in cues.iter().enumerate() {
            if !goes_on(index)
                && cue.silent_from > now
                && let Some(samples) = self.clips.open(cue, starting_offset(cue, now))
            {
                started.push(PlayingCue { index, cue: cue.clone(), samples });
            }
        }

        let mut mix = self.mix.lock();
        mix.mixer.playing.retain(|playing| goes_on(playing.index));
        for playing in &mut mix.mixer.playing {
            playing.cue = cues[playing.index].clone();
        }
        mix.mixer.playing.extend(started);

        if must_jump {
            mix.mixer.position = position_at(now);
        }
        mix.stop_position = position_at(playhead.until);
        mix.volume = playhead.volume as f32;

        self.last_jumps = Some(playhead.jumps);
        self.last_soundtrack = playhead.soundtrack.clone();
    }

    fn drift_from(&self, now: Millis) -> Millis {
        let mixed_until = time_at(self.mix.lock().mixer.position);
        Millis((mixed_until - now).0.abs())
    }
}

/// Whether two soundtracks play the same samples at an index, though the volume and the fades may differ.
fn is_same_cue(old_cues: &[SoundCue], new_cues: &[SoundCue], index: usize) -> bool {
    match (old_cues.get(index), new_cues.get(index)) {
        (Some(old), Some(new)) => old.file == new.file && old.start == new.start && old.looped == new.looped,
        _ => false,
    }
}

/// Where in its file a cue begins to play. It is better a little late than without its attack.
fn starting_offset(cue: &SoundCue, now: Millis) -> Millis {
    let lateness = now - cue.start;
    if lateness < MOST_DRIFT { Millis::ZERO } else { lateness }
}
