//! Plays a soundtrack on the audio device, in step with the picture. Opening the device and the files is slow, so
//! it is done on a thread of its own.

use super::device::AudioDevice;
use super::follower::{Playhead, PlayheadFollower};
use crate::model::Millis;
use std::io::Write;
use std::sync::Once;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::time::{Duration, Instant};

/// A still picture sends no playhead, so this often the sound is held to the clock unasked, and a lost device sought.
const CHECK_INTERVAL: Duration = Duration::from_secs(1);
/// An open stream costs power and can keep a laptop awake, so one that has been silent for so long is closed.
const LONGEST_SILENCE: Duration = Duration::from_secs(5);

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
        // The thread outlives this, unless it has panicked; the picture then goes on without it.
        let _ = self.playheads.send(SentPlayhead { playhead, sent_at: Instant::now() });
    }
}

fn play_until_dropped(playheads: &Receiver<SentPlayhead>) {
    let mut keeper = DeviceKeeper::new();
    let Ok(mut latest) = playheads.recv() else { return };
    loop {
        keeper.follow(&latest);

        let needs_checking = keeper.device.is_some() || keeper.was_audible;
        match playheads.recv_timeout(if needs_checking { CHECK_INTERVAL } else { Duration::MAX }) {
            Ok(first) => latest = playheads.try_iter().last().unwrap_or(first),
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => return,
        }
    }
}

/// Has a device open whenever there is one and there is something to be heard.
struct DeviceKeeper {
    device: Option<AudioDevice>,
    follower: PlayheadFollower,
    /// When the last search for a device failed.
    missed_at: Option<Instant>,
    audible_at: Instant,
    /// With no device: whether the last playhead had anything to be heard.
    was_audible: bool,
    /// That playhead. If it had nothing, a later one has nothing either, unless it has new cues or has jumped.
    silent_playhead: Option<Playhead>,
}

impl DeviceKeeper {
    /// The device is opened before it is needed, so that the first sound is not late.
    fn new() -> Self {
        let mut keeper = Self {
            device: None,
            follower: PlayheadFollower::default(),
            missed_at: None,
            audible_at: Instant::now(),
            was_audible: false,
            silent_playhead: None,
        };
        keeper.open_device("there is no audio device");
        keeper
    }

    fn follow(&mut self, sent: &SentPlayhead) {
        self.follower.trim_if_asked(&sent.playhead);

        // Windows ends a stream whenever the default device changes, as it does when headphones are plugged in.
        // The old stream is closed first, since a device may allow only one.
        self.device.take_if(AudioDevice::is_gone);

        if self.device.is_none() {
            self.was_audible = self.is_audible(sent);
            if self.was_audible && self.missed_at.is_none_or(|missed_at| missed_at.elapsed() >= CHECK_INTERVAL) {
                self.open_device("the audio device went away");
            }
        }
        let Some(device) = &self.device else { return };

        let now = sent.present_time();
        self.follower.follow(device, &sent.playhead, now);
        if sent.playhead.lets_sound_go_on(now) && !device.feed.mixer().playing.is_empty() {
            self.audible_at = Instant::now();
        } else if self.audible_at.elapsed() >= LONGEST_SILENCE {
            self.device = None;
            self.was_audible = false;
        }
    }

    /// This is asked at every frame, and a long story has thousands of cues to look through.
    fn is_audible(&mut self, sent: &SentPlayhead) -> bool {
        let playhead = &sent.playhead;
        let now = sent.present_time();
        if !playhead.lets_sound_go_on(now) || self.silent_playhead.as_ref().is_some_and(|it| playhead.goes_on_from(it))
        {
            return false;
        }

        let is_audible = playhead.has_sounding_cue(now);
        self.silent_playhead = (!is_audible).then(|| playhead.clone());
        is_audible
    }

    fn open_device(&mut self, warning: &str) {
        self.device = AudioDevice::open();
        self.follower.forget_device();
        self.audible_at = Instant::now();
        self.missed_at = self.device.is_none().then(Instant::now);
        if self.device.is_none() {
            warn_once(warning);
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
