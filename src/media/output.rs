//! Plays a soundtrack on the audio device, in step with the picture. Opening the device and the files is slow, so
//! it is done on a thread of its own.

use super::clip::{Clip, Samples};
use super::mixer::{Frame, Mixer, Voice, frame_at, time_of};
use super::soundtrack::Cue;
use super::{SAMPLE_RATE, STEREO, Soundtrack, clip};
use crate::model::Millis;
use rodio::{ChannelCount, DeviceSinkBuilder, MixerDeviceSink, SampleRate, Source, cpal};
use std::collections::HashMap;
use std::io::Write;
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::{Arc, Mutex, MutexGuard, Once, PoisonError, mpsc};
use std::time::{Duration, Instant};

/// How far sound and picture may drift before the sound jumps. The device takes its samples in gulps, so they
/// never agree exactly.
const SLACK: Millis = Millis(200.0);
/// A still picture sends no word, so this often the sound is held to the clock by itself, and a lost device sought.
const PATROL: Duration = Duration::from_secs(1);
/// The most that sound files may take in memory, besides those that are sounding.
const HELD_BYTES: usize = 128 << 20;

/// Where the picture is.
#[derive(Clone)]
pub(crate) struct Playhead {
    pub soundtrack: Soundtrack,
    /// Changes with each seek and each new run, after which nothing that was sounding goes on.
    pub jumps: u64,
    pub now: Millis,
    /// How far the sound may go on without further word.
    pub until: Millis,
    pub volume: f64,
}

pub(crate) struct AudioOutput {
    news: mpsc::Sender<(Playhead, Instant)>,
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

impl AudioOutput {
    pub fn open() -> Self {
        let (news, inbox) = mpsc::channel::<(Playhead, Instant)>();
        std::thread::spawn(move || serve(&inbox));
        Self { news }
    }

    pub fn follow(&self, playhead: Playhead) {
        let _ = self.news.send((playhead, Instant::now()));
    }
}

fn serve(inbox: &mpsc::Receiver<(Playhead, Instant)>) {
    let mut follower =
        Follower { live: Arc::default(), jumps: u64::MAX, heard: Soundtrack::default(), clips: Clips::default() };
    let mut device = Device::open(&follower.live);
    if device.is_none() {
        return tell_once("there is no audio device");
    }
    let Ok(mut latest) = inbox.recv() else { return };
    let mut sought = Instant::now();
    loop {
        // Windows ends a stream whenever the default device changes, as it does when headphones are plugged in.
        if device.take_if(|device| device.gone.load(SeqCst)).is_some() || device.is_none() && sought.elapsed() >= PATROL
        {
            (device, sought) = (Device::open(&follower.live), Instant::now());
        }
        let (playhead, sent) = &latest;
        match device {
            Some(_) => follower.follow(playhead, (playhead.now + sent.elapsed().into()).min(playhead.until)),
            None => tell_once("the audio device went away"),
        }
        match inbox.recv_timeout(PATROL) {
            Ok(first) => latest = inbox.try_iter().last().unwrap_or(first),
            Err(mpsc::RecvTimeoutError::Timeout) => {}
            Err(mpsc::RecvTimeoutError::Disconnected) => return,
        }
    }
}

fn tell_once(words: &str) {
    static TOLD: Once = Once::new();
    TOLD.call_once(|| drop(writeln!(std::io::stderr(), "warning: {words}; playing on without sound")));
}

struct Device {
    _sink: MixerDeviceSink,
    /// It will play no more, and must be opened anew.
    gone: Arc<AtomicBool>,
}

impl Device {
    fn open(live: &Arc<Mutex<Live>>) -> Option<Self> {
        silence_alsa();
        let gone = Arc::<AtomicBool>::default();
        let builder = DeviceSinkBuilder::from_default_device().ok()?.with_error_callback(on_error(gone.clone()));
        let mut sink = builder.with_sample_rate(SAMPLE_RATE).with_channels(STEREO).open_sink_or_fallback().ok()?;
        sink.log_on_drop(false);
        sink.mixer().add(Feed { live: live.clone(), block: [[0.0; 2]; 256], given: usize::MAX });
        Some(Self { _sink: sink, gone })
    }
}

fn on_error(gone: Arc<AtomicBool>) -> impl FnMut(cpal::Error) + Clone + Send + 'static {
    use cpal::ErrorKind::{BackendError, DeviceNotAvailable, StreamInvalidated, Xrun};
    let mut errors = (0, Instant::now());
    move |error| {
        // A sound server gives a stray error now and then; a device that is gone gives one at every try.
        errors = (if errors.1.elapsed() < Duration::from_secs(1) { errors.0 + 1 } else { 1 }, Instant::now());
        if matches!(error.kind(), DeviceNotAvailable | StreamInvalidated) || (errors.0 > 50 && error.kind() != Xrun) {
            gone.store(true, SeqCst);
            // cpal tries again at once, and would spin.
            std::thread::sleep(Duration::from_millis(250));
        } else if error.kind() == BackendError {
            std::thread::sleep(Duration::from_millis(5));
        }
    }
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

/// The last good state of each file that has been heard.
#[derive(Default)]
struct Clips(HashMap<Arc<Path>, Clip>);

impl Clips {
    fn open(&mut self, cue: &Cue, offset: Millis) -> Option<Samples> {
        if offset > Millis::ZERO && !cue.looped && clip::length(&cue.file).is_ok_and(|length| offset >= length) {
            return None;
        }
        if let Ok(fresh) = Clip::held(cue.file.clone(), HELD_BYTES) {
            self.0.remove(&cue.file);
            if self.0.values().chain([&fresh]).map(Clip::bytes_held).sum::<usize>() > HELD_BYTES {
                self.0.clear();
            }
            self.0.insert(cue.file.clone(), fresh);
        }
        self.0.get(&cue.file)?.samples(cue.looped, offset).ok()
    }
}

struct Follower {
    live: Arc<Mutex<Live>>,
    clips: Clips,
    jumps: u64,
    heard: Soundtrack,
}

impl Follower {
    fn follow(&mut self, playhead: &Playhead, now: Millis) {
        let cues = &playhead.soundtrack.cues;
        let drift = (time_of(lock(&self.live).mixer.cursor) - now).0.abs();
        let jump = playhead.jumps != self.jumps || drift > SLACK.0;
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
                Some(Voice { index, cue: cue.clone(), samples: self.clips.open(cue, offset)? })
            })
            .collect();
        let mut live = lock(&self.live);
        live.mixer.voices.retain(|voice| goes_on(voice.index));
        live.mixer.voices.iter_mut().for_each(|voice| voice.cue = cues[voice.index].clone());
        live.mixer.voices.extend(opened);
        if jump {
            live.mixer.cursor = frame_at(now);
        }
        (live.until, live.volume) = (frame_at(playhead.until), playhead.volume as f32);
        (self.jumps, self.heard) = (playhead.jumps, playhead.soundtrack.clone());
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
        STEREO
    }

    fn sample_rate(&self) -> SampleRate {
        SAMPLE_RATE
    }

    fn total_duration(&self) -> Option<Duration> {
        None
    }
}
