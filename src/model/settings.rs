//! What the person who plays has chosen in the game's options. It never changes which way a story goes.

use super::ChannelLevels;

#[derive(Clone, PartialEq)]
pub(crate) struct Settings {
    pub levels: ChannelLevels,
    /// Whether the lines that end by themselves are shown.
    pub shows_subtitles: bool,
    /// The factor on the size of every theme's text.
    pub text_scale: f64,
    /// With none, the theme decides.
    pub box_opacity: Option<f64>,
    /// In letters a second. At 0 lines show whole, and with none the theme decides.
    pub type_speed: Option<f64>,
    /// Whether flashes and shakes are left out.
    pub is_calm: bool,
    pub skip_gesture: SkipGesture,
    /// The words beside the ring of a skip.
    pub skip_prompt: String,
    /// What the game draws itself.
    pub hidden: Vec<InterfacePart>,
}

/// What it takes to skip with a key.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum SkipGesture {
    Hold,
    Press,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum InterfacePart {
    /// The lines, with their boxes and bubbles.
    Text,
    Menus,
    /// The ring of a skip, and its prompt.
    Skip,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            levels: ChannelLevels::default(),
            shows_subtitles: true,
            text_scale: 1.0,
            box_opacity: None,
            type_speed: None,
            is_calm: false,
            skip_gesture: SkipGesture::Hold,
            skip_prompt: String::new(),
            hidden: Vec::new(),
        }
    }
}

impl Settings {
    pub fn shows(&self, part: InterfacePart) -> bool {
        !self.hidden.contains(&part)
    }
}
