//! Painting patches over one another, into whole frames.

use super::AnimatedFile;
use super::patch::{Disposal, Patch};
use crate::media::raster::over;
use crate::media::resample::RGBA;
use crate::source::Problem;
use image::RgbaImage;
use std::collections::VecDeque;

/// Layers that play one file out of step each need a painting of their own. This is the room for those.
const PAINTINGS_BYTES: usize = 64 << 20;
const FEWEST_PAINTINGS: usize = 2;
const MOST_PAINTINGS: usize = 64;

/// Gives the frames of an animated file, each from the nearest earlier one that it gave.
pub(in crate::media) struct Painter {
    file: AnimatedFile,
    /// The one that was used last comes last.
    paintings: VecDeque<Painting>,
}

/// A whole frame, with straight alpha.
struct Painting {
    image: RgbaImage,
    /// How many of the file's patches it has come through.
    patch_count: usize,
    /// What the area of the last of them becomes before the next, unless it is kept.
    after_disposal: Option<RgbaImage>,
}

impl Painter {
    pub fn new(file: AnimatedFile) -> Self {
        Self { file, paintings: VecDeque::new() }
    }

    pub fn frame(&mut self, index: usize) -> Result<RgbaImage, Problem> {
        if index >= self.file.patches.len() {
            return Err(self.file.damaged(index, "it is not there"));
        }

        let mut painting = self.take_painting_for(index);
        let painted = self.paint_up_to(index, &mut painting).map(|()| painting.image.clone());
        // After the last frame there is nothing to go on to.
        if painting.patch_count < self.file.patches.len() {
            self.keep(painting);
        }
        painted
    }

    /// The painting from which the fewest patches lead to a frame.
    fn take_painting_for(&mut self, index: usize) -> Painting {
        let usable = self.paintings.iter().enumerate().filter(|(_, painting)| painting.patch_count <= index + 1);
        let nearest = usable.max_by_key(|(_, painting)| painting.patch_count).map(|(position, _)| position);
        let nearest = nearest.and_then(|position| self.paintings.remove(position));

        let painted = nearest.as_ref().map_or(0, |painting| painting.patch_count);
        let fresh_start = (painted..=index).rev().find(|start| self.needs_nothing_earlier(*start));
        match (fresh_start, nearest) {
            (None, Some(nearest)) => nearest,
            (start, _) => Painting::clear(self.file.size, start.unwrap_or(0)),
        }
    }

    /// Whether this frame and all after it come out the same if painting begins here.
    fn needs_nothing_earlier(&self, index: usize) -> bool {
        let AnimatedFile { patches, size, .. } = &self.file;
        let replaces_all = |patch: &Patch| patch.size == *size && !patch.blends && patch.disposal != Disposal::Restore;
        let clears_all = |patch: &Patch| patch.size == *size && patch.disposal == Disposal::Clear;
        replaces_all(&patches[index]) || patches[..index].last().is_some_and(clears_all)
    }

    fn paint_up_to(&mut self, index: usize, painting: &mut Painting) -> Result<(), Problem> {
        for next in painting.patch_count..=index {
            let pixels = self.file.decode(next)?;
            if let Some(after_disposal) = painting.after_disposal.take() {
                painting.replace(&self.file.patches[next - 1], &after_disposal);
            }
            painting.add(&self.file.patches[next], &pixels);
        }
        Ok(())
    }

    fn keep(&mut self, painting: Painting) {
        let room = (PAINTINGS_BYTES / painting.image.len()).clamp(FEWEST_PAINTINGS, MOST_PAINTINGS);
        if self.paintings.len() == room {
            self.paintings.pop_front();
        }
        self.paintings.push_back(painting);
    }
}

impl Painting {
    fn clear([width, height]: [u32; 2], patch_count: usize) -> Self {
        Self { image: RgbaImage::new(width, height), patch_count, after_disposal: None }
    }

    fn add(&mut self, patch: &Patch, pixels: &RgbaImage) {
        let [width, height] = patch.size;
        self.after_disposal = match patch.disposal {
            Disposal::Keep => None,
            Disposal::Clear => Some(RgbaImage::new(width, height)),
            Disposal::Restore => {
                let rows: Vec<&[u8]> = self.rows_under(patch).map(|row| &*row).collect();
                RgbaImage::from_raw(width, height, rows.concat())
            }
        };

        if patch.blends {
            self.blend(patch, pixels)
        } else {
            self.replace(patch, pixels)
        }
        self.patch_count += 1;
    }

    fn replace(&mut self, patch: &Patch, pixels: &RgbaImage) {
        for (row, new_row) in self.rows_under(patch).zip(rows_of(pixels)) {
            row.copy_from_slice(new_row);
        }
    }

    fn blend(&mut self, patch: &Patch, pixels: &RgbaImage) {
        for (row, new_row) in self.rows_under(patch).zip(rows_of(pixels)) {
            for (pixel, new_pixel) in row.as_chunks_mut().0.iter_mut().zip(new_row.as_chunks().0) {
                *pixel = over(*new_pixel, *pixel);
            }
        }
    }

    fn rows_under(&mut self, patch: &Patch) -> impl Iterator<Item = &mut [u8]> {
        let [left, top] = patch.corner.map(|side| side as usize);
        let [width, height] = patch.size.map(|side| side as usize);
        let stride = self.image.width() as usize * RGBA;
        let rows = self.image.chunks_exact_mut(stride).skip(top).take(height);
        rows.map(move |row| &mut row[left * RGBA..(left + width) * RGBA])
    }
}

fn rows_of(image: &RgbaImage) -> impl Iterator<Item = &[u8]> {
    image.chunks_exact(image.width() as usize * RGBA)
}
