//! What the user said about how things look.

use crate::model::{LayerText, Rect, Settings, Size, Theme, xy};
use crate::text::FontFiles;
use std::path::{Path, PathBuf};
use std::sync::Arc;

#[derive(Clone, Default)]
pub(crate) struct Look {
    /// The shape to keep, with black bars.
    pub aspect: Option<Size>,
    /// The share of the screen's height that is kept free under the picture, for the artist's timeline.
    pub room_below: f64,
    /// A picture that takes the place of the game's own.
    pub world: Option<Arc<Path>>,
    /// Without a picture of the world, whether to leave it clear for the game's own, rather than black.
    pub clear_world: bool,
    pub fonts: Vec<Arc<Path>>,
    pub no_subtitles: bool,
    pub settings: Settings,
}

impl Look {
    /// The world's picture and the fonts.
    pub fn files(&self) -> impl Iterator<Item = PathBuf> {
        self.world.iter().chain(&self.fonts).map(|path| path.to_path_buf())
    }

    /// The part of a screen that is not black bars.
    pub fn area(&self, size: [u32; 2]) -> Rect {
        let room = Rect::at(xy(0.0, 0.0), Size::from(size) * xy(1.0, 1.0 - self.room_below)).snapped();
        let area = self.aspect.map_or(room, |aspect| room.fitting(aspect).snapped());
        Rect::at(area.min, area.size().max(xy(1.0, 1.0)))
    }

    /// The font files to try before the built-in font.
    pub fn fonts_for(&self, theme: &Theme) -> FontFiles {
        let mut files = theme.fonts.filter_map(|font| font.file.clone());
        files.regular.splice(0..0, self.fonts.iter().cloned());
        files
    }

    /// A text layer's own fonts, and then the theme's. The theme's italic and bold do not go with another family.
    pub fn fonts_for_layer(&self, text: &LayerText, theme: &Theme) -> FontFiles {
        let mut files = text.fonts.filter_map(|font| font.file.clone());
        let inherited = self.fonts_for(theme);
        if files.regular.is_empty() {
            files.italic.extend(inherited.italic);
            files.bold.extend(inherited.bold);
        }
        files.regular.extend(inherited.regular);
        files
    }
}
