//! A session that someone is watching.

mod picture;
mod saving;
mod state;
mod status;

pub(crate) use picture::{Appearance, Drawing};
pub(crate) use saving::SavedState;
pub(crate) use state::{Presenter, StartClock};
