//! Reading sound files, as a stream in the mixer's own format.

use super::{CHANNELS, SAMPLE_RATE};
use crate::model::Millis;
use crate::source::{Problem, files};
use rodio::source::UniformSourceIterator;
use rodio::{ChannelCount, Decoder, SampleRate, Source};
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

type FileDecoder = Decoder<Box<dyn files::Stream>>;
pub(super) type Samples = Box<dyn Iterator<Item = f32> + Send>;

fn unreadable(path: &Path, cause: impl std::fmt::Display) -> Problem {
    super::unreadable(path, cause, "Ogg Vorbis, WAV, MP3 or FLAC")
}

fn decoder(path: &Path) -> Result<FileDecoder, Problem> {
    let (stream, length) = files::open(path).map_err(|error| unreadable(path, error))?;
    let build = std::panic::AssertUnwindSafe(|| {
        Decoder::builder().with_data(stream).with_byte_len(length).with_seekable(true).with_gapless(true).build()
    });
    std::panic::catch_unwind(build)
        .map_err(|_| unreadable(path, "the decoder gave up"))?
        .map_err(|error| unreadable(path, error))
}

fn counted_length(decoder: FileDecoder) -> Millis {
    let a_second = f64::from(decoder.sample_rate().get()) * f64::from(decoder.channels().get());
    Millis(decoder.count() as f64 * 1000.0 / a_second)
}

/// As the header says, where it does.
pub(crate) fn length(path: &Path) -> Result<Millis, Problem> {
    let decoder = decoder(path)?;
    Ok(decoder
        .total_duration()
        .filter(|length| !length.is_zero())
        .map_or_else(|| counted_length(decoder), Millis::from))
}

/// Decodes a whole file, to see that it has all the sound that its header promises.
pub(crate) fn verify(path: &Path) -> Result<(), Problem> {
    let (promised, found) = (length(path)?, counted_length(decoder(path)?));
    match found {
        Millis::ZERO => Err(unreadable(path, "it has no sound in it")),
        // An MP3's length may be a guess from its first frames.
        _ if found < promised * 0.9 - Millis(100.0)
            && !path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("mp3")) =>
        {
            Err(unreadable(path, format!("it ends after {} of its {} ms", found.whole(), promised.whole())))
        }
        _ => Ok(()),
    }
}

/// The samples from about `offset` on.
pub(super) fn open(file: &Arc<Path>, looped: bool, offset: Millis) -> Result<Samples, Problem> {
    let mut decoder = decoder(file)?;
    if offset > Millis::ZERO {
        let length = length(file)?;
        if length <= Millis::ZERO || (offset >= length && !looped) {
            return Ok(Box::new(std::iter::empty()));
        }
        let _ = decoder.try_seek(Millis(offset.0 % length.0).into());
    }
    let (channels, rate) = (decoder.channels(), decoder.sample_rate());
    let unbroken = Unbroken { decoder, again: looped.then(|| file.clone()), channels, rate };
    Ok(Box::new(UniformSourceIterator::new(unbroken, CHANNELS, SAMPLE_RATE)))
}

/// A decoder without spans. rodio takes an Ogg's empty first span for its end, and clicks at each later one.
struct Unbroken {
    decoder: FileDecoder,
    again: Option<Arc<Path>>,
    channels: ChannelCount,
    rate: SampleRate,
}

impl Iterator for Unbroken {
    type Item = f32;

    fn next(&mut self) -> Option<f32> {
        self.decoder.next().or_else(|| {
            // Opened again, since seeking an Ogg to its start lands late.
            let file = self.again.take()?;
            self.decoder = decoder(&file).ok()?;
            self.decoder.next().inspect(|_| self.again = Some(file))
        })
    }
}

impl Source for Unbroken {
    fn current_span_len(&self) -> Option<usize> {
        None
    }

    fn channels(&self) -> ChannelCount {
        self.channels
    }

    fn sample_rate(&self) -> SampleRate {
        self.rate
    }

    fn total_duration(&self) -> Option<Duration> {
        None
    }
}
