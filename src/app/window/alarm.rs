//! A second timer, for while the system keeps the window's loop from its own.

use crate::media::Waker;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};

/// The loop's own timer comes first by so much, and then sets the alarm anew before it rings.
const HEAD_START: Duration = Duration::from_millis(2);

/// Its thread ends when it is dropped.
pub(super) struct Alarm(mpsc::Sender<Option<Instant>>);

impl Alarm {
    pub fn new(waker: Waker) -> Self {
        let (sender, receiver) = mpsc::channel();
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
        Self(sender)
    }

    /// Replaces the time that was set before.
    pub fn set(&self, due: Option<Instant>) {
        let _ = self.0.send(due.map(|due| due + HEAD_START));
    }
}
