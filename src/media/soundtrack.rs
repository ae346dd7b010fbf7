//! What sounds when. Like the picture, it is a function of time: so it follows pauses, seeks and reloads.

use crate::model::{Channel, Millis, Sound};
use crate::playback::{Event, EventKind};
use std::path::Path;
use std::sync::Arc;

/// A sound that stops dead clicks.
const SHORTEST_FADE: Millis = Millis(15.0);
const CROSS_FADE: Millis = Millis(600.0);

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Cue {
    pub file: Arc<Path>,
    pub channel: Channel,
    pub start: Millis,
    pub looped: bool,
    volume: f64,
    fade_in: Millis,
    /// When it has faded out; `NEVER` if nothing has stopped it.
    pub silent_from: Millis,
    fade_out: Millis,
}

impl Cue {
    pub(super) fn gain(&self, time: Millis) -> f64 {
        self.volume * (time - self.start).share_of(self.fade_in) * (self.silent_from - time).share_of(self.fade_out)
    }
}

#[derive(Clone, Default, PartialEq)]
pub(crate) struct Soundtrack {
    /// In order of start.
    pub cues: Arc<Vec<Cue>>,
    /// By channel, how many of the cues have been looked at by a stop; a long run need not look at them again.
    swept: [usize; 3],
}

impl Soundtrack {
    /// How long all sound takes to fade out when the outermost run has finished.
    pub const LAST_FADE: Millis = Millis(400.0);

    pub fn note(&mut self, event: &Event) {
        match &event.kind {
            EventKind::Play(sound) => self.play(sound, event.at),
            EventKind::StopMusic { fade, .. } => drop(self.stop(event.at, *fade, |channel| channel == Channel::Music)),
            EventKind::Silence { sounds } => {
                self.stop(event.at, SHORTEST_FADE, |channel| {
                    channel == Channel::Voice || (*sounds && channel == Channel::Sound)
                });
            }
            EventKind::OutermostRunFinished { .. } => drop(self.stop(event.at, Self::LAST_FADE, |_| true)),
            _ => {}
        }
    }

    fn play(&mut self, sound: &Sound, start: Millis) {
        let Sound { channel, looped, volume, mut fade_in, .. } = *sound;
        let cross_fade = if fade_in > Millis::ZERO { fade_in } else { CROSS_FADE };
        if channel == Channel::Music && self.stop(start, cross_fade, |other| other == channel) {
            fade_in = cross_fade;
        } else if channel == Channel::Voice {
            self.stop(start, SHORTEST_FADE, |other| other == channel);
        }
        if let Some(file) = sound.clip.file.clone() {
            let cue = Cue {
                file,
                channel,
                start,
                looped,
                volume,
                fade_in,
                silent_from: Millis::NEVER,
                fade_out: SHORTEST_FADE,
            };
            Arc::make_mut(&mut self.cues).push(cue);
        }
    }

    /// Whether anything was there to stop.
    fn stop(&mut self, time: Millis, fade: Millis, on: impl Fn(Channel) -> bool) -> bool {
        let (fade, mut stopped) = (fade.max(SHORTEST_FADE), false);
        let (count, mut first) = (self.cues.len(), self.cues.len());
        for channel in [Channel::Music, Channel::Sound, Channel::Voice].into_iter().filter(|channel| on(*channel)) {
            first = first.min(std::mem::replace(&mut self.swept[channel as usize], count));
        }
        let unswept = Arc::make_mut(&mut self.cues)[first..].iter_mut();
        for cue in unswept.filter(|cue| on(cue.channel) && cue.silent_from == Millis::NEVER) {
            // What a skip starts and stops in one moment is never heard.
            let heard = cue.start < time;
            (cue.silent_from, cue.fade_out) = (if heard { time + fade } else { time }, fade);
            stopped |= heard;
        }
        stopped
    }
}
