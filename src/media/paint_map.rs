//! Where pictures have paint, so that an artist can point at a layer.

use super::{Coverage, Picture, PictureKey};
use crate::model::{Point, Rect, Size, xy};
use std::collections::HashMap;
use std::sync::Arc;

/// Fainter paint, such as the rim of a glow, lets a click through to what lies under it.
const FAINTEST_PAINT: u8 = 32;

/// Which pixels of a picture have paint.
pub(crate) struct PaintMap {
    /// The part of the picture that the bits are of. The rest is clear.
    kept: Rect,
    size: [usize; 2],
    /// One bit a pixel, with each row beginning a word.
    bits: Vec<u64>,
    /// The part of the picture that has all of the paint, from 0 to 1. A clear picture has none.
    pub bounds: Option<Rect>,
}

impl PaintMap {
    fn of(picture: &Picture) -> Self {
        let kept = picture.kept.0;
        if matches!(picture.coverage, Coverage::Opaque) {
            return Self { kept, size: [1, 1], bits: vec![1], bounds: Some(kept) };
        }

        let level = &picture.levels[0];
        let size = level.size.map(|side| side as usize);
        let word_of = |pixels: &[[u8; 4]]| {
            pixels.iter().rev().fold(0, |word, pixel| word << 1 | u64::from(pixel[3] >= FAINTEST_PAINT))
        };
        let rows = level.rgba.as_chunks().0.chunks(size[0]);
        let bits: Vec<_> = rows.flat_map(|row| row.chunks(64).map(word_of)).collect();

        let words_a_row = size[0].div_ceil(64);
        let painted_words = bits.iter().enumerate().filter(|(_, word)| **word != 0);
        let part_of_word = |(index, word): (usize, &u64)| {
            let corner = xy((index % words_a_row * 64) as f64, (index / words_a_row) as f64);
            let first = corner + Point::from([word.trailing_zeros(), 0]);
            let end = corner + Point::from([64 - word.leading_zeros(), 1]);
            Rect { min: kept.point(first / Size::from(level.size)), max: kept.point(end / Size::from(level.size)) }
        };
        let bounds = painted_words.map(part_of_word).reduce(Rect::union);
        Self { kept, size, bits, bounds }
    }

    /// The point is in shares of the picture's size.
    pub fn has_paint_at(&self, point: Point) -> bool {
        if !self.kept.contains(point) {
            return false;
        }

        let point = (point - self.kept.min) / self.kept.size();
        let [width, height] = self.size;
        let x = ((point.x * width as f64) as usize).min(width - 1);
        let y = ((point.y * height as f64) as usize).min(height - 1);
        self.bits[y * width.div_ceil(64) + x / 64] >> (x % 64) & 1 == 1
    }
}

/// The maps of the pictures that are on the GPU. There are none until they are asked for.
#[derive(Default)]
pub(crate) struct PaintMaps(Option<HashMap<PictureKey, Arc<PaintMap>>>);

impl PaintMaps {
    pub fn begin_keeping(&mut self) {
        self.0.get_or_insert_default();
    }

    pub fn add(&mut self, key: &PictureKey, picture: &Picture) {
        if let Some(maps) = &mut self.0 {
            maps.insert(key.clone(), Arc::new(PaintMap::of(picture)));
        }
    }

    pub fn retain(&mut self, keep: impl Fn(&PictureKey) -> bool) {
        if let Some(maps) = &mut self.0 {
            maps.retain(|key, _| keep(key));
        }
    }

    /// Until a picture is ready, another of the same file is shown, and so that one's map counts.
    pub fn get(&self, key: &PictureKey) -> Option<Arc<PaintMap>> {
        let maps = self.0.as_ref()?;
        let of_same_file = || maps.iter().find(|(other, _)| other.file == key.file).map(|(_, map)| map);
        maps.get(key).or_else(of_same_file).cloned()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use image::RgbaImage;
    use std::path::Path;

    #[test]
    fn paint_is_found_to_the_pixel_and_a_faint_veil_is_none() {
        let is_painted = |x: u32, y: u32| (60..130).contains(&x) && (10..20).contains(&y);
        let image = RgbaImage::from_fn(200, 50, |x, y| [9, 9, 9, if is_painted(x, y) { 255 } else { 20 }].into());
        let size = xy(200.0, 50.0);
        let key = PictureKey::new(Path::new("a.png").into(), 0, [200, 50], size, size);
        let map = PaintMap::of(&Picture::new(image.clone().into(), &key));

        assert_eq!(map.bounds, Some(Rect { min: xy(0.3, 0.2), max: xy(0.65, 0.4) }));
        for (x, y, _) in image.enumerate_pixels() {
            assert_eq!(map.has_paint_at((Point::from([x, y]) + 0.5) / size), is_painted(x, y), "{x}, {y}");
        }
    }
}
