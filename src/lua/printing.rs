//! Lua's `print`, which goes to stderr: stdout carries the events.

use mlua::{Lua, Variadic};
use std::io::Write;
use std::sync::atomic::{AtomicBool, Ordering};

/// It holds for every script's thread, as stderr does.
static IS_MUTED: AtomicBool = AtomicBool::new(false);

pub(super) fn print(_: &Lua, values: Variadic<mlua::Value>) -> mlua::Result<()> {
    let texts = values.iter().map(mlua::Value::to_string).collect::<mlua::Result<Vec<_>>>()?;
    if !IS_MUTED.load(Ordering::SeqCst) {
        let _ = writeln!(std::io::stderr(), "{}", texts.join("\t"));
    }
    Ok(())
}

/// For a replay that nobody is to notice.
pub(crate) fn without_printing<T>(work: impl FnOnce() -> T) -> T {
    let was_muted = IS_MUTED.swap(true, Ordering::SeqCst);
    let outcome = work();
    IS_MUTED.store(was_muted, Ordering::SeqCst);
    outcome
}
