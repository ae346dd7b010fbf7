//! Sound: what plays when, reading it from files, and mixing it for a device or for an export.

mod file;
mod live;
mod mix_down;
mod mix_format;
mod mixer;
mod snapshot;
mod soundtrack;

pub(crate) use file::{Waveform, probe_sound, sound_length, verify_sound};
pub(crate) use live::{AudioOutput, Playhead};
pub(crate) use mix_down::{EXPORT_RATE, MIX_FORESIGHT, mix_down};
pub(crate) use snapshot::SoundtrackSnapshot;
pub(crate) use soundtrack::{SoundCue, Soundtrack};
