//! What the checks know of the layers' pictures.

use crate::media::{self, Cover, PictureFacts};
use crate::model::{Layer, Size};
use crate::source::{Asset, Frames, Problem};
use std::cell::RefCell;
use std::collections::HashMap;
use std::path::{Path, PathBuf};

/// What is known of each picture file, kept so that none is decoded twice.
#[derive(Default)]
pub(in crate::check) struct PictureFactsCache(RefCell<HashMap<PathBuf, Result<PictureFacts, Problem>>>);

impl PictureFactsCache {
    pub fn inspect(&self, file: &Path) -> Result<PictureFacts, Problem> {
        let mut known = self.0.borrow_mut();
        known.entry(file.into()).or_insert_with(|| media::inspect_picture(file)).clone()
    }

    /// The size of one frame, and the cover that all the frames are sure to give.
    pub fn of_frames(&self, picture: &Asset) -> Option<PictureFacts> {
        let facts = self.inspect(picture.file.as_ref()?).ok()?;
        let has_seen_every_frame = match picture.frames {
            Frames::One | Frames::Sheet(_) => true,
            Frames::OfFile => !facts.is_animated,
            Frames::Numbered(_) => false,
        };

        let cover = if has_seen_every_frame { facts.cover } else { Cover::Partial };
        Some(PictureFacts { size: media::frame_size(facts.size, &picture.frames), cover, ..facts })
    }
}

/// A layer, with what is known of its picture.
pub(super) struct InspectedLayer<'a> {
    pub layer: &'a Layer,
    /// The picture's size in pixels, if its file can be read.
    pub file_size: Option<Size>,
    /// A picture that cannot be read counts as partly transparent.
    pub cover: Cover,
}

impl<'a> InspectedLayer<'a> {
    pub fn new(layer: &'a Layer, pictures: &PictureFactsCache) -> Self {
        let facts = layer.as_cover().and_then(|(picture, _)| pictures.of_frames(&picture.asset));
        match facts {
            Some(facts) => Self { layer, file_size: Some(Size::from(facts.size)), cover: facts.cover },
            None => Self { layer, file_size: None, cover: Cover::Partial },
        }
    }
}
