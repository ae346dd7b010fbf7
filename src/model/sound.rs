//! Sounds and screen effects, which any kind of content may ask for.

use super::Millis;
use crate::source::Asset;

/// The part that a sound plays in the mix.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Channel {
    Music,
    /// Sound effects play on this channel.
    Sound,
    Voice,
}

impl Channel {
    pub fn name(self) -> &'static str {
        match self {
            Self::Music => "music",
            Self::Sound => "sound",
            Self::Voice => "voice",
        }
    }
}

/// A sound file, and how to play it.
#[derive(Clone, Debug)]
pub(crate) struct Sound {
    pub clip: Asset,
    pub channel: Channel,
    /// The factor by which the clip is amplified.
    pub volume: f64,
    /// Whether the clip starts again when it ends.
    pub looped: bool,
    /// How long the sound takes to reach its volume.
    pub fade_in: Millis,
}

impl Sound {
    /// A sound at full volume from its start. Only music loops.
    pub fn new(clip: Asset, channel: Channel) -> Self {
        Self { clip, channel, volume: 1.0, looped: channel == Channel::Music, fade_in: Millis::ZERO }
    }
}

/// Something that briefly happens to the whole screen.
#[derive(Clone, Copy, Debug, PartialEq)]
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
}
