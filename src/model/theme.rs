//! How text and its boxes look.

use super::Colour;
use crate::source::Asset;

/// The look of one file's text and boxes.
#[derive(Clone)]
pub(crate) struct Theme {
    pub fonts: Fonts<Asset>,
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
    pub outline: Option<Outline>,
    /// How many letters of a line appear in a second. With none, lines show whole.
    pub type_speed: Option<f64>,
}

/// The fonts to try for each letter, in order. A letter that no italic or bold font has is slanted or thickened.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct Fonts<File> {
    pub regular: Vec<File>,
    pub italic: Vec<File>,
    pub bold: Vec<File>,
}

/// A border around each letter.
#[derive(Clone, Copy)]
pub(crate) struct Outline {
    pub width_in_ems: f64,
    pub colour: Colour,
}

impl Theme {
    /// The height of the screen whose pixels a theme's lengths are in.
    pub const SCREEN_HEIGHT: f64 = 720.0;
}

impl Outline {
    /// A wider one is no longer the shape of its letter, and would only fill the atlas.
    const WIDEST_IN_EMS: f64 = 0.5;

    /// There is none of no width. Without a colour it is black.
    pub fn new(width_in_ems: f64, colour: Option<Colour>) -> Option<Self> {
        let colour = colour.unwrap_or(Colour::BLACK);
        (width_in_ems > 0.0).then_some(Self { width_in_ems: width_in_ems.min(Self::WIDEST_IN_EMS), colour })
    }
}

impl<File> Default for Fonts<File> {
    fn default() -> Self {
        Self { regular: Vec::new(), italic: Vec::new(), bold: Vec::new() }
    }
}

impl<File> Fonts<File> {
    pub fn all(&self) -> impl Iterator<Item = &File> {
        self.regular.iter().chain(&self.italic).chain(&self.bold)
    }

    /// The same lists, with each font changed or left out.
    pub fn filter_map<Other>(&self, mut change: impl FnMut(&File) -> Option<Other>) -> Fonts<Other> {
        Fonts {
            regular: self.regular.iter().filter_map(&mut change).collect(),
            italic: self.italic.iter().filter_map(&mut change).collect(),
            bold: self.bold.iter().filter_map(&mut change).collect(),
        }
    }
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
            fonts: Fonts::default(),
            text_size: 30.0,
            text_colour: Colour::hex(0xf6f4efff),
            speaker_colour: Colour::hex(0xffcf87ff),
            box_colour: Colour::hex(0x0b0d17c8),
            box_width: 0.84,
            corner_radius: 12.0,
            align: Align::Center,
            outline: None,
            type_speed: None,
        }
    }
}
