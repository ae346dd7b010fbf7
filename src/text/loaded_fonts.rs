//! The fonts that have been read, each under a number that stays its own.

use super::face::Face;
use super::font_file;
use crate::model::Fonts;
use crate::source::Problem;
use std::collections::HashMap;
use std::path::Path;
use std::sync::Arc;

pub(crate) type FontFiles = Fonts<Arc<Path>>;

/// One of the loaded fonts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct FaceId(usize);

impl FaceId {
    pub const BUILT_IN: Self = Self(0);
}

pub(super) struct LoadedFonts {
    faces: Vec<Face>,
    /// Each file that has been asked for. One that could not be read has no id.
    ids: HashMap<Arc<Path>, Option<FaceId>>,
}

impl Default for LoadedFonts {
    fn default() -> Self {
        Self { faces: vec![Face::built_in()], ids: HashMap::new() }
    }
}

impl LoadedFonts {
    pub fn face(&self, id: FaceId) -> &Face {
        &self.faces[id.0]
    }

    /// Those of the files that have been read.
    pub fn ids_of(&self, files: &FontFiles) -> Fonts<FaceId> {
        files.filter_map(|file| *self.ids.get(file)?)
    }

    pub fn has_read(&self, file: &Path) -> bool {
        self.ids.get(file).is_some_and(Option::is_some)
    }

    pub fn has_tried(&self, file: &Path) -> bool {
        self.ids.contains_key(file)
    }

    /// Puts the built-in font in the place of those whose files have changed under them, and gives those files.
    pub fn drop_overwritten(&mut self) -> Vec<Arc<Path>> {
        let mut files = Vec::new();
        for (file, id) in &self.ids {
            if let Some(FaceId(index)) = *id
                && self.faces[index].is_overwritten()
            {
                self.faces[index] = Face::built_in();
                files.push(file.clone());
            }
        }
        files
    }

    /// Reads a file, or reads it anew. While it cannot be read, the old font stays.
    pub fn read(&mut self, file: &Arc<Path>) -> Result<(), Problem> {
        let id = self.ids.entry(file.clone()).or_default();
        let face = font_file::load(file)?;
        match id {
            Some(FaceId(index)) => self.faces[*index] = face,
            None => {
                *id = Some(FaceId(self.faces.len()));
                self.faces.push(face);
            }
        }
        Ok(())
    }
}
