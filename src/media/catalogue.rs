//! What laying out a frame knows of picture files.

use super::{PaintMaps, PictureHeader, PictureKey, Reel, ReelFrame, frame_size};
use crate::model::{Axes, FrameTimes, Millis, Size};
use crate::source::{Asset, Frames, LayerPath};
use std::collections::HashMap;
use std::path::Path;
use std::sync::Arc;

/// The header of each picture that may be drawn. It opens no file itself, so laying out a frame opens none.
#[derive(Default)]
pub(crate) struct PictureCatalogue {
    files: HashMap<Arc<Path>, CataloguedFile>,
    pub paint_maps: PaintMaps,
}

struct CataloguedFile {
    /// There is none for a file that has never been readable.
    header: Option<PictureHeader>,
    /// Counts the times that the file was saved again.
    version: u32,
}

impl PictureCatalogue {
    pub fn has(&self, path: &Path) -> bool {
        self.files.contains_key(path)
    }

    /// The known pictures that a file holds: itself, and the layers of a painting.
    pub fn pictures_in(&self, file: &Arc<Path>) -> Vec<Arc<Path>> {
        let mut pictures = Vec::from_iter(self.has(file).then(|| file.clone()));
        if LayerPath::is_painting(file) {
            let is_its_layer = |path: &&Arc<Path>| LayerPath::readings(path).any(|layer| *layer.painting == **file);
            pictures.extend(self.files.keys().filter(is_its_layer).cloned());
        }
        pictures
    }

    pub fn size(&self, path: &Path) -> Option<Size> {
        Some(self.header(path)?.size.into())
    }

    pub fn header(&self, path: &Path) -> Option<&PictureHeader> {
        self.files.get(path)?.header.as_ref()
    }

    /// Whether a file is known with this size, these times and this digest.
    pub fn agrees_with(&self, path: &Path, header: &PictureHeader) -> bool {
        let known = self.header(path);
        known.is_some_and(|known| {
            known.size == header.size
                && known.digest == header.digest
                && known.readable_frame_ends() == header.readable_frame_ends()
        })
    }

    /// The size of one of a picture's frames, or of all of it if it is still.
    pub fn frame_size(&self, picture: &Asset) -> Option<Size> {
        Some(frame_size(self.header(picture.file.as_ref()?)?.size, &picture.frames).into())
    }

    /// There are none for a still picture. `frame_length` is for frames that have no times of their own.
    pub fn frame_times(&self, picture: &Asset, frame_length: Millis) -> Option<FrameTimes> {
        let even = |count: usize| FrameTimes::Even { count: count as u32, frame_length };
        let times = match &picture.frames {
            Frames::One => return None,
            Frames::Sheet(count) => even(*count as usize),
            Frames::Numbered(sequence) => even(sequence.files().len()),
            Frames::OfFile => {
                let ends = self.header(picture.file.as_ref()?)?.readable_frame_ends()?;
                if ends.last() == Some(&Millis::ZERO) { even(ends.len()) } else { FrameTimes::Listed(ends.clone()) }
            }
        };
        (times.count() > 1).then_some(times)
    }

    /// The key of one frame of a moving picture, which is shown at sizes from `smallest` to `largest`.
    pub fn frame_key(&self, picture: &Asset, index: u32, smallest: Size, largest: Size) -> Option<PictureKey> {
        let reel = Reel { file: picture.file.clone()?, frames: picture.frames.clone() };
        let own_size = frame_size(self.header(&reel.file)?.size, &reel.frames);
        let file = picture.sequence().map_or(&reel.file, |sequence| &sequence.files()[index as usize]);

        let mut key = PictureKey::new(file.clone(), self.files.get(file)?.version, own_size, smallest, largest);
        key.frame = Some(Arc::new(ReelFrame { reel, index }));
        Some(key)
    }

    /// The key of a picture that is shown, whole, at sizes from `smallest` to `largest`.
    pub fn key(&self, path: &Arc<Path>, smallest: Size, largest: Size) -> Option<PictureKey> {
        let file = self.files.get(path)?;
        let mut key = PictureKey::new(path.clone(), file.version, file.header.as_ref()?.size, smallest, largest);
        key.trims = Axes::BOTH;
        Some(key)
    }

    /// The key of a sheet whose frames, side by side, are shown at this size.
    pub fn sheet_key(&self, path: &Arc<Path>, frames: u32, shown: Size) -> Option<PictureKey> {
        let file = self.files.get(path)?;
        Some(PictureKey::of_sheet(path.clone(), file.version, file.header.as_ref()?.size, frames, shown))
    }

    /// Whether the key's file has not been saved again since the key was made.
    pub fn is_current(&self, key: &PictureKey) -> bool {
        self.files.get(&key.file).is_none_or(|file| file.version == key.version)
    }

    /// Notes a file as it is now, so that it will be decoded anew, unless its digest shows that it is as it was.
    pub fn add_version(&mut self, path: &Arc<Path>, header: Option<PictureHeader>) {
        let digest = header.as_ref().and_then(|header| header.digest);
        let is_unchanged = digest.is_some() && digest == self.header(path).and_then(|known| known.digest);
        let version = self.files.get(path).map_or(0, |earlier| earlier.version + u32::from(!is_unchanged));
        self.files.insert(path.clone(), CataloguedFile { header, version });
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::xy;

    #[test]
    fn a_save_gives_a_new_key_unless_the_digest_is_the_same() {
        let path = Path::new("a.psd#Sky").into();
        let mut catalogue = PictureCatalogue::default();
        let keys = [Some(1), Some(1), Some(2), None, None].map(|digest| {
            catalogue.add_version(&path, Some(PictureHeader { digest, ..PictureHeader::of_size([8, 8]) }));
            catalogue.key(&path, xy(8.0, 8.0), xy(8.0, 8.0)).unwrap()
        });
        assert_eq!(keys.map(|key| key.version), [0, 0, 1, 2, 3]);
    }
}
