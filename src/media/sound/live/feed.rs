//! The queue of mixed blocks between the mixer's thread and the device's. The device's end takes no lock, and never
//! waits: so nothing that is slow to read or decode can hold up its callback.

use crate::media::sound::mix_format::{BLOCK_LENGTH, Block, Rate, SILENCE, SamplePair};
use crate::media::sound::mixer::Mixer;
use crate::model::{ChannelLevels, Millis};
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU32, AtomicU64};
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

/// How far the mixer runs ahead of the device. It covers one callback, and a loop's file being opened again.
pub(super) const LEAD: Millis = Millis(90.0);
/// A change of volume, a pause and a jump each take one block, or they would click.
const GAIN_STEP: f32 = 1.0 / BLOCK_LENGTH as f32;

/// The end of the feed by which it is steered.
#[derive(Clone)]
pub(super) struct Feed(Arc<SharedFeed>);

struct SharedFeed {
    mixer: Mutex<Mixer>,
    /// Counts the jumps in time. The blocks that were mixed before the last one are not played.
    jumps: AtomicU64,
    /// The position at which the device waits for the picture.
    stop_position: AtomicU64,
    /// The bits of an `f32`.
    volume: AtomicU32,
    /// The position of the block that the device has come to.
    heard_position: AtomicU64,
    /// Counts the times that the device has come for a block.
    visits: AtomicU64,
}

struct MixedBlock {
    pairs: Block,
    position: u64,
    jumps: u64,
}

impl Feed {
    /// Starts the mixer's thread, which ends when the outlet is dropped.
    pub fn start(rate: Rate) -> (Self, Outlet) {
        let feed = Self(Arc::new(SharedFeed {
            mixer: Mutex::new(Mixer::new(rate, ChannelLevels::default(), Millis::ZERO)),
            jumps: AtomicU64::new(0),
            stop_position: AtomicU64::new(0),
            volume: AtomicU32::new(0),
            heard_position: AtomicU64::new(0),
            visits: AtomicU64::new(0),
        }));

        let (sender, blocks) = mpsc::sync_channel(rate.position_at(LEAD) as usize / BLOCK_LENGTH + 1);
        let mixing = feed.clone();
        std::thread::spawn(move || mixing.mix_into(&sender));
        (feed.clone(), Outlet { feed, blocks, waiting: None, gain: 0.0 })
    }

    fn mix_into(&self, blocks: &SyncSender<MixedBlock>) {
        while blocks.send(self.mix_block()).is_ok() {}
    }

    fn mix_block(&self) -> MixedBlock {
        let mut mixer = self.mixer();
        MixedBlock { position: mixer.position, jumps: self.0.jumps.load(Relaxed), pairs: mixer.next_block() }
    }

    pub fn mixer(&self) -> MutexGuard<'_, Mixer> {
        self.0.mixer.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Drops what has been mixed, and goes on with another mixer.
    pub fn jump_to(&self, new_mixer: Mixer) {
        let mut mixer = self.mixer();
        self.0.jumps.fetch_add(1, Relaxed);
        self.0.heard_position.store(new_mixer.position, Relaxed);
        *mixer = new_mixer;
    }

    /// Lets the device play up to a position, at a volume.
    pub fn allow(&self, stop_position: u64, volume: f64) {
        self.0.stop_position.store(stop_position, Relaxed);
        self.0.volume.store((volume as f32).to_bits(), Relaxed);
    }

    pub fn heard_position(&self) -> u64 {
        self.0.heard_position.load(Relaxed)
    }

    pub fn visits(&self) -> u64 {
        self.0.visits.load(Relaxed)
    }
}

/// The device's end of the feed.
pub(super) struct Outlet {
    feed: Feed,
    blocks: Receiver<MixedBlock>,
    /// A block that has been received, and lies at or past the stop position.
    waiting: Option<MixedBlock>,
    /// What the last pair was multiplied by.
    gain: f32,
}

impl Outlet {
    /// What to play next. It is silence if the mixer is late, or the picture has stopped.
    pub fn next_block(&mut self) -> Block {
        let shared = self.feed.0.clone();
        shared.visits.fetch_add(1, Relaxed);

        while let Some(block) = self.waiting.take().or_else(|| self.blocks.try_recv().ok()) {
            let is_stale = block.jumps != shared.jumps.load(Relaxed);
            let is_early = block.position >= shared.stop_position.load(Relaxed);
            if !is_stale {
                shared.heard_position.store(block.position, Relaxed);
            }

            if !is_stale && !is_early {
                return self.towards_gain(block.pairs, f32::from_bits(shared.volume.load(Relaxed)));
            }
            if self.gain > 0.0 {
                return self.towards_gain(block.pairs, 0.0);
            }
            if !is_stale {
                self.waiting = Some(block);
                break;
            }
        }

        self.gain = 0.0;
        [SILENCE; BLOCK_LENGTH]
    }

    fn towards_gain(&mut self, pairs: Block, wanted: f32) -> Block {
        pairs.map(|pair: SamplePair| {
            self.gain = wanted.clamp(self.gain - GAIN_STEP, self.gain + GAIN_STEP);
            pair.map(|sample| sample * self.gain)
        })
    }
}
