//! What a text layer shows.

use super::{Align, Colour, Fonts, Markup, Outline, Theme};
use crate::source::Asset;

/// Words on the canvas. What is not written for them is as the theme has it. Lengths are in the canvas's units.
#[derive(Clone)]
pub(crate) struct LayerText {
    pub words: Markup,
    pub fonts: Fonts<Asset>,
    pub size: Option<f64>,
    pub colour: Option<Colour>,
    pub outline_width: Option<f64>,
    pub outline_colour: Option<Colour>,
    pub align: Align,
    /// How many of the canvas's units stand for one of a theme's pixels.
    pub theme_pixel: f64,
}

impl LayerText {
    /// The size of the text, in units to the em.
    pub fn size(&self, theme: &Theme) -> f64 {
        self.size.unwrap_or(theme.text_size * self.theme_pixel)
    }

    pub fn outline(&self, theme: &Theme) -> Option<Outline> {
        let width_in_ems = match self.outline_width {
            Some(width) => width / self.size(theme),
            None => theme.outline?.width_in_ems,
        };
        let colour = self.outline_colour.or(theme.outline.map(|outline| outline.colour));
        Outline::new(width_in_ems, colour)
    }
}
