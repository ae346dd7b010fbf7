//! How long a sound is, and whether all of its file has been written.

use super::clip::Clip;
use super::decoded::Decoded;
use super::packets::{self, Access, Packets};
use crate::media::sound::mix_format::Rate;
use crate::media::unreadable::SoundFault;
use crate::model::Millis;
use crate::source::Problem;
use crate::source::files::FileCache;
use std::path::Path;
use symphonia::core::formats::{SeekMode, SeekTo};
use symphonia::core::units::Timestamp;

/// A program that writes a WAV to a pipe cannot go back to fill in its size, and leaves that at 2 or 4 GB. Even in
/// stereo at eight bytes a sample that is more frames than this, so no file is held to a header that states so many.
const PLACEHOLDER_FRAMES: u64 = 125_000_000;

/// Fails for a file that is no sound or is half-written. It reads little of an ordinary one.
pub(crate) fn probe_sound(path: &Path) -> Result<(), Problem> {
    static WHOLE: FileCache<()> = FileCache::new();

    WHOLE.get_or_find(path, || {
        let clip = Clip::on_disk(path.into());
        clip.try_decoding(|| {
            let mut packets = Decoded::open(&clip, 0)?.packets;
            if reaches_known_end(&clip, packets.rate) { Ok(()) } else { count_frames(&mut packets).map(drop) }
        })
    })
}

/// Finds a sound's length without decoding it.
pub(crate) fn sound_length(path: &Path) -> Result<Millis, Problem> {
    static LENGTHS: FileCache<Millis> = FileCache::new();

    LENGTHS.get_or_find(path, || length_of(&Clip::on_disk(path.into())))
}

/// Decodes a whole file, to see that none of its sound is lost.
pub(crate) fn verify_sound(path: &Path) -> Result<(), Problem> {
    let clip = Clip::on_disk(path.into());
    clip.try_decoding(|| {
        let mut decoded = Decoded::open(&clip, 0)?;
        let mut pairs = Vec::new();
        while decoded.read(&mut pairs)? {
            pairs.clear();
            decoded.damage().map_or(Ok(()), Err)?;
        }
        hold_to_header(&decoded.packets, decoded.position).map(drop)
    })
}

pub(in crate::media::sound) fn length_of(clip: &Clip) -> Result<Millis, Problem> {
    clip.try_decoding(|| {
        let mut packets = Packets::open(clip)?;
        Ok(packets.rate.time_at(frame_count(clip, &mut packets)?))
    })
}

/// The header's word is taken if the file bears it out. Otherwise `packets` are read to their end, as an MP3's always
/// are: where several have been joined, the header speaks only of the first.
pub(super) fn frame_count(clip: &Clip, packets: &mut Packets) -> Result<u64, SoundFault> {
    match packets.stated_frames {
        Some(stated) if !packets.is_mp3() && reaches_known_end(clip, packets.rate) => Ok(stated),
        _ => count_frames(packets),
    }
}

/// Whether a reader that may seek knows the length, from the header or an Ogg's last page, and finds sound near it.
fn reaches_known_end(clip: &Clip, rate: Rate) -> bool {
    let packet_near_end = || {
        let (mut reader, _) = packets::open_reader(clip, Access::Seeking).ok()?;
        let track = packets::sound_track(&*reader).ok()?;
        let near_end = Timestamp::new(shortest_whole(track.num_frames?, rate).try_into().ok()?);
        let track_id = track.id;

        reader.seek(SeekMode::Accurate, SeekTo::Timestamp { ts: near_end, track_id }).ok()?;
        reader.next_packet().ok()?
    };
    packet_near_end().is_some_and(|packet| !packet.data.is_empty())
}

/// The least that a whole file has of the frames in its header. Encoders pad and trim, so it may fall a little short.
fn shortest_whole(stated: u64, rate: Rate) -> u64 {
    (stated / 10 * 9).saturating_sub(rate.position_at(Millis(100.0)))
}

fn count_frames(packets: &mut Packets) -> Result<u64, SoundFault> {
    let found = packets.by_ref().last().map_or(0, |last| last.frames.end);
    let has_only_padding_more =
        |stated: &u64| found.checked_sub(*stated).is_some_and(|more| more <= packets.stated_padding);
    hold_to_header(packets, packets.stated_frames.filter(has_only_padding_more).unwrap_or(found))
}

/// Fails if the frames that were `found`, in reading `packets` to their end, are too few.
fn hold_to_header(packets: &Packets, found: u64) -> Result<u64, SoundFault> {
    if packets.is_cut_short {
        return Err(SoundFault::damaged("it ends too early"));
    }
    if found == 0 {
        return Err(SoundFault::empty());
    }

    if let Some(stated) = packets.stated_frames.filter(|stated| *stated < PLACEHOLDER_FRAMES)
        && found < shortest_whole(stated, packets.rate)
    {
        let [found, stated] = [found, stated].map(|frames| packets.rate.time_at(frames).whole());
        return Err(SoundFault::damaged(format!("it ends after {found} of its {stated} ms")));
    }
    Ok(found)
}
