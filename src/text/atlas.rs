//! One picture that holds every glyph drawn so far, packed in shelves.

use crate::model::{Point, Rect, Size};
use std::ops::Range;

const FIRST_SIDE: u32 = 256;
/// Every GPU takes a texture of this side.
const LARGEST_SIDE: u32 = 8192;
/// Past this side, old glyphs are dropped between frames: resizing a window would otherwise fill any atlas.
const LARGEST_KEPT_SIDE: u32 = 2048;
/// The empty pixels all round each glyph, which its edges fade into when it is drawn off the grid.
const MARGIN: u32 = 1;
/// A shelf's height is a multiple of this, or for a tall one of more, so that glyphs of like height share one.
const SHELF_HEIGHT_STEP: u32 = 8;

/// A square picture of glyphs, which doubles its side when it is full.
pub(crate) struct Atlas {
    pub side: u32,
    /// The alpha of each pixel, row by row.
    pub pixels: Vec<u8>,
    shelves: Vec<Shelf>,
    changed_rows: Range<u32>,
}

/// A strip across the atlas, filled with glyphs from the left.
struct Shelf {
    top: u32,
    height: u32,
    used_width: u32,
}

impl Default for Atlas {
    fn default() -> Self {
        Self {
            side: FIRST_SIDE,
            pixels: vec![0; (FIRST_SIDE * FIRST_SIDE) as usize],
            shelves: Vec::new(),
            changed_rows: 0..FIRST_SIDE,
        }
    }
}

impl Atlas {
    /// Adds a glyph and tells where it went, in pixels, which stays true as the atlas grows.
    pub(super) fn add(&mut self, [width, height]: [u32; 2], alphas: &[u8]) -> Option<Rect> {
        let [left, top] = loop {
            match self.reserve(width + 2 * MARGIN, height + 2 * MARGIN) {
                Some(corner) => break corner.map(|side| side + MARGIN),
                None if self.side < LARGEST_SIDE => self.grow(),
                None => return None,
            }
        };

        for (y, glyph_row) in (top..).zip(alphas.chunks(width as usize)) {
            let start = (y * self.side + left) as usize;
            self.pixels[start..start + glyph_row.len()].copy_from_slice(glyph_row);
        }
        self.mark_changed(top..top + height);

        Some(Rect::at(Point::from([left, top]), Size::from([width, height])))
    }

    /// Takes room on a shelf, and gives its top left corner.
    fn reserve(&mut self, width: u32, height: u32) -> Option<[u32; 2]> {
        let height = height.next_multiple_of(SHELF_HEIGHT_STEP.max(height.next_power_of_two() / 8));
        for shelf in &mut self.shelves {
            if shelf.height == height && shelf.used_width + width <= self.side {
                let left = shelf.used_width;
                shelf.used_width += width;
                return Some([left, shelf.top]);
            }
        }

        let top = self.shelves.last().map_or(0, |shelf| shelf.top + shelf.height);
        if top + height > self.side || width > self.side {
            return None;
        }
        self.shelves.push(Shelf { top, height, used_width: width });
        Some([0, top])
    }

    fn grow(&mut self) {
        let old_side = self.side as usize;
        let new_side = 2 * old_side;
        let mut pixels = vec![0; new_side * new_side];
        for (new_row, old_row) in pixels.chunks_mut(new_side).zip(self.pixels.chunks(old_side)) {
            new_row[..old_side].copy_from_slice(old_row);
        }

        self.pixels = pixels;
        self.side = new_side as u32;
        self.changed_rows = 0..self.side;
    }

    fn mark_changed(&mut self, rows: Range<u32>) {
        if self.changed_rows.is_empty() {
            self.changed_rows = rows;
        } else {
            self.changed_rows.start = self.changed_rows.start.min(rows.start);
            self.changed_rows.end = self.changed_rows.end.max(rows.end);
        }
    }

    /// How many pixels the glyphs take.
    pub(super) fn used_area(&self) -> u32 {
        self.shelves.iter().map(|shelf| shelf.used_width * shelf.height).sum()
    }

    /// An atlas that one frame needs most of is kept however large it is, or it would be drawn anew for each frame.
    pub(super) fn is_too_large_to_keep(&self, area_of_one_frame: u32) -> bool {
        self.side > LARGEST_KEPT_SIDE && self.used_area() > area_of_one_frame + LARGEST_KEPT_SIDE.pow(2) / 2
    }

    /// The rows that have changed since this was last asked.
    pub fn take_changed_rows(&mut self) -> Range<u32> {
        std::mem::take(&mut self.changed_rows)
    }
}
