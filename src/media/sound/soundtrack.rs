//! What sounds when. Like the picture, it is a function of time: so it follows pauses, seeks and reloads.

use crate::model::{Channel, Millis, Sound};
use crate::playback::{Event, EventKind};
use std::path::Path;
use std::sync::Arc;

/// A sound that stops dead clicks, so every stop takes at least this long.
const SHORTEST_FADE: Millis = Millis(15.0);
/// How long one piece of music takes to give way to the next, unless that has a fade of its own.
const CROSS_FADE: Millis = Millis(600.0);

const ALL_CHANNELS: [Channel; 3] = [Channel::Music, Channel::Sound, Channel::Voice];

/// One playing of a sound file, at its place in a run.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct SoundCue {
    pub file: Arc<Path>,
    pub channel: Channel,
    pub start: Millis,
    pub looped: bool,
    volume: f64,
    fade_in: Millis,
    /// When the cue has faded out, which is `NEVER` if nothing has stopped it.
    pub silent_from: Millis,
    fade_out: Millis,
}

impl SoundCue {
    /// What the cue's samples are multiplied by at a moment of the run.
    pub(super) fn gain(&self, time: Millis) -> f64 {
        let faded_in = (time - self.start).share_of(self.fade_in);
        let not_faded_out = (self.silent_from - time).share_of(self.fade_out);
        self.volume * faded_in * not_faded_out
    }
}

/// Every sound that a run has played so far.
#[derive(Clone, Default, PartialEq)]
pub(crate) struct Soundtrack {
    /// The cues, in order of their start.
    pub cues: Arc<Vec<SoundCue>>,
    /// For each channel, how many cues there were at its last stop. The next stop need not look at those again,
    /// which matters in a long run.
    cues_at_last_stop: [usize; ALL_CHANNELS.len()],
}

impl Soundtrack {
    /// How long all sound takes to fade out when the outermost run has finished.
    pub const LAST_FADE: Millis = Millis(400.0);

    /// Starts or stops what an event asks for.
    pub fn note(&mut self, event: &Event) {
        match &event.kind {
            EventKind::Play(sound) => self.play(sound, event.at),
            EventKind::StopMusic { fade, .. } => {
                self.stop(&[Channel::Music], event.at, *fade);
            }
            EventKind::StopVoice => {
                self.stop(&[Channel::Voice], event.at, SHORTEST_FADE);
            }
            EventKind::StopVoiceAndSounds => {
                self.stop(&[Channel::Voice, Channel::Sound], event.at, SHORTEST_FADE);
            }
            EventKind::OutermostRunFinished { .. } => {
                self.stop(&ALL_CHANNELS, event.at, Self::LAST_FADE);
            }
            _ => {}
        }
    }

    fn play(&mut self, sound: &Sound, start: Millis) {
        let mut fade_in = sound.fade_in;
        match sound.channel {
            Channel::Music => {
                let cross_fade = if fade_in > Millis::ZERO { fade_in } else { CROSS_FADE };
                let replaces_music = self.stop(&[Channel::Music], start, cross_fade);
                if replaces_music {
                    fade_in = cross_fade;
                }
            }
            Channel::Voice => {
                self.stop(&[Channel::Voice], start, SHORTEST_FADE);
            }
            Channel::Sound => {}
        }

        let Some(file) = sound.clip.file.clone() else { return };
        Arc::make_mut(&mut self.cues).push(SoundCue {
            file,
            channel: sound.channel,
            start,
            looped: sound.looped,
            volume: sound.volume,
            fade_in,
            silent_from: Millis::NEVER,
            fade_out: SHORTEST_FADE,
        });
    }

    /// Fades out what plays on these channels, and tells whether any of it had been heard.
    fn stop(&mut self, channels: &[Channel], time: Millis, fade: Millis) -> bool {
        let mut first_unseen = self.cues.len();
        for channel in channels {
            let cues_at_last_stop = &mut self.cues_at_last_stop[*channel as usize];
            first_unseen = first_unseen.min(*cues_at_last_stop);
            *cues_at_last_stop = self.cues.len();
        }

        let fade = fade.max(SHORTEST_FADE);
        let mut was_any_heard = false;
        for cue in &mut Arc::make_mut(&mut self.cues)[first_unseen..] {
            if channels.contains(&cue.channel) && cue.silent_from == Millis::NEVER {
                // What a skip starts and stops in one moment is never heard.
                let was_heard = cue.start < time;
                cue.silent_from = if was_heard { time + fade } else { time };
                cue.fade_out = fade;
                was_any_heard |= was_heard;
            }
        }
        was_any_heard
    }
}
