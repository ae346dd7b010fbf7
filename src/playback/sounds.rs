//! The sounds that go on while the story does: which of them play, and when each is to stop.

use crate::model::{Channel, Millis, Sound, SoundStop, Track};
use crate::source::{Asset, limits};
use std::sync::Arc;

/// Tells one playing of a sound from all others in a session. A later one has a greater id.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct SoundId(u64);

/// What the mixer is to do. Users hear of `Start`, `PlayOn` and `Stop`.
#[derive(Clone)]
pub(crate) enum SoundChange {
    Start {
        id: SoundId,
        sound: Arc<Sound>,
        fade: Millis,
    },
    /// What is playing has been named again, and glides to the volume of that naming.
    PlayOn {
        id: SoundId,
        sound: Arc<Sound>,
        fade: Millis,
    },
    Stop {
        id: SoundId,
        sound: Arc<Sound>,
        fade: Millis,
    },
    /// Music fades out under the next.
    GiveWay {
        id: SoundId,
        fade: Millis,
    },
    /// A skip has passed over some of a sound's keys, so they now count from this earlier moment.
    WindKeys {
        id: SoundId,
        sound: Arc<Sound>,
        origin: Millis,
    },
    /// Everything on this channel stops at once.
    Silence(Channel),
}

/// A sound that may yet be stopped, replaced or saved. Times are on the player's clock.
#[derive(Clone)]
struct OngoingSound {
    id: SoundId,
    /// The sound as it was last named.
    sound: Arc<Sound>,
    started_at: Millis,
    /// The moment from which its keys count.
    origin: Millis,
    /// When it is to be silent, once that is known.
    silent_at: Millis,
    /// When its file runs out, once that is known.
    runs_out_at: Millis,
    /// How many runs were on the stack when it was named, if it fades out with the innermost of them.
    ends_with_run: Option<usize>,
}

impl OngoingSound {
    fn fade_out(&self) -> Millis {
        self.sound.fade_out.unwrap_or_default()
    }

    fn fades_at(&self) -> Millis {
        self.silent_at - self.fade_out()
    }

    fn plays(&self, channel: Channel, clip: &Asset) -> bool {
        let own = &self.sound.clip;
        self.sound.channel == channel && own.file == clip.file && (own.file.is_some() || own.written == clip.written)
    }

    /// What is started and stopped in one moment was never heard, and needs no fade.
    fn fade_at(&self, now: Millis, fade: Millis) -> Millis {
        if self.started_at < now { fade } else { Millis::ZERO }
    }

    fn stop(self, fade: Millis) -> SoundChange {
        SoundChange::Stop { id: self.id, sound: self.sound, fade }
    }
}

/// Each method gives what the mixer is to do.
#[derive(Clone, Default)]
pub(super) struct OngoingSounds {
    /// The oldest first.
    sounds: Vec<OngoingSound>,
    last_id: SoundId,
}

impl OngoingSounds {
    /// `depth` is how many runs are on the stack.
    pub fn play(&mut self, sound: Arc<Sound>, now: Millis, depth: usize) -> Vec<SoundChange> {
        let channel = sound.channel;
        let fade = sound.fade_in.unwrap_or(Sound::USUAL_FADE);
        let is_same = |ongoing: &OngoingSound| {
            channel.is_background()
                && ongoing.plays(channel, &sound.clip)
                && ongoing.sound.looping.is_some() == sound.looping.is_some()
        };

        let same = self.take(now, is_same).pop();
        let replaced = self.take(now, |ongoing| sound.plays_alone && ongoing.sound.channel == channel);
        let cross_fades = replaced.iter().any(|ongoing| ongoing.started_at < now);
        let mut changes: Vec<_> = replaced.into_iter().map(|ongoing| give_way(ongoing, now, fade)).collect();

        let mut ongoing = OngoingSound {
            id: SoundId(self.last_id.0 + 1),
            sound: sound.clone(),
            started_at: now,
            origin: now,
            silent_at: sound.end.map_or(Millis::NEVER, |end| now + end),
            runs_out_at: Millis::NEVER,
            ends_with_run: (sound.end.is_none() && sound.fade_out.is_some()).then_some(depth),
        };
        if let Some(OngoingSound { id, started_at, runs_out_at, .. }) = same {
            ongoing = OngoingSound { id, started_at, runs_out_at, ..ongoing };
            changes.push(SoundChange::PlayOn { id, sound, fade });
        } else {
            self.last_id = ongoing.id;
            let fade = if cross_fades { fade } else { sound.fade_in.unwrap_or_default() };
            changes.push(SoundChange::Start { id: ongoing.id, sound, fade });
        }

        changes.extend(self.keep(ongoing));
        changes
    }

