//! JPEG files for print. `image` turns their inks into RGB by a rule of thumb, so its decoder is asked directly.

use super::colour::Profile;
use image::RgbImage;
use zune_jpeg::JpegDecoder;
use zune_jpeg::zune_core::bytestream::ZCursor;
use zune_jpeg::zune_core::colorspace::ColorSpace;
use zune_jpeg::zune_core::options::DecoderOptions;

pub(super) fn has_inks(file: &[u8]) -> bool {
    let mut decoder = decoder_of(file);
    decoder.decode_headers().is_ok() && matches!(decoder.input_colorspace(), Some(ColorSpace::CMYK | ColorSpace::YCCK))
}

/// `size` is the one that the file's header gives.
pub(super) fn decode(file: &[u8], [width, height]: [u32; 2], profile: &Profile) -> Result<RgbImage, String> {
    let mut inks = vec![0; width as usize * height as usize * 4];
    decoder_of(file).decode_into(&mut inks).map_err(|error| error.to_string())?;

    // The file stores how much of each ink is lacking.
    for amount in &mut inks {
        *amount = !*amount;
    }
    let rgb = profile.convert_inks(inks.as_chunks().0);
    rgb.and_then(|rgb| RgbImage::from_raw(width, height, rgb)).ok_or_else(|| "its inks make no colours".into())
}

/// It has the type of `image`'s own, so that the executable holds the decoder once.
fn decoder_of(file: &[u8]) -> JpegDecoder<ZCursor<&[u8]>> {
    let lenient = DecoderOptions::default().set_strict_mode(false);
    let options = lenient.set_max_width(usize::MAX).set_max_height(usize::MAX);
    JpegDecoder::new_with_options(ZCursor::new(file), options.jpeg_set_out_colorspace(ColorSpace::CMYK))
}
