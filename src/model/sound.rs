//! Sounds, which any kind of content may ask for.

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
