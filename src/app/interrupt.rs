//! Letting an export that is interrupted unwind, so that it takes its half-made files along.

use crate::source::{Code, Problem};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

/// The exit code of a process that Ctrl+C has ended.
const KILLED: i32 = 130;

static INTERRUPTED: AtomicBool = AtomicBool::new(false);

/// From now on Ctrl+C, a request to end and a closed terminal make `check` fail. A second one ends the process.
pub(super) fn catch() {
    // This fails only when it has been done before.
    let _ = ctrlc::set_handler(|| {
        if INTERRUPTED.swap(true, Relaxed) {
            std::process::exit(KILLED);
        }
    });
}

pub(super) fn check() -> Result<(), Problem> {
    if INTERRUPTED.load(Relaxed) {
        Err(Problem::error(Code::Interrupted, "the export was interrupted"))
    } else {
        Ok(())
    }
}
