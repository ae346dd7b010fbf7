//! Telling a picture that has no sharp edge, and so loses nothing by being enlarged.

use image::RgbaImage;

/// The most by which a premultiplied channel may differ from that of the next pixel.
const MOST_STEP: u32 = 12;

/// All round the picture counts as transparent, so an opaque rim is a sharp edge too.
pub(super) fn is_blur(image: &RgbaImage) -> bool {
    let premultiplied = |x, y| {
        let [red, green, blue, alpha] = image.get_pixel_checked(x, y).map_or([0; 4], |pixel| pixel.0.map(u32::from));
        [red * alpha / 255, green * alpha / 255, blue * alpha / 255, alpha]
    };
    let is_gradual = |x: u32, y: u32| {
        let own = premultiplied(x, y);
        let is_near = |other: [u32; 4]| own.iter().zip(other).all(|(own, other)| own.abs_diff(other) <= MOST_STEP);
        is_near(premultiplied(x.wrapping_sub(1), y)) && is_near(premultiplied(x, y.wrapping_sub(1)))
    };
    (0..=image.height()).all(|y| (0..=image.width()).all(|x| is_gradual(x, y)))
}
