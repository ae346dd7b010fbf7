//! The variables that a function has captured, which mlua has no words for.

use mlua::{Function, Lua, Value, ffi};
use std::ffi::c_int;

/// What Lua's `math.random` keeps in its one upvalue.
pub(super) type RandomState = [u64; 4];

/// The name and the value of each of a function's upvalues, in order.
pub(super) fn all(lua: &Lua, function: &Function) -> mlua::Result<Vec<(String, Value)>> {
    let mut upvalues = Vec::new();
    loop {
        let number = upvalues.len() as c_int + 1;
        // SAFETY: the function is the only value on the stack, which has room for three more.
        let (name, value): (Option<String>, Value) = unsafe {
            lua.exec_raw(function, |state| {
                let name = ffi::lua_getupvalue(state, 1, number);
                ffi::lua_pushstring(state, name);
                ffi::lua_replace(state, 1);
            })
        }?;
        let Some(name) = name else { return Ok(upvalues) };
        upvalues.push((name, value));
    }
}

/// Does nothing if the function has no upvalue of this name. It must be a function of Lua's, and not of C's.
pub(super) fn set(lua: &Lua, function: &Function, name: &str, value: Value) -> mlua::Result<()> {
    let Some(index) = all(lua, function)?.iter().position(|(known, _)| known == name) else { return Ok(()) };
    // SAFETY: the stack has the function and then the value, and a function of Lua's may have any value there.
    unsafe {
        lua.exec_raw((function, value), |state| {
            ffi::lua_setupvalue(state, 1, index as c_int + 1);
        })
    }
}

/// Lends the state of the dice. `random` must be Lua's own `math.random`.
pub(super) fn with_random_state(lua: &Lua, random: &Function, act: impl FnOnce(&mut RandomState)) -> mlua::Result<()> {
    // SAFETY: Lua aligns a userdata for any number, and this one's size is checked. Nothing else runs meanwhile.
    unsafe {
        lua.exec_raw(random, |state| {
            ffi::lua_getupvalue(state, 1, 1);
            let dice = ffi::lua_touserdata(state, -1).cast::<RandomState>();
            if !dice.is_null() && ffi::lua_rawlen(state, -1) == size_of::<RandomState>() {
                act(&mut *dice);
            }
        })
    }
}
