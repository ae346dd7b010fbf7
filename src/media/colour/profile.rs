//! What a picture's colour profile asks for.

use super::inks::Inks;
use super::lights::Lights;
use crate::source::{Code, Place, Problem, without_panic};
use image::DynamicImage;
use moxcms::{ColorProfile, DataColorSpace};
use std::path::Path;

/// What a picture's channels are.
#[derive(Clone, Copy, PartialEq)]
pub(in crate::media) enum ColourModel {
    Grey,
    Rgb,
    Cmyk,
}

pub(in crate::media) enum Profile {
    /// The picture has none, or one of sRGB.
    Srgb,
    Lights(Lights),
    Inks(Inks),
    /// The picture shows as if it had none, for this reason.
    Unusable(&'static str),
}

impl Profile {
    pub const DAMAGED: Self = Self::Unusable("is damaged");

    /// Looks only at the name of the colour space in a profile's header.
    pub fn is_of_inks(bytes: &[u8]) -> bool {
        bytes.get(16..20) == Some(b"CMYK")
    }

    /// A picture without a profile gives no bytes.
    pub fn read(bytes: &[u8], model: ColourModel) -> Self {
        if bytes.is_empty() {
            return Self::Srgb;
        }
        let read = || Some(Self::of(&ColorProfile::new_from_slice(bytes).ok()?, model));
        without_panic(read).flatten().unwrap_or(Self::DAMAGED)
    }

    fn of(profile: &ColorProfile, model: ColourModel) -> Self {
        use {ColourModel as Model, DataColorSpace as Space};

        let usable = match (profile.color_space, model) {
            (Space::Rgb, Model::Rgb | Model::Grey) | (Space::Gray, Model::Grey) => {
                Lights::of(profile).map(|lights| if lights.are_srgb() { Self::Srgb } else { Self::Lights(lights) })
            }
            (Space::Cmyk, Model::Cmyk) => Inks::of(profile).map(Self::Inks),
            _ => return Self::Unusable("is for another kind of picture"),
        };
        usable.unwrap_or(Self::Unusable("is damaged, or of a kind that is not supported"))
    }

    pub fn warning(&self, path: &Path) -> Option<Problem> {
        let Self::Unusable(reason) = self else { return None };
        let message = format!("the colour profile of `{}` {reason}, so it is left out", path.display());
        let cure = "convert the picture to sRGB in a paint program, and save it again";
        Some(Problem::warning(Code::ColourProfile, message).at(Place::whole(path)).cure(cure))
    }

    /// Converts pixels of `channel_count` bytes, of which the first three are red, green and blue.
    pub fn convert_pixels(&self, pixels: &mut [u8], channel_count: usize) {
        let Self::Lights(lights) = self else { return };
        for colour in pixels.chunks_exact_mut(channel_count).filter_map(|pixel| pixel.first_chunk_mut()) {
            *colour = lights.converted(*colour);
        }
    }

    /// Converts an RGB or a grey picture.
    pub fn convert(&self, image: DynamicImage) -> DynamicImage {
        if !matches!(self, Self::Lights(_)) {
            image
        } else if image.color().has_alpha() {
            let mut rgba = image.into_rgba8();
            self.convert_pixels(&mut rgba, 4);
            rgba.into()
        } else {
            let mut rgb = image.into_rgb8();
            self.convert_pixels(&mut rgb, 3);
            rgb.into()
        }
    }

    /// The RGB of CMYK pixels, if this is a profile of inks.
    pub fn convert_inks(&self, pixels: &[[u8; 4]]) -> Option<Vec<u8>> {
        let Self::Inks(inks) = self else { return None };
        inks.converted(pixels)
    }
}
