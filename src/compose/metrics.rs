//! The measures that text and its boxes take from the screen and the theme.

use crate::model::{Height, Rect, Theme};

#[derive(Clone, Copy)]
pub(super) struct Metrics {
    /// The size of subtitles, in pixels to the em.
    pub em: f64,
    /// How many pixels stand for one of a screen 720 high.
    pub unit: f64,
    pub radius: f64,
    /// The width of the thinnest line that is drawn, in whole pixels.
    pub hairline: f64,
    screen_height: f64,
}

impl Metrics {
    pub fn new(area: Rect, theme: &Theme, text_scale: f64) -> Self {
        // On an upright screen the width decides, or a row would hold three words.
        let unit = (area.size().y / Theme::SCREEN_HEIGHT).min(area.size().x / 660.0);
        Self {
            em: (theme.text_size * text_scale * unit).max(1.0),
            unit,
            radius: theme.corner_radius * unit,
            hairline: unit.round().max(1.0),
            screen_height: area.size().y,
        }
    }

    /// In the screen's pixels.
    pub fn pixels(self, height: Height) -> f64 {
        match height {
            Height::ShareOfScreen(share) => share * self.screen_height,
            Height::Pixels(pixels) => pixels * self.unit,
        }
    }
}
