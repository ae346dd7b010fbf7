//! What the person who plays has chosen in the game's options. It never changes which way a story goes.

use super::ChannelLevels;

#[derive(Clone, Default, PartialEq)]
pub(crate) struct Settings {
    pub levels: ChannelLevels,
}
