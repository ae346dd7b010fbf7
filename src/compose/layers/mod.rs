//! A layered cutscene's picture.

mod frames;
mod layer;
mod look_ahead;
mod moment;
mod particles;
mod pictures;
mod place;
mod shot;
mod text;

pub(super) use look_ahead::prepare_opening;
pub(super) use moment::LayerInputs;
pub(super) use shot::{draw, draw_letterbox};
