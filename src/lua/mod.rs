//! Lua: a sandbox, the `cutscene` table, and a thread for each script so that nothing it does can hang the player.

mod api;
mod sandbox;
mod script;

pub(crate) use script::{Outcome, Script};
