//! Letting an export that is interrupted unwind, so that it takes its half-made files along.

use crate::source::files::Draft;
use crate::source::{Code, Problem};
use std::path::Path;
use std::sync::Once;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

/// The exit code of a process that Ctrl+C has ended.
const KILLED: i32 = 130;
/// A second signal waits so long before it ends the process, since a terminal that closes sends two at once.
const TIME_TO_UNWIND: Duration = Duration::from_secs(2);

static INTERRUPTED: AtomicBool = AtomicBool::new(false);

/// From now on Ctrl+C, a request to end and a closed terminal make `check` fail. A second one ends the process.
pub(super) fn catch() {
    static CAUGHT: Once = Once::new();
    CAUGHT.call_once(|| {
        let runs_under_nohup = ignore_hangup();
        // Without a handler, an export still works.
        let _ = ctrlc::set_handler(note_signal);
        if runs_under_nohup {
            ignore_hangup();
        }
    });
}

fn note_signal() {
    if INTERRUPTED.swap(true, Relaxed) {
        std::thread::sleep(TIME_TO_UNWIND);
        std::process::exit(KILLED);
    }
}

/// Has a closed terminal ignored, and tells whether it was so already.
fn ignore_hangup() -> bool {
    // SAFETY: ignoring a signal runs no code of ours.
    #[cfg(unix)]
    return unsafe { libc::signal(libc::SIGHUP, libc::SIG_IGN) } == libc::SIG_IGN;
    #[cfg(not(unix))]
    false
}

/// Writes a file that is ready, and lets no signal end the process while the draft is there.
pub(super) fn write_whole(path: &Path, bytes: &[u8]) -> Result<(), Problem> {
    catch();
    let draft = Draft::of(path)?;
    draft.write(bytes)?;
    draft.publish_or_keep()
}

pub(super) fn check() -> Result<(), Problem> {
    if INTERRUPTED.load(Relaxed) {
        Err(Problem::error(Code::Interrupted, "the export was interrupted"))
    } else {
        Ok(())
    }
}
