//! How far an export has come.

use super::terminal;
use crate::source::Problem;
use std::io::{self, IsTerminal};
use std::time::Instant;

const BAR_WIDTH: usize = 30;

/// A bar on the terminal, if stderr is one.
pub(super) struct Progress {
    /// There is none where no bar is shown.
    total_frames: Option<u64>,
    done_frames: u64,
    began: Instant,
}

impl Progress {
    pub fn can_be_shown() -> bool {
        io::stderr().is_terminal()
    }

    pub fn new(total_frames: Option<u64>) -> Self {
        Self { total_frames: total_frames.filter(|_| Self::can_be_shown()), done_frames: 0, began: Instant::now() }
    }

    pub fn count_frame(&mut self) {
        self.done_frames += 1;
        let Some(total) = self.total_frames else { return };

        let done = self.done_frames;
        let share = (done as f64 / total as f64).min(1.0);
        let percent = share * 100.0;
        let bar = "█".repeat((share * BAR_WIDTH as f64) as usize);
        let seconds = self.began.elapsed().as_secs_f64() * (1.0 / share - 1.0);
        terminal::rewrite_line(format_args!(
            "{bar:░<BAR_WIDTH$} {percent:3.0}%  frame {done} of {total}, {seconds:.0} s left"
        ));
    }

    /// Tells a problem in the bar's place. The next frame draws the bar under it.
    pub fn tell(problem: &Problem) {
        if Self::can_be_shown() {
            terminal::rewrite_line("");
        }
        terminal::tell(problem);
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        if self.total_frames.is_some() {
            terminal::rewrite_line("");
        }
    }
}
