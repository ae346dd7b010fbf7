//! Sounds and screen effects, which any kind of content may ask for.

use super::Millis;
use crate::source::Asset;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Channel {
    Music,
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

#[derive(Clone, Debug)]
pub(crate) struct Sound {
    pub clip: Asset,
    pub channel: Channel,
    pub volume: f64,
    pub looped: bool,
    pub fade_in: Millis,
}

impl Sound {
    pub fn new(clip: Asset, channel: Channel) -> Self {
        Self { clip, channel, volume: 1.0, looped: channel == Channel::Music, fade_in: Millis::ZERO }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Effect {
    FadeBlack,
    FadeWhite,
    Flash,
    Shake,
}

impl Effect {
    pub const NAMES: [(&str, Self); 4] = [
        ("fade_black", Self::FadeBlack),
        ("fade_white", Self::FadeWhite),
        ("flash", Self::Flash),
        ("shake", Self::Shake),
    ];
    pub const USUAL_LENGTH: Millis = Millis(500.0);
}
