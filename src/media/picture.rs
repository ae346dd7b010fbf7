//! A picture made ready to draw: premultiplied, and at no more detail than it is ever shown at.

use super::area::Area;
use super::raster::{self, Raster};
use super::resample::{RGB, RGBA, resample, resample_part};
use super::{Coverage, Reel, ReelFrame};
use crate::model::{Axes, Rect, Size, UvRect, xy};
use image::DynamicImage;
use std::path::Path;
use std::sync::Arc;

/// A picture may be drawn this many times smaller than it is stored before plain bilinear sampling shimmers.
const SAFE_REDUCTION: f64 = 1.3;
/// So many clear texels round a trimmed picture make the outermost cells of its `Coverage` clear.
const LEAST_MARGIN: i64 = 10;
/// A flat picture is kept whole unless at least so many of its pixels, and a quarter of them, can be left out.
const LEAST_TRIMMED_PIXELS: usize = 1 << 18;

/// A file or one frame of it, and the detail at which it is wanted.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct PictureKey {
    pub file: Arc<Path>,
    /// How many times the file has been saved again.
    pub version: u32,
    /// Which frame of a moving picture this is. It lies apart, so that the keys of still pictures stay small.
    pub frame: Option<Arc<ReelFrame>>,
    /// The size of the largest level.
    size: [u32; 2],
    level_count: u32,
    /// How many frames lie side by side in the picture, which is one unless it is a sheet.
    frames: u32,
    /// The axes along which what is clear all round the paint is left out.
    pub(super) trims: Axes,
}

impl PictureKey {
    /// The key for a picture of `own_size` that is shown at sizes from `smallest` to `largest`.
    pub(super) fn new(file: Arc<Path>, version: u32, own_size: [u32; 2], smallest: Size, largest: Size) -> Self {
        let size = [stored_side(own_size[0], largest.x), stored_side(own_size[1], largest.y)];
        Self {
            file,
            version,
            frame: None,
            size,
            level_count: levels_needed(size, smallest),
            frames: 1,
            trims: Axes::NEITHER,
        }
    }

    /// The key for a sheet of `own_size` that is shown, were it whole, at `shown`.
    pub(super) fn of_sheet(file: Arc<Path>, version: u32, own_size: [u32; 2], frames: u32, shown: Size) -> Self {
        // No texel may belong to two frames, so each frame is a whole number of them wide, and is never halved.
        let frame_width = stored_side((own_size[0] / frames).max(1), shown.x / f64::from(frames));
        let size = [frame_width * frames, stored_side(own_size[1], shown.y)];
        Self { file, version, frame: None, size, level_count: 1, frames, trims: Axes::NEITHER }
    }

    /// This key, or one for just the `largest` size if that needs no levels. Sampling between two levels makes a gentle
    /// zoom cost the software GPU twice as much.
    pub fn without_needless_levels(self, smallest: Size, largest: Size) -> Self {
        let size = [largest.x, largest.y].map(|side| side.round().max(1.0) as u32);
        let size = [size[0].min(self.size[0]), size[1].min(self.size[1])];
        if self.level_count > 1 && levels_needed(size, smallest) == 1 {
            Self { size, level_count: 1, ..self }
        } else {
            self
        }
    }

    /// The key for a picture that repeats along some axes, where its clear parts keep the repeats apart.
    pub fn repeating(self, repeats: Axes) -> Self {
        Self { trims: Axes { x: self.trims.x && !repeats.x, y: self.trims.y && !repeats.y }, ..self }
    }

    /// The texels that are kept of a picture of `own_size`, which has paint in just one area.
    ///
    /// The outermost are clear at every level, unless they are the picture's own. So the texture may be sampled past
    /// its edges as if it were the whole.
    fn kept_texels(&self, painted: Area, own_size: [u32; 2]) -> Area {
        let whole = Area::whole(self.size);
        let margin = LEAST_MARGIN.max(2 << self.level_count);
        let scaled = |edge: i64, axis: usize| edge * i64::from(self.size[axis]) / i64::from(own_size[axis]);

        let mut kept = whole;
        if self.trims.x {
            kept.left = scaled(painted.left, 0) - margin;
            kept.right = scaled(painted.right, 0) + margin;
        }
        if self.trims.y {
            kept.top = scaled(painted.top, 1) - margin;
            kept.bottom = scaled(painted.bottom, 1) + margin;
        }
        kept.overlap(whole)
    }

