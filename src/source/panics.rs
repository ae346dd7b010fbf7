//! Some libraries panic where they should give an error: on a damaged file, a missing library or a lost GPU.

use std::cell::Cell;
use std::panic;
use std::sync::Once;

thread_local!(static EXPECTS_PANIC: Cell<bool> = const { Cell::new(false) });

/// Gives nothing, and prints nothing, if `work` panics.
pub(crate) fn without_panic<T>(work: impl FnOnce() -> T) -> Option<T> {
    static HOOK: Once = Once::new();
    HOOK.call_once(silence_expected_panics);

    let expected_before = EXPECTS_PANIC.replace(true);
    let outcome = panic::catch_unwind(panic::AssertUnwindSafe(work));
    EXPECTS_PANIC.set(expected_before);
    outcome.ok()
}

fn silence_expected_panics() {
    let usual_hook = panic::take_hook();
    panic::set_hook(Box::new(move |panic| {
        if !EXPECTS_PANIC.get() {
            usual_hook(panic);
        }
    }));
}
