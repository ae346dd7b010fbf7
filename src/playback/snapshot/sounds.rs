//! Sounds in a snapshot.

use super::{AssetSnapshot, ContentIndex};
use crate::model::{Channel, Key, LoopPoints, Millis, Sound, Track};
use crate::playback::SoundId;
use crate::playback::ongoing_sound::OngoingSound;
use crate::source::AssetKind;
use serde::{Deserialize, Serialize};
use std::ops::RangeInclusive;
use std::sync::Arc;

#[derive(Serialize, Deserialize)]
pub(crate) struct SoundSnapshot {
    clip: AssetSnapshot,
    channel: Channel,
    plays_alone: bool,
    volume: f64,
    volume_keys: Vec<Key<f64>>,
    keys_period: Option<Millis>,
    duck: f64,
    looping: Option<LoopPoints>,
    fade_in: Option<Millis>,
    end: Option<Millis>,
    fade_out: Option<Millis>,
}

impl SoundSnapshot {
    pub fn of(sound: &Sound, index: &ContentIndex) -> Self {
        Self {
            clip: index.asset_snapshot(&sound.clip),
            channel: sound.channel,
            plays_alone: sound.plays_alone,
            volume: sound.volume.resting,
            volume_keys: sound.volume.keys.clone(),
            keys_period: sound.volume.period,
            duck: sound.duck,
            looping: sound.looping,
            fade_in: sound.fade_in,
            end: sound.end,
            fade_out: sound.fade_out,
        }
    }

    /// No state makes a sound louder than content could.
    pub fn restore(&self, index: &ContentIndex) -> Arc<Sound> {
        let within = |number: f64, range: RangeInclusive<f64>| number.clamp(*range.start(), *range.end());
        let keys = self.volume_keys.iter().map(|key| Key { value: within(key.value, Sound::VOLUME), ..key.clone() });
        let period = self.keys_period.filter(|period| *period > Millis::ZERO);

        Arc::new(Sound {
            clip: index.asset(AssetKind::Sound, &self.clip),
            channel: self.channel,
            plays_alone: self.plays_alone,
            volume: Track { resting: within(self.volume, Sound::VOLUME), keys: keys.collect(), period },
            duck: within(self.duck, Sound::DUCK),
            looping: self.looping.map(|points| if are_in_order(points) { points } else { LoopPoints::default() }),
            fade_in: self.fade_in,
            end: self.end,
            fade_out: self.fade_out,
        })
    }
}

fn are_in_order(points: LoopPoints) -> bool {
    let start = points.start.unwrap_or_default();
    start >= Millis::ZERO && points.end.is_none_or(|end| end > start)
}

/// Each time that is left out is `NEVER`.
#[derive(Serialize, Deserialize)]
pub(in crate::playback) struct OngoingSnapshot {
    id: SoundId,
    sound: SoundSnapshot,
    started_at: Millis,
    origin: Millis,
    ends_at: Option<Millis>,
    runs_out_at: Option<Millis>,
    ends_with_run: Option<usize>,
    silent_at: Option<Millis>,
    is_stopped: bool,
}

impl OngoingSnapshot {
    pub fn of(ongoing: &OngoingSound, index: &ContentIndex) -> Self {
        Self {
            id: ongoing.id,
            sound: SoundSnapshot::of(&ongoing.sound, index),
            started_at: ongoing.started_at,
            origin: ongoing.origin,
            ends_at: ongoing.ends_at.finite(),
            runs_out_at: ongoing.runs_out_at.finite(),
            ends_with_run: ongoing.ends_with_run,
            silent_at: ongoing.silent_at.finite(),
            is_stopped: ongoing.is_stopped,
        }
    }

    /// `depth` is how many runs have come back.
    pub fn restore(&self, depth: usize, index: &ContentIndex) -> OngoingSound {
        OngoingSound {
            id: self.id,
            sound: self.sound.restore(index),
            started_at: self.started_at,
            origin: self.origin,
            ends_at: self.ends_at.unwrap_or(Millis::NEVER),
            runs_out_at: self.runs_out_at.unwrap_or(Millis::NEVER),
            ends_with_run: self.ends_with_run.map(|run| run.min(depth)),
            silent_at: self.silent_at.unwrap_or(Millis::NEVER),
            is_stopped: self.is_stopped,
        }
    }
}
