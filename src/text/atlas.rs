//! One picture that holds every glyph drawn so far, packed in shelves.

use crate::model::{Rect, Size};
use std::ops::Range;

/// Every GPU takes a texture of this side.
const LARGEST_SIDE: u32 = 8192;
/// Past this side, old glyphs are dropped between frames: resizing a window would otherwise fill any atlas.
const ROOMY_SIDE: u32 = 2048;

pub(crate) struct Atlas {
    pub side: u32,
    /// Coverage, a byte a pixel.
    pub pixels: Vec<u8>,
    shelves: Vec<Shelf>,
    changed_rows: Range<u32>,
}

struct Shelf {
    top: u32,
    height: u32,
    used: u32,
}

impl Default for Atlas {
    fn default() -> Self {
        Self { side: 256, pixels: vec![0; 256 * 256], shelves: Vec::new(), changed_rows: 0..256 }
    }
}

impl Atlas {
    /// Where the glyph went, in pixels, which stays true as the atlas grows.
    pub(super) fn add(&mut self, [width, height]: [u32; 2], coverage: &[u8]) -> Option<Rect> {
        let [x, y] = loop {
            match self.room_for(width + 1, height + 1) {
                Some(corner) => break corner,
                None if self.side < LARGEST_SIDE => self.grow(),
                None => return None,
            }
        };
        for (row, line) in (y..).zip(coverage.chunks(width as usize)) {
            self.pixels[(row * self.side + x) as usize..][..line.len()].copy_from_slice(line);
        }
        let changed = if self.changed_rows.is_empty() { y..y } else { self.changed_rows.clone() };
        self.changed_rows = changed.start.min(y)..changed.end.max(y + height);
        Some(Rect::at([x, y].into(), Size::from([width, height])))
    }

    fn room_for(&mut self, width: u32, height: u32) -> Option<[u32; 2]> {
        let (height, side) = (height.next_multiple_of(8), self.side);
        if let Some(shelf) = self.shelves.iter_mut().find(|shelf| shelf.height == height && shelf.used + width <= side)
        {
            shelf.used += width;
            return Some([shelf.used - width, shelf.top]);
        }
        let top = self.shelves.last().map_or(0, |shelf| shelf.top + shelf.height);
        (top + height <= side && width <= side).then(|| {
            self.shelves.push(Shelf { top, height, used: width });
            [0, top]
        })
    }

    fn grow(&mut self) {
        let side = self.side as usize;
        let mut pixels = vec![0; 4 * side * side];
        pixels
            .chunks_mut(2 * side)
            .zip(self.pixels.chunks(side))
            .for_each(|(wide, row)| wide[..side].copy_from_slice(row));
        (self.pixels, self.side) = (pixels, 2 * self.side);
        self.changed_rows = 0..self.side;
    }

    pub(super) fn is_crowded(&self) -> bool {
        self.side > ROOMY_SIDE
    }

    /// The rows that have changed since this was last asked.
    pub fn take_changes(&mut self) -> Range<u32> {
        std::mem::take(&mut self.changed_rows)
    }
}
