//! A glyph that its font keeps as a PNG picture.

use crate::model::Size;
use crate::source::{files, limits};
use harfrust::font::glyph::bitmap::{BitmapGlyph, Pixels};
use image::imageops::{self, FilterType};
use image::{ImageFormat, ImageReader, Limits, Rgba};

/// Gives premultiplied pixels, row by row.
pub(super) fn paint(glyph: &BitmapGlyph, size: Size) -> Option<Vec<[u8; 4]>> {
    let Pixels::Png(png) = glyph.pixels() else { return None };
    let mut largest = Limits::default();
    largest.max_image_width = Some(limits::GLYPH_PICTURE_SIDE);
    largest.max_image_height = Some(limits::GLYPH_PICTURE_SIDE);

    let mut reader = ImageReader::with_format(files::in_memory(png.to_vec()), ImageFormat::Png);
    reader.limits(largest);
    let mut picture = reader.decode().ok()?.into_rgba8();
    for Rgba([colours @ .., alpha]) in picture.pixels_mut() {
        *colours = colours.map(|channel| (u16::from(channel) * u16::from(*alpha) / 255) as u8);
    }

    let resized = imageops::resize(&picture, size.x as u32, size.y as u32, FilterType::Triangle);
    Some(resized.pixels().map(|pixel| pixel.0).collect())
}