    pub fn reel(&self) -> Option<&Reel> {
        self.frame.as_ref().map(|frame| &frame.reel)
    }

    pub fn has_detail_of(&self, other: &Self) -> bool {
        self.size == other.size && self.level_count == other.level_count
    }

    /// How much memory the picture takes on the GPU, at most.
    pub fn bytes(&self) -> usize {
        let bytes_of_level = |level: u32| {
            let [width, height] = self.size.map(|side| (side >> level).max(1) as usize);
            width * height * RGBA
        };
        (0..self.level_count).map(bytes_of_level).sum()
    }
}

fn stored_side(own_side: u32, longest_shown: f64) -> u32 {
    let is_needlessly_long = f64::from(own_side) > longest_shown * SAFE_REDUCTION;
    if is_needlessly_long { longest_shown.round().max(1.0) as u32 } else { own_side }
}

fn levels_needed(stored_size: [u32; 2], smallest_shown: Size) -> u32 {
    let reduction = smallest_shown.max(xy(1.0, 1.0)).scale_to_cover(Size::from(stored_size));
    let halvings_wanted = if reduction > SAFE_REDUCTION { reduction.log2().ceil() as u32 } else { 0 };
    let halvings_possible = stored_size[0].max(stored_size[1]).ilog2();
    1 + halvings_wanted.min(halvings_possible)
}

/// The pixels that a `PictureKey` asks for.
pub(crate) struct Picture {
    /// Each level is half the size of the one before.
    pub levels: Vec<MipLevel>,
    pub coverage: Coverage,
    /// The part of the picture that the levels and the coverage are of. The rest is clear.
    pub kept: UvRect,
    frames: u32,
}

/// A picture at one size.
pub(crate) struct MipLevel {
    pub size: [u32; 2],
    /// The pixels, premultiplied.
    pub rgba: Vec<u8>,
}

impl MipLevel {
    fn resampled(&self, size: [u32; 2], frames: u32) -> Self {
        Self { size, rgba: resample::<RGBA>(&self.rgba, self.size, size, frames) }
    }
}

impl Picture {
    pub(super) fn new(image: DynamicImage, key: &PictureKey) -> Self {
        let own_size = [image.width(), image.height()];
        if let Some(painted) = painted_part(&image, key) {
            drop(image);
            return Self::of_painted_part(painted, own_size, key);
        }

        let has_alpha = image.color().has_alpha();
        let PictureKey { size, frames, .. } = *key;

        let rgba = if has_alpha {
            let rgba = premultiplied(image.into_rgba8().into_raw());
            if size == own_size { rgba } else { resample::<RGBA>(&rgba, own_size, size, frames) }
        } else {
            let rgb = image.into_rgb8().into_raw();
            if size == own_size { with_alpha(&rgb) } else { resample::<RGB>(&rgb, own_size, size, frames) }
        };

        let coverage = if has_alpha { Coverage::of(&rgba, size) } else { Coverage::Opaque };
        let levels = halve_repeatedly(MipLevel { size, rgba }, key.level_count as usize);
        Self { levels, coverage, kept: UvRect::WHOLE, frames }
    }

    /// A picture of `own_size` that is clear but for one part.
    pub(super) fn of_painted_part(painted: Raster, own_size: [u32; 2], key: &PictureKey) -> Self {
        if key.frames > 1 {
            return Self::new(painted.into_area(Area::whole(own_size)).into_image().into(), key);
        }

        let area = painted.area;
        let kept = key.kept_texels(area, own_size);
        let rgba = if key.size == own_size || area.is_empty() {
            premultiplied(painted.into_area(kept).pixels.into_flattened())
        } else {
            resample_part(&premultiplied(painted.pixels.into_flattened()), area, own_size, key.size, kept)
        };

        let size = kept.size();
        let uv = |x: i64, y: i64| xy(x as f64, y as f64) / Size::from(key.size);
        Self {
            coverage: Coverage::of(&rgba, size),
            levels: halve_repeatedly(MipLevel { size, rgba }, key.level_count as usize),
            kept: UvRect(Rect { min: uv(kept.left, kept.top), max: uv(kept.right, kept.bottom) }),
            frames: 1,
        }
    }

