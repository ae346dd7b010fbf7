//! Some libraries panic where they should give an error: on a damaged file, a missing library or a lost GPU.

use std::cell::Cell;
use std::panic;
use std::sync::Once;

/// Gives nothing, and prints nothing, if `work` panics.
pub(crate) fn without_panic<T>(work: impl FnOnce() -> T) -> Option<T> {
    thread_local!(static GUARDED: Cell<bool> = const { Cell::new(false) });
    static HOOK: Once = Once::new();
    HOOK.call_once(|| {
        let usual = panic::take_hook();
        panic::set_hook(Box::new(move |panic| {
            if !GUARDED.get() {
                usual(panic);
            }
        }));
    });
    let outer = GUARDED.replace(true);
    let outcome = panic::catch_unwind(panic::AssertUnwindSafe(work));
    GUARDED.set(outer);
    outcome.ok()
}
