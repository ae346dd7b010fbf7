//! Plays a soundtrack on the audio device, in step with the picture. Opening the device and the files is slow, so
//! it is done on a thread of its own.

use super::device::{AudioDevice, SharedMix};
use super::follower::{Playhead, PlayheadFollower};
use crate::model::Millis;
use std::io::Write;
use std::sync::Once;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::time::{Duration, Instant};

/// A still picture sends no playhead, so this often the sound is held to the clock unasked, and a lost device sought.
const CHECK_INTERVAL: Duration = Duration::from_secs(1);

/// The way to the thread that plays sound, which ends when this is dropped.
pub(crate) struct AudioOutput {
    playheads: Sender<SentPlayhead>,
}

/// A playhead, and the moment at which it was true.
struct SentPlayhead {
    playhead: Playhead,
    sent_at: Instant,
}

impl SentPlayhead {
    /// Where the picture has got to since the playhead was sent.
    fn present_time(&self) -> Millis {
        let elapsed = Millis::from(self.sent_at.elapsed());
        (self.playhead.now + elapsed).min(self.playhead.until)
    }
}

impl AudioOutput {
    pub fn open() -> Self {
        let (playheads, receiver) = mpsc::channel();
        std::thread::spawn(move || play_until_dropped(&receiver));
        Self { playheads }
    }

    pub fn follow(&self, playhead: Playhead) {
        // Without an audio device the thread has ended, and nothing receives.
        let _ = self.playheads.send(SentPlayhead { playhead, sent_at: Instant::now() });
    }
}

fn play_until_dropped(playheads: &Receiver<SentPlayhead>) {
    let mix = SharedMix::silent();
    let mut follower = PlayheadFollower::new(mix.clone());
    let mut device = AudioDevice::open(&mix);
    if device.is_none() {
        warn_once("there is no audio device");
        return;
    }

    let Ok(mut latest) = playheads.recv() else { return };
    let mut last_sought_at = Instant::now();
    loop {
        // Windows ends a stream whenever the default device changes, as it does when headphones are plugged in.
        let must_open_anew = match &device {
            Some(device) => device.is_gone(),
            None => last_sought_at.elapsed() >= CHECK_INTERVAL,
        };
        if must_open_anew {
            // The old stream is closed first, since a device may allow only one.
            drop(device);
            device = AudioDevice::open(&mix);
            last_sought_at = Instant::now();
        }

        if device.is_some() {
            follower.follow(&latest.playhead, latest.present_time());
        } else {
            warn_once("the audio device went away");
        }

        match playheads.recv_timeout(CHECK_INTERVAL) {
            Ok(first) => latest = playheads.try_iter().last().unwrap_or(first),
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => return,
        }
    }
}

/// Prints the first warning about the device that this process has, and no later one.
fn warn_once(message: &str) {
    static WARNED: Once = Once::new();
    WARNED.call_once(|| {
        let _ = writeln!(std::io::stderr(), "warning: {message}; playing on without sound");
    });
}
