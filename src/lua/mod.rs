//! Lua: a sandbox, the `cutscene` table, and a thread for each script so that nothing it does can hang the player.

mod api;
mod sandbox;
mod script;
mod trees;

pub(crate) use script::{CallOutcome, Script};
pub(crate) use trees::LuaTree;
