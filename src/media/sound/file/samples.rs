//! A sound at the mixer's rate, from any position on.

use super::clip::Clip;
use super::converter::Converter;
use super::length::frame_count;
use super::looped::{Looped, repeated_frames};
use super::packets::Packets;
use crate::media::sound::mix_format::{Rate, SILENCE, SamplePair};
use crate::media::unreadable::SoundFault;
use crate::model::{LoopPoints, Millis};
use crate::source::Problem;

pub(in crate::media::sound) struct Samples {
    clip: Clip,
    source: Looped,
    converter: Converter,
    /// The file's frames for the next chunk, with those that the converter reads before and after them.
    window: Vec<SamplePair>,
    chunk: Vec<SamplePair>,
    /// How many pairs of `chunk` have been given.
    given: usize,
    /// How many pairs are still to be given. A loop has no end.
    pairs_left: u64,
    /// How long the sound lasts, which for a loop is for ever.
    pub length: Millis,
    failure: Option<Problem>,
}

impl Samples {
    /// `position` counts pairs at the mixer's rate.
    pub fn open(clip: &Clip, looping: Option<LoopPoints>, rate: Rate, position: u64) -> Result<Self, Problem> {
        clip.try_decoding(|| Self::try_open(clip, looping, rate, position))
    }

    fn try_open(clip: &Clip, looping: Option<LoopPoints>, rate: Rate, position: u64) -> Result<Self, SoundFault> {
        let mut packets = Packets::open(clip)?;
        let frames = frame_count(clip, &mut packets)?;
        let file_rate = packets.rate;
        let repeated = looping.map(|points| repeated_frames(points, packets.tagged_loop, file_rate, frames));
        let length = if repeated.is_some() { Millis::NEVER } else { file_rate.time_at(frames) };

        let converter = Converter::new(file_rate, rate);
        let pairs_per_chunk = converter.pairs_per_chunk as u64;
        let frames_before = converter.frames_before as u64;
        let first_frame = position / pairs_per_chunk * converter.frames_per_chunk as u64;

        let mut samples = Self {
            clip: clip.clone(),
            source: Looped::open(clip, repeated, first_frame.saturating_sub(frames_before))?,
            converter,
            window: vec![SILENCE; frames_before.saturating_sub(first_frame) as usize],
            chunk: vec![SILENCE; pairs_per_chunk as usize],
            given: (position % pairs_per_chunk) as usize,
            pairs_left: rate.position_at(length).saturating_sub(position),
            length,
            failure: None,
        };
        samples.convert_next_chunk()?;
        Ok(samples)
    }

    /// The next pairs, of which there are `most` at most. There are none once the sound has ended.
    pub fn take(&mut self, most: usize) -> &[SamplePair] {
        if self.given == self.chunk.len() && self.pairs_left > 0 {
            self.given = 0;
            if let Err(problem) = self.clip.clone().try_decoding(|| self.convert_next_chunk()) {
                self.failure = Some(problem);
                self.pairs_left = 0;
            }
        }

        let count = self.pairs_left.min(most.min(self.chunk.len() - self.given) as u64) as usize;
        self.pairs_left -= count as u64;
        self.given += count;
        &self.chunk[self.given - count..self.given]
    }

    fn convert_next_chunk(&mut self) -> Result<(), SoundFault> {
        let needed = self.converter.frames_per_window;
        while self.window.len() < needed {
            if !self.source.read(&mut self.window)? {
                self.window.resize(needed, SILENCE);
            }
        }

        self.converter.convert(&self.window[..needed], &mut self.chunk)?;
        self.window.drain(..self.converter.frames_per_chunk);
        Ok(())
    }

    /// What is wrong with the part of the file that has been played. A damaged stretch is played as silence.
    pub fn damage(&self) -> Option<Problem> {
        self.failure.clone().or_else(|| self.clip.try_decoding(|| self.source.damage().map_or(Ok(()), Err)).err())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::f64::consts::TAU;

    const RATES: [u32; 12] =
        [8000, 11_025, 16_000, 22_050, 32_000, 44_100, 48_000, 88_200, 96_000, 176_400, 192_000, 384_000];

    fn tone(index: u64, rate: u32) -> f32 {
        (0.5 * (TAU * 1000.0 * index as f64 / f64::from(rate)).sin()) as f32
    }

    /// A quarter of a second, with the right side opposite to the left.
    fn write_tone(file: &std::path::Path, sample_rate: u32) {
        let sample_format = hound::SampleFormat::Float;
        let format = hound::WavSpec { channels: 2, sample_rate, bits_per_sample: 32, sample_format };
        let mut writer = hound::WavWriter::create(file, format).unwrap();
        for sample in (0..sample_rate / 4).map(|index| tone(index.into(), sample_rate)) {
            writer.write_sample(sample).unwrap();
            writer.write_sample(-sample).unwrap();
        }
        writer.finalize().unwrap();
    }

    /// An export has one rate, but a device may have any.
    #[test]
    fn a_tone_keeps_its_pitch_and_its_time_between_any_two_rates() {
        let folder = tempfile::tempdir().unwrap();
        let file = folder.path().join("a.wav");
        let clip = Clip::on_disk(file.as_path().into());
        for from in RATES {
            write_tone(&file, from);
            for to in RATES {
                let middle = u64::from(to / 11)..u64::from(to / 6);
                let mut samples = Samples::open(&clip, None, Rate(to), middle.start).ok().unwrap();
                for index in middle {
                    let [left, right] = samples.take(1)[0];
                    assert!((left - tone(index, to)).abs() < 0.001, "pair {index}, from {from} to {to}: {left}");
                    assert!((left + right).abs() < 1e-6);
                }
            }
        }
    }
}
