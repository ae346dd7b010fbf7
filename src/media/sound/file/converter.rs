//! From a file's rate to the mixer's, a chunk at a time.
//!
//! Each chunk comes from a window of the file's frames around it alone. So the samples are the same wherever the
//! playing began.

use crate::media::sound::mix_format::{Rate, SamplePair};
use crate::media::unreadable::SoundFault;
use resampler::{Attenuation, Latency, ResamplerFft, ResamplerFir, SampleRate};

const MOST_CHUNKS_A_SECOND: u32 = 50;

pub(super) struct Converter {
    method: Method,
    /// A chunk is a whole number of frames at both rates.
    pub frames_per_chunk: usize,
    pub pairs_per_chunk: usize,
    /// How many of a window's frames come before its chunk.
    pub frames_before: usize,
    pub frames_per_window: usize,
}

enum Method {
    Copy,
    /// It takes half the time of the other, but knows only the usual rates.
    Fourier {
        /// One for each side, since in stereo the library miscounts its buffers at some ratios.
        sides: Box<[ResamplerFft; 2]>,
        /// Whether the resamplers remember the first half of the next window.
        is_primed: bool,
    },
    Sinc(ResamplerFir),
}

impl Converter {
    pub fn new(from: Rate, to: Rate) -> Self {
        match [from, to].map(|rate| SampleRate::try_from(rate.0)) {
            [Ok(usual_from), Ok(usual_to)] if from != to => Self::by_fourier(usual_from, usual_to),
            _ => Self::by_sinc_if_needed(from, to),
        }
    }

    fn by_fourier(from: SampleRate, to: SampleRate) -> Self {
        let sides = Box::new([(); 2].map(|()| ResamplerFft::new(1, from, to)));
        let frames_per_chunk = sides[0].chunk_size_input();
        Self {
            frames_per_chunk,
            pairs_per_chunk: sides[0].chunk_size_output(),
            frames_before: frames_per_chunk - sides[0].delay(),
            frames_per_window: 2 * frames_per_chunk,
            method: Method::Fourier { sides, is_primed: false },
        }
    }

    fn by_sinc_if_needed(from: Rate, to: Rate) -> Self {
        let divides_both = |count: &u32| from.0.is_multiple_of(*count) && to.0.is_multiple_of(*count);
        let chunks_a_second = (1..=MOST_CHUNKS_A_SECOND).rfind(divides_both).unwrap_or(1);
        let frames_per_chunk = (from.0 / chunks_a_second) as usize;

        let sinc =
            (from != to).then(|| ResamplerFir::new_from_hz(2, from.0, to.0, Latency::Sample32, Attenuation::Db90));
        let delay = sinc.as_ref().map_or(0, ResamplerFir::delay);
        Self {
            method: sinc.map_or(Method::Copy, Method::Sinc),
            frames_per_chunk,
            pairs_per_chunk: (to.0 / chunks_a_second) as usize,
            frames_before: delay.saturating_sub(1),
            frames_per_window: frames_per_chunk + 2 * delay,
        }
    }

    /// Each window must lie one chunk after the last.
    pub fn convert(&mut self, window: &[SamplePair], chunk: &mut [SamplePair]) -> Result<(), SoundFault> {
        match &mut self.method {
            Method::Copy => chunk.copy_from_slice(window),
            Method::Fourier { sides, is_primed } => {
                let (first_half, second_half) = window.split_at(self.frames_per_chunk);
                if !std::mem::replace(is_primed, true) {
                    convert_by_fourier(sides, first_half, chunk)?;
                }
                convert_by_fourier(sides, second_half, chunk)?;
            }
            Method::Sinc(sinc) => convert_by_sinc(sinc, window, chunk)?,
        }
        Ok(())
    }
}

fn convert_by_fourier(
    sides: &mut [ResamplerFft; 2],
    frames: &[SamplePair],
    chunk: &mut [SamplePair],
) -> Result<(), SoundFault> {
    let mut output = vec![0.0; chunk.len()];
    for (side, resampler) in sides.iter_mut().enumerate() {
        let input: Vec<_> = frames.iter().map(|frame| frame[side]).collect();
        resampler.resample(&input, &mut output).map_err(SoundFault::damaged)?;
        for (pair, sample) in chunk.iter_mut().zip(&output) {
            pair[side] = *sample;
        }
    }
    Ok(())
}

fn convert_by_sinc(
    resampler: &mut ResamplerFir,
    frames: &[SamplePair],
    chunk: &mut [SamplePair],
) -> Result<(), SoundFault> {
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
