//! Reading sound files, as a stream in the mixer's own format.

use super::decode::guarded;
use super::{SAMPLE_RATE, STEREO};
use crate::model::Millis;
use crate::source::{Problem, files, limits};
use rodio::source::UniformSourceIterator;
use rodio::{ChannelCount, Decoder, SampleRate, Source};
use std::f32::consts::FRAC_1_SQRT_2;
use std::io::{self, Cursor, Read, SeekFrom};
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

type FileDecoder = Decoder<Box<dyn files::Stream>>;
pub(super) type Samples = Box<dyn Iterator<Item = f32> + Send>;

fn unreadable(path: &Path, cause: impl std::fmt::Display) -> Problem {
    super::unreadable(path, cause, "Ogg Vorbis, WAV, MP3 or FLAC")
}

/// As the header says, where it does. It reads little more than that and the end, yet notices a half-written file.
pub(crate) fn length(path: &Path) -> Result<Millis, Problem> {
    Clip::on_disk(path.into()).length()
}

/// Decodes a whole file, to see that it has all the sound that its header promises.
pub(crate) fn verify(path: &Path) -> Result<(), Problem> {
    let clip = Clip::on_disk(path.into());
    clip.attempt(|| clip.counted_length()).map(drop)
}

#[derive(Clone)]
pub(super) struct Clip {
    file: Arc<Path>,
    held: Option<Arc<[u8]>>,
}

impl Clip {
    pub fn on_disk(file: Arc<Path>) -> Self {
        Self { file, held: None }
    }

    /// With its bytes in memory unless there are more than `most`, so that saving over the file does not break it off.
    pub fn held(file: Arc<Path>, most: usize) -> Result<Self, Problem> {
        let fits = files::open(&file).is_ok_and(|(_, length)| length <= most as u64);
        let bytes = fits.then(|| files::read(&file)).transpose().map_err(|error| unreadable(&file, error))?;
        let clip = Self { file, held: bytes.map(Arc::from) };
        clip.length().map(|_| clip)
    }

    pub fn bytes_held(&self) -> usize {
        self.held.as_ref().map_or(0, |bytes| bytes.len())
    }

    fn attempt<T>(&self, work: impl FnOnce() -> io::Result<T>) -> Result<T, Problem> {
        guarded(work).map_err(|cause| unreadable(&self.file, cause))
    }

    fn stream(&self) -> io::Result<(Box<dyn files::Stream>, u64)> {
        match &self.held {
            Some(bytes) => Ok((Box::new(Cursor::new(bytes.clone())), bytes.len() as u64)),
            None => files::open(&self.file),
        }
    }

    fn decoder(&self) -> io::Result<FileDecoder> {
        let (stream, length) = self.stream()?;
        let builder = Decoder::builder().with_data(stream).with_byte_len(length).with_seekable(true);
        let decoder = builder.with_gapless(true).build().map_err(io::Error::other)?;
        // rodio's resampler overflows at absurd rates.
        match decoder.sample_rate().get() {
            rate if limits::SAMPLE_RATES.contains(&rate) => Ok(decoder),
            rate => Err(io::Error::other(format!("it has {rate} samples a second; the limit is 1,000 to 768,000"))),
        }
    }

    fn promise(&self, decoder: &FileDecoder) -> io::Result<Promise> {
        let (mut stream, length) = self.stream()?;
        let stated = decoder.total_duration().filter(|length| !length.is_zero()).map(Millis::from);
        // Even with no length stated, the file may show that it is cut short.
        let promise = Promise::of(&mut *stream, length, stated.unwrap_or_default())?;
        Ok(if stated.is_some() { promise } else { Promise::None })
    }

    fn length(&self) -> Result<Millis, Problem> {
        self.attempt(|| {
            let mut decoder = self.decoder()?;
            let promise = self.promise(&decoder)?;
            let mut reaches = |time: Millis| decoder.try_seek(time.into()).is_ok() && decoder.next().is_some();
            match promise {
                Promise::Unchecked(length) => Ok(length),
                Promise::Firm(length) if reaches(nearly(length)) => Ok(length),
                _ => self.counted_length(),
            }
        })
    }

    fn counted_length(&self) -> io::Result<Millis> {
        let decoder = self.decoder()?;
        let a_second = f64::from(decoder.sample_rate().get()) * f64::from(decoder.channels().get());
        match (self.promise(&decoder)?, Millis(decoder.count() as f64 * 1000.0 / a_second)) {
            (_, Millis::ZERO) => Err(io::Error::other("it has no sound in it")),
            (Promise::Firm(promised), found) if found < nearly(promised) => {
                Err(io::Error::other(format!("it ends after {} of its {} ms", found.whole(), promised.whole())))
            }
            (_, found) => Ok(found),
        }
    }

    /// The samples from about `offset` on.
    pub fn samples(&self, looped: bool, offset: Millis) -> Result<Samples, Problem> {
        let length = if offset > Millis::ZERO { self.length()? } else { Millis::NEVER };
        if offset >= length && !looped {
            return Ok(Box::new(std::iter::empty()));
        }
        self.attempt(|| {
            let mut decoder = self.decoder()?;
            if offset > Millis::ZERO {
                let _ = decoder.try_seek(Millis(offset.0 % length.0).into());
            }
            let (channels, rate) = (decoder.channels(), decoder.sample_rate());
            let (again, block) = (looped.then(|| self.clone()), Default::default());
            let unbroken = Unbroken { decoder, again, channels, rate, block };
            Ok(Box::new(UniformSourceIterator::new(unbroken, STEREO, SAMPLE_RATE)) as Samples)
        })
    }
}

