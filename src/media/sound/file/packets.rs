//! A file's packets, each with its place in the sound. Reading them costs far less than decoding them.

use super::clip::Clip;
use super::head::{self, wav_chunk};
use super::{loop_tags, unsupported};
use crate::media::sound::mix_format::Rate;
use crate::media::unreadable::SoundFault;
use crate::source::files::Stream;
use crate::source::limits;
use std::io::{self, Read, Seek, SeekFrom};
use std::ops::Range;
use std::sync::Arc;
use symphonia::core::codecs::audio::AudioCodecParameters;
use symphonia::core::codecs::audio::well_known::{
    CODEC_ID_ADPCM_IMA_WAV, CODEC_ID_ADPCM_MS, CODEC_ID_MP3, CODEC_ID_OPUS,
};
use symphonia::core::errors::Error;
use symphonia::core::formats::well_known::FORMAT_ID_OGG;
use symphonia::core::formats::{FormatReader, Track, TrackType};
use symphonia::core::io::{MediaSource, MediaSourceStream};
use symphonia::core::packet::Packet;

/// A packet, and what it adds to the sound. A frame is one sample of each channel.
pub(super) struct PlacedPacket {
    pub packet: Packet,
    /// An Ogg may be several joined end to end, and each has a codec of its own.
    pub codec: Arc<AudioCodecParameters>,
    /// How many of its first frames are the encoder's delay.
    pub delay: usize,
    /// Where its other frames stand in the sound, without the encoder's padding.
    pub frames: Range<u64>,
}

pub(super) struct Packets {
    reader: Box<dyn FormatReader>,
    track_id: u32,
    pub codec: Arc<AudioCodecParameters>,
    pub rate: Rate,
    /// The length in the file's header, if that has one.
    pub stated_frames: Option<u64>,
    /// How many frames the header says that the encoder has added after those.
    pub stated_padding: u64,
    /// The frames that the file's tags have it repeat. With no end in the tags, the range ends at `u64::MAX`.
    pub tagged_loop: Option<Range<u64>>,
    /// The packet after the one that was given last. It tells whether that one's padding is the end of the sound.
    upcoming: Option<Packet>,
    /// How many frames of the encoder's delay are still to come.
    delay_left: u64,
    position: u64,
    /// ADPCM comes in whole blocks, so only the header knows where in the last one the sound ends.
    end: u64,
    /// How many bytes a WAV has in a block, which is a frame or some frames of ADPCM.
    wav_block_bytes: Option<u64>,
    /// What the time stamps say that the next packet begins at.
    expected_stamp: i64,
    /// By how many frames the time stamps have leapt, as they do where a damaged stretch has been passed over.
    pub missing_frames: i64,
    /// Whether the reader has come to the beginning of another Ogg, joined to the last.
    is_at_joint: bool,
    /// Whether the file has ended where its container says that more must come.
    pub is_cut_short: bool,
}

/// Whether a reader may look ahead in its file.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Access {
    /// The reader knows only what the header says. One that can seek guesses an MP3's length, and plays no further.
    Forward,
    Seeking,
}

impl Packets {
    pub fn open(clip: &Clip) -> Result<Self, SoundFault> {
        let (mut reader, head) = open_reader(clip, Access::Forward)?;
        let track = sound_track(&*reader)?.clone();
        let codec = codec_of(&track)?;

        let rate = codec.sample_rate.unwrap_or(0);
        if !limits::SAMPLE_RATES.contains(&rate) {
            return Err(SoundFault::damaged(format!("it has {rate} samples a second; the limit is 1,000 to 768,000")));
        }

        let is_adpcm = [CODEC_ID_ADPCM_IMA_WAV, CODEC_ID_ADPCM_MS].contains(&codec.codec);
        let last_block = |frames: u64| frames.saturating_sub(codec.frames_per_block.unwrap_or(0))..frames;
        let end = wav_chunk(&head, b"fact")
            .map(|count| u64::from(u32::from_le_bytes(count)))
            .filter(|end| is_adpcm && track.num_frames.is_some_and(|frames| last_block(frames).contains(end)));

        let mut packets = Self {
            tagged_loop: loop_tags::read(reader.metadata()),
            reader,
            track_id: track.id,
            codec,
            rate: Rate(rate),
            stated_frames: end.or(track.num_frames).filter(|frames| *frames > 0),
            stated_padding: track.padding.unwrap_or(0).into(),
            upcoming: None,
            delay_left: 0,
            position: 0,
            end: end.unwrap_or(u64::MAX),
            wav_block_bytes: wav_chunk::<14>(&head, b"fmt ")
                .map(|[.., low, high]| u16::from_le_bytes([low, high]).into()),
            expected_stamp: 0,
            missing_frames: 0,
            is_at_joint: false,
            is_cut_short: false,
        };
        packets.begin_track(&track);
        Ok(packets)
    }

    pub fn is_mp3(&self) -> bool {
        self.codec.codec == CODEC_ID_MP3
    }

