//! A sound at the mixer's rate, from any position on.
//!
//! It is converted a chunk at a time, and each chunk from the file's frames around it alone. So the samples are the
//! same wherever the playing began.

use super::clip::Clip;
use super::length::frame_count;
use super::looped::{Looped, repeated_frames};
use super::packets::Packets;
use crate::media::sound::mix_format::{Rate, SILENCE, SamplePair};
use crate::media::unreadable::SoundFault;
use crate::model::{LoopPoints, Millis};
use crate::source::Problem;
use resampler::{Attenuation, Latency, ResamplerFir};

const MOST_CHUNKS_A_SECOND: u32 = 50;

pub(in crate::media::sound) struct Samples {
    clip: Clip,
    source: Looped,
    /// There is none if the file has the mixer's rate.
    resampler: Option<ResamplerFir>,
    /// How many of the file's frames make a chunk.
    frames_per_chunk: usize,
    /// The file's frames for the next chunk, with those that the resampler reads before and after them.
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

        // A chunk is a whole number of frames at both rates.
        let divides_both = |count: &u32| rate.0.is_multiple_of(*count) && file_rate.0.is_multiple_of(*count);
        let chunks_a_second = (1..=MOST_CHUNKS_A_SECOND).rfind(divides_both).unwrap_or(1);
        let frames_per_chunk = u64::from(file_rate.0 / chunks_a_second);
        let pairs_per_chunk = u64::from(rate.0 / chunks_a_second);

        let resampler = (file_rate != rate)
            .then(|| ResamplerFir::new_from_hz(2, file_rate.0, rate.0, Latency::Sample32, Attenuation::Db90));
        let frames_before = resampler.as_ref().map_or(0, |resampler| resampler.delay() - 1) as u64;
        let first_frame = position / pairs_per_chunk * frames_per_chunk;

        let mut samples = Self {
            clip: clip.clone(),
            source: Looped::open(clip, repeated, first_frame.saturating_sub(frames_before))?,
            resampler,
            frames_per_chunk: frames_per_chunk as usize,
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
        let needed = self.frames_per_chunk + self.resampler.as_ref().map_or(0, |resampler| 2 * resampler.delay());
        while self.window.len() < needed {
            if !self.source.read(&mut self.window)? {
                self.window.resize(needed, SILENCE);
            }
        }

        match &mut self.resampler {
            Some(resampler) => resample(resampler, &self.window[..needed], &mut self.chunk)?,
            None => self.chunk.copy_from_slice(&self.window[..needed]),
        }
        self.window.drain(..self.frames_per_chunk);
        Ok(())
    }

    /// What is wrong with the part of the file that has been played. A damaged stretch is played as silence.
    pub fn damage(&self) -> Option<Problem> {
        self.failure.clone().or_else(|| self.clip.try_decoding(|| self.source.damage().map_or(Ok(()), Err)).err())
    }
}

fn resample(resampler: &mut ResamplerFir, frames: &[SamplePair], chunk: &mut [SamplePair]) -> Result<(), SoundFault> {
    let mut input = frames.as_flattened();
    let mut output = chunk.as_flattened_mut();

    resampler.reset();
    while !output.is_empty() {
        let (taken, given) = resampler.resample(input, output).map_err(SoundFault::damaged)?;
        if taken == 0 && given == 0 {
            return Err(SoundFault::damaged("its rate cannot be converted"));
        }
        input = &input[taken..];
        output = &mut output[given..];
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::f64::consts::TAU;

    /// An export has one rate, but a device may have any.
    #[test]
    fn a_tone_keeps_its_pitch_and_its_time_at_any_rate_of_the_mixer() {
        let tone = |index: u64, rate: u32| (0.5 * (TAU * 1000.0 * index as f64 / f64::from(rate)).sin()) as f32;
        let folder = tempfile::tempdir().unwrap();
        let file = folder.path().join("a.wav");
        let sample_format = hound::SampleFormat::Float;
        let format = hound::WavSpec { channels: 1, sample_rate: 44_100, bits_per_sample: 32, sample_format };
        let mut writer = hound::WavWriter::create(&file, format).unwrap();
        for index in 0..44_100 {
            writer.write_sample(tone(index, 44_100)).unwrap();
        }
        writer.finalize().unwrap();

        let clip = Clip::on_disk(file.into());
        for rate in [8000, 11_025, 32_000, 44_100, 96_000, 192_000] {
            let middle = u64::from(rate / 3)..u64::from(rate / 2);
            let mut samples = Samples::open(&clip, None, Rate(rate), middle.start).ok().unwrap();
            for index in middle {
                assert!((samples.take(1)[0][0] - tone(index, rate)).abs() < 0.001, "pair {index} at {rate}");
            }
        }
    }
}
