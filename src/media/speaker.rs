//! Plays a soundtrack on the audio device, in step with the picture. Opening the device and the files is slow, so
//! it is done on a thread of its own.

use super::mixer::{Frame, Mixer, Voice, frame_at, time_of};
use super::{CHANNELS, SAMPLE_RATE, Soundtrack, clip};
use crate::model::Millis;
use rodio::{ChannelCount, DeviceSinkBuilder, MixerDeviceSink, SampleRate, Source, cpal};
use std::io::Write;
use std::sync::{Arc, Mutex, MutexGuard, Once, PoisonError, mpsc};
use std::time::{Duration, Instant};

/// How far sound and picture may drift before the sound jumps. The device takes its samples in gulps, so they
/// never agree exactly.
const SLACK: Millis = Millis(200.0);

/// Where the picture is.
#[derive(Clone)]
pub(crate) struct Listening {
    pub soundtrack: Soundtrack,
    /// Changes with each seek and each new run, after which nothing that was sounding goes on.
    pub take: u64,
    pub now: Millis,
    /// How far the sound may go on without further word.
    pub until: Millis,
    pub volume: f64,
}

pub(crate) struct Speaker {
    news: mpsc::Sender<(Listening, Instant)>,
}

#[derive(Default)]
struct Live {
    mixer: Mixer,
    until: u64,
    volume: f32,
}

fn lock(live: &Mutex<Live>) -> MutexGuard<'_, Live> {
    live.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Speaker {
    pub fn open() -> Self {
        let (news, inbox) = mpsc::channel::<(Listening, Instant)>();
        std::thread::spawn(move || {
            let live = Arc::<Mutex<Live>>::default();
            let Some(device) = open_device() else { return };
            device.mixer().add(Feed { live: live.clone(), block: [[0.0; 2]; 256], given: usize::MAX });
            let mut follower = Follower { live, take: u64::MAX, heard: Soundtrack::default() };
            while let Ok(first) = inbox.recv() {
                let (listening, sent) = inbox.try_iter().last().unwrap_or(first);
                follower.follow(&listening, (listening.now + sent.elapsed().into()).min(listening.until));
            }
        });
        Self { news }
    }

    pub fn follow(&self, listening: Listening) {
        let _ = self.news.send((listening, Instant::now()));
    }
}

fn tell_once(words: &str) {
    static TOLD: Once = Once::new();
    TOLD.call_once(|| drop(writeln!(std::io::stderr(), "warning: {words}; playing on without sound")));
}

fn open_device() -> Option<MixerDeviceSink> {
    silence_alsa();
    let mut errors = (0, Instant::now());
    let on_error = move |error: cpal::Error| {
        // A sound server gives a stray error now and then; a device that is gone gives one at every try.
        errors = (if errors.1.elapsed() < Duration::from_secs(1) { errors.0 + 1 } else { 1 }, Instant::now());
        if error.kind() == cpal::ErrorKind::DeviceNotAvailable
            || (errors.0 > 50 && error.kind() != cpal::ErrorKind::Xrun)
        {
            tell_once("the audio device went away");
            // cpal tries again at once, and would spin.
            std::thread::sleep(Duration::from_millis(250));
        } else if error.kind() == cpal::ErrorKind::BackendError {
            std::thread::sleep(Duration::from_millis(5));
        }
    };
    let opened = DeviceSinkBuilder::from_default_device().and_then(|device| {
        device
            .with_sample_rate(SAMPLE_RATE)
            .with_channels(CHANNELS)
            .with_error_callback(on_error)
            .open_sink_or_fallback()
    });
    let mut device = opened.map_err(|_| tell_once("there is no audio device")).ok()?;
    device.log_on_drop(false);
    Some(device)
}

/// Without a device libasound prints eight lines of its own.
fn silence_alsa() {
    #[cfg(target_os = "linux")]
    {
        unsafe extern "C" {
            fn snd_lib_error_set_handler(handler: extern "C" fn()) -> std::ffi::c_int;
        }
        extern "C" fn say_nothing() {}
        // SAFETY: the handler reads none of its arguments, and in C's calling convention the caller cleans them up.
        unsafe { snd_lib_error_set_handler(say_nothing) };
    }
}

struct Follower {
    live: Arc<Mutex<Live>>,
    take: u64,
    heard: Soundtrack,
}

impl Follower {
    fn follow(&mut self, listening: &Listening, now: Millis) {
        let cues = &listening.soundtrack.cues;
        let drift = (time_of(lock(&self.live).mixer.cursor) - now).0.abs();
        let jump = listening.take != self.take || drift > SLACK.0;
        // A reload that leaves a cue as it was leaves it sounding.
        let goes_on = |index: usize| {
            let (old, new) = (self.heard.cues.get(index), cues.get(index));
            !jump
                && old
                    .zip(new)
                    .is_some_and(|(old, new)| (&old.file, old.start, old.looped) == (&new.file, new.start, new.looped))
        };
        let fresh = cues.iter().enumerate().filter(|(index, cue)| !goes_on(*index) && cue.silent_from > now);
        let opened: Vec<_> = fresh
            .filter_map(|(index, cue)| {
                // Better a little late than without its attack.
                let offset = if now - cue.start < SLACK { Millis::ZERO } else { now - cue.start };
                Some(Voice { index, cue: cue.clone(), samples: clip::open(&cue.file, cue.looped, offset).ok()? })
            })
            .collect();
        let mut live = lock(&self.live);
        live.mixer.voices.retain(|voice| goes_on(voice.index));
        live.mixer.voices.iter_mut().for_each(|voice| voice.cue = cues[voice.index].clone());
        live.mixer.voices.extend(opened);
        if jump {
            live.mixer.cursor = frame_at(now);
        }
        (live.until, live.volume) = (frame_at(listening.until), listening.volume as f32);
        (self.take, self.heard) = (listening.take, listening.soundtrack.clone());
    }
}

/// The mixer, as rodio wants it: a sample at a time, for ever.
struct Feed {
    live: Arc<Mutex<Live>>,
    block: [Frame; 256],
    given: usize,
}

impl Iterator for Feed {
    type Item = f32;

    fn next(&mut self) -> Option<f32> {
        if self.given >= 2 * self.block.len() {
            let mut live = lock(&self.live);
            self.block.fill([0.0; 2]);
            if live.mixer.cursor < live.until {
                live.mixer.fill(&mut self.block);
                self.block.as_flattened_mut().iter_mut().for_each(|sample| *sample *= live.volume);
            }
            self.given = 0;
        }
        self.given += 1;
        Some(self.block.as_flattened()[self.given - 1])
    }
}

impl Source for Feed {
    fn current_span_len(&self) -> Option<usize> {
        None
    }

    fn channels(&self) -> ChannelCount {
        CHANNELS
    }

    fn sample_rate(&self) -> SampleRate {
        SAMPLE_RATE
    }

    fn total_duration(&self) -> Option<Duration> {
        None
    }
}
