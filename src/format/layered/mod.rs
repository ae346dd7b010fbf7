//! Layered cutscenes.

mod cutscene;
mod layer;

pub(super) use cutscene::{CHANNELS, KEYS, lower, lower_all};
