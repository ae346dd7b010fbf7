//! Decoding a clip into the format that sound is mixed in.

use super::clip::{Clip, ClipDecoder};
use super::length::length_of;
use super::mix_format::{SAMPLE_RATE, SILENCE, STEREO, SamplePair};
use crate::media::unreadable::run_decoder;
use crate::model::Millis;
use crate::source::Problem;
use rodio::source::UniformSourceIterator;
use rodio::{ChannelCount, SampleRate, Source};
use std::f32::consts::FRAC_1_SQRT_2;
use std::io;
use std::time::Duration;

/// How many pairs of samples are decoded at a time, under one guard against a panic.
const PAIRS_PER_DECODE: usize = 256;

/// A sound in the mixer's format, left and right in turn.
pub(super) type Samples = Box<dyn Iterator<Item = f32> + Send>;

/// Opens a clip's samples from about `offset` on. Those of a looped clip never end.
pub(super) fn open_samples(clip: &Clip, is_looped: bool, offset: Millis) -> Result<Samples, Problem> {
    let mut seek_to = None;
    if offset > Millis::ZERO {
        let length = length_of(clip)?;
        if offset >= length && !is_looped {
            return Ok(Box::new(std::iter::empty()));
        }
        seek_to = Some(Millis(offset.0 % length.0));
    }

    clip.try_decoding(|| {
        let mut decoder = clip.decoder()?;
        if let Some(time) = seek_to {
            // A file in which seeking fails is still played.
            let _ = decoder.try_seek(time.into());
        }

        let stereo = StereoSource::new(decoder, is_looped.then(|| clip.clone()));
        let samples: Samples = Box::new(UniformSourceIterator::new(stereo, STEREO, SAMPLE_RATE));
        Ok(samples)
    })
}

/// A decoder in stereo and without spans. rodio takes an Ogg's empty first span for its end, and clicks at each later
/// one.
struct StereoSource {
    decoder: ClipDecoder,
    /// The clip to go on with when the decoder ends, if the sound is looped.
    repeated_clip: Option<Clip>,
    file_channels: ChannelCount,
    file_rate: SampleRate,
    /// The samples that have been decoded and not yet given.
    decoded: std::vec::IntoIter<f32>,
}

impl StereoSource {
    fn new(decoder: ClipDecoder, repeated_clip: Option<Clip>) -> Self {
        let file_channels = decoder.channels();
        let file_rate = decoder.sample_rate();
        Self { decoder, repeated_clip, file_channels, file_rate, decoded: Vec::new().into_iter() }
    }

    fn decode_more(&mut self) -> Vec<f32> {
        let mut pairs = Vec::with_capacity(PAIRS_PER_DECODE);
        while pairs.len() < PAIRS_PER_DECODE
            && let Some(pair) = self.next_pair()
        {
            pairs.push(pair);
        }
        pairs.into_flattened()
    }

    /// Mixes one sample of each channel to stereo. rodio would keep the first two channels alone, and lose the centre,
    /// where the speech is.
    fn next_pair(&mut self) -> Option<SamplePair> {
        let channel_count = self.file_channels.get();
        let [mut left, mut right] = SILENCE;
        for channel in 0..channel_count {
            let sample = self.decoder.next().or_else(|| self.start_again())?;
            let [left_share, right_share] = stereo_shares(channel, channel_count);
            left += sample * left_share;
            right += sample * right_share;
        }
        Some([left, right])
    }

    /// Gives the first sample of a looped clip's next round. A clip that fails to give one is not tried again.
    fn start_again(&mut self) -> Option<f32> {
        let clip = self.repeated_clip.take()?;
        // The clip is opened again, since seeking an Ogg to its start lands late.
        self.decoder = clip.decoder().ok()?;
        let first_sample = self.decoder.next()?;
        self.repeated_clip = Some(clip);
        Some(first_sample)
    }
}

/// How much of a channel goes to the left and to the right, in the order of channels that WAV has.
fn stereo_shares(channel: u16, channel_count: u16) -> [f32; 2] {
    const MONO: [f32; 2] = [1.0, 1.0];
    const FRONT_LEFT: [f32; 2] = [1.0, 0.0];
    const FRONT_RIGHT: [f32; 2] = [0.0, 1.0];
    const CENTRE: [f32; 2] = [FRAC_1_SQRT_2, FRAC_1_SQRT_2];
    const SUBWOOFER: [f32; 2] = [0.0, 0.0];
    const SURROUND_LEFT: [f32; 2] = [FRAC_1_SQRT_2, 0.0];
    const SURROUND_RIGHT: [f32; 2] = [0.0, FRAC_1_SQRT_2];

    match (channel, channel_count) {
        (0, 1) => MONO,
        (0, _) => FRONT_LEFT,
        (1, _) => FRONT_RIGHT,
        (2, 3 | 5..) | (4, 7) => CENTRE,
        (3, 6..) => SUBWOOFER,
        _ if (channel_count - channel).is_multiple_of(2) => SURROUND_LEFT,
        _ => SURROUND_RIGHT,
    }
}

impl Iterator for StereoSource {
    type Item = f32;

    fn next(&mut self) -> Option<f32> {
        if let Some(sample) = self.decoded.next() {
            return Some(sample);
        }
        let more = run_decoder(|| io::Result::Ok(self.decode_more())).ok()?;
        self.decoded = more.into_iter();
        self.decoded.next()
    }
}

impl Source for StereoSource {
    fn current_span_len(&self) -> Option<usize> {
        None
    }

    fn channels(&self) -> ChannelCount {
        STEREO
    }

    fn sample_rate(&self) -> SampleRate {
        self.file_rate
    }

    fn total_duration(&self) -> Option<Duration> {
        None
    }
}
