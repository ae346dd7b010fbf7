//! Keeps sound files in memory for the audio device, so that a file that is being saved can still be played.

use crate::media::sound::file::{Clip, length_of};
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
    /// The file as it is now or, if it is unreadable or half-written, as it last was.
    pub fn latest(&mut self, file: &Arc<Path>) -> Option<&Clip> {
        if let Ok(clip) = Clip::in_memory_if_small(file.clone(), MOST_BYTES)
            && length_of(&clip).is_ok()
        {
            self.keep(file, clip);
        }
        self.clips.get(file)
    }

    fn keep(&mut self, file: &Arc<Path>, clip: Clip) {
        self.clips.remove(file);
        let bytes_of_others: usize = self.clips.values().map(Clip::bytes_in_memory).sum();
        if bytes_of_others + clip.bytes_in_memory() > MOST_BYTES {
            self.clips.clear();
        }
        self.clips.insert(file.clone(), clip);
    }
}
