//! A file's sound in stereo, at the file's own rate, from any frame on.

use super::clip::Clip;
use super::codec::{Codec, Planes};
use super::packets::{Packets, PlacedPacket};
use super::stereo;
use crate::media::sound::mix_format::{SILENCE, SamplePair};
use crate::media::unreadable::SoundFault;
use crate::model::Millis;
use std::sync::Arc;
use symphonia::core::codecs::audio::AudioCodecParameters;

/// How much is decoded before the first frame that is wanted. A packet leans on those before it, and after so long a
/// decoder gives what it would have given had it begun at the start.
const RUN_UP: Millis = Millis(1000.0);
/// Files that were cut or joined by a simple tool lose a packet or two, and nobody minds.
const HARMLESS_LOSS: Millis = Millis(100.0);

pub(super) struct Decoded {
    pub packets: Packets,
    codec: Codec,
    /// What `codec` was made for.
    codec_parameters: Arc<AudioCodecParameters>,
    planes: Planes,
    /// The next frame to give.
    pub position: u64,
    /// How many frames have been given as silence, since their packets could not be decoded.
    undecodable_frames: u64,
}

impl Decoded {
    /// The packets before `position` are counted rather than sought, since only a count is exact in every container.
    pub fn open(clip: &Clip, position: u64) -> Result<Self, SoundFault> {
        let packets = Packets::open(clip)?;
        Ok(Self {
            codec: Codec::new(&packets.codec)?,
            codec_parameters: packets.codec.clone(),
            packets,
            planes: Planes::new(),
            position,
            undecodable_frames: 0,
        })
    }

    /// Appends the next packet's frames to `pairs`, and tells whether there was one.
    pub fn read(&mut self, pairs: &mut Vec<SamplePair>) -> Result<bool, SoundFault> {
        let run_up_start = self.position.saturating_sub(self.packets.rate.position_at(RUN_UP));
        let Some(placed) = self.packets.find(|placed| placed.frames.end >= run_up_start) else { return Ok(false) };
        let is_decoded = self.decode(&placed)?;

        let PlacedPacket { delay, frames, .. } = placed;
        let wanted = frames.end.saturating_sub(self.position);
        let first_new = pairs.len();
        pairs.resize(first_new + wanted as usize, SILENCE);
        if is_decoded {
            stereo::add_planes(&self.planes, delay + (self.position - frames.start) as usize, &mut pairs[first_new..]);
        } else {
            self.undecodable_frames += wanted;
        }
        self.position += wanted;
        Ok(true)
    }

    fn decode(&mut self, placed: &PlacedPacket) -> Result<bool, SoundFault> {
        if !Arc::ptr_eq(&placed.codec, &self.codec_parameters) {
            self.codec = Codec::new(&placed.codec)?;
            self.codec_parameters = placed.codec.clone();
        }
        Ok(self.codec.decode(&placed.packet, &mut self.planes).is_some())
    }

    /// What is wrong with the part of the file that has been read so far.
    pub fn damage(&self) -> Option<SoundFault> {
        let rate = self.packets.rate;
        let lost = rate.time_at(self.undecodable_frames.saturating_add_signed(self.packets.missing_frames));
        (lost > HARMLESS_LOSS)
            .then(|| SoundFault::damaged(format!("some of its sound is lost, before {}", rate.time_at(self.position))))
    }
}
