//! The audio device, which draws its samples from a feed on a thread of its own.

use super::feed::{Feed, Outlet};
use crate::media::sound::mix_format::{BLOCK_LENGTH, Block, Rate, SILENCE};
use rodio::{ChannelCount, DeviceSinkBuilder, MixerDeviceSink, SampleRate, Source, cpal};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

const STEREO: ChannelCount = ChannelCount::new(2).unwrap();

/// A stream that has asked for nothing for so long has ended, whatever it has said or left unsaid.
const LONGEST_STALL: Duration = Duration::from_secs(3);

/// Errors that come closer together than this count as one streak.
const LONGEST_GAP_IN_STREAK: Duration = Duration::from_secs(1);
/// A sound server gives a stray error now and then; a device that is gone gives one at every try.
const MOST_STRAY_ERRORS: u32 = 50;
/// After an error cpal tries again at once, and without a pause it would spin.
const PAUSE_WHEN_GONE: Duration = Duration::from_millis(250);
const PAUSE_AFTER_BACKEND_ERROR: Duration = Duration::from_millis(5);

/// The system's default device, which plays for as long as this is kept.
pub(super) struct AudioDevice {
    _sink: MixerDeviceSink,
    /// The device's own rate. Asking for another would change it for every program, on some systems.
    pub rate: Rate,
    pub feed: Feed,
    has_failed: Arc<AtomicBool>,
    /// The feed's count of visits, and when that was last seen to grow.
    visits: u64,
    visited_at: Instant,
}

impl AudioDevice {
    pub fn open() -> Option<Self> {
        silence_alsa();

        let has_failed = Arc::new(AtomicBool::new(false));
        let mut errors = DeviceErrors { is_gone: has_failed.clone(), streak: 0, last_at: Instant::now() };
        let mut sink = DeviceSinkBuilder::from_default_device()
            .ok()?
            .with_error_callback(move |error| errors.handle(&error))
            .open_sink_or_fallback()
            .ok()?;
        sink.log_on_drop(false);

        let sample_rate = sink.config().sample_rate();
        let channels = sink.config().channel_count().min(STEREO);
        let rate = Rate(sample_rate.get());
        let (feed, outlet) = Feed::start(rate);
        sink.mixer().add(FeedSource { outlet, sample_rate, channels, block: [SILENCE; BLOCK_LENGTH], given: 0 });
        Some(Self { _sink: sink, rate, feed, has_failed, visits: 0, visited_at: Instant::now() })
    }

    /// Whether the device will play no more, and must be opened anew.
    pub fn is_gone(&mut self) -> bool {
        if self.feed.visits() != self.visits {
            self.visits = self.feed.visits();
            self.visited_at = Instant::now();
        }
        self.has_failed.load(Ordering::SeqCst) || self.visited_at.elapsed() >= LONGEST_STALL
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

/// The feed as rodio wants it: a sample at a time, for ever. rodio leaves a device's further channels silent.
struct FeedSource {
    outlet: Outlet,
    sample_rate: SampleRate,
    /// One or two.
    channels: ChannelCount,
    block: Block,
    /// How many samples of `block` have been given.
    given: usize,
}

impl FeedSource {
    fn next_sample(&mut self) -> f32 {
        if self.given == self.block.as_flattened().len() {
            self.block = self.outlet.next_block();
            self.given = 0;
        }
        self.given += 1;
        self.block.as_flattened()[self.given - 1]
    }
}

impl Iterator for FeedSource {
    type Item = f32;

    fn next(&mut self) -> Option<f32> {
        let sample = self.next_sample();
        Some(if self.channels == STEREO { sample } else { sample.midpoint(self.next_sample()) })
    }
}

impl Source for FeedSource {
    fn current_span_len(&self) -> Option<usize> {
        None
    }

    fn channels(&self) -> ChannelCount {
        self.channels
    }

    fn sample_rate(&self) -> SampleRate {
        self.sample_rate
    }

    fn total_duration(&self) -> Option<Duration> {
        None
    }
}
