//! One picture that holds every glyph drawn so far, packed in shelves.

use super::bitmap::Bitmap;
use super::colour::ColourBitmap;
use crate::model::{Point, Rect, Size};
use std::borrow::Cow;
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
    /// Row by row, the alpha of each pixel, or its premultiplied colour once a glyph has colours of its own.
    pixels: Vec<u8>,
    has_colours: bool,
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
            has_colours: false,
            shelves: Vec::new(),
            changed_rows: 0..FIRST_SIDE,
        }
    }
}

impl Atlas {
    /// Adds a glyph and tells where it went, in pixels, which stays true as the atlas grows.
    pub(super) fn add(&mut self, bitmap: &Bitmap) -> Option<Rect> {
        let pixels = if self.has_colours { &as_white(&bitmap.alphas) } else { &bitmap.alphas };
        self.add_pixels(bitmap.width as u32, pixels)
    }

    pub(super) fn add_coloured(&mut self, bitmap: &ColourBitmap) -> Option<Rect> {
        if !self.has_colours {
            self.pixels = as_white(&self.pixels);
            self.has_colours = true;
        }
        self.add_pixels(bitmap.width as u32, bitmap.rgba.as_flattened())
    }

    /// How many bytes so many pixels take.
    fn bytes_of(&self, pixel_count: u32) -> usize {
        pixel_count as usize * if self.has_colours { 4 } else { 1 }
    }

    fn add_pixels(&mut self, width: u32, pixels: &[u8]) -> Option<Rect> {
        let height = (pixels.len() / self.bytes_of(width)) as u32;
        let [left, top] = loop {
            match self.reserve(width + 2 * MARGIN, height + 2 * MARGIN) {
                Some(corner) => break corner.map(|side| side + MARGIN),
                None if self.side < LARGEST_SIDE => self.grow(),
                None => return None,
            }
        };

        for (y, glyph_row) in (top..).zip(pixels.chunks(self.bytes_of(width))) {
            let start = self.bytes_of(y * self.side + left);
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
        let old_row_bytes = self.bytes_of(self.side);
        let mut pixels = vec![0; 4 * self.pixels.len()];
        for (new_row, old_row) in pixels.chunks_mut(2 * old_row_bytes).zip(self.pixels.chunks(old_row_bytes)) {
            new_row[..old_row_bytes].copy_from_slice(old_row);
        }

        self.pixels = pixels;
        self.side *= 2;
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

    /// The premultiplied colours of some rows.
    pub fn rgba(&self, rows: Range<u32>) -> Cow<'_, [u8]> {
        let pixels = &self.pixels[self.bytes_of(rows.start * self.side)..self.bytes_of(rows.end * self.side)];
        if self.has_colours { Cow::Borrowed(pixels) } else { Cow::Owned(as_white(pixels)) }
    }
}

/// As premultiplied white, a glyph is drawn like any tinted picture.
fn as_white(alphas: &[u8]) -> Vec<u8> {
    alphas.iter().map(|alpha| [*alpha; 4]).collect::<Vec<_>>().into_flattened()
}
