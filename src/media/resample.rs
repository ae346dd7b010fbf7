//! Making pictures smaller, with a tent filter. `image`'s own resizing takes longer than decoding does.

/// Weights are whole numbers that add up to this exactly, so that a flat colour, or an alpha of 255, stays as it is.
const WHOLE: u32 = 1 << 12;

/// The source pixels that make one pixel of the result, along one axis.
struct Taps {
    first: usize,
    weights: Vec<u16>,
}

fn taps(from: u32, to: u32) -> Vec<Taps> {
    let ratio = f64::from(from) / f64::from(to);
    let reach = ratio.max(1.0);
    let tap = |index: u32| {
        let center = (f64::from(index) + 0.5) * ratio - 0.5;
        let first = ((center - reach).floor() + 1.0).max(0.0) as usize;
        let last = ((center + reach).ceil() - 1.0).clamp(first as f64, f64::from(from - 1)) as usize;
        let tent: Vec<f64> = (first..=last).map(|at| reach - (at as f64 - center).abs()).collect();
        let (total, mut so_far, mut given) = (tent.iter().sum::<f64>(), 0.0, 0);
        let share = |weight: &f64| {
            so_far += weight;
            let due = (so_far / total * f64::from(WHOLE)).round() as u16;
            due - std::mem::replace(&mut given, due)
        };
        Taps { first, weights: tent.iter().map(share).collect() }
    };
    (0..to).map(tap).collect()
}

/// From `N` bytes a pixel, RGB or premultiplied RGBA, to RGBA.
pub(super) fn resample<const N: usize>(pixels: &[u8], from: [u32; 2], to: [u32; 2]) -> Vec<u8> {
    let (columns, stride) = (taps(from[0], to[0]), from[0] as usize * N);
    let mut result = vec![0; to[0] as usize * to[1] as usize * 4];
    // One spare sum lets a pixel of three be read as four, which is one vector.
    let mut sums = vec![0.0_f32; stride + 1];
    for (row, out) in taps(from[1], to[1]).iter().zip(result.chunks_exact_mut(to[0] as usize * 4)) {
        sums.fill(0.0);
        for (line, weight) in pixels[row.first * stride..].chunks_exact(stride).zip(&row.weights) {
            let weight = f32::from(*weight) / (WHOLE * WHOLE) as f32;
            sums.iter_mut().zip(line).for_each(|(sum, byte)| *sum += f32::from(*byte) * weight);
        }
        for (column, out) in columns.iter().zip(out.as_chunks_mut::<4>().0) {
            let mut pixel = [0.0_f32; 4];
            for (channels, weight) in sums[column.first * N..].windows(4).step_by(N).zip(&column.weights) {
                pixel = std::array::from_fn(|channel| pixel[channel] + channels[channel] * f32::from(*weight));
            }
            // Adding 2^23 leaves the rounded number in the low bits, much faster than a saturating cast.
            *out = pixel.map(|channel| (channel + 8_388_608.0).to_bits() as u8);
            if N == 3 {
                out[3] = 255;
            }
        }
    }
    result
}
