//! What is known of picture files without decoding them.

use super::PictureKey;
use crate::model::Size;
use std::collections::HashMap;
use std::path::Path;
use std::sync::Arc;

/// The size of each picture that may be drawn. It opens no file itself, so laying out a frame opens none.
#[derive(Default)]
pub(crate) struct PictureCatalogue(HashMap<Arc<Path>, CataloguedFile>);

struct CataloguedFile {
    /// There is none for a file that has never been readable.
    size: Option<[u32; 2]>,
    /// Counts the times that the file was saved again.
    version: u32,
}

impl PictureCatalogue {
    pub fn has(&self, path: &Path) -> bool {
        self.0.contains_key(path)
    }

    pub fn size(&self, path: &Path) -> Option<Size> {
        self.0.get(path)?.size.map(Size::from)
    }

    /// The key of a picture that is shown, whole, at sizes from `smallest` to `largest`.
    pub fn key(&self, path: &Arc<Path>, smallest: Size, largest: Size) -> Option<PictureKey> {
        let file = self.0.get(path)?;
        Some(PictureKey::new(path.clone(), file.version, file.size?, smallest, largest))
    }

    /// The key of a sheet whose frames, side by side, are shown at this size.
    pub fn sheet_key(&self, path: &Arc<Path>, frames: u32, shown: Size) -> Option<PictureKey> {
        let file = self.0.get(path)?;
        Some(PictureKey::of_sheet(path.clone(), file.version, file.size?, frames, shown))
    }

    /// Whether the key's file has not been saved again since the key was made.
    pub fn is_current(&self, key: &PictureKey) -> bool {
        self.0.get(&key.file).is_none_or(|file| file.version == key.version)
    }

    /// Notes a file as it is now, so that it will be decoded anew.
    pub fn add_version(&mut self, path: &Arc<Path>, size: Option<[u32; 2]>) {
        let version = self.0.get(path).map_or(0, |earlier| earlier.version + 1);
        self.0.insert(path.clone(), CataloguedFile { size, version });
    }
}
