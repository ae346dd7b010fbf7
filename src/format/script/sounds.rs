//! The steps of the cues that play sound: `*BGM`, `*SOUND`, `*AMBIENCE` and `*VOICE`.

use super::builder::CueScriptBuilder;
use super::cue::ScriptCue;
use super::cue_steps::unless_nothing;
use crate::format::units;
use crate::format::values::Seconds;
use crate::model::{Channel, Millis, Op, Sound, SoundStop};
use crate::source::{Asset, AssetKind, Code, Problem};
use std::sync::Arc;

/// The folders that a cue may leave out of a sound's name.
const SOUND_FOLDERS: [&str; 5] = ["BGM", "SOUND", "SFX", "AMBIENCE", "VOICE"];

impl CueScriptBuilder<'_, '_> {
    pub fn music_step(&mut self, cue: &ScriptCue) -> Op {
        let (name, fade) = self.name_and_fade(cue);
        play_alone_or_stop(Channel::Music, name.map(|name| self.clip(name, cue)), fade)
    }

    pub fn effect_sound_step(&mut self, name: &str, cue: &ScriptCue) -> Op {
        Op::Play(Arc::new(Sound::new(self.clip(name, cue), Channel::Sound)))
    }

    /// There is none if the cue is the game's own.
    pub fn ambience_step(&mut self, cue: &ScriptCue) -> Option<Op> {
        let (name, fade) = self.name_and_fade(cue);
        let clip = match name {
            Some(name) => Some(self.clip_of_signal(name, cue)?),
            None => None,
        };
        Some(play_alone_or_stop(Channel::Ambience, clip, fade))
    }

    /// There is none if the cue is the game's own.
    pub fn voice_step(&mut self, cue: &ScriptCue) -> Option<Op> {
        self.clip_of_signal(unless_nothing(&cue.arguments)?, cue).map(Op::Voice)
    }

    pub fn has_sound(&self, name: &str, cue: &ScriptCue) -> bool {
        self.lowering.has_art(AssetKind::Sound, name, &SOUND_FOLDERS, &cue.place)
    }

    fn clip(&mut self, name: &str, cue: &ScriptCue) -> Asset {
        self.lowering.art(AssetKind::Sound, name, &SOUND_FOLDERS, cue.place.clone())
    }

    fn clip_of_signal(&mut self, name: &str, cue: &ScriptCue) -> Option<Asset> {
        let place = &cue.place;
        self.lowering.sound_of_signal(name, place, |lowering| {
            Some(lowering.art(AssetKind::Sound, name, &SOUND_FOLDERS, place.clone()))
        })
    }

    /// The arguments are a name, and perhaps a comma and seconds. A file's name may have commas too, and so may `1,5`.
    fn name_and_fade<'c>(&mut self, cue: &'c ScriptCue) -> (Option<&'c str>, Option<Millis>) {
        let whole = cue.arguments.as_str();
        let has_sound = |name| self.has_sound(name, cue);
        if !whole.contains(',') || has_sound(whole) {
            return (unless_nothing(whole), None);
        }

        let splits = whole.match_indices(',').map(|(comma, _)| (whole[..comma].trim(), whole[comma + 1..].trim()));
        let is_known = |(name, _): &(&'c str, _)| unless_nothing(name).is_none_or(has_sound);
        let is_timed = |(_, seconds): &(_, &str)| Seconds::read(seconds).is_ok();
        let Some((name, seconds)) =
            splits.clone().rev().take(2).find(is_known).or_else(|| splits.clone().find(is_timed))
        else {
            return (Some(whole), None);
        };

        let fade = Seconds::read(seconds).inspect_err(|bad_value| {
            let problem = Problem::warning(Code::BadCue, format!("this fade {}, and is ignored", bad_value.fault));
            let cure = format!("give it in seconds, as in `*{}: {name}, 2`", cue.name);
            self.lowering.report.add(problem.at(cue.place.clone()).cure(cure));
        });
        if let Ok(fade) = fade {
            self.lowering.report.extend(units::too_many_seconds("this fade", fade, units::LONGEST_WAIT, &cue.place));
        }
        (unless_nothing(name), fade.ok())
    }
}

/// In a script, music and ambience alike play one at a time. With no clip, what plays is stopped.
fn play_alone_or_stop(channel: Channel, clip: Option<Asset>, fade: Option<Millis>) -> Op {
    match clip {
        Some(clip) => Op::Play(Arc::new(Sound { plays_alone: true, fade_in: fade, ..Sound::new(clip, channel) })),
        None => Op::StopSound(SoundStop::of_channel(channel, fade.unwrap_or(Sound::USUAL_FADE))),
    }
}
