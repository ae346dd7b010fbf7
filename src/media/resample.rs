//! Making pictures smaller, with a tent filter. `image`'s own resizing takes longer than decoding does.

use super::area::Area;
use std::ops::Range;

/// The bytes of a pixel without alpha.
pub(super) const RGB: usize = 3;
/// The bytes of a pixel with alpha.
pub(super) const RGBA: usize = 4;

/// Weights are whole numbers that add up to this exactly, so that a flat colour, or an alpha of 255, stays as it is.
const TOTAL_WEIGHT: u32 = 1 << 12;

/// Adding 2^23 to a float leaves the rounded number in its low bits, much faster than a saturating cast.
const ROUNDING_OFFSET: f32 = 8_388_608.0;

/// The source pixels that make one pixel of the result, along one axis.
struct Taps {
    first: usize,
    weights: Vec<u16>,
}

impl Taps {
    /// Those that fall on some of the source's pixels, counted from the first of these.
    fn within(&self, source: &Range<usize>) -> Self {
        let first = self.first.clamp(source.start, source.end);
        let weights = self.weights.iter().skip(first.saturating_sub(self.first)).take(source.end - first);
        Self { first: first - source.start, weights: weights.copied().collect() }
    }
}

/// Resamples pixels of `CHANNELS` bytes, which are RGB or premultiplied RGBA, to RGBA.
///
/// The picture is so many `frames` side by side, each made from its own pixels alone. They divide the new width evenly.
pub(super) fn resample<const CHANNELS: usize>(pixels: &[u8], from: [u32; 2], to: [u32; 2], frames: u32) -> Vec<u8> {
    let taps_of_frame = |frame| taps_along_axis(columns_of_frame(frame, frames, from[0]), to[0] / frames);
    let column_taps: Vec<_> = (0..frames).flat_map(taps_of_frame).collect();
    apply_taps::<CHANNELS>(pixels, from[0] as usize, &column_taps, &taps_along_axis(0..from[1], to[1]))
}

/// Gives the area `wanted` of what `resample` would, for a premultiplied picture that is clear but for its `painted`
/// area. Only that area has `pixels`, and it is not empty.
pub(super) fn resample_part(pixels: &[u8], painted: Area, from: [u32; 2], to: [u32; 2], wanted: Area) -> Vec<u8> {
    let taps = |axis: usize, wanted: Range<i64>, painted: Range<i64>| -> Vec<_> {
        let all = taps_along_axis(0..from[axis], to[axis]);
        let painted = painted.start as usize..painted.end as usize;
        all[wanted.start as usize..wanted.end as usize].iter().map(|taps| taps.within(&painted)).collect()
    };
    let column_taps = taps(0, wanted.left..wanted.right, painted.left..painted.right);
    let row_taps = taps(1, wanted.top..wanted.bottom, painted.top..painted.bottom);
    apply_taps::<RGBA>(pixels, painted.width(), &column_taps, &row_taps)
}

fn apply_taps<const CHANNELS: usize>(pixels: &[u8], width: usize, column_taps: &[Taps], row_taps: &[Taps]) -> Vec<u8> {
    let source_stride = width * CHANNELS;
    let result_stride = column_taps.len() * RGBA;

    let mut result = vec![0; result_stride * row_taps.len()];
    // One spare sum lets a pixel of three channels be read as four, which is one vector.
    let mut sums = vec![0.0; source_stride + 1];
    for (taps, result_row) in row_taps.iter().zip(result.chunks_exact_mut(result_stride)) {
        blend_rows(pixels, source_stride, taps, &mut sums);
        blend_columns::<CHANNELS>(&sums, column_taps, result_row);
    }
    result
}

/// Blends some rows of the source into one, in `sums`. This pass divides by the total weight for both passes.
fn blend_rows(pixels: &[u8], stride: usize, taps: &Taps, sums: &mut [f32]) {
    sums.fill(0.0);
    let rows = pixels[taps.first * stride..].chunks_exact(stride);
    for (row, weight) in rows.zip(&taps.weights) {
        let weight = f32::from(*weight) / (TOTAL_WEIGHT * TOTAL_WEIGHT) as f32;
        // In the dev profile, which plays the demo, a `for` loop here makes resampling a sixth slower.
        sums.iter_mut().zip(row).for_each(|(sum, byte)| *sum += f32::from(*byte) * weight);
    }
}

/// Narrows a row that `blend_rows` made to a row of the result.
fn blend_columns<const CHANNELS: usize>(sums: &[f32], column_taps: &[Taps], result_row: &mut [u8]) {
    let (result_pixels, _) = result_row.as_chunks_mut::<RGBA>();
    for (taps, result_pixel) in column_taps.iter().zip(result_pixels) {
        let source_pixels = sums[taps.first * CHANNELS..].windows(RGBA).step_by(CHANNELS);
        let mut blended = [0.0_f32; RGBA];
        for (source, weight) in source_pixels.zip(&taps.weights) {
            blended = std::array::from_fn(|channel| blended[channel] + source[channel] * f32::from(*weight));
        }

        *result_pixel = blended.map(|channel| (channel + ROUNDING_OFFSET).to_bits() as u8);
        if CHANNELS == RGB {
            result_pixel[3] = u8::MAX;
        }
    }
}

/// A column that lies across the border of two frames belongs to neither, unless a frame has no other.
fn columns_of_frame(frame: u32, frames: u32, width: u32) -> Range<u32> {
    let start = (frame * width).div_ceil(frames).min(width - 1);
    let end = (frame + 1) * width / frames;
    start..end.max(start + 1)
}

/// The taps for each pixel of an axis on which the `source` pixels become `result_length`.
fn taps_along_axis(source: Range<u32>, result_length: u32) -> Vec<Taps> {
    let source_length = source.end - source.start;
    let ratio = f64::from(source_length) / f64::from(result_length);
    let reach = ratio.max(1.0);
    let center_in_source = |index: u32| (f64::from(index) + 0.5) * ratio - 0.5;

    let taps = (0..result_length).map(|index| taps_around(center_in_source(index), reach, source_length));
    taps.map(|taps| Taps { first: source.start as usize + taps.first, ..taps }).collect()
}

fn taps_around(center: f64, reach: f64, source_length: u32) -> Taps {
    let first = ((center - reach).floor() + 1.0).max(0.0) as usize;
    let last = ((center + reach).ceil() - 1.0).clamp(first as f64, f64::from(source_length - 1)) as usize;
    let tent: Vec<f64> = (first..=last).map(|index| reach - (index as f64 - center).abs()).collect();
    Taps { first, weights: whole_weights(&tent) }
}

/// Scales shares to whole numbers that add up to `TOTAL_WEIGHT`. Rounding their running sum keeps the total exact.
fn whole_weights(shares: &[f64]) -> Vec<u16> {
    let total: f64 = shares.iter().sum();
    let mut weights = Vec::with_capacity(shares.len());
    let mut shares_so_far = 0.0;
    let mut weight_given = 0;

    for share in shares {
        shares_so_far += share;
        let weight_due = (shares_so_far / total * f64::from(TOTAL_WEIGHT)).round() as u16;
        weights.push(weight_due - weight_given);
        weight_given = weight_due;
    }
    weights
}
