//! What the checks know of the layers' pictures.

use crate::media::{self, Cover, PictureFacts};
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
