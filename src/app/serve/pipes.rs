//! Stdin and stdout, each on a thread, so that a game that stalls never stalls the player.

use super::request_fields::LONGEST_LINE;
use crate::media::Waker;
use std::io::{self, BufRead, Read, Write};
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};
use std::sync::{Arc, mpsc};
use std::time::Duration;

/// How much may wait for a game that is not reading.
const MOST_UNSENT_BYTES: usize = 16 << 20;
/// How many commands are read before they are asked for.
const LINES_READ_AHEAD: usize = 16;
/// At the end, how long a game that reads nothing is waited for.
const LAST_WAIT_MS: u32 = 500;

pub(super) struct Pipes {
    incoming: mpsc::Receiver<Vec<u8>>,
    outgoing: mpsc::Sender<String>,
    stdout: Arc<StdoutState>,
    when_full: WhenFull,
}

/// What to do while the game leaves too much unread.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum WhenFull {
    /// A window must stay alive.
    DropEvents,
    Wait,
}

#[derive(Default)]
struct StdoutState {
    unsent_bytes: AtomicUsize,
    is_broken: AtomicBool,
}

pub(super) enum Incoming {
    Line(Vec<u8>),
    Nothing,
    /// The game has gone.
    Ended,
}

impl Pipes {
    /// `waker` is called whenever `receive` may have something new.
    pub fn open(waker: Waker, when_full: WhenFull) -> Self {
        let stdout = Arc::<StdoutState>::default();
        let incoming = spawn_reader(waker.clone());
        let outgoing = spawn_writer(stdout.clone(), waker);
        Self { incoming, outgoing, stdout, when_full }
    }

    fn unsent_bytes(&self) -> usize {
        self.stdout.unsent_bytes.load(SeqCst)
    }

    pub fn receive(&self) -> Incoming {
        if self.stdout.is_broken.load(SeqCst) {
            return Incoming::Ended;
        }
        // Replies are never dropped, so commands wait while too many are unread.
        if self.unsent_bytes() > 2 * MOST_UNSENT_BYTES {
            return Incoming::Nothing;
        }
        match self.incoming.try_recv() {
            Ok(line) => Incoming::Line(line),
            Err(mpsc::TryRecvError::Empty) => Incoming::Nothing,
            Err(mpsc::TryRecvError::Disconnected) => Incoming::Ended,
        }
    }

    /// Whether another event may be sent. With `WhenFull::Wait`, it returns when one may.
    pub fn has_room(&self) -> bool {
        while self.when_full == WhenFull::Wait && self.unsent_bytes() > MOST_UNSENT_BYTES {
            std::thread::sleep(Duration::from_millis(5));
        }
        self.unsent_bytes() <= MOST_UNSENT_BYTES
    }

    pub fn send(&self, message: &serde_json::Value) {
        let line = format!("{message}\n");
        self.stdout.unsent_bytes.fetch_add(line.len(), SeqCst);
        let _ = self.outgoing.send(line);
    }
}

impl Drop for Pipes {
    /// Lets the last replies out, for as long as the game goes on reading.
    fn drop(&mut self) {
        let mut idle_ms = 0;
        while self.unsent_bytes() > 0 && idle_ms < LAST_WAIT_MS {
            let before = self.unsent_bytes();
            std::thread::sleep(Duration::from_millis(1));
            idle_ms = if self.unsent_bytes() < before { 0 } else { idle_ms + 1 };
        }
    }
}

fn spawn_reader(waker: Waker) -> mpsc::Receiver<Vec<u8>> {
    let (sender, receiver) = mpsc::sync_channel(LINES_READ_AHEAD);
    std::thread::spawn(move || {
        while let Some(line) = read_line(&mut io::stdin().lock()) {
            if sender.send(line).is_err() {
                break;
            }
            waker();
        }
        drop(sender);
        waker();
    });
    receiver
}

fn spawn_writer(state: Arc<StdoutState>, waker: Waker) -> mpsc::Sender<String> {
    let (sender, receiver) = mpsc::channel::<String>();
    std::thread::spawn(move || {
        for line in receiver {
            let failed = io::stdout().write_all(line.as_bytes()).is_err();
            state.is_broken.fetch_or(failed, SeqCst);
            let was_full = state.unsent_bytes.fetch_sub(line.len(), SeqCst) > MOST_UNSENT_BYTES;
            if was_full || failed {
                waker();
            }
        }
    });
    sender
}

/// Of an overlong line, only enough is kept to tell that it is.
fn read_line(input: &mut impl BufRead) -> Option<Vec<u8>> {
    let mut line = Vec::new();
    input.by_ref().take(LONGEST_LINE as u64 + 1).read_until(b'\n', &mut line).ok()?;
    if line.is_empty() {
        return None;
    }

    if line.ends_with(b"\n") {
        line.pop();
    } else if line.len() > LONGEST_LINE {
        input.skip_until(b'\n').ok()?;
    }
    Some(line)
}
