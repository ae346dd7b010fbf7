//! One playing of an entry: the player, its Lua, its soundtrack and its inputs so far, and the driver that moves
//! them through time. Nothing here draws, or writes a file.

mod driver;
mod history;
mod input_log;
mod length;
mod outline;
mod scripts;
mod setup;
mod snapshot;
mod span;
mod state;

pub(crate) use driver::{Driver, Listener, ignore_event};
pub(crate) use length::{listed_entries, played_through};
pub(crate) use outline::{Outline, OutlinedShot};
pub(crate) use setup::SessionSetup;
pub(crate) use snapshot::SessionSnapshot;
pub(crate) use span::Span;
pub(crate) use state::Session;
