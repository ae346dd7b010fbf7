//! Decodes the pictures that are wanted, on threads of their own.

use super::decode::{Pixels, decode_pixels};
use super::reel::OpenReel;
use super::{Picture, PictureKey, Reel, Waker, lower_thread_priority};
use crate::source::Problem;
use std::collections::{HashMap, HashSet};
use std::path::Path;
use std::sync::{Arc, Mutex, PoisonError, mpsc};

/// Numbered frames go to one thread together until they take this much. Larger ones are worth a thread each.
const BATCH_BYTES: usize = 1 << 20;

/// A picture whose decoding has ended.
pub(crate) struct DecodedPicture {
    pub key: PictureKey,
    pub outcome: Result<Picture, Problem>,
}

pub(crate) struct DecodeQueue {
    under_way: Vec<Job>,
    /// Pictures that are not tried again.
    failed: HashSet<PictureKey>,
    /// Pictures whose file was saved while they were under way. If they fail for that, they are tried again.
    overtaken: HashSet<PictureKey>,
    open_reels: HashMap<ReelVersion, SharedReel>,
    sender: mpsc::Sender<DecodedPicture>,
    receiver: mpsc::Receiver<DecodedPicture>,
    waker: Waker,
}

/// What one thread has yet to decode, in order. Several pictures are frames of one reel.
struct Job {
    keys: Vec<PictureKey>,
    urgency: Urgency,
}

/// A file of several frames, as it was saved at one time.
#[derive(PartialEq, Eq, Hash)]
struct ReelVersion {
    reel: Reel,
    version: u32,
}

impl ReelVersion {
    /// There is none for a picture that is a whole file.
    fn of(key: &PictureKey) -> Option<Self> {
        let reel = key.reel().filter(|reel| !reel.has_a_file_for_each_frame())?;
        Some(Self { reel: reel.clone(), version: key.version })
    }
}

/// The first job that needs the reel opens it.
type SharedReel = Arc<Mutex<Option<Result<OpenReel, Problem>>>>;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Urgency {
    /// The picture is on screen. As many of these are decoded at once as there are cores for.
    Now,
    /// The picture is a frame, on screen or about to be. Frames never stop coming, so they have a room of their own.
    Streamed,
    /// The picture waits until no other still one is being decoded, and then gives way to drawing.
    Later,
}

impl DecodeQueue {
    pub fn new(waker: Waker) -> Self {
        let (sender, receiver) = mpsc::channel();
        Self {
            under_way: Vec::new(),
            failed: HashSet::new(),
            overtaken: HashSet::new(),
            open_reels: HashMap::new(),
            sender,
            receiver,
            waker,
        }
    }

    pub fn has_failed(&self, key: &PictureKey) -> bool {
        self.failed.contains(key)
    }

    /// For a file that has been saved again.
    pub fn forget_failures(&mut self, file: &Path) {
        self.failed.retain(|key| *key.file != *file);
        let under_way = self.under_way.iter().flat_map(|job| &job.keys);
        self.overtaken.extend(under_way.filter(|key| *key.file == *file).cloned());
    }

    /// Closes the sheets and the animated files that none of these pictures is a frame of.
    pub fn keep_open_for<'a>(&mut self, keys: impl Iterator<Item = &'a PictureKey>) {
        let in_use: HashSet<_> = keys.filter_map(ReelVersion::of).collect();
        self.open_reels.retain(|reel, _| in_use.contains(reel));
    }

    /// Starts on as many of these as there is room for.
    pub fn request<'a>(&mut self, keys: impl Iterator<Item = &'a PictureKey>, urgency: Urgency) {
        let keys: Vec<_> = keys.filter(|key| !self.failed.contains(key)).collect();
        for (position, key) in keys.iter().enumerate() {
            if !self.has_room(urgency) {
                return;
            }
            if self.can_start(key) {
                let batch = self.batch(key, &keys[position + 1..]);
                self.spawn(Job { keys: batch, urgency });
            }
        }
    }

    fn has_room(&self, urgency: Urgency) -> bool {
        let is_streamed = urgency == Urgency::Streamed;
        let rivals = self.under_way.iter().filter(|job| (job.urgency == Urgency::Streamed) == is_streamed).count();
        match urgency {
            Urgency::Later => rivals == 0,
            _ => rivals < std::thread::available_parallelism().map_or(2, usize::from).clamp(3, 6),
        }
    }

    /// One thread at a time reads a file of several frames, so that it goes through them in order.
    fn can_start(&self, key: &PictureKey) -> bool {
        match ReelVersion::of(key) {
            Some(reel) => !self.under_way.iter().any(|job| ReelVersion::of(&job.keys[0]).as_ref() == Some(&reel)),
            None => !self.under_way.iter().any(|job| job.keys.contains(key)),
        }
    }

    /// A picture, and those of the `later` ones that the same thread should go on to.
    fn batch(&self, first: &PictureKey, later: &[&PictureKey]) -> Vec<PictureKey> {
        let most = match first.reel() {
            None => 1,
            Some(reel) if reel.has_a_file_for_each_frame() => BATCH_BYTES.div_ceil(first.bytes()),
            Some(_) => usize::MAX,
        };

        let mut batch = vec![first.clone()];
        for key in later {
            if batch.len() == most {
                break;
            }
            if key.reel() == first.reel() && !batch.contains(key) && self.can_start(key) {
                batch.push((*key).clone());
            }
        }
        batch
    }

    fn spawn(&mut self, job: Job) {
        let open_reel = ReelVersion::of(&job.keys[0]).map(|reel| self.open_reels.entry(reel).or_default().clone());
        let keys = job.keys.clone();
        let urgency = job.urgency;
        let sender = self.sender.clone();
        let waker = self.waker.clone();
        self.under_way.push(job);

        std::thread::spawn(move || {
            if urgency == Urgency::Later {
                lower_thread_priority();
            }
            for key in keys {
                let outcome = load(&key, open_reel.as_ref());
                let _ = sender.send(DecodedPicture { key, outcome });
                waker();
            }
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
        for job in &mut self.under_way {
            job.keys.retain(|key| *key != decoded.key);
        }
        self.under_way.retain(|job| !job.keys.is_empty());

        let was_overtaken = self.overtaken.remove(&decoded.key);
        if decoded.outcome.is_err() && !was_overtaken {
            self.failed.insert(decoded.key.clone());
        }
        decoded
    }
}

fn load(key: &PictureKey, shared_reel: Option<&SharedReel>) -> Result<Picture, Problem> {
    let pixels = match key.frame.as_ref().zip(shared_reel) {
        Some((frame, shared_reel)) => {
            let mut slot = shared_reel.lock().unwrap_or_else(PoisonError::into_inner);
            let opened = slot.get_or_insert_with(|| OpenReel::open(&frame.reel));
            Pixels::Whole(opened.as_mut().map_err(|problem| problem.clone())?.frame(frame.index)?)
        }
        None => decode_pixels(&key.file)?,
    };
    Ok(match pixels {
        Pixels::Whole(image) => Picture::new(image, key),
        Pixels::Part { painted, size } => Picture::of_painted_part(painted, size, key),
    })
}
