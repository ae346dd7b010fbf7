//! A sound file's bytes.

use crate::media::unreadable::{SoundFault, unreadable_sound};
use crate::source::files::{self, Stream};
use crate::source::{Problem, without_panic};
use std::io::{self, Cursor};
use std::path::Path;
use std::sync::Arc;

/// A sound file, which can be opened any number of times.
#[derive(Clone)]
pub(in crate::media::sound) struct Clip {
    file: Arc<Path>,
    /// A copy of the file, which is read in its place.
    in_memory: Option<Arc<[u8]>>,
}

impl Clip {
    pub fn on_disk(file: Arc<Path>) -> Self {
        Self { file, in_memory: None }
    }

    /// Copies a file into memory unless it has more than `most_bytes`, so that saving over it does not break it off.
    pub fn in_memory_if_small(file: Arc<Path>, most_bytes: usize) -> io::Result<Self> {
        let is_small = files::open(&file).is_ok_and(|(_, byte_count)| byte_count <= most_bytes as u64);
        if !is_small {
            return Ok(Self::on_disk(file));
        }
        let bytes = files::read(&file)?;
        Ok(Self { file, in_memory: Some(Arc::from(bytes)) })
    }

    pub fn bytes_in_memory(&self) -> usize {
        self.in_memory.as_ref().map_or(0, |bytes| bytes.len())
    }

    /// Runs something that decodes this clip. If that fails or panics, the problem names the file.
    pub(super) fn try_decoding<T>(&self, decode: impl FnOnce() -> Result<T, SoundFault>) -> Result<T, Problem> {
        let outcome = without_panic(decode).unwrap_or_else(|| Err(SoundFault::damaged("the decoder gave up")));
        outcome.map_err(|fault| unreadable_sound(&self.file, fault))
    }

    /// The file's bytes, and how many there are.
    pub(super) fn stream(&self) -> io::Result<(Box<dyn Stream>, u64)> {
        match &self.in_memory {
            Some(bytes) => Ok((Box::new(Cursor::new(bytes.clone())), bytes.len() as u64)),
            None => files::open(&self.file),
        }
    }
}
