//! Layered paintings: PSD and PSB files.
//!
//! A file's list of layers is read once for each save. Pixels are read only for the plane that is asked for, row by
//! row, and only its painted part is kept. No file stays open.

mod blocks;
mod channel;
mod compositor;
mod fault;
mod file;
mod layer;
mod mask;
mod plane;
mod record;
mod section;
mod stack;
mod tree;

pub(super) use file::SIGNATURE as PAINTING_SIGNATURE;
pub(crate) use file::forget;
pub(super) use plane::Plane;
pub(crate) use stack::{StackedPlane, planes_of};
