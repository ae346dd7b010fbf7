//! Finding mistakes without playing. `passes` runs each of the others, but for `flashes`, which is asked for.

mod callbacks;
mod flashes;
mod given_variables;
mod languages;
mod layers;
mod lines;
mod markup;
mod passes;
mod paths;
mod shared_variables;
mod slips;
mod sounds;
mod timing;
mod viewport;

pub(crate) use flashes::flashes;
pub(crate) use given_variables::misspelt_variables;
pub(crate) use passes::{Findings, advice, everything, language};
pub(crate) use viewport::Viewport;
