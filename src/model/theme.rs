//! How text and its boxes look.

use super::Colour;
use crate::source::Asset;

/// The look of one file's text and boxes.
#[derive(Clone)]
pub(crate) struct Theme {
    pub fonts: Vec<Asset>,
    /// The size of the text, in pixels on a screen that is 720 high.
    pub text_size: f64,
    pub text_colour: Colour,
    pub speaker_colour: Colour,
    pub box_colour: Colour,
    /// The greatest share of the screen's width that the box may take.
    pub box_width: f64,
    /// The radius of the box's corners, in pixels on a screen that is 720 high.
    pub corner_radius: f64,
    pub align: Align,
}

/// Where rows of text sit in their box.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Align {
    Left,
    Center,
}

impl Default for Theme {
    fn default() -> Self {
        Self {
            fonts: Vec::new(),
            text_size: 30.0,
            text_colour: Colour::hex(0xf6f4efff),
            speaker_colour: Colour::hex(0xffcf87ff),
            box_colour: Colour::hex(0x0b0d17c8),
            box_width: 0.84,
            corner_radius: 12.0,
            align: Align::Center,
        }
    }
}