    /// With delay and padding.
    fn frames_in(&self, packet: &Packet) -> u64 {
        // The reader counts an MP3's delay and padding twice, but there the rate alone decides.
        if self.is_mp3() {
            return if self.rate.0 >= 32_000 { 1152 } else { 576 };
        }

        // A WAV that was written to a pipe has no true size, so the reader takes its last packet for a full one.
        let blocks = self.wav_block_bytes.and_then(|bytes| (packet.data.len() as u64).checked_div(bytes));
        let present = blocks.map_or(u64::MAX, |blocks| blocks * self.codec.frames_per_block.unwrap_or(1));
        packet.block_dur().get().min(present)
    }

    fn begin_track(&mut self, track: &Track) {
        self.upcoming = self.read_packet();
        let Some(first) = &self.upcoming else { return };

        // The reader leaves Opus's delay to the decoder.
        let opus_delay = track.delay.filter(|_| self.codec.codec == CODEC_ID_OPUS).unwrap_or(0);
        let before_zero = first.pts.get().min(0).unsigned_abs();
        self.delay_left = first.trim_start.get().max(before_zero).max(opus_delay.into());
        self.expected_stamp = first.pts.get();
    }

    /// Goes on with the next of the Oggs that were joined, unless that has another rate.
    fn cross_joint(&mut self) -> Option<()> {
        let track = sound_track(&*self.reader).ok()?.clone();
        self.codec = codec_of(&track).ok().filter(|codec| codec.sample_rate == Some(self.rate.0))?;
        self.track_id = track.id;
        self.begin_track(&track);
        Some(())
    }

    fn read_packet(&mut self) -> Option<Packet> {
        loop {
            match self.reader.next_packet() {
                Ok(Some(packet)) if packet.track_id != self.track_id => continue,
                Ok(packet) => return packet,
                Err(Error::ResetRequired) => self.is_at_joint = true,
                // The other containers do not mark their end.
                Err(_) => self.is_cut_short = self.reader.format_info().format == FORMAT_ID_OGG,
            }
            return None;
        }
    }
}

impl Iterator for Packets {
    type Item = PlacedPacket;

    fn next(&mut self) -> Option<PlacedPacket> {
        while self.upcoming.is_none() && std::mem::take(&mut self.is_at_joint) {
            self.cross_joint()?;
        }
        let packet = self.upcoming.take()?;
        self.upcoming = self.read_packet();

        let whole = self.frames_in(&packet);
        let leap = packet.pts.get().saturating_sub(self.expected_stamp);
        self.missing_frames = self.missing_frames.saturating_add(leap);
        self.expected_stamp = packet.pts.get().saturating_add_unsigned(whole);

        // Time stamps that were rounded make packets in the middle seem padded too.
        let is_last = self.upcoming.as_ref().is_none_or(|next| next.dur.get() == 0);
        let padding = if is_last { packet.trim_end.get() } else { 0 };
        let delay = self.delay_left.min(whole);
        self.delay_left -= delay;

        let start = self.position;
        self.position = (start + (whole - delay).saturating_sub(padding)).min(self.end);
        Some(PlacedPacket { packet, codec: self.codec.clone(), delay: delay as usize, frames: start..self.position })
    }
}

/// Gives the file's first bytes too.
pub(super) fn open_reader(clip: &Clip, access: Access) -> Result<(Box<dyn FormatReader>, Vec<u8>), SoundFault> {
    let (mut stream, byte_count) = clip.stream()?;
    let head = head::read(&mut stream)?;

    // First, since the search for a container could take any bytes for an MP3.
    if let Some(name) = unsupported::name_of(&head) {
        return Err(SoundFault::Unsupported(name));
    }

    let source = MediaSourceStream::new(Box::new(Bytes { stream, byte_count, access }), Default::default());
    let probe = symphonia::default::get_probe();
    match probe.probe(&Default::default(), source, Default::default(), Default::default()) {
        Ok(reader) => Ok((reader, head)),
        Err(Error::IoError(_)) => Err(SoundFault::damaged("it ends too early")),
        Err(_) => Err(SoundFault::damaged("it has no header of a kind of sound that is known")),
    }
}

pub(super) fn sound_track(reader: &dyn FormatReader) -> Result<&Track, SoundFault> {
    reader.default_track(TrackType::Audio).ok_or_else(SoundFault::empty)
}

fn codec_of(track: &Track) -> Result<Arc<AudioCodecParameters>, SoundFault> {
    let parameters = track.codec_params.as_ref().and_then(|parameters| parameters.audio());
    parameters.cloned().map(Arc::new).ok_or_else(SoundFault::empty)
}

/// A file as symphonia wants it.
struct Bytes {
    stream: Box<dyn Stream>,
    byte_count: u64,
    access: Access,
}

impl Read for Bytes {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.stream.read(buffer)
    }
}

impl Seek for Bytes {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.stream.seek(to)
    }
}

impl MediaSource for Bytes {
    fn is_seekable(&self) -> bool {
        self.access == Access::Seeking
    }

    fn byte_len(&self) -> Option<u64> {
        self.is_seekable().then_some(self.byte_count)
    }
}
