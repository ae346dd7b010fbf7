//! The tree word `camera`. Unlike the other words, it is a global only for a script that calls it.
//!
//! A script may keep data of its own under that name, and `camera = camera or {}` needs it to be free.

use mlua::{Function, Lua};

const NAME: &str = "camera";

/// Keeps the word ready in Lua's registry.
pub(super) fn install(lua: &Lua, word: Function) -> mlua::Result<()> {
    lua.set_named_registry_value(NAME, word)
}

/// Makes the word a global if this code calls it, unless the script has taken the name.
pub(super) fn offer_to(lua: &Lua, code: &str) -> mlua::Result<()> {
    if is_called_in(code) && lua.globals().raw_get::<mlua::Value>(NAME)?.is_nil() {
        lua.globals().raw_set(NAME, lua.named_registry_value::<Function>(NAME)?)?;
    }
    Ok(())
}

fn is_called_in(code: &str) -> bool {
    let continues_a_name = |letter: char| letter.is_alphanumeric() || "_.:".contains(letter);
    let is_call = |row: &str, at: usize| {
        let is_whole_name = !row[..at].ends_with(continues_a_name);
        is_whole_name && row[at + NAME.len()..].trim_start().starts_with('(')
    };

    let mut rows = code.lines().filter(|row| !row.trim_start().starts_with("--"));
    rows.any(|row| row.match_indices(NAME).any(|(at, _)| is_call(row, at)))
}
