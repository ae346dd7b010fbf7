//! The audio device, which draws its samples from a mixer on a thread of its own.

use super::mix_format::{SAMPLE_RATE, SILENCE, STEREO, SamplePair};
use super::mixer::Mixer;
use rodio::{ChannelCount, DeviceSinkBuilder, MixerDeviceSink, SampleRate, Source, cpal};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

/// How many pairs of samples are mixed each time that the device takes the lock.
const PAIRS_PER_MIX: usize = 256;

/// Errors that come closer together than this count as one streak.
const LONGEST_GAP_IN_STREAK: Duration = Duration::from_secs(1);
/// A sound server gives a stray error now and then; a device that is gone gives one at every try.
const MOST_STRAY_ERRORS: u32 = 50;
/// After an error cpal tries again at once, and without a pause it would spin.
const PAUSE_WHEN_GONE: Duration = Duration::from_millis(250);
const PAUSE_AFTER_BACKEND_ERROR: Duration = Duration::from_millis(5);

/// What the device plays.
pub(super) struct LiveMix {
    pub mixer: Mixer,
    /// The position at which the mixer waits for the picture.
    pub stop_position: u64,
    pub volume: f32,
}

/// A `LiveMix` that one thread steers while the device plays it. It outlasts any one device.
#[derive(Clone)]
pub(super) struct SharedMix(Arc<Mutex<LiveMix>>);

impl SharedMix {
    pub fn silent() -> Self {
        let mix = LiveMix { mixer: Mixer::starting_at(0), stop_position: 0, volume: 0.0 };
        Self(Arc::new(Mutex::new(mix)))
    }

    pub fn lock(&self) -> MutexGuard<'_, LiveMix> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// The system's default device, which plays for as long as this is kept.
pub(super) struct AudioDevice {
    _sink: MixerDeviceSink,
    is_gone: Arc<AtomicBool>,
}

impl AudioDevice {
    pub fn open(mix: &SharedMix) -> Option<Self> {
        silence_alsa();

        let is_gone = Arc::new(AtomicBool::new(false));
        let mut errors = DeviceErrors { is_gone: is_gone.clone(), streak: 0, last_at: Instant::now() };
        let mut sink = DeviceSinkBuilder::from_default_device()
            .ok()?
            .with_error_callback(move |error| errors.handle(&error))
            .with_sample_rate(SAMPLE_RATE)
            .with_channels(STEREO)
            .open_sink_or_fallback()
            .ok()?;

        sink.log_on_drop(false);
        sink.mixer().add(MixSource::new(mix.clone()));
        Some(Self { _sink: sink, is_gone })
    }

    /// Whether the device will play no more, and must be opened anew.
    pub fn is_gone(&self) -> bool {
        self.is_gone.load(Ordering::SeqCst)
    }
}

/// Tells from a device's errors when it is gone.
#[derive(Clone)]
struct DeviceErrors {
    is_gone: Arc<AtomicBool>,
    /// How many errors have come close together.
    streak: u32,
    last_at: Instant,
}

impl DeviceErrors {
    fn handle(&mut self, error: &cpal::Error) {
        use cpal::ErrorKind::{BackendError, DeviceNotAvailable, StreamInvalidated, Xrun};

        if self.last_at.elapsed() >= LONGEST_GAP_IN_STREAK {
            self.streak = 0;
        }
        self.streak += 1;
        self.last_at = Instant::now();

        let is_gone = match error.kind() {
            DeviceNotAvailable | StreamInvalidated => true,
            Xrun => false,
            _ => self.streak > MOST_STRAY_ERRORS,
        };
        if is_gone {
            self.is_gone.store(true, Ordering::SeqCst);
            std::thread::sleep(PAUSE_WHEN_GONE);
        } else if error.kind() == BackendError {
            std::thread::sleep(PAUSE_AFTER_BACKEND_ERROR);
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

/// The mix as rodio wants it: a sample at a time, for ever.
struct MixSource {
    mix: SharedMix,
    mixed: [SamplePair; PAIRS_PER_MIX],
    /// How many samples at the end of `mixed` have not been given yet.
    samples_left: usize,
}

impl MixSource {
    fn new(mix: SharedMix) -> Self {
        Self { mix, mixed: [SILENCE; PAIRS_PER_MIX], samples_left: 0 }
    }

    fn mix_more(&mut self) {
        let mut mix = self.mix.lock();
        if mix.mixer.position < mix.stop_position {
            mix.mixer.fill(&mut self.mixed);
            for sample in self.mixed.as_flattened_mut() {
                *sample *= mix.volume;
            }
        } else {
            self.mixed.fill(SILENCE);
        }
        self.samples_left = self.mixed.as_flattened().len();
    }
}

impl Iterator for MixSource {
    type Item = f32;

    fn next(&mut self) -> Option<f32> {
        if self.samples_left == 0 {
            self.mix_more();
        }
        let samples = self.mixed.as_flattened();
        let sample = samples[samples.len() - self.samples_left];
        self.samples_left -= 1;
        Some(sample)
    }
}

impl Source for MixSource {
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
