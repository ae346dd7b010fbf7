//! What sounds when. Like the picture, it is a function of time: so it follows pauses, seeks and reloads.

use crate::model::{Channel, Gradual, Millis, Sound};
use crate::playback::{Event, EventKind, SoundChange, SoundId};
use serde::{Deserialize, Serialize};
use std::path::Path;
use std::sync::Arc;

/// A sound that stops dead clicks, so every stop takes at least this long.
const SHORTEST_FADE: Millis = Millis(15.0);

/// One playing of a sound file, at its place in a run.
#[derive(Clone)]
pub(crate) struct SoundCue {
    pub(super) id: SoundId,
    pub file: Arc<Path>,
    /// The sound as it was started.
    pub sound: Arc<Sound>,
    pub start: Millis,
    pub(super) fade_in: Millis,
    /// The volumes that it has had, the latest last. The earlier ones matter while it glides away from them.
    pub(super) volumes: Arc<Vec<Volume>>,
    /// When the cue has faded out, which is `NEVER` if nothing has stopped it.
    pub silent_from: Millis,
    /// The times that it has begun to fade out, or to come back, the latest last.
    pub(super) fades: Arc<Vec<Fade>>,
}

/// A linear change in how much of a cue is heard, from 0 to 1.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(super) struct Fade {
    since: Millis,
    length: Millis,
    from: f64,
    to: f64,
}

/// How loud a cue is from some moment on.
#[derive(Clone)]
pub(super) struct Volume {
    pub since: Millis,
    /// How long it takes to get there from what it was.
    pub glide: Millis,
    /// The sound whose volume, keys and ducking count.
    pub sound: Arc<Sound>,
    /// The moment from which the keys count.
    pub origin: Millis,
}

impl SoundCue {
    /// When it falls silent, if its sound lasts `length`.
    pub fn end(&self, length: Millis) -> Millis {
        self.silent_from.min(self.start + length)
    }

    /// What the cue's samples are multiplied by at a moment. `ducking` is from 0, with no voice, to 1.
    pub(super) fn gain(&self, time: Millis, ducking: f64) -> f64 {
        let faded_in = (time - self.start).share_of(self.fade_in);
        self.volume(time, ducking) * faded_in * self.not_faded_out(time)
    }

    fn not_faded_out(&self, time: Millis) -> f64 {
        let latest = self.fades[..self.fades.partition_point(|fade| fade.since <= time)].last();
        latest.map_or(1.0, |fade| fade.from.towards(fade.to, (time - fade.since).share_of(fade.length)))
    }

    /// The volume that the cue has settled at by a moment, and those that it is gliding to. There is at least one.
    pub(super) fn volumes_at(&self, time: Millis) -> &[Volume] {
        let begun = &self.volumes[..self.volumes.partition_point(|volume| volume.since <= time).max(1)];
        let last_settled = begun.iter().rposition(|volume| volume.since + volume.glide <= time).unwrap_or(0);
        &begun[last_settled..]
    }

    fn volume(&self, time: Millis, ducking: f64) -> f64 {
        self.volumes_at(time).iter().fold(0.0, |before, volume| {
            let own =
                volume.sound.volume.at(time - volume.origin).max(0.0) * 1.0_f64.towards(volume.sound.duck, ducking);
            before.towards(own, (time - volume.since).share_of(volume.glide))
        })
    }

    fn change_volume(&mut self, volume: Volume) {
        let volumes = Arc::make_mut(&mut self.volumes);
        match volumes.last_mut() {
            // A skip can make any number of changes in one moment.
            Some(last) if last.since == volume.since => *last = Volume { glide: last.glide, ..volume },
            _ => volumes.push(volume),
        }
    }

    /// Of two stops, the one that ends sooner counts.
    fn stop(&mut self, time: Millis, fade: Millis) {
        // What a skip starts and stops in one moment is never heard.
        let is_unheard = fade == Millis::ZERO && self.start == time;
        let silent_from = if is_unheard { time } else { time + fade.max(SHORTEST_FADE) };
        if silent_from < self.silent_from {
            self.silent_from = silent_from;
            self.fade_to(0.0, time, fade);
        }
    }

