//! Sounds, which any kind of content may ask for.

use super::{Millis, Track};
use crate::source::Asset;
use serde::{Deserialize, Serialize};
use std::ops::RangeInclusive;

/// The part that a sound plays in the mix.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Channel {
    Music,
    Ambience,
    /// Sound effects play on this channel.
    Sound,
    Voice,
}

/// What sets a channel apart.
struct ChannelRules {
    name: &'static str,
    /// Its sounds loop unless told not to, outlast a skip, and play on when they are named again.
    is_background: bool,
    /// A new sound takes the place of the one before.
    plays_one: bool,
}

impl Channel {
    pub const ALL: [Self; 4] = [Self::Music, Self::Ambience, Self::Sound, Self::Voice];

    const fn rules(self) -> ChannelRules {
        match self {
            Self::Music => ChannelRules { name: "music", is_background: true, plays_one: true },
            Self::Ambience => ChannelRules { name: "ambience", is_background: true, plays_one: false },
            Self::Sound => ChannelRules { name: "sound", is_background: false, plays_one: false },
            Self::Voice => ChannelRules { name: "voice", is_background: false, plays_one: true },
        }
    }

    pub const fn name(self) -> &'static str {
        self.rules().name
    }

    pub fn is_background(self) -> bool {
        self.rules().is_background
    }
}

/// How loud the listener wants each channel, from 0 to 1.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct ChannelLevels([f64; Channel::ALL.len()]);

impl Default for ChannelLevels {
    fn default() -> Self {
        Self([1.0; Channel::ALL.len()])
    }
}

impl ChannelLevels {
    pub fn of(self, channel: Channel) -> f64 {
        self.0[channel as usize]
    }

    pub fn set(&mut self, channel: Channel, level: f64) {
        self.0[channel as usize] = level;
    }
}

/// The part of a file that a loop repeats. With neither point, the file's own tags count.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct LoopPoints {
    pub start: Option<Millis>,
    pub end: Option<Millis>,
}

impl LoopPoints {
    /// How far into a file of this length a loop is, once it has played for a time.
    pub fn time_in_file(self, played: Millis, length: Millis) -> Millis {
        let start = self.start.unwrap_or_default();
        let end = self.end.map_or(length, |end| end.min(length));
        if played < end || end <= start { played } else { start + (played - end).within(end - start) }
    }
}

/// A sound file, and how to play it. Its times count from its start.
#[derive(Clone, Debug)]
pub(crate) struct Sound {
    pub clip: Asset,
    pub channel: Channel,
    /// Whether it takes the place of whatever else plays on its channel.
    pub plays_alone: bool,
    /// The factor by which the clip is amplified.
    pub volume: Track<f64>,
    /// A further factor, while a voice sounds.
    pub duck: f64,
    /// There are no points for a sound that plays once.
    pub looping: Option<LoopPoints>,
    /// How long it takes to reach its volume. Without this it starts at once, or cross-fades with what it replaces.
    pub fade_in: Option<Millis>,
    /// When it has fallen silent.
    pub end: Option<Millis>,
    /// How long it takes to fall silent: at its `end`, or else at the end of the run that started it.
    pub fade_out: Option<Millis>,
}

impl Sound {
    pub const VOLUME: RangeInclusive<f64> = 0.0..=10.0;
    pub const DUCK: RangeInclusive<f64> = 0.0..=1.0;
    /// How long one sound takes to give way to the next, and a story's sound to stop, unless the content says.
    pub const USUAL_FADE: Millis = Millis(600.0);
    /// How long a sound takes to fade when its end has come with no notice: by a skip, or as everything finishes.
    pub const LAST_FADE: Millis = Millis(400.0);

    /// A sound at full volume from its start.
    pub fn new(clip: Asset, channel: Channel) -> Self {
        Self {
            clip,
            channel,
            plays_alone: channel.rules().plays_one,
            volume: Track::constant(1.0),
            duck: 1.0,
            looping: channel.is_background().then(LoopPoints::default),
            fade_in: None,
            end: None,
            fade_out: None,
        }
    }

    /// Where the content does not say whether it loops, points of a loop mean that it does.
    pub fn set_looping(&mut self, is_looped: Option<bool>, points: LoopPoints) {
        let is_looped = is_looped.unwrap_or(self.channel.is_background() || points != LoopPoints::default());
        self.looping = is_looped.then_some(points);
    }
}

/// A request to stop music or ambience.
#[derive(Clone, Debug)]
pub(crate) struct SoundStop {
    pub channel: Channel,
    /// The one sound to stop, if not all of the channel's.
    pub clip: Option<Asset>,
    pub fade: Millis,
}

impl SoundStop {
    pub fn of_channel(channel: Channel, fade: Millis) -> Self {
        Self { channel, clip: None, fade }
    }
}
