//! A picture made ready to draw: premultiplied, and at no more detail than it is ever shown at.

use super::resample::resample;
use super::{Coverage, decode};
use crate::model::Size;
use crate::source::Problem;
use std::path::Path;
use std::sync::Arc;

/// A picture may be drawn this many times smaller than it is stored before plain bilinear sampling shimmers.
const SAFE_REDUCTION: f64 = 1.3;

/// A file, and the detail at which it is wanted.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct PictureKey {
    pub file: Arc<Path>,
    /// Counts the times that the file was saved again.
    pub version: u32,
    size: [u32; 2],
    levels: u32,
}

impl PictureKey {
    /// For a picture of size `own` that is shown at sizes from `smallest` to `largest`.
    pub(super) fn new(file: Arc<Path>, version: u32, own: [u32; 2], smallest: Size, largest: Size) -> Self {
        let stored = |own: u32, shown: f64| {
            if f64::from(own) > shown * SAFE_REDUCTION { shown.round().max(1.0) as u32 } else { own }
        };
        let size = [stored(own[0], largest.x), stored(own[1], largest.y)];
        let reduction = smallest.max([1, 1].into()).scale_to_cover(size.into());
        let levels = if reduction > SAFE_REDUCTION { 1 + reduction.log2().ceil() as u32 } else { 1 };
        Self { file, version, size, levels: levels.min(1 + size[0].max(size[1]).ilog2()) }
    }

    /// What it takes on the GPU.
    pub fn bytes(&self) -> usize {
        (0..self.levels)
            .map(|level| self.size.iter().map(|side| (side >> level).max(1) as usize).product::<usize>() * 4)
            .sum()
    }
}

pub(crate) struct Picture {
    /// Each half the size of the one before, with its premultiplied RGBA.
    pub levels: Vec<([u32; 2], Vec<u8>)>,
    pub coverage: Coverage,
}

impl Picture {
    pub fn load(key: &PictureKey) -> Result<Self, Problem> {
        let image = decode::decode(&key.file)?;
        let (own, has_alpha) = ([image.width(), image.height()], image.color().has_alpha());
        let pixels = if has_alpha {
            let pixels = premultiplied(image.into_rgba8().into_raw());
            if own == key.size { pixels } else { resample::<4>(&pixels, own, key.size) }
        } else {
            let pixels = image.into_rgb8().into_raw();
            if own == key.size { with_alpha(&pixels) } else { resample::<3>(&pixels, own, key.size) }
        };
        let coverage = if has_alpha { Coverage::of(&pixels, key.size) } else { Coverage::opaque(key.size) };
        Ok(Self::with_levels(key.size, pixels, key.levels, coverage))
    }

    fn with_levels(size: [u32; 2], pixels: Vec<u8>, count: u32, coverage: Coverage) -> Self {
        let mut levels = vec![(size, pixels)];
        while let Some((size, pixels)) =
            levels.last().filter(|(size, _)| levels.len() < count as usize && *size != [1, 1])
        {
            let half = size.map(|side| (side / 2).max(1));
            levels.push((half, resample::<4>(pixels, *size, half)));
        }
        Self { levels, coverage }
    }

    /// Reduced, if need be, to the longest side that a GPU takes.
    pub fn within(self, limit: u32) -> Self {
        let (own, pixels) = &self.levels[0];
        let size = own.map(|side| side.min(limit));
        if size == *own {
            return self;
        }
        let pixels = resample::<4>(pixels, *own, size);
        let coverage = Coverage::of(&pixels, size);
        Self::with_levels(size, pixels, self.levels.len() as u32, coverage)
    }
}

fn premultiplied(mut rgba: Vec<u8>) -> Vec<u8> {
    for pixel in rgba.as_chunks_mut::<4>().0 {
        // Two channels at a time, each times alpha / 255, rounded.
        let (whole, alpha) = (u32::from_le_bytes(*pixel), u32::from(pixel[3]));
        let scaled = |pair: u32| {
            let product = (pair & 0x00ff00ff) * alpha + 0x00800080;
            (product + (product >> 8 & 0x00ff00ff)) >> 8 & 0x00ff00ff
        };
        *pixel = (scaled(whole) | (scaled(whole >> 8) & 0xff) << 8 | alpha << 24).to_le_bytes();
    }
    rgba
}

fn with_alpha(rgb: &[u8]) -> Vec<u8> {
    let pixels: Vec<_> = rgb.as_chunks::<3>().0.iter().map(|&[red, green, blue]| [red, green, blue, 255]).collect();
    pixels.into_flattened()
}
