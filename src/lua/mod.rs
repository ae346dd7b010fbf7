//! Lua: a sandbox, the `cutscene` table, and a thread for each script so that nothing it does can hang the player.

mod api;
mod call_state;
mod camera_word;
mod chunks;
mod errors;
mod heap;
mod hung_calls;
mod instruction_limit;
mod lua_tree;
mod printing;
mod sandbox;
mod script;
mod slots;
mod snapshot;
mod sounds;
mod thread;
mod trees;
mod upvalues;
mod values;

pub(crate) use lua_tree::{LuaAction, LuaCameraTarget, LuaTree};
pub(crate) use printing::without_printing;
pub(crate) use script::{CallOutcome, Script};
pub(crate) use snapshot::{ScriptSnapshot, TakenSnapshot};
