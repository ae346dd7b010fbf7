//! A second timer, for while the system keeps the window's loop from its own.

use crate::media::Waker;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};

/// After any work the loop has so long to come round by itself. Windows hands out our events before the person's input,
/// so work that followed work at once would never let that through.
const HEAD_START: Duration = Duration::from_millis(4);

/// Its thread ends when it is dropped.
pub(super) struct Alarm {
    times: mpsc::Sender<Option<Instant>>,
    head_start_ends: Instant,
}

impl Alarm {
    pub fn new(waker: Waker) -> Self {
        let (times, receiver) = mpsc::channel();
        std::thread::spawn(move || {
            let mut due: Option<Instant> = None;
            loop {
                let wait = due.take().map_or(Duration::MAX, |due| due.saturating_duration_since(Instant::now()));
                match receiver.recv_timeout(wait) {
                    Ok(new_due) => due = new_due,
                    Err(RecvTimeoutError::Timeout) => waker(),
                    Err(RecvTimeoutError::Disconnected) => return,
                }
            }
        });
        Self { times, head_start_ends: Instant::now() }
    }

    /// Call this when work is done, with the time of the next.
    pub fn set(&mut self, due: Option<Instant>) {
        self.head_start_ends = Instant::now() + HEAD_START;
        let _ = self.times.send(due.map(|due| self.head_start_ends.max(due + HEAD_START)));
    }

    /// Tells whether the loop has had its head start. If not, the alarm rings when it has.
    pub fn is_time_to_work(&self) -> bool {
        let is_early = Instant::now() < self.head_start_ends;
        if is_early {
            let _ = self.times.send(Some(self.head_start_ends));
        }
        !is_early
    }
}
