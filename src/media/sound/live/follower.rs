//! Keeps what the device plays in step with the picture.

use super::clip_cache::ClipCache;
use super::device::AudioDevice;
use super::feed::LEAD;
use crate::media::sound::mix_format::Rate;
use crate::media::sound::mixer::{self, Mixer, PlayingCue};
use crate::media::sound::soundtrack::{SoundCue, Soundtrack};
use crate::model::{ChannelLevels, Millis};
use std::sync::Arc;

/// How far sound and picture may drift before the sound jumps. The device takes many samples at a time, so they never
/// agree exactly.
const MOST_DRIFT: Millis = Millis(200.0);

/// Where the picture is, and what should be heard with it.
#[derive(Clone)]
pub(crate) struct Playhead {
    pub soundtrack: Soundtrack,
    /// This count changes with each seek and each new run, after which nothing that was sounding goes on.
    pub jumps: u64,
    /// This count changes when the files that are kept in memory are to be let go of.
    pub trims: u64,
    pub now: Millis,
    /// How far the sound may go on before the next playhead comes.
    pub until: Millis,
    pub volume: f64,
    pub levels: ChannelLevels,
}

impl Playhead {
    /// It may measure files.
    pub(super) fn has_sounding_cue(&self, now: Millis) -> bool {
        self.soundtrack.cues.iter().rev().any(|cue| is_sounding(cue, now))
    }

    /// Whether only time has passed since an earlier playhead.
    pub(super) fn goes_on_from(&self, earlier: &Self) -> bool {
        self.jumps == earlier.jumps && Arc::ptr_eq(&self.soundtrack.cues, &earlier.soundtrack.cues)
    }

    /// It does not while it is paused or muted.
    pub(super) fn lets_sound_go_on(&self, now: Millis) -> bool {
        now < self.until && self.volume > 0.0
    }
}

/// Starts and stops the cues of the live mix, and moves its position, as playheads come.
#[derive(Default)]
pub(super) struct PlayheadFollower {
    clips: ClipCache,
    trims: u64,
    /// The last playhead that the present device has been given.
    last: Option<Playhead>,
}

impl PlayheadFollower {
    /// The next playhead goes to a device that has played nothing yet.
    pub fn forget_device(&mut self) {
        self.last = None;
    }

    /// What is sounding keeps its own copy of its file.
    pub fn trim_if_asked(&mut self, playhead: &Playhead) {
        if std::mem::replace(&mut self.trims, playhead.trims) != playhead.trims {
            self.clips = ClipCache::default();
        }
    }

    /// Brings a device in step with a playhead, which has moved on to `now` since it was sent.
    pub fn follow(&mut self, device: &AudioDevice, playhead: &Playhead, now: Millis) {
        let drift = Millis((device.rate.time_at(device.feed.heard_position()) - now).0.abs());
        match self.last.replace(playhead.clone()) {
            Some(last) if last.jumps == playhead.jumps && drift <= MOST_DRIFT => {
                self.update(device, &last.soundtrack.cues, playhead, now);
            }
            _ => self.jump(device, playhead, now),
        }
        device.feed.allow(device.rate.position_at(playhead.until), playhead.volume);
    }

    fn jump(&mut self, device: &AudioDevice, playhead: &Playhead, now: Millis) {
        let mut mixer = Mixer::new(device.rate, playhead.levels, now);
        let cues = playhead.soundtrack.cues.iter().enumerate();
        mixer.playing = cues.filter_map(|(index, cue)| self.open(index, cue, device.rate, now)).collect();
        device.feed.jump_to(mixer);
    }

    fn update(&mut self, device: &AudioDevice, old_cues: &Arc<Vec<SoundCue>>, playhead: &Playhead, now: Millis) {
        let cues = &playhead.soundtrack.cues;
        device.feed.mixer().levels = playhead.levels;
        if Arc::ptr_eq(old_cues, cues) {
            return;
        }

        // A reload that leaves a cue as it was leaves it sounding.
        let goes_on =
            |index: usize| old_cues.get(index).zip(cues.get(index)).is_some_and(|(old, new)| goes_on_as(old, new, now));

        // Files are opened before the mixer is locked, since it has little time to spare.
        let new_cues = cues.iter().enumerate().filter(|(index, _)| !goes_on(*index));
        let started: Vec<_> = new_cues.filter_map(|(index, cue)| self.open(index, cue, device.rate, now)).collect();

        let mut mixer = device.feed.mixer();
        mixer.playing.retain(|playing| goes_on(playing.index));
        for playing in &mut mixer.playing {
            playing.cue = cues[playing.index].clone();
        }
        mixer.playing.extend(started);
    }

    /// Gives nothing for a cue that is over, or whose file has never been readable.
    fn open(&mut self, index: usize, cue: &SoundCue, rate: Rate, now: Millis) -> Option<PlayingCue> {
        // It is better a little late than without its attack.
        let lateness = now - cue.start;
        let passed = if lateness < MOST_DRIFT { Millis::ZERO } else { lateness };
        if !is_sounding(cue, cue.start + passed) {
            return None;
        }
        PlayingCue::open(index, cue, self.clips.latest(&cue.file)?, rate, rate.position_at(passed)).ok()
    }
}

/// A file that cannot be measured may be in the middle of being saved, and is taken to go on.
fn is_sounding(cue: &SoundCue, now: Millis) -> bool {
    mixer::is_sounding(cue, now).unwrap_or(true)
}

/// The volume and the fades may differ. But the mixer runs ahead, and may have let go of a cue that was about to end.
fn goes_on_as(old: &SoundCue, new: &SoundCue, now: Millis) -> bool {
    let is_brought_back = new.silent_from > old.silent_from && old.silent_from < now + MOST_DRIFT + LEAD;
    old.file == new.file && old.start == new.start && old.sound.looping == new.sound.looping && !is_brought_back
}
