//! Which frames of moving pictures belong on the GPU, and which one shows while the right one is late.

use crate::compose::PlayingReel;
use crate::media::PictureKey;
use crate::render::Textures;
use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};

/// The most that the loops which stay on the GPU may take together.
const LOOPS_BYTES: usize = 64 << 20;
/// However small a frame is, it counts for this much, since each texture costs time and memory of its own.
const LEAST_FRAME_BYTES: usize = 128 << 10;

/// The loops that are short enough to be decoded only once.
pub(super) struct KeptLoops<'a>(Vec<&'a PictureKey>);

impl<'a> KeptLoops<'a> {
    pub fn among(playing: &'a [PlayingReel]) -> Self {
        let mut kept = Self(Vec::new());
        let mut room = LOOPS_BYTES;
        for reel in playing.iter().filter(|reel| reel.loops) {
            let bytes = reel.due.bytes().max(LEAST_FRAME_BYTES).saturating_mul(reel.frame_count as usize);
            if bytes <= room && !kept.has(&reel.due) {
                room -= bytes;
                kept.0.push(&reel.due);
            }
        }
        kept
    }

    pub fn has(&self, key: &PictureKey) -> bool {
        self.0.iter().any(|frame| frame.has_detail_of(key) && frame.reel() == key.reel())
    }
}

/// How many frames before the one that is due this one comes, round the loop if need be. There is no such number for
/// a picture of another reel.
fn lag(key: &PictureKey, reel: &PlayingReel) -> Option<u32> {
    let (frame, due) = key.frame.as_ref().zip(reel.due.frame.as_ref())?;
    let is_of_the_reel = frame.reel == due.reel && frame.index < reel.frame_count;
    is_of_the_reel.then(|| (due.index + reel.frame_count - frame.index) % reel.frame_count)
}

/// Whether the reel has come to this frame, in this pass or in an earlier one.
pub(super) fn has_reached(reel: &PlayingReel, key: &PictureKey) -> bool {
    let index = |key: &PictureKey| key.frame.as_ref().map(|frame| frame.index);
    lag(key, reel).is_some() && (reel.has_looped || index(key) <= index(&reel.due))
}

/// What shows for each frame that is due and is not `stored`: the nearest that its reel has reached, or else, as after
/// a seek back, one of those that showed before.
pub(super) fn substitutes(
    playing: &[PlayingReel],
    stored: &Textures,
    shown_before: &HashSet<PictureKey>,
) -> HashMap<PictureKey, PictureKey> {
    let late = playing.iter().filter(|reel| !stored.has(&reel.due));
    late.filter_map(|reel| Some((reel.due.clone(), substitute(reel, stored.keys(), shown_before)?.clone()))).collect()
}

fn substitute<'a>(
    reel: &PlayingReel,
    stored: impl Iterator<Item = &'a PictureKey>,
    shown_before: &HashSet<PictureKey>,
) -> Option<&'a PictureKey> {
    let candidates =
        stored.filter(|key| has_reached(reel, key) || (shown_before.contains(key) && lag(key, reel).is_some()));
    candidates.min_by_key(|key| (lag(key, reel), Reverse((key.version, key.bytes()))))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::media::{PictureCatalogue, PictureHeader};
    use crate::model::xy;
    use crate::source::{Asset, AssetKind, Frames, Place};
    use std::path::Path;
    use std::sync::Arc;

    /// A frame of a sheet of a hundred.
    fn frame(file: &str, index: u32) -> PictureKey {
        let file: Arc<Path> = Path::new(file).into();
        let mut catalogue = PictureCatalogue::default();
        catalogue.add_version(&file, Some(PictureHeader::of_size([100, 1])));

        let place = Place::whole(&file);
        let frames = Frames::Sheet(100);
        let asset = Asset {
            kind: AssetKind::Picture,
            written: "".into(),
            place,
            file: Some(file),
            painting: None,
            identity: None,
            frames,
            problem: None,
        };
        catalogue.frame_key(&asset, index, xy(1.0, 1.0), xy(1.0, 1.0)).unwrap()
    }

    fn substitute_for(due: u32, has_looped: bool, stored: &[u32], shown_before: Option<u32>) -> Option<u32> {
        let reel = PlayingReel { due: frame("a", due), next: Vec::new(), frame_count: 100, loops: true, has_looped };
        let stored: Vec<_> = stored.iter().map(|index| frame("a", *index)).chain([frame("other", due)]).collect();
        let shown_before = shown_before.map(|index| frame("a", index)).into_iter().collect();
        Some(substitute(&reel, stored.iter(), &shown_before)?.frame.as_ref()?.index)
    }

    #[test]
    fn the_nearest_earlier_frame_shows_for_a_late_one() {
        assert_eq!(substitute_for(50, false, &[45, 48, 51], Some(45)), Some(48));
        assert_eq!(substitute_for(0, true, &[97, 98, 1], Some(97)), Some(98));
    }

    #[test]
    fn a_later_frame_shows_only_if_it_was_on_screen_before_a_seek_back() {
        assert_eq!(substitute_for(0, false, &[1, 2], None), None);
        assert_eq!(substitute_for(10, false, &[11, 60, 61, 62], Some(60)), Some(60));
    }
}
