//! A layer's picture that moves: the frame that is due, and those to decode next.

use crate::compose::PlayingReel;
use crate::media::{PictureCatalogue, PictureKey};
use crate::model::{FrameTimes, LayerPicture, Millis};

/// Frames are decoded this far ahead, as long as the number and the bytes below allow.
const LEAD: Millis = Millis(500.0);
const LEAD_BYTES: usize = 32 << 20;
const MOST_FRAMES_AHEAD: usize = 12;
/// So many are decoded ahead however long or large they are, and even before their layer shows.
pub(super) const FEWEST_FRAMES_AHEAD: usize = 2;

/// When each frame of a layer's picture shows. Times count from the layer's start.
pub(super) struct Timetable {
    times: FrameTimes,
    holds: bool,
}

impl Timetable {
    /// There is none for a still picture.
    pub fn of(picture: &LayerPicture, pictures: &PictureCatalogue) -> Option<Self> {
        let times = pictures.frame_times(&picture.asset, picture.cadence.frame_length)?;
        Some(Self { times, holds: picture.cadence.holds })
    }

    pub fn still_for(&self, age: Millis) -> Millis {
        self.times.at(age, self.holds).until - age
    }

    /// `key` gives the key of the frame that has an index.
    pub fn reel_at(&self, age: Millis, key: impl Fn(u32) -> Option<PictureKey>) -> Option<PlayingReel> {
        let shown = self.times.at(age, self.holds);
        let due = key(shown.index)?;

        let most = (LEAD_BYTES / due.bytes()).clamp(FEWEST_FRAMES_AHEAD, MOST_FRAMES_AHEAD);
        let mut next = Vec::new();
        let mut start = shown.until;
        while start != Millis::NEVER && next.len() < most && (next.len() < FEWEST_FRAMES_AHEAD || start < age + LEAD) {
            let later = self.times.at(start, self.holds);
            next.push(key(later.index)?);
            start = later.until;
        }

        let frame_count = self.times.count();
        Some(PlayingReel { due, next, frame_count, loops: !self.holds, has_looped: shown.has_looped })
    }
}
