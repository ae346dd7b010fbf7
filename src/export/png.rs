//! A frame as a PNG file.

use crate::source::{Code, Problem};
use image::codecs::png::{CompressionType, FilterType, PngEncoder};
use image::{ExtendedColorType, ImageEncoder};

pub(crate) fn png(rgba: &[u8], [width, height]: [u32; 2]) -> Result<Vec<u8>, Problem> {
    let mut file = Vec::new();
    PngEncoder::new_with_quality(&mut file, CompressionType::Fast, FilterType::Adaptive)
        .write_image(rgba, width, height, ExtendedColorType::Rgba8)
        .map_err(|error| Problem::error(Code::FailedWrite, format!("cannot make a PNG: {error}")))?;
    Ok(file)
}
