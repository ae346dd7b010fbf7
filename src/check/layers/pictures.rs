//! What the checks know of the layers' pictures.

use crate::media::{self, Cover, PictureFacts};
use crate::source::{Asset, Frames, Problem};
use std::cell::RefCell;
use std::collections::HashMap;
use std::path::{Path, PathBuf};

/// By how much lossy compression or dithering may move a channel of a flat colour.
const NOISE: u8 = 2;

/// What is known of each picture file, kept so that nothing is worked out twice.
#[derive(Default)]
pub(in crate::check) struct PictureFactsCache {
    facts: RefCell<HashMap<PathBuf, Result<PictureFacts, Problem>>>,
    /// Only a picture that is much enlarged is looked at for this.
    is_flat: RefCell<HashMap<PathBuf, bool>>,
}

impl PictureFactsCache {
    pub fn inspect(&self, file: &Path) -> Result<PictureFacts, Problem> {
        let mut known = self.facts.borrow_mut();
        known.entry(file.into()).or_insert_with(|| media::inspect_picture(file)).clone()
    }

    /// The size of one frame, and the cover that all the frames are sure to give.
    pub fn of_frames(&self, picture: &Asset) -> Option<PictureFacts> {
        let facts = self.inspect(picture.file.as_ref()?).ok()?;
        let cover = if shows_every_frame(picture, facts) { facts.cover } else { Cover::Partial };
        Some(PictureFacts { size: media::frame_size(facts.size, &picture.frames), cover, ..facts })
    }

    /// Whether a picture is one colour all over.
    pub fn is_flat(&self, picture: &Asset) -> bool {
        let Some(file) = &picture.file else { return false };
        if !self.inspect(file).is_ok_and(|facts| shows_every_frame(picture, facts)) {
            return false;
        }

        let look = || media::decode_picture(file).is_ok_and(|image| is_one_colour(&image.into_rgba8()));
        *self.is_flat.borrow_mut().entry(file.to_path_buf()).or_insert_with(look)
    }
}

/// Whether decoding a picture's file shows all that the picture ever does.
fn shows_every_frame(picture: &Asset, facts: PictureFacts) -> bool {
    match picture.frames {
        Frames::One | Frames::Sheet(_) => true,
        Frames::OfFile => !facts.is_animated,
        Frames::Numbered(_) => false,
    }
}

fn is_one_colour(rgba: &[u8]) -> bool {
    let (pixels, _) = rgba.as_chunks::<4>();
    let is_like_first = |pixel: &[u8; 4]| pixel.iter().zip(pixels[0]).all(|(own, first)| own.abs_diff(first) <= NOISE);
    pixels.iter().all(is_like_first)
}