    pub fn white() -> Self {
        let level = MipLevel { size: [1, 1], rgba: vec![u8::MAX; RGBA] };
        Self { levels: vec![level], coverage: Coverage::Opaque, kept: UvRect::WHOLE, frames: 1 }
    }

    /// A round white spot that fades out towards its rim. It is so soft that it needs no smaller levels.
    pub fn speck() -> Self {
        const SIDE: u32 = 32;
        let alpha_at = |index: u32| {
            let from_center = Size::from([index % SIDE, index / SIDE]) / f64::from(SIDE - 1) * 2.0 - 1.0;
            let fullness = (1.0 - from_center.length().powi(2)).max(0.0);
            (fullness.powi(2) * 255.0).round() as u8
        };

        let size = [SIDE, SIDE];
        let rgba: Vec<u8> = (0..SIDE * SIDE).flat_map(|index| [alpha_at(index); RGBA]).collect();
        Self {
            coverage: Coverage::of(&rgba, size),
            levels: vec![MipLevel { size, rgba }],
            kept: UvRect::WHOLE,
            frames: 1,
        }
    }

    /// Reduces the picture, if need be, to the longest side that a GPU takes.
    pub fn within(self, longest_side: u32) -> Self {
        let largest = &self.levels[0];
        let frames = self.frames.min(longest_side);
        let [width, height] = largest.size.map(|side| side.min(longest_side));
        let size = [width / frames * frames, height];
        if size == largest.size {
            return self;
        }

        let reduced = largest.resampled(size, frames);
        let coverage = Coverage::of(&reduced.rgba, size);
        Self { levels: halve_repeatedly(reduced, self.levels.len()), coverage, kept: self.kept, frames }
    }
}

/// The part that has paint, if leaving out the rest is worth a copy. Planes are often exported at the canvas's size.
fn painted_part(image: &DynamicImage, key: &PictureKey) -> Option<Raster> {
    let whole = Area::whole([image.width(), image.height()]);
    let image = image.as_rgba8().filter(|_| key.trims == Axes::BOTH && whole.pixel_count() > LEAST_TRIMMED_PIXELS)?;
    let (pixels, _) = image.as_chunks();

    let painted = raster::painted_area(pixels, whole);
    let clear_count = whole.pixel_count() - painted.pixel_count();
    let is_worth_it = clear_count >= LEAST_TRIMMED_PIXELS.max(whole.pixel_count() / 4);
    is_worth_it.then(|| Raster::cut_from(pixels, whole, painted))
}

fn halve_repeatedly(largest: MipLevel, most_levels: usize) -> Vec<MipLevel> {
    let mut levels = vec![largest];
    while levels.len() < most_levels
        && let Some(smallest) = levels.last()
        && smallest.size != [1, 1]
    {
        let half_size = smallest.size.map(|side| (side / 2).max(1));
        levels.push(smallest.resampled(half_size, 1));
    }
    levels
}

fn premultiplied(mut rgba: Vec<u8>) -> Vec<u8> {
    let (pixels, _) = rgba.as_chunks_mut::<RGBA>();
    for pixel in pixels {
        let word = u32::from_le_bytes(*pixel);
        let alpha = u32::from(pixel[3]);
        let red_and_blue = scale_two_channels(word, alpha);
        let green = scale_two_channels(word >> 8, alpha) & 0xff;
        *pixel = (red_and_blue | green << 8 | alpha << 24).to_le_bytes();
    }
    rgba
}

/// Multiplies the first and the third byte of a word by `alpha / 255`, rounded, in one multiplication.
#[inline]
fn scale_two_channels(word: u32, alpha: u32) -> u32 {
    const BOTH_CHANNELS: u32 = 0x00ff_00ff;
    const HALF_IN_BOTH: u32 = 0x0080_0080;

    let products = (word & BOTH_CHANNELS) * alpha + HALF_IN_BOTH;
    // Adding a 256th before dividing by 256 divides by 255.
    let corrected = products + ((products >> 8) & BOTH_CHANNELS);
    (corrected >> 8) & BOTH_CHANNELS
}

fn with_alpha(rgb: &[u8]) -> Vec<u8> {
    let (pixels, _) = rgb.as_chunks::<RGB>();
    let rgba: Vec<[u8; RGBA]> = pixels.iter().map(|&[red, green, blue]| [red, green, blue, u8::MAX]).collect();
    rgba.into_flattened()
}
