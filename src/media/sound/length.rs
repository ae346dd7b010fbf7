//! How long a sound is, and whether all of its file has been written.

use super::clip::{Clip, ClipDecoder};
use crate::model::Millis;
use crate::source::Problem;
use rodio::{Decoder, Source};
use std::io::{self, SeekFrom};
use std::path::Path;

/// A program that writes a WAV to a pipe cannot go back to fill in its size, and leaves that at 2 or 4 GB. Even at
/// eight bytes a sample that is more samples than this, so no file is held to a header that states so many.
const PLACEHOLDER_SAMPLE_COUNT: f64 = 250e6;

/// Finds a sound's length. It decodes little of an ordinary file, yet notices a half-written one.
pub(crate) fn sound_length(path: &Path) -> Result<Millis, Problem> {
    length_of(&Clip::on_disk(path.into()))
}

/// Decodes a whole file, to see that it has all the sound that its header states.
pub(crate) fn verify_sound(path: &Path) -> Result<(), Problem> {
    let clip = Clip::on_disk(path.into());
    clip.try_decoding(|| decoded_length(&clip))?;
    Ok(())
}

pub(super) fn length_of(clip: &Clip) -> Result<Millis, Problem> {
    clip.try_decoding(|| {
        let mut decoder = clip.decoder()?;
        match stated_length(clip, &decoder)? {
            StatedLength::FromContent(length) => Ok(length),
            StatedLength::FromHeader(length) if has_sound_at(&mut decoder, shortest_whole(length)) => Ok(length),
            StatedLength::FromHeader(_) | StatedLength::Unknown => decoded_length(clip),
        }
    })
}

fn has_sound_at(decoder: &mut ClipDecoder, time: Millis) -> bool {
    decoder.try_seek(time.into()).is_ok() && decoder.next().is_some()
}

/// The least that a whole file has of the length in its header. Encoders pad and trim, so it may fall a little short.
fn shortest_whole(stated: Millis) -> Millis {
    (stated * 0.9 - Millis(100.0)).max(Millis::ZERO)
}

/// Counts all the samples of a clip, and fails if they are too few.
fn decoded_length(clip: &Clip) -> io::Result<Millis> {
    let decoder = clip.decoder()?;
    let stated = stated_length(clip, &decoder)?;
    let samples_per_second = f64::from(decoder.sample_rate().get()) * f64::from(decoder.channels().get());
    let found = Millis(decoder.count() as f64 * 1000.0 / samples_per_second);
    let placeholder_length = Millis(PLACEHOLDER_SAMPLE_COUNT * 1000.0 / samples_per_second);

    if found == Millis::ZERO {
        return Err(io::Error::other("it has no sound in it"));
    }
    if let StatedLength::FromHeader(length) = stated
        && length < placeholder_length
        && found < shortest_whole(length)
    {
        return Err(io::Error::other(format!("it ends after {} of its {} ms", found.whole(), length.whole())));
    }
    Ok(found)
}

/// The length that the decoder states, by where it has it from.
enum StatedLength {
    /// The header was written with all the sound in mind, so a half-written file falls short of this length.
    FromHeader(Millis),
    /// The length comes from an Ogg's last page or from an MP3's size, so there is nothing to hold the file to.
    FromContent(Millis),
    Unknown,
}

/// Asks the decoder for a clip's length. It fails for a half-written Ogg, whose header has none to fall short of.
fn stated_length(clip: &Clip, decoder: &ClipDecoder) -> io::Result<StatedLength> {
    let (mut stream, _) = clip.stream()?;
    let is_ogg = stream.fill_buf()?.starts_with(b"OggS");

    match decoder.total_duration().map(Millis::from) {
        Some(length) if !is_ogg && header_has_length(clip)? => Ok(StatedLength::FromHeader(length)),
        Some(length) => Ok(StatedLength::FromContent(length)),
        None if is_ogg && !has_last_ogg_page(clip)? => Err(io::Error::other("it ends too early")),
        None => Ok(StatedLength::Unknown),
    }
}

/// A decoder that may not seek, and is not told the file's size, knows only what the header says.
fn header_has_length(clip: &Clip) -> io::Result<bool> {
    let (stream, _) = clip.stream()?;
    let forward_only = Decoder::builder().with_data(stream).with_seekable(false).build();
    Ok(forward_only.is_ok_and(|decoder| decoder.total_duration().is_some()))
}

/// The decoder finds no length in an Ogg that is cut short, but neither does it in many whole ones that were joined
/// end to end. Those end in a page that is marked as the last.
fn has_last_ogg_page(clip: &Clip) -> io::Result<bool> {
    const TWO_LARGEST_PAGES: u64 = 1 << 17;

    let (mut stream, byte_count) = clip.stream()?;
    let mut tail = Vec::new();
    stream.seek(SeekFrom::Start(byte_count.saturating_sub(TWO_LARGEST_PAGES)))?;
    stream.read_to_end(&mut tail)?;
    Ok((0..tail.len()).rev().any(|start| starts_with_last_ogg_page(&tail[start..])))
}

fn starts_with_last_ogg_page(bytes: &[u8]) -> bool {
    let Some((header, rest)) = bytes.split_first_chunk::<27>() else { return false };
    // After the version come the flags, of which 4 marks the last page.
    let [b'O', b'g', b'g', b'S', 0, 4..=7, .., segment_count] = *header else { return false };
    let Some((segment_sizes, body)) = rest.split_at_checked(usize::from(segment_count)) else { return false };

    let body_size: usize = segment_sizes.iter().map(|size| usize::from(*size)).sum();
    body_size <= body.len()
}
