//! A player wired to Lua, the mixer and the pictures: the one thing that the window, `serve` and the exports drive.

mod camera;
mod controls;
mod load;
mod projector;
mod replay;
mod scripts;
mod session;
mod theatre;

pub(crate) use camera::Camera;
pub(crate) use controls::{Grip, Input};
pub(crate) use load::{Needs, load, preflight, shelve};
pub(crate) use projector::Projector;
pub(crate) use session::{Programme, Show};
pub(crate) use theatre::Theatre;
