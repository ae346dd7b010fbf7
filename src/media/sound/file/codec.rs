//! Decoding one packet.

use crate::media::unreadable::SoundFault;
use opus_pure::{MAX_PACKET_SAMPLES, OpusMSDecoder};
use symphonia::core::codecs::audio::well_known::{CODEC_ID_MP1, CODEC_ID_MP2, CODEC_ID_OPUS};
use symphonia::core::codecs::audio::{AudioCodecParameters, AudioDecoder, AudioDecoderOptions};
use symphonia::core::packet::Packet;

/// The samples of each channel, in the order of channels that WAV has.
pub(super) type Planes = Vec<Vec<f32>>;

pub(super) enum Codec {
    Symphonia(Box<dyn AudioDecoder>),
    /// Symphonia finds Opus's packets, but has no decoder for them.
    Opus(Opus),
}

impl Codec {
    pub fn new(parameters: &AudioCodecParameters) -> Result<Self, SoundFault> {
        match parameters.codec {
            CODEC_ID_OPUS => Opus::new(parameters.extra_data.as_deref().unwrap_or_default()).map(Self::Opus),
            CODEC_ID_MP1 => Err(SoundFault::Unsupported("MP1".into())),
            CODEC_ID_MP2 => Err(SoundFault::Unsupported("MP2".into())),
            _ => {
                // `Packets` knows better what is delay and padding.
                let options = AudioDecoderOptions::default().gapless(false);
                let decoder = symphonia::default::get_codecs().make_audio_decoder(parameters, &options);
                decoder.map(Self::Symphonia).map_err(SoundFault::damaged)
            }
        }
    }

    /// Gives nothing for a damaged packet.
    pub fn decode(&mut self, packet: &Packet, planes: &mut Planes) -> Option<()> {
        match self {
            Self::Symphonia(decoder) => decoder.decode(packet).ok().map(|buffer| buffer.copy_to_vecs_planar(planes)),
            Self::Opus(opus) => opus.decode(packet, planes),
        }
    }
}

pub(super) struct Opus {
    decoder: OpusMSDecoder,
    interleaved: Vec<f32>,
}

impl Opus {
    /// `header` is the `OpusHead` packet, of RFC 7845.
    fn new(header: &[u8]) -> Result<Self, SoundFault> {
        let Some(&[.., channels, _, _, _, _, _, _, gain_low, gain_high, family]) = header.first_chunk::<19>() else {
            return Err(SoundFault::damaged("its Opus header is cut short"));
        };

        let mut decoder = OpusMSDecoder::new(48_000, channels.into(), family).map_err(SoundFault::damaged)?;
        for stream in decoder.streams_mut() {
            stream.gain_q8 = i16::from_le_bytes([gain_low, gain_high]).into();
        }
        Ok(Self { decoder, interleaved: vec![0.0; MAX_PACKET_SAMPLES * usize::from(channels)] })
    }

    fn decode(&mut self, packet: &Packet, planes: &mut Planes) -> Option<()> {
        let frames = self.decoder.decode(&packet.data, MAX_PACKET_SAMPLES, &mut self.interleaved).ok()?;
        let channel_count = self.decoder.channels();

        planes.resize(channel_count, Vec::new());
        for (plane, channel) in planes.iter_mut().zip(channels_in_wav_order(channel_count)) {
            plane.clear();
            plane.extend(self.interleaved.chunks_exact(channel_count).take(frames).map(|frame| frame[*channel]));
        }
        Some(())
    }
}

/// Opus has the centre second and the subwoofer last.
fn channels_in_wav_order(channel_count: usize) -> &'static [usize] {
    match channel_count {
        3 | 5 => &[0, 2, 1, 3, 4],
        6 => &[0, 2, 1, 5, 3, 4],
        7 => &[0, 2, 1, 6, 5, 3, 4],
        8 => &[0, 2, 1, 7, 5, 6, 3, 4],
        _ => &[0, 1, 2, 3],
    }
}
