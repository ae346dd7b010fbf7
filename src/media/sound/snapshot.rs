//! What is sounding, in a snapshot. Each cue keeps its start, and so comes back at its place.

use super::mixer;
use super::soundtrack::{Fade, SoundCue, Soundtrack, Volume};
use crate::model::Millis;
use crate::playback::{ContentIndex, SoundId, SoundSnapshot};
use serde::{Deserialize, Serialize};
use std::sync::Arc;

/// Each cue that comes back opens a file, so only the latest so many do.
const MOST_CUES: usize = 256;

#[derive(Serialize, Deserialize)]
pub(crate) struct SoundtrackSnapshot(Vec<CueSnapshot>);

#[derive(Serialize, Deserialize)]
struct CueSnapshot {
    id: SoundId,
    sound: SoundSnapshot,
    start: Millis,
    fade_in: Millis,
    volumes: Vec<VolumeSnapshot>,
    silent_from: Option<Millis>,
    fade: Option<Fade>,
}

#[derive(Serialize, Deserialize)]
struct VolumeSnapshot {
    since: Millis,
    glide: Millis,
    sound: SoundSnapshot,
    origin: Millis,
}

impl SoundtrackSnapshot {
    /// It may measure files.
    pub fn of(soundtrack: &Soundtrack, now: Millis, index: &ContentIndex) -> Self {
        let sounding: Vec<_> =
            soundtrack.cues.iter().filter(|cue| mixer::is_sounding(cue, now).unwrap_or(false)).collect();
        let latest = &sounding[sounding.len().saturating_sub(MOST_CUES)..];
        Self(latest.iter().map(|cue| CueSnapshot::of(cue, now, index)).collect())
    }

    pub fn restore(&self, index: &ContentIndex) -> Soundtrack {
        let mut soundtrack = Soundtrack::default();
        soundtrack.cues = Arc::new(self.0.iter().take(MOST_CUES).filter_map(|cue| cue.restore(index)).collect());
        soundtrack
    }
}

impl CueSnapshot {
    fn of(cue: &SoundCue, now: Millis, index: &ContentIndex) -> Self {
        let volumes = cue.volumes_at(now).iter().map(|volume| VolumeSnapshot {
            since: volume.since,
            glide: volume.glide,
            sound: SoundSnapshot::of(&volume.sound, index),
            origin: volume.origin,
        });
        Self {
            id: cue.id,
            sound: SoundSnapshot::of(&cue.sound, index),
            start: cue.start,
            fade_in: cue.fade_in,
            volumes: volumes.collect(),
            silent_from: cue.silent_from.finite(),
            fade: cue.fades.last().copied(),
        }
    }

    /// There is none for a sound whose file is gone.
    fn restore(&self, index: &ContentIndex) -> Option<SoundCue> {
        let sound = self.sound.restore(index);
        let volumes = self.volumes.iter().map(|volume| Volume {
            since: volume.since,
            glide: volume.glide,
            sound: volume.sound.restore(index),
            origin: volume.origin,
        });
        Some(SoundCue {
            id: self.id,
            file: sound.clip.file.clone().filter(|_| !self.volumes.is_empty())?,
            sound,
            start: self.start,
            fade_in: self.fade_in,
            volumes: Arc::new(volumes.collect()),
            silent_from: self.silent_from.unwrap_or(Millis::NEVER),
            fades: Arc::new(Vec::from_iter(self.fade)),
        })
    }
}
