//! Which parts of a picture are clear and which opaque, so that the renderer draws only what shows.

use crate::model::{Point, Size, UvRect};

const CELL: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Cover {
    Clear,
    Opaque,
    Partial,
}

pub(crate) struct Coverage {
    size: [u32; 2],
    /// For each cell, its alphas joined by OR and by AND; none for a picture that is opaque all over.
    cells: Vec<[u8; 2]>,
}

impl Coverage {
    pub(super) fn opaque(size: [u32; 2]) -> Self {
        Self { size, cells: Vec::new() }
    }

    pub(super) fn of(rgba: &[u8], size: [u32; 2]) -> Self {
        let (width, mut cells) = (size[0] as usize, Vec::new());
        for band in rgba.as_chunks::<4>().0.chunks(width * CELL) {
            let (mut any, mut all) = (vec![0; width], vec![u32::MAX; width]);
            for row in band.chunks(width) {
                for ((any, all), pixel) in any.iter_mut().zip(&mut all).zip(row) {
                    *any |= u32::from_le_bytes(*pixel);
                    *all &= u32::from_le_bytes(*pixel);
                }
            }
            let alpha =
                |pixels: &[u32], join: fn(u32, u32) -> u32| (pixels.iter().copied().fold(pixels[0], join) >> 24) as u8;
            cells.extend(
                any.chunks(CELL)
                    .zip(all.chunks(CELL))
                    .map(|(any, all)| [alpha(any, |a, b| a | b), alpha(all, |a, b| a & b)]),
            );
        }
        Self { size, cells }
    }

    /// Of a part of the picture, and of `margin` pixels around it, which filtering reaches into.
    pub fn under(&self, UvRect(part): UvRect, margin: f64) -> Cover {
        if self.cells.is_empty() {
            return Cover::Opaque;
        }
        let size = Size::from(self.size);
        let cell = |pixel: Point| pixel.min(size - 1.0) / CELL as f64;
        let (first, last) =
            (cell(part.min.min(part.max) * size - margin), cell(part.min.max(part.max) * size + margin));
        let rows =
            self.cells.chunks((self.size[0] as usize).div_ceil(CELL)).take(last.y as usize + 1).skip(first.y as usize);
        let cells = rows.flat_map(|row| &row[first.x as usize..=last.x as usize]);
        match cells.fold([0, 255], |[any, all], cell| [any | cell[0], all & cell[1]]) {
            [0, _] => Cover::Clear,
            [_, 255] => Cover::Opaque,
            _ => Cover::Partial,
        }
    }
}