    fn come_back(&mut self, time: Millis, fade: Millis) {
        if self.silent_from != Millis::NEVER {
            self.silent_from = Millis::NEVER;
            self.fade_to(1.0, time, fade);
        }
    }

    fn fade_to(&mut self, to: f64, since: Millis, length: Millis) {
        let fade = Fade { since, length: length.max(SHORTEST_FADE), from: self.not_faded_out(since), to };
        Arc::make_mut(&mut self.fades).push(fade);
    }
}

/// Every sound that a run has played so far.
#[derive(Clone, Default)]
pub(crate) struct Soundtrack {
    /// The cues, in order of their start.
    pub cues: Arc<Vec<SoundCue>>,
    /// For each channel, how many cues there were at its last stop. The next stop need not look at those again,
    /// which matters in a long run.
    cues_at_last_stop: [usize; Channel::ALL.len()],
}

impl Soundtrack {
    /// The soundtrack with only so many of its latest cues.
    pub fn latest(&self, count: usize) -> Self {
        let cues = self.cues[self.cues.len().saturating_sub(count)..].to_vec();
        Self { cues: Arc::new(cues), ..Self::default() }
    }

    /// Starts, changes or stops what an event asks for.
    pub fn note(&mut self, event: &Event) {
        match &event.kind {
            EventKind::Sound(change) => self.change(change, event.at),
            EventKind::OutermostRunFinished { .. } => {
                for channel in Channel::ALL {
                    self.silence(channel, event.at, Sound::LAST_FADE);
                }
            }
            _ => {}
        }
    }

    fn change(&mut self, change: &SoundChange, time: Millis) {
        match change {
            SoundChange::Start { id, sound, fade } => self.start(*id, sound, time, *fade),
            SoundChange::PlayOn { id, sound, fade } => {
                if let Some(cue) = self.cue_mut(*id) {
                    cue.come_back(time, *fade);
                    cue.change_volume(Volume { since: time, glide: *fade, sound: sound.clone(), origin: time });
                }
            }
            SoundChange::WindKeys { id, sound, origin } => {
                if let Some(cue) = self.cue_mut(*id) {
                    let sound = sound.clone();
                    cue.change_volume(Volume { since: time, glide: Sound::LAST_FADE, sound, origin: *origin });
                }
            }
            SoundChange::Stop { id, fade, .. } | SoundChange::GiveWay { id, fade } => {
                if let Some(cue) = self.cue_mut(*id) {
                    cue.stop(time, *fade);
                }
            }
            SoundChange::Silence(channel) => self.silence(*channel, time, Millis::ZERO),
        }
    }

    fn start(&mut self, id: SoundId, sound: &Arc<Sound>, start: Millis, fade_in: Millis) {
        if sound.channel == Channel::Voice {
            self.silence(Channel::Voice, start, Millis::ZERO);
        }

        let Some(file) = sound.clip.file.clone() else { return };
        let volume = Volume { since: start, glide: Millis::ZERO, sound: sound.clone(), origin: start };
        Arc::make_mut(&mut self.cues).push(SoundCue {
            id,
            file,
            sound: sound.clone(),
            start,
            fade_in,
            volumes: Arc::new(vec![volume]),
            silent_from: Millis::NEVER,
            fades: Arc::default(),
        });
    }

    /// A sound whose file is missing has no cue.
    fn cue_mut(&mut self, id: SoundId) -> Option<&mut SoundCue> {
        let index = self.cues.binary_search_by_key(&id, |cue| cue.id).ok()?;
        Some(&mut Arc::make_mut(&mut self.cues)[index])
    }

    fn silence(&mut self, channel: Channel, time: Millis, fade: Millis) {
        let first_unseen = std::mem::replace(&mut self.cues_at_last_stop[channel as usize], self.cues.len());
        if first_unseen == self.cues.len() {
            return;
        }

        for cue in &mut Arc::make_mut(&mut self.cues)[first_unseen..] {
            if cue.sound.channel == channel {
                cue.stop(time, if cue.start < time { fade } else { Millis::ZERO });
            }
        }
    }
}
