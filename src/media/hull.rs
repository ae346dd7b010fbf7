//! A polygon around all that is not clear in a picture, so that little more than a sprite itself is drawn.

use crate::model::{Point, Size, xy};
use std::f64::consts::TAU;

/// So many sides come within two parts in a hundred of a circle's area.
const SIDES: u32 = 16;

/// One side of a hull. The points inside have `outwards.dot(uv)` no greater than `limit`.
#[derive(Clone, Copy)]
pub(crate) struct HullSide {
    pub outwards: Point,
    pub limit: f64,
}

/// The sides around all that shows when a picture is filtered bilinearly. There are none unless its rim is clear.
pub(super) fn hull(pixels: &[[u8; 4]], size: [u32; 2]) -> Option<Vec<HullSide>> {
    let width = size[0] as usize;
    let has_ink = |pixel: &[u8; 4]| pixel[3] != 0;
    let sides = pixels.chunks(width).flat_map(|row| [&row[0], &row[width - 1]]);
    if pixels[..width].iter().chain(&pixels[pixels.len() - width..]).chain(sides).any(has_ink) {
        return None;
    }

    let mut row_ends = Vec::new();
    for (y, row) in pixels.chunks(width).enumerate() {
        let Some(first) = row.iter().position(has_ink) else { continue };
        let last = row.iter().rposition(has_ink).unwrap_or(first);
        row_ends.extend([first, last].map(|x| xy(x as f64, y as f64) + 0.5));
    }

    let side = |index: u32| {
        let (sin, cos) = (TAU * f64::from(index) / f64::from(SIDES)).sin_cos();
        let furthest = row_ends.iter().map(|center| center.dot(xy(cos, sin))).fold(f64::NEG_INFINITY, f64::max);
        // A texel shows as far as the centres of its neighbours.
        HullSide { outwards: xy(cos, sin) * Size::from(size), limit: furthest + cos.abs() + sin.abs() }
    };
    Some((0..SIDES).map(side).collect())
}