    /// A plain effect or a voice needs no more attention.
    fn keep(&mut self, ongoing: OngoingSound) -> Option<SoundChange> {
        let Sound { channel, looping, end, fade_out, .. } = *ongoing.sound;
        if channel.is_background() || looping.is_some() || end.is_some() || fade_out.is_some() {
            self.sounds.push(ongoing);
        }
        (self.sounds.len() > limits::ONGOING_SOUNDS).then(|| self.sounds.remove(0).stop(Millis::ZERO))
    }

    /// Removes the sounds that are wanted, and gives them. Those whose files have run out are forgotten.
    fn take(&mut self, now: Millis, is_wanted: impl Fn(&OngoingSound) -> bool) -> Vec<OngoingSound> {
        self.sounds.retain(|ongoing| !ongoing.runs_out_at.is_due(now));
        self.sounds.extract_if(.., |ongoing| is_wanted(ongoing)).collect()
    }

    pub fn stop(&mut self, stop: &SoundStop, now: Millis) -> Vec<SoundChange> {
        let stopped = self.take(now, |ongoing| match &stop.clip {
            Some(clip) => ongoing.plays(stop.channel, clip),
            None => ongoing.sound.channel == stop.channel,
        });
        let stop_one = |ongoing: OngoingSound| {
            let fade = ongoing.fade_at(now, stop.fade);
            ongoing.stop(fade)
        };
        stopped.into_iter().map(stop_one).collect()
    }

    /// What a skip does as it begins.
    pub fn silence_foreground(&mut self) -> Vec<SoundChange> {
        self.sounds.retain(|ongoing| ongoing.sound.channel.is_background());
        Channel::ALL.into_iter().filter(|channel| !channel.is_background()).map(SoundChange::Silence).collect()
    }

    /// The core reads no file, so it is told how long one is.
    pub fn note_length(&mut self, id: SoundId, length: impl FnOnce() -> Millis) {
        let once = self.sounds.iter_mut().find(|ongoing| ongoing.id == id && ongoing.sound.looping.is_none());
        if let Some(ongoing) = once {
            ongoing.runs_out_at = ongoing.started_at + length();
        }
    }

    /// The sounds that a save brings back: loops, and music that has not ended. Each is as it is to go on from now.
    pub fn to_resume(&self, now: Millis) -> Vec<Arc<Sound>> {
        let lasts = |sound: &Sound| sound.looping.is_some() || sound.channel == Channel::Music;
        let lasting = self.sounds.iter().filter(|ongoing| lasts(&ongoing.sound) && !ongoing.runs_out_at.is_due(now));
        let resumed = |ongoing: &OngoingSound| Sound {
            volume: Track::constant(ongoing.sound.volume.at(Millis::NEVER)),
            fade_in: None,
            end: ongoing.sound.end.map(|_| ongoing.silent_at - now),
            ..Sound::clone(&ongoing.sound)
        };
        lasting.map(resumed).map(Arc::new).collect()
    }
}

/// The ends that the content has timed.
impl OngoingSounds {
    /// When the next fade-out begins.
    pub fn due(&self) -> Millis {
        self.sounds.iter().map(OngoingSound::fades_at).fold(Millis::NEVER, Millis::min)
    }

    /// Begins the fades that are due. One that should have begun earlier takes the time that is left.
    pub fn stop_due(&mut self, now: Millis) -> Vec<SoundChange> {
        let stop_one = |ongoing: OngoingSound| {
            let time_left = ongoing.silent_at - now;
            let with_no_notice = ongoing.fade_at(now, ongoing.fade_out().min(Sound::LAST_FADE));
            ongoing.stop(if time_left > Millis::ZERO { time_left } else { with_no_notice })
        };
        self.take(now, |ongoing| ongoing.fades_at().is_due(now)).into_iter().map(stop_one).collect()
    }

    /// A skip has passed over so much of the story. The files play on, but their keys and ends keep to the story.
    pub fn wind(&mut self, passed: Millis) -> Vec<SoundChange> {
        let mut changes = Vec::new();
        for ongoing in &mut self.sounds {
            ongoing.origin = ongoing.origin - passed;
            ongoing.silent_at = ongoing.silent_at - passed;
            if !ongoing.sound.volume.keys.is_empty() {
                let sound = ongoing.sound.clone();
                changes.push(SoundChange::WindKeys { id: ongoing.id, sound, origin: ongoing.origin });
            }
        }
        changes
    }

    /// The longest fade among the sounds that end with the run at this depth, if any does.
    pub fn longest_fade_with_run(&self, depth: usize) -> Option<Millis> {
        let of_run = self.sounds.iter().filter(|ongoing| ongoing.ends_with_run == Some(depth));
        of_run.map(OngoingSound::fade_out).reduce(Millis::max)
    }

