//! The measures that text and its boxes take from the screen and the theme.

use crate::model::{Rect, Theme};

#[derive(Clone, Copy)]
pub(super) struct Metrics {
    /// The size of subtitles, in pixels to the em.
    pub em: f64,
    /// How many pixels stand for one of a screen 720 high.
    pub unit: f64,
    pub radius: f64,
}

impl Metrics {
    pub fn new(area: Rect, theme: &Theme) -> Self {
        // On an upright screen the width decides, or a row would hold three words.
        let unit = (area.size().y / Theme::SCREEN_HEIGHT).min(area.size().x / 660.0);
        Self { em: (theme.text_size * unit).max(1.0), unit, radius: theme.corner_radius * unit }
    }
}
