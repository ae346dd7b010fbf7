//! How text and its boxes look.

use super::{Colour, Speaker};
use crate::source::{Asset, names};
use std::collections::HashMap;
use std::sync::Arc;

/// The look of one file's text and boxes.
#[derive(Clone)]
pub(crate) struct Theme {
    pub layout: Layout,
    pub fonts: Fonts<Asset>,
    /// The size of the text, in pixels on a screen that is 720 high.
    pub text_size: f64,
    pub text_colour: Colour,
    pub speaker_colour: Colour,
    /// The colours of some speakers, each by an id or a name that is `names::caseless`.
    pub speakers: Arc<HashMap<String, Colour>>,
    pub box_colour: Colour,
    /// The share of the screen's width that a panel takes, and that a subtitle may take.
    pub box_width: Option<f64>,
    /// The height of a panel.
    pub box_height: Option<Height>,
    /// How far the middle of a menu lies below the top of the screen.
    pub menu_middle: Option<Height>,
    /// The radius of the box's corners, in pixels on a screen that is 720 high.
    pub corner_radius: f64,
    pub art: BoxArt,
    /// With none, the layout decides.
    pub align: Option<Align>,
    pub outline: Option<Outline>,
    /// How many letters of a line appear in a second. With none, lines show whole.
    pub type_speed: Option<f64>,
    /// How much of their light portraits lose while someone else speaks, from 0 to 1.
    pub dim: f64,
}

/// A theme as it is written, which may leave the layout to the content.
#[derive(Clone)]
pub(crate) struct WrittenTheme {
    /// For stories and cue scripts.
    pub for_stories: Theme,
    pub for_others: Theme,
}

/// How lines, menus and titles are arranged.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Layout {
    /// The box hugs its text.
    Subtitle,
    /// The box has one size and place.
    Panel,
}

/// A length down the screen.
#[derive(Clone, Copy)]
pub(crate) enum Height {
    ShareOfScreen(f64),
    /// In pixels on a screen that is 720 high.
    Pixels(f64),
}

/// The pictures that are drawn in place of plain boxes.
#[derive(Clone)]
pub(crate) struct BoxArt {
    pub line: Option<Asset>,
    pub name: Option<Asset>,
    pub option: Option<Asset>,
    pub focused_option: Option<Asset>,
    /// The width of the border that is not stretched, in the pictures' own pixels.
    pub slice: f64,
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
    pub const USUAL_TEXT_SIZE: f64 = 30.0;

    /// The look of a file that has no theme.
    pub fn plain(layout: Layout) -> Self {
        let box_colour = match layout {
            Layout::Subtitle => Colour::hex(0x0b0d17c8),
            Layout::Panel => Colour::hex(0x0b0f1ee8),
        };
        Self {
            layout,
            fonts: Fonts::default(),
            text_size: Self::USUAL_TEXT_SIZE,
            text_colour: Colour::hex(0xf6f4efff),
            speaker_colour: Colour::hex(0xffcf87ff),
            speakers: Arc::default(),
            box_colour,
            box_width: None,
            box_height: None,
            menu_middle: None,
            corner_radius: 12.0,
            art: BoxArt { line: None, name: None, option: None, focused_option: None, slice: 16.0 },
            align: None,
            outline: None,
            type_speed: None,
            dim: 0.38,
        }
    }

    /// The colour of a speaker's name. Their id comes first, since two actors may have one name.
    pub fn colour_of(&self, speaker: &Speaker) -> Colour {
        let mut keys = speaker.id.iter().chain([&speaker.name]);
        keys.find_map(|key| self.speakers.get(&names::caseless(key.trim()))).copied().unwrap_or(self.speaker_colour)
    }
}

impl Default for WrittenTheme {
    fn default() -> Self {
        Self { for_stories: Theme::plain(Layout::Panel), for_others: Theme::plain(Layout::Subtitle) }
    }
}

impl BoxArt {
    pub fn all(&self) -> impl Iterator<Item = &Asset> {
        [&self.line, &self.name, &self.option, &self.focused_option].into_iter().flatten()
    }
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
