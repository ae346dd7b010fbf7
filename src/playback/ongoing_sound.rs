//! One sound that may yet be stopped, replaced or saved, and how it comes to its end.

use super::sound_change::{SoundChange, SoundId};
use crate::model::{Channel, Millis, Sound};
use crate::source::Asset;
use std::sync::Arc;

/// Times are on the player's clock.
#[derive(Clone)]
pub(super) struct OngoingSound {
    pub id: SoundId,
    /// The sound as it was last named.
    pub sound: Arc<Sound>,
    pub started_at: Millis,
    /// The moment from which its keys count.
    pub origin: Millis,
    /// When the story has it silent, once that is known. A skip can move this into the past.
    pub ends_at: Millis,
    /// When its file runs out, once that is known.
    pub runs_out_at: Millis,
    /// How many runs were on the stack when it was named, if it fades out with the innermost of them.
    pub ends_with_run: Option<usize>,
    /// When the mixer has been told to have it silent. That is `NEVER` until its fade-out begins.
    pub silent_at: Millis,
    /// What has been stopped by name starts anew when it is named again, and gives the next no cross-fade.
    pub is_stopped: bool,
}

impl OngoingSound {
    /// `depth` is how many runs are on the stack.
    pub fn new(id: SoundId, sound: Arc<Sound>, now: Millis, depth: usize) -> Self {
        Self {
            id,
            started_at: now,
            origin: now,
            ends_at: sound.end.map_or(Millis::NEVER, |end| now + end),
            runs_out_at: Millis::NEVER,
            ends_with_run: (sound.end.is_none() && sound.fade_out.is_some()).then_some(depth),
            silent_at: Millis::NEVER,
            is_stopped: false,
            sound,
        }
    }

    pub fn plays(&self, channel: Channel, clip: &Asset) -> bool {
        self.sound.channel == channel && self.sound.clip.is_same_sound(clip)
    }

    pub fn is_fading(&self) -> bool {
        self.silent_at != Millis::NEVER
    }

    pub fn is_over(&self, now: Millis) -> bool {
        self.runs_out_at.min(self.silent_at).is_due(now)
    }

    /// Whether the story still has it playing, so that it can play on or give way.
    pub fn is_current(&self, now: Millis) -> bool {
        !self.is_stopped && !self.ends_at.is_due(now)
    }

    /// What is started and stopped in one moment is never heard, and needs no fade.
    pub fn has_been_heard(&self, now: Millis) -> bool {
        self.started_at < now
    }

    pub fn fade_out(&self) -> Millis {
        self.sound.fade_out.unwrap_or_default()
    }

    /// When its own fade-out is to begin.
    pub fn fades_at(&self) -> Millis {
        if self.is_fading() { Millis::NEVER } else { self.ends_at - self.fade_out() }
    }

    /// Begins its own fade-out if that is due, or hastens one whose end has come nearer.
    pub fn keep_to_end(&mut self, now: Millis) -> Option<SoundChange> {
        let time_left = (self.ends_at - now).max(Millis::ZERO);
        let with_no_notice = if self.has_been_heard(now) { Sound::LAST_FADE } else { Millis::ZERO };

        if self.is_fading() {
            self.fade(now, time_left.max(with_no_notice))
        } else if !self.fades_at().is_due(now) {
            None
        } else if time_left > Millis::ZERO {
            self.fade(now, time_left)
        } else {
            self.fade(now, self.fade_out().min(with_no_notice))
        }
    }

    pub fn stop(&mut self, now: Millis, fade: Millis) -> Option<SoundChange> {
        self.is_stopped = true;
        self.end_within(now, fade)
    }

    /// A game is not told that music stops for the next, since it plays one at a time too.
    pub fn give_way(&mut self, now: Millis, fade: Millis) -> Option<SoundChange> {
        match self.end_within(now, fade)? {
            SoundChange::Stop { id, sound, fade } if sound.channel == Channel::Music => {
                Some(SoundChange::GiveWay { id, fade })
            }
            change => Some(change),
        }
    }

    fn end_within(&mut self, now: Millis, fade: Millis) -> Option<SoundChange> {
        let fade = if self.has_been_heard(now) { fade } else { Millis::ZERO };
        self.ends_at = self.ends_at.min(now + fade);
        self.ends_with_run = None;
        self.fade(now, fade)
    }

    /// Gives nothing if it will be silent by then anyway.
    fn fade(&mut self, now: Millis, fade: Millis) -> Option<SoundChange> {
        if self.silent_at.is_due(now + fade) {
            return None;
        }

        let id = self.id;
        let was_fading = self.is_fading();
        self.silent_at = now + fade;
        Some(if was_fading {
            SoundChange::GiveWay { id, fade }
        } else {
            SoundChange::Stop { id, sound: self.sound.clone(), fade }
        })
    }
}
