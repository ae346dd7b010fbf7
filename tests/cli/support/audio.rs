//! Sound that the player made.

use std::f64::consts::TAU;
use std::ops::Range;

/// The mean of two channels, from -1 to 1.
pub struct Audio {
    pub samples: Vec<f64>,
    rate: usize,
}

impl Audio {
    /// The level of `Project::tone`.
    pub const TONE: f64 = 0.25;

    /// From 16-bit stereo.
    pub fn from_pcm(bytes: &[u8], rate: usize) -> Self {
        let mean =
            |&[a, b, c, d]: &[u8; 4]| f64::from(i16::from_le_bytes([a, b])) + f64::from(i16::from_le_bytes([c, d]));
        Self { samples: bytes.as_chunks().0.iter().map(|frame| mean(frame) / 65536.0).collect(), rate }
    }

    pub fn from_wav(file: &[u8]) -> Self {
        let number = |at: usize| u32::from_le_bytes(file[at..at + 4].try_into().unwrap()) as usize;
        assert_eq!((&file[..4], &file[36..40]), (&b"RIFF"[..], &b"data"[..]));
        assert_eq!((number(4), number(40)), (file.len() - 8, file.len() - 44), "the lengths in the header");
        Self::from_pcm(&file[44..], number(24))
    }

    pub fn ms(&self) -> usize {
        self.samples.len() * 1000 / self.rate
    }

    /// How loud one pitch is during a stretch of milliseconds, where a tone at full volume is 1.
    pub fn level(&self, hertz: u32, ms: Range<usize>) -> f64 {
        let samples = &self.samples[ms.start * self.rate / 1000..ms.end * self.rate / 1000];
        let step = TAU * f64::from(hertz) / self.rate as f64;
        let part = |wave: fn(f64) -> f64| -> f64 {
            samples.iter().enumerate().map(|(index, sample)| sample * wave(step * index as f64)).sum()
        };
        2.0 * part(f64::sin).hypot(part(f64::cos)) / samples.len() as f64 / Self::TONE
    }

    #[track_caller]
    pub fn assert_level(&self, hertz: u32, ms: Range<usize>, expected: f64) {
        let level = self.level(hertz, ms.clone());
        assert!((level - expected).abs() < 0.08, "{hertz} Hz during {ms:?} ms is at {level:.3}, not {expected}");
    }
}
