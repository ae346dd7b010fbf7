//! The work in hand while one file is lowered: its entries so far, and what the present one uses.

mod assets;
mod cast_files;
mod heading;
mod line;
mod name_uses;
mod speakers;
mod state;
mod story_order;
mod text_files;
mod transition;
mod translator;
mod uses;

pub(super) use heading::Heading;
pub(super) use state::Lowering;
pub(super) use transition::WrittenTransition;
