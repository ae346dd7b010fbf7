//! The sounds that go on while the story does: which of them play, and when each is to stop.

use super::bookmark::SavedSound;
use super::ongoing_sound::OngoingSound;
use super::sound_change::{SoundChange, SoundId};
use crate::model::{Channel, Millis, Sound, SoundStop, Track};
use crate::source::limits;
use std::sync::Arc;

/// Each method gives what the mixer is to do.
#[derive(Clone, Default)]
pub(super) struct OngoingSounds {
    /// The oldest first. Those that are fading out are among them.
    pub sounds: Vec<OngoingSound>,
    pub last_id: SoundId,
}

impl OngoingSounds {
    /// `depth` is how many runs are on the stack.
    pub fn play(&mut self, sound: Arc<Sound>, now: Millis, depth: usize) -> Vec<SoundChange> {
        let fade = sound.fade_in.unwrap_or(Sound::USUAL_FADE);
        let same = self.take_same(&sound, now);

        let is_replaced =
            |other: &&mut OngoingSound| sound.plays_alone && other.sound.channel == sound.channel && !other.is_stopped;
        let replaced: Vec<_> = self.sounding(now).filter(is_replaced).collect();
        // After a skip, the one that the story has playing may not be the one that is heard.
        let cross_fades = replaced.iter().any(|other| other.is_current(now))
            && replaced.iter().any(|other| other.has_been_heard(now));
        let mut changes: Vec<_> = replaced.into_iter().filter_map(|other| other.give_way(now, fade)).collect();

        let mut ongoing = OngoingSound::new(SoundId(self.last_id.0 + 1), sound.clone(), now, depth);
        if let Some(OngoingSound { id, started_at, runs_out_at, .. }) = same {
            ongoing = OngoingSound { id, started_at, runs_out_at, ..ongoing };
            changes.push(SoundChange::PlayOn { id, sound, fade });
        } else {
            self.last_id = ongoing.id;
            let fade = if cross_fades { fade } else { sound.fade_in.unwrap_or_default() };
            changes.push(SoundChange::Start { id: ongoing.id, sound, fade });
        }

        changes.extend(self.keep(ongoing, now));
        changes
    }

    /// Forgets the sounds that are over, and gives the rest.
    fn sounding(&mut self, now: Millis) -> std::slice::IterMut<'_, OngoingSound> {
        self.sounds.retain(|ongoing| !ongoing.is_over(now));
        self.sounds.iter_mut()
    }

    /// Removes and gives what is to play on in the place of `sound`.
    fn take_same(&mut self, sound: &Sound, now: Millis) -> Option<OngoingSound> {
        let index = self.sounding(now).position(|ongoing| {
            sound.channel.is_background()
                && ongoing.is_current(now)
                && ongoing.plays(sound.channel, &sound.clip)
                && ongoing.sound.looping.is_some() == sound.looping.is_some()
        })?;
        Some(self.sounds.remove(index))
    }

    /// A plain effect or a voice needs no more attention.
    fn keep(&mut self, ongoing: OngoingSound, now: Millis) -> Option<SoundChange> {
        let Sound { channel, looping, end, fade_out, .. } = *ongoing.sound;
        if channel.is_background() || looping.is_some() || end.is_some() || fade_out.is_some() {
            self.sounds.push(ongoing);
        }
        let is_full = self.sounding(now).len() > limits::ONGOING_SOUNDS;
        if is_full { self.sounds.remove(0).stop(now, Millis::ZERO) } else { None }
    }

    pub fn stop(&mut self, stop: &SoundStop, now: Millis) -> Vec<SoundChange> {
        let is_meant = |ongoing: &&mut OngoingSound| match &stop.clip {
            Some(clip) => ongoing.plays(stop.channel, clip),
            None => ongoing.sound.channel == stop.channel,
        };
        self.sounding(now).filter(is_meant).filter_map(|ongoing| ongoing.stop(now, stop.fade)).collect()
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

    /// The loops, and the music that has not ended.
    pub fn lasting(&self, now: Millis) -> impl Iterator<Item = &OngoingSound> {
        let lasts = |sound: &Sound| sound.looping.is_some() || sound.channel == Channel::Music;
        self.sounds.iter().filter(move |ongoing| lasts(&ongoing.sound) && !ongoing.is_fading() && !ongoing.is_over(now))
    }

    /// The sounds that a save file brings back. Each is as it is to go on from now.
    pub fn to_resume(&self, now: Millis) -> Vec<SavedSound> {
        let saved = |ongoing: &OngoingSound| {
            let volume = Track::constant(ongoing.sound.volume.at(Millis::NEVER));
            let end = ongoing.sound.end.map(|_| ongoing.ends_at - now);
            let sound = Sound { volume, fade_in: None, end, ..Sound::clone(&ongoing.sound) };
            SavedSound { sound, ends_with_run: ongoing.ends_with_run }
        };
        self.lasting(now).map(saved).collect()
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
        self.sounding(now).filter_map(|ongoing| ongoing.keep_to_end(now)).collect()
    }

    /// A skip has passed over so much of the story. The files play on, but their keys and ends keep to the story.
    pub fn wind(&mut self, passed: Millis) -> Vec<SoundChange> {
        let mut changes = Vec::new();
        for ongoing in &mut self.sounds {
            ongoing.origin = ongoing.origin - passed;
            ongoing.ends_at = ongoing.ends_at - passed;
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
            ongoing.ends_at = end;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::source::{Asset, AssetKind, Frames, Place};
    use std::path::Path;

    fn sound(name: &str, channel: Channel) -> Sound {
        let file: Arc<Path> = Path::new(name).into();
        let place = Place::whole(&file);
        let kind = AssetKind::Sound;
        let clip = Asset {
            kind,
            written: name.into(),
            place,
            file: Some(file.clone()),
            painting: None,
            identity: Some(file.clone()),
            frames: Frames::One,
            problem: None,
        };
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
