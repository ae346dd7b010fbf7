//! A layered cutscene: layers, fades and lines, as a function of time.

use super::{Layer, Line, Millis, Sound};

/// A layered cutscene. Its times count from its start.
pub(crate) struct Shot {
    /// Whether the person who is watching may skip it. A game or a Lua script always may.
    pub skippable: bool,
    /// How long the layers play: the later of `durationMs` and every layer's end.
    pub layers_end: Millis,
    /// The passage from the world to the layers.
    pub opening: Fades,
    /// The passage from the layers back to the world.
    pub closing: Fades,
    /// The Lua function to call when the opening fades are over, or an empty text.
    pub on_fade_in: String,
    pub layers: Vec<Layer>,
    /// The lines, which are said one after another once the opening fades are over.
    pub lines: Vec<Line>,
    /// The sounds, in order of time.
    pub audio: Vec<TimedSound>,
}

/// A sound, and the time at which it starts.
pub(crate) struct TimedSound {
    pub start: Millis,
    pub sound: Sound,
}

/// A passage through black.
#[derive(Clone, Copy)]
pub(crate) struct Fades {
    /// How long the old picture takes to go black.
    pub darken: Millis,
    /// How long the new picture then takes to come out of black.
    pub brighten: Millis,
}

impl Fades {
    pub fn length(self) -> Millis {
        self.darken + self.brighten
    }
}
