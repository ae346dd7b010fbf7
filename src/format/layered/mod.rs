//! Layered cutscenes.

mod cutscene;
mod events;
mod frames;
mod framing;
mod layer;
mod text;

pub(super) use cutscene::{CHANNELS, KEYS, lower, lower_all};
pub(super) use layer::{BLENDS, TILINGS};
