//! A player wired to Lua, the mixer and the pictures: the one thing that the window, `serve` and the exports drive.

mod camera;
mod controls;
mod folders;
mod load;
mod outline;
mod projector;
mod replay;
mod scripts;
mod session;
mod theatre;

pub(crate) use camera::Camera;
pub(crate) use controls::{Grip, Input};
pub(crate) use folders::documents;
pub(crate) use load::{Needs, asset_problems, build_library, load, preflight, probe_asset};
pub(crate) use outline::Outline;
pub(crate) use projector::Projector;
pub(crate) use session::{Programme, Show};
pub(crate) use theatre::Theatre;
