//! Which parts of a picture are clear and which opaque, so that the renderer draws only what shows.

use super::hull::{HullSide, hull};
use crate::model::{Point, Size, UvRect};

/// A picture is summed up in squares of this many pixels a side.
const CELL_SIDE: usize = 8;

/// How a part of a picture covers what lies under it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Cover {
    Clear,
    Opaque,
    Partial,
}

/// A coarse map of a picture's alpha.
pub(crate) enum Coverage {
    /// The picture has no pixel that is not opaque.
    Opaque,
    /// The picture is summed up cell by cell, in rows.
    Cells { picture_size: [u32; 2], cells: Vec<AlphaBits>, hull: Option<Vec<HullSide>> },
}

/// The alphas of some pixels, joined bit by bit.
#[derive(Clone, Copy)]
pub(crate) struct AlphaBits {
    in_any: u8,
    in_all: u8,
}

impl AlphaBits {
    const OF_NO_PIXELS: Self = Self { in_any: 0, in_all: u8::MAX };

    fn join(self, other: Self) -> Self {
        Self { in_any: self.in_any | other.in_any, in_all: self.in_all & other.in_all }
    }

    fn cover(self) -> Cover {
        if self.in_any == 0 {
            Cover::Clear
        } else if self.in_all == u8::MAX {
            Cover::Opaque
        } else {
            Cover::Partial
        }
    }
}

impl Coverage {
    pub(super) fn of(rgba: &[u8], picture_size: [u32; 2]) -> Self {
        let width = picture_size[0] as usize;
        let (pixels, _) = rgba.as_chunks::<4>();

        let mut cells = Vec::new();
        for band in pixels.chunks(width * CELL_SIDE) {
            push_row_of_cells(&mut cells, band, width);
        }
        if cells.iter().all(|cell| cell.cover() == Cover::Opaque) {
            return Self::Opaque;
        }
        Self::Cells { picture_size, cells, hull: hull(pixels, picture_size) }
    }

    /// The sides around all that shows. There are some only if the outermost pixels are all clear.
    pub fn hull(&self) -> Option<&[HullSide]> {
        if let Self::Cells { hull, .. } = self { hull.as_deref() } else { None }
    }

    /// The cover of a part of the picture, and of `margin` pixels around it, which filtering reaches into.
    pub fn under(&self, UvRect(part): UvRect, margin: f64) -> Cover {
        let Self::Cells { picture_size, cells, .. } = self else { return Cover::Opaque };
        let size = Size::from(*picture_size);

        // The part of a mirrored picture runs backwards.
        let top_left = part.min.min(part.max) * size - margin;
        let bottom_right = part.min.max(part.max) * size + margin;
        let cell_at = |pixel: Point| pixel.min(size - 1.0) / CELL_SIDE as f64;
        let first = cell_at(top_left);
        let last = cell_at(bottom_right);

        let cells_across = (picture_size[0] as usize).div_ceil(CELL_SIDE);
        let rows = cells.chunks(cells_across).take(last.y as usize + 1).skip(first.y as usize);
        let mut joined = AlphaBits::OF_NO_PIXELS;
        for row in rows {
            joined = row[first.x as usize..=last.x as usize].iter().fold(joined, |joined, cell| joined.join(*cell));
            if joined.cover() == Cover::Partial {
                break;
            }
        }
        joined.cover()
    }
}

/// Sums up a band of pixels that is one cell high.
fn push_row_of_cells(cells: &mut Vec<AlphaBits>, band: &[[u8; 4]], width: usize) {
    // Whole pixels are joined down each column first, which the compiler can do several columns at a time.
    let mut in_any = vec![0; width];
    let mut in_all = vec![u32::MAX; width];
    for row in band.chunks(width) {
        for ((in_any, in_all), pixel) in in_any.iter_mut().zip(&mut in_all).zip(row) {
            *in_any |= u32::from_le_bytes(*pixel);
            *in_all &= u32::from_le_bytes(*pixel);
        }
    }

    let alpha = |pixel: u32| (pixel >> 24) as u8;
    let columns_of_cells = in_any.chunks(CELL_SIDE).zip(in_all.chunks(CELL_SIDE));
    cells.extend(columns_of_cells.map(|(in_any, in_all)| AlphaBits {
        in_any: alpha(in_any.iter().fold(0, |joined, column| joined | column)),
        in_all: alpha(in_all.iter().fold(u32::MAX, |joined, column| joined & column)),
    }));
}
