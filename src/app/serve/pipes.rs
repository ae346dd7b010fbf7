//! Stdin and stdout, each on a thread, so that a game that stalls never stalls the player.

use super::request::LONGEST_LINE;
use crate::media::Waker;
use std::io::{self, BufRead, Read, Write};
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};
use std::sync::{Arc, mpsc};
use std::time::Duration;

/// How much may wait for a game that is not reading.
const BACKLOG_BYTES: usize = 16 << 20;

pub(super) struct Pipes {
    lines: mpsc::Receiver<Vec<u8>>,
    out: mpsc::Sender<String>,
    state: Arc<State>,
    /// With no window to keep alive, waiting for the game is better than dropping events.
    may_wait: bool,
}

#[derive(Default)]
struct State {
    unsent: AtomicUsize,
    broken: AtomicBool,
}

pub(super) enum Incoming {
    Line(Vec<u8>),
    Nothing,
    /// The game has gone.
    Ended,
}

impl Pipes {
    /// `waker` is called whenever `receive` may have something new.
    pub fn open(waker: Waker, may_wait: bool) -> Self {
        let ((line_in, lines), (out, outgoing)) = (mpsc::sync_channel(16), mpsc::channel::<String>());
        let (state, wake) = (Arc::<State>::default(), waker.clone());
        std::thread::spawn(move || {
            while let Some(()) = read_line(&mut io::stdin().lock()).and_then(|line| line_in.send(line).ok()) {
                wake();
            }
            drop(line_in);
            wake();
        });
        let shared = state.clone();
        std::thread::spawn(move || {
            for line in outgoing {
                let failed = io::stdout().write_all(line.as_bytes()).is_err();
                shared.broken.fetch_or(failed, SeqCst);
                if shared.unsent.fetch_sub(line.len(), SeqCst) > BACKLOG_BYTES || failed {
                    waker();
                }
            }
        });
        Self { lines, out, state, may_wait }
    }

    pub fn receive(&self) -> Incoming {
        if self.state.broken.load(SeqCst) {
            return Incoming::Ended;
        }
        // Replies are never dropped, so commands wait while too many are unread.
        if self.state.unsent.load(SeqCst) > 2 * BACKLOG_BYTES {
            return Incoming::Nothing;
        }
        match self.lines.try_recv() {
            Ok(line) => Incoming::Line(line),
            Err(mpsc::TryRecvError::Empty) => Incoming::Nothing,
            Err(mpsc::TryRecvError::Disconnected) => Incoming::Ended,
        }
    }

    pub fn has_room(&self) -> bool {
        let is_full = || self.state.unsent.load(SeqCst) > BACKLOG_BYTES;
        while self.may_wait && is_full() {
            std::thread::sleep(Duration::from_millis(5));
        }
        !is_full()
    }

    pub fn send(&self, message: &serde_json::Value) {
        let line = format!("{message}\n");
        self.state.unsent.fetch_add(line.len(), SeqCst);
        let _ = self.out.send(line);
    }
}

impl Drop for Pipes {
    /// Lets the last replies out, for as long as the game goes on reading.
    fn drop(&mut self) {
        let (mut unsent, mut patience) = (usize::MAX, 0);
        while unsent > 0 && patience < 500 {
            std::thread::sleep(Duration::from_millis(1));
            let before = std::mem::replace(&mut unsent, self.state.unsent.load(SeqCst));
            patience = if unsent < before { 0 } else { patience + 1 };
        }
    }
}

/// Of an overlong line, only enough is kept to tell that it is.
fn read_line(input: &mut impl BufRead) -> Option<Vec<u8>> {
    let mut line = Vec::new();
    input.by_ref().take(LONGEST_LINE as u64 + 1).read_until(b'\n', &mut line).ok().filter(|read| *read > 0)?;
    if line.pop_if(|last| *last == b'\n').is_none() && line.len() > LONGEST_LINE {
        input.skip_until(b'\n').ok()?;
    }
    Some(line)
}
