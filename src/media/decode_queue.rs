//! Decodes the pictures that are wanted, each on a thread of its own.

use super::{Picture, PictureKey, Waker, lower_thread_priority};
use crate::source::Problem;
use std::collections::HashSet;
use std::path::Path;
use std::sync::mpsc;

/// A picture whose decoding has ended.
pub(crate) struct DecodedPicture {
    pub key: PictureKey,
    pub outcome: Result<Picture, Problem>,
}

pub(crate) struct DecodeQueue {
    under_way: HashSet<PictureKey>,
    /// Pictures that are not tried again.
    failed: HashSet<PictureKey>,
    sender: mpsc::Sender<DecodedPicture>,
    receiver: mpsc::Receiver<DecodedPicture>,
    waker: Waker,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Urgency {
    /// The picture is on screen. As many of these are decoded at once as there are cores for.
    Now,
    /// The picture waits until no other is being decoded, and then gives way to drawing.
    Later,
}

impl DecodeQueue {
    pub fn new(waker: Waker) -> Self {
        let (sender, receiver) = mpsc::channel();
        Self { under_way: HashSet::new(), failed: HashSet::new(), sender, receiver, waker }
    }

    pub fn has_failed(&self, key: &PictureKey) -> bool {
        self.failed.contains(key)
    }

    /// For a file that has been saved again, whose earlier keys will not be asked for any more.
    pub fn forget_failures(&mut self, file: &Path) {
        self.failed.retain(|key| *key.file != *file);
    }

    /// Starts on as many of these as there is room for.
    pub fn request<'a>(&mut self, keys: impl Iterator<Item = &'a PictureKey>, urgency: Urgency) {
        let room = match urgency {
            Urgency::Now => std::thread::available_parallelism().map_or(2, usize::from).clamp(3, 6),
            Urgency::Later => 1,
        };
        for key in keys {
            if self.under_way.len() < room && !self.failed.contains(key) && self.under_way.insert(key.clone()) {
                self.spawn(key.clone(), urgency);
            }
        }
    }

    fn spawn(&self, key: PictureKey, urgency: Urgency) {
        let sender = self.sender.clone();
        let waker = self.waker.clone();
        std::thread::spawn(move || {
            if urgency == Urgency::Later {
                lower_thread_priority();
            }
            let outcome = Picture::load(&key);
            let _ = sender.send(DecodedPicture { key, outcome });
            waker();
        });
    }

    /// A picture that is done, if there is one.
    pub fn take_done(&mut self) -> Option<DecodedPicture> {
        let decoded = self.receiver.try_recv().ok()?;
        Some(self.note_done(decoded))
    }

    /// The next picture to be done, if any is being decoded.
    pub fn wait_for_one(&mut self) -> Option<DecodedPicture> {
        if self.under_way.is_empty() {
            return None;
        }
        let decoded = self.receiver.recv().ok()?;
        Some(self.note_done(decoded))
    }

    fn note_done(&mut self, decoded: DecodedPicture) -> DecodedPicture {
        self.under_way.remove(&decoded.key);
        if decoded.outcome.is_err() {
            self.failed.insert(decoded.key.clone());
        }
        decoded
    }
}
