//! Keeps sound files in memory for the audio device, so that a file that is being saved can still be played.

use super::clip::Clip;
use super::length::{length_of, sound_length};
use super::samples::{Samples, open_samples};
use super::soundtrack::SoundCue;
use crate::model::Millis;
use std::collections::HashMap;
use std::path::Path;
use std::sync::Arc;

/// The most that sound files may take in memory, besides those that are sounding.
const MOST_BYTES: usize = 128 << 20;

/// The last good state of each file that has been heard.
#[derive(Default)]
pub(super) struct ClipCache {
    clips: HashMap<Arc<Path>, Clip>,
}

impl ClipCache {
    /// Opens a cue's samples from `offset` on, unless it is over by then or its file has never been readable.
    pub fn open(&mut self, cue: &SoundCue, offset: Millis) -> Option<Samples> {
        let may_be_over = offset > Millis::ZERO && !cue.looped;
        if may_be_over && sound_length(&cue.file).is_ok_and(|length| offset >= length) {
            return None;
        }

        self.read_anew(&cue.file);
        let clip = self.clips.get(&cue.file)?;
        open_samples(clip, cue.looped, offset).ok()
    }

    /// Replaces what is kept of a file, unless the file is now unreadable or half-written.
    fn read_anew(&mut self, file: &Arc<Path>) {
        let Ok(clip) = Clip::in_memory_if_small(file.clone(), MOST_BYTES) else { return };
        if length_of(&clip).is_err() {
            return;
        }

        self.clips.remove(file);
        let bytes_of_others: usize = self.clips.values().map(Clip::bytes_in_memory).sum();
        if bytes_of_others + clip.bytes_in_memory() > MOST_BYTES {
            self.clips.clear();
        }
        self.clips.insert(file.clone(), clip);
    }
}