    /// Tells when the run at this depth ends, which is `NEVER` while that cannot be known.
    pub fn note_end_of_run(&mut self, depth: usize, end: Millis) {
        for ongoing in self.sounds.iter_mut().filter(|ongoing| ongoing.ends_with_run == Some(depth)) {
            ongoing.silent_at = end;
        }
    }
}

/// A game has never been told that music stops for the next, since it plays one at a time too.
fn give_way(ongoing: OngoingSound, now: Millis, fade: Millis) -> SoundChange {
    let fade = ongoing.fade_at(now, fade);
    if ongoing.sound.channel == Channel::Music {
        SoundChange::GiveWay { id: ongoing.id, fade }
    } else {
        ongoing.stop(fade)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::source::{AssetKind, Frames, Place};
    use std::path::Path;

    fn sound(name: &str, channel: Channel) -> Sound {
        let file: Arc<Path> = Path::new(name).into();
        let place = Place::whole(&file);
        let kind = AssetKind::Sound;
        let clip = Asset { kind, written: name.into(), place, file: Some(file), frames: Frames::One, problem: None };
        Sound::new(clip, channel)
    }

    /// Each change, with its sound's id and its time.
    fn told(changes: Vec<SoundChange>) -> Vec<(&'static str, u64, f64)> {
        let tell = |change| match change {
            SoundChange::Start { id, fade, .. } => ("start", id.0, fade.0),
            SoundChange::PlayOn { id, fade, .. } => ("play on", id.0, fade.0),
            SoundChange::Stop { id, fade, .. } => ("stop", id.0, fade.0),
            SoundChange::GiveWay { id, fade } => ("give way", id.0, fade.0),
            SoundChange::WindKeys { id, origin, .. } => ("wind", id.0, origin.0),
            SoundChange::Silence(channel) => (channel.name(), 0, 0.0),
        };
        changes.into_iter().map(tell).collect()
    }

    fn play(sounds: &mut OngoingSounds, sound: Sound, now: f64) -> Vec<(&'static str, u64, f64)> {
        told(sounds.play(Arc::new(sound), Millis(now), 1))
    }

    #[test]
    fn the_same_music_plays_on_and_another_cross_fades() {
        let mut sounds = OngoingSounds::default();
        assert_eq!(play(&mut sounds, sound("a", Channel::Music), 0.0), [("start", 1, 0.0)]);
        assert_eq!(play(&mut sounds, sound("a", Channel::Music), 5.0), [("play on", 1, 600.0)]);
        assert_eq!(play(&mut sounds, sound("b", Channel::Music), 9.0), [("give way", 1, 600.0), ("start", 2, 600.0)]);
    }

    #[test]
    fn music_that_has_run_out_is_neither_saved_nor_faded_from() {
        let mut sounds = OngoingSounds::default();
        play(&mut sounds, Sound { looping: None, ..sound("a", Channel::Music) }, 0.0);
        sounds.note_length(SoundId(1), || Millis(100.0));
        assert_eq!([99.0, 100.0].map(|now| sounds.to_resume(Millis(now)).len()), [1, 0]);
        assert_eq!(play(&mut sounds, sound("b", Channel::Music), 100.0), [("start", 2, 0.0)]);
    }

    #[test]
    fn a_fade_that_a_skip_has_run_into_takes_the_time_that_is_left() {
        let rain = Sound { end: Some(Millis(5000.0)), fade_out: Some(Millis(2000.0)), ..sound("a", Channel::Ambience) };
        for (passed, fade) in [(2900.0, 2000.0), (3900.0, 1000.0), (9000.0, Sound::LAST_FADE.0)] {
            let mut sounds = OngoingSounds::default();
            play(&mut sounds, rain.clone(), 0.0);
            assert_eq!((sounds.due(), told(sounds.stop_due(Millis(100.0)))), (Millis(3000.0), Vec::new()));

            sounds.wind(Millis(passed));
            assert_eq!(told(sounds.stop_due(Millis(100.0))), [("stop", 1, fade)]);
            assert_eq!(sounds.due(), Millis::NEVER);
        }
    }

    #[test]
    fn one_sound_past_the_limit_stops_the_oldest() {
        let mut sounds = OngoingSounds::default();
        for number in 0..limits::ONGOING_SOUNDS {
            assert_eq!(play(&mut sounds, sound(&number.to_string(), Channel::Ambience), 0.0).len(), 1);
        }
        assert_eq!(play(&mut sounds, sound("last", Channel::Ambience), 1.0)[1], ("stop", 1, 0.0));
    }
}
