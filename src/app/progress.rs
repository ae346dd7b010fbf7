//! How far an export has come, and whether the user has had enough of it.

use super::terminal;
use crate::source::{Code, Problem};
use std::io::{self, IsTerminal, Write};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Instant;

static INTERRUPTED: AtomicBool = AtomicBool::new(false);

/// A bar on the terminal, if stderr is one.
pub(super) struct Progress {
    total: Option<u64>,
    done: u64,
    began: Instant,
}

impl Progress {
    pub fn is_shown() -> bool {
        io::stderr().is_terminal()
    }

    pub fn new(total: Option<u64>) -> Self {
        catch_interrupts();
        Self { total: total.filter(|_| Self::is_shown()), done: 0, began: Instant::now() }
    }

    /// One more frame is done. Fails after Ctrl+C.
    pub fn step(&mut self) -> Result<(), Problem> {
        self.done += 1;
        if let Some(total) = self.total {
            let share = (self.done as f64 / total as f64).min(1.0);
            let (bar, left) =
                ("█".repeat((share * 30.0) as usize), self.began.elapsed().as_secs_f64() * (1.0 / share - 1.0));
            let _ = write!(
                io::stderr(),
                "\r{bar:░<30} {:3.0}%  frame {} of {total}, {left:.0} s left\x1b[K",
                share * 100.0,
                self.done
            );
        }
        go_on()
    }
}

/// Fails after Ctrl+C, so that the export unwinds and takes its half-made files along.
pub(super) fn go_on() -> Result<(), Problem> {
    if INTERRUPTED.load(Relaxed) {
        Err(Problem::error(Code::Interrupted, "the export was interrupted"))
    } else {
        Ok(())
    }
}

/// Tells a problem in the bar's place. The next step draws the bar under it.
pub(super) fn tell(problem: &Problem) {
    if Progress::is_shown() {
        wipe();
    }
    terminal::tell(problem);
}

fn wipe() {
    let _ = write!(io::stderr(), "\r\x1b[K");
}

impl Drop for Progress {
    fn drop(&mut self) {
        if self.total.is_some() {
            wipe();
        }
    }
}

/// A second signal ends the process in the usual way.
pub(super) fn catch_interrupts() {
    #[cfg(unix)]
    {
        extern "C" fn note(signal: libc::c_int) {
            INTERRUPTED.store(true, Relaxed);
            // SAFETY: `signal` may be called from a handler.
            unsafe { libc::signal(signal, libc::SIG_DFL) };
        }
        for signal in [libc::SIGINT, libc::SIGTERM] {
            // SAFETY: the handler only stores to an atomic and puts the default handler back.
            unsafe { libc::signal(signal, note as *const () as libc::sighandler_t) };
        }
    }
}
