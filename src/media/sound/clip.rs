//! Opening sound files.

use crate::media::unreadable::{run_decoder, unreadable_sound};
use crate::source::files::{self, Stream};
use crate::source::{Problem, limits};
use rodio::{Decoder, Source};
use std::io::{self, Cursor};
use std::path::Path;
use std::sync::Arc;

pub(super) type ClipDecoder = Decoder<Box<dyn Stream>>;

/// A sound file, which can be opened any number of times.
#[derive(Clone)]
pub(super) struct Clip {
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
    pub fn try_decoding<T>(&self, decode: impl FnOnce() -> io::Result<T>) -> Result<T, Problem> {
        run_decoder(decode).map_err(|cause| unreadable_sound(&self.file, cause))
    }

    /// The file's bytes, and how many there are.
    pub fn stream(&self) -> io::Result<(Box<dyn Stream>, u64)> {
        match &self.in_memory {
            Some(bytes) => Ok((Box::new(Cursor::new(bytes.clone())), bytes.len() as u64)),
            None => files::open(&self.file),
        }
    }

    pub fn decoder(&self) -> io::Result<ClipDecoder> {
        let (stream, byte_count) = self.stream()?;
        let builder = Decoder::builder().with_data(stream).with_byte_len(byte_count).with_seekable(true);
        let decoder = builder.with_gapless(true).build().map_err(io::Error::other)?;

        // rodio's resampler overflows at absurd rates.
        let rate = decoder.sample_rate().get();
        if !limits::SAMPLE_RATES.contains(&rate) {
            return Err(io::Error::other(format!("it has {rate} samples a second; the limit is 1,000 to 768,000")));
        }
        Ok(decoder)
    }
}
