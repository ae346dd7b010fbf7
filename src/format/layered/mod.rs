//! Layered cutscenes.

mod cutscene;
mod events;
mod frames;
mod framing;
mod layer;
mod text;
mod times;

pub(super) use cutscene::{CHANNELS, KEYS, lower, lower_all};
pub(super) use layer::{BLENDS, TILINGS};