/// Encoders pad and trim, so a whole file may fall a little short of its header.
fn nearly(length: Millis) -> Millis {
    (length * 0.9 - Millis(100.0)).max(Millis::ZERO)
}

/// What the length that the decoder states is worth.
enum Promise {
    /// The header was written with all the sound in mind.
    Firm(Millis),
    /// It comes from what is in the file, so there is nothing to hold the file to.
    Unchecked(Millis),
    None,
}

impl Promise {
    fn of(stream: &mut dyn files::Stream, length: u64, stated: Millis) -> io::Result<Self> {
        match bytes_at(stream, 0, 10)?[..] {
            // A program that writes to a pipe cannot go back to fill in the size.
            [b'R', b'I', b'F', b'F', _, _, _, 0x7f | 0xff, ..] if length < 0x7f00_0000 => Ok(Self::None),
            [b'R', b'I', b'F', b'F', ..] | [b'f', b'L', b'a', b'C', ..] => Ok(Self::Firm(stated)),
            [b'O', b'g', b'g', b'S', ..] => {
                const TWO_PAGES: u64 = 1 << 17;
                let is_whole = has_last_page(&bytes_at(stream, length.saturating_sub(TWO_PAGES), TWO_PAGES)?);
                if is_whole { Ok(Self::Unchecked(stated)) } else { Err(io::Error::other("it ends too early")) }
            }
            [b'I', b'D', b'3', _, _, _, ref size @ ..] => {
                Self::of_mp3(stream, 10 + size.iter().fold(0, |sum, byte| sum << 7 | u64::from(*byte)), stated)
            }
            _ => Self::of_mp3(stream, 0, stated),
        }
    }

    /// Unless its first frame counts the others, an MP3's length is a guess from the file's size.
    fn of_mp3(stream: &mut dyn files::Stream, first_frame: u64, stated: Millis) -> io::Result<Self> {
        let is_counted = bytes_at(stream, first_frame, 48)?.windows(4).any(|tag| matches!(tag, b"Xing" | b"Info"));
        Ok(if is_counted { Self::Firm(stated) } else { Self::Unchecked(stated) })
    }
}

fn bytes_at(stream: &mut dyn files::Stream, at: u64, most: u64) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    stream.seek(SeekFrom::Start(at))?;
    stream.take(most).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// Whether the end of an Ogg file holds all of a page that is marked as the last.
fn has_last_page(tail: &[u8]) -> bool {
    let is_whole = |page: &[u8]| {
        let (sizes, body) = page.get(27..)?.split_at_checked(usize::from(page[26]))?;
        Some(sizes.iter().map(|size| usize::from(*size)).sum::<usize>() <= body.len())
    };
    let mut pages = (0..tail.len()).rev().map(|at| &tail[at..]);
    pages.any(|page| matches!(page, [b'O', b'g', b'g', b'S', 0, 4..=7, ..]) && is_whole(page) == Some(true))
}

/// A decoder in stereo and without spans. rodio takes an Ogg's empty first span for its end, and clicks at each later
/// one.
struct Unbroken {
    decoder: FileDecoder,
    again: Option<Clip>,
    /// Of the file.
    channels: ChannelCount,
    rate: SampleRate,
    /// Decoded, and not yet given.
    block: std::vec::IntoIter<f32>,
}

impl Unbroken {
    fn sample(&mut self) -> Option<f32> {
        self.decoder.next().or_else(|| {
            // Opened again, since seeking an Ogg to its start lands late.
            let clip = self.again.take()?;
            self.decoder = clip.decoder().ok()?;
            self.decoder.next().inspect(|_| self.again = Some(clip))
        })
    }

    /// rodio would keep the first two channels alone, and lose the centre, where the speech is.
    fn frame(&mut self) -> Option<[f32; 2]> {
        let count = self.channels.get();
        (0..count).try_fold([0.0; 2], |[left, right], channel| {
            let (sample, shares) = (self.sample()?, shares(channel, count));
            Some([left + sample * shares[0], right + sample * shares[1]])
        })
    }
}

/// How much of a channel goes to the left and to the right, in the order of channels that WAV has.
fn shares(channel: u16, count: u16) -> [f32; 2] {
    match (channel, count) {
        (0, 1) => [1.0, 1.0],
        (0, _) => [1.0, 0.0],
        (1, _) => [0.0, 1.0],
        (2, 3 | 5..) | (4, 7) => [FRAC_1_SQRT_2; 2],
        (3, 6..) => [0.0; 2],
        _ if (count - channel).is_multiple_of(2) => [FRAC_1_SQRT_2, 0.0],
        _ => [0.0, FRAC_1_SQRT_2],
    }
}

impl Iterator for Unbroken {
    type Item = f32;

    fn next(&mut self) -> Option<f32> {
        self.block.next().or_else(|| {
            let block = guarded(|| io::Result::Ok((0..256).map_while(|_| self.frame()).collect::<Vec<_>>()));
            self.block = block.ok()?.into_flattened().into_iter();
            self.block.next()
        })
    }
}

impl Source for Unbroken {
    fn current_span_len(&self) -> Option<usize> {
        None
    }

    fn channels(&self) -> ChannelCount {
        STEREO
    }

    fn sample_rate(&self) -> SampleRate {
        self.rate
    }

    fn total_duration(&self) -> Option<Duration> {
        None
    }
}
