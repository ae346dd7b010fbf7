//! A layered cutscene's picture.

mod frames;
mod layer;
mod look_ahead;
mod particles;
mod pictures;
mod shot;
mod text;

pub(super) use layer::LayerInputs;
pub(super) use look_ahead::prepare_opening;
pub(super) use shot::{draw, draw_letterbox};
