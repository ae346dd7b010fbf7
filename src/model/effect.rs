//! Screen effects, which any kind of content may ask for.

use super::{Colour, Millis};
use serde::{Deserialize, Serialize};

/// Something that briefly happens to the whole screen.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Effect {
    /// The screen fades to black and back.
    FadeBlack,
    /// The screen fades to white and back.
    FadeWhite,
    /// The screen turns white at once, and fades back.
    Flash,
    Shake,
}

impl Effect {
    /// Each effect under its name in a file.
    pub const NAMES: [(&str, Self); 4] = [
        ("fade_black", Self::FadeBlack),
        ("fade_white", Self::FadeWhite),
        ("flash", Self::Flash),
        ("shake", Self::Shake),
    ];

    /// The length of an effect that gives none.
    pub const USUAL_LENGTH: Millis = Millis(500.0);

    pub fn name(self) -> &'static str {
        Self::NAMES.iter().find(|(_, effect)| *effect == self).map_or("", |(name, _)| name)
    }

    /// This effect at its usual strength, and in its own colour.
    pub fn lasting(self, length: Millis) -> EffectSettings {
        let colour = if self == Self::FadeBlack { Colour::BLACK } else { Colour::WHITE };
        EffectSettings { effect: self, length, strength: 1.0, colour }
    }
}

/// An effect, and how to play it.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) struct EffectSettings {
    pub effect: Effect,
    pub length: Millis,
    /// The factor on the reach of a shake, or on the opacity of a flash or a fade.
    pub strength: f64,
    /// What a flash or a fade covers the screen with.
    pub colour: Colour,
}
