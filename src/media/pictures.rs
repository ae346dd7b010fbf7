//! Decodes the pictures that are wanted, each on a thread of its own, and knows their sizes.

use super::{Picture, PictureKey, Waker, decode};
use crate::model::Size;
use crate::source::Problem;
use std::collections::{HashMap, HashSet};
use std::path::Path;
use std::sync::{Arc, mpsc};

type Decoded = (PictureKey, Result<Picture, Problem>);

pub(crate) struct Pictures {
    /// Pictures that could not be read, each told once.
    pub problems: Vec<Problem>,
    files: HashMap<Arc<Path>, File>,
    decoding: HashSet<PictureKey>,
    failed: HashSet<PictureKey>,
    done: (mpsc::Sender<Decoded>, mpsc::Receiver<Decoded>),
    waker: Waker,
}

struct File {
    size: Option<[u32; 2]>,
    version: u32,
}

impl Pictures {
    pub fn new(waker: Waker) -> Self {
        let (problems, files, decoding, failed) = Default::default();
        Self { problems, files, decoding, failed, done: mpsc::channel(), waker }
    }

    fn file(&mut self, path: &Arc<Path>) -> &File {
        let probe =
            || File { size: decode::size(path).map_err(|problem| self.problems.push(problem)).ok(), version: 0 };
        self.files.entry(path.clone()).or_insert_with(probe)
    }

    pub fn size(&mut self, path: &Arc<Path>) -> Option<Size> {
        self.file(path).size.map(Size::from)
    }

    /// For a picture that is shown, whole, at sizes from `smallest` to `largest`.
    pub fn key(&mut self, path: &Arc<Path>, smallest: Size, largest: Size) -> Option<PictureKey> {
        let file = self.file(path);
        Some(PictureKey::new(path.clone(), file.version, file.size?, smallest, largest))
    }

    /// Reads a file anew. While it cannot be read, what was drawn from it before stays.
    pub fn refresh(&mut self, path: &Arc<Path>) {
        let Some(file) = self.files.get_mut(path) else { return };
        match decode::size(path) {
            Ok(size) => *file = File { size: Some(size), version: file.version + 1 },
            Err(problem) => self.problems.push(problem),
        }
        self.failed.retain(|key| key.file != *path || key.version == file.version);
    }

    pub fn has_failed(&self, key: &PictureKey) -> bool {
        self.failed.contains(key)
    }

    /// Starts on as many of these as there are cores for. Those for `later` wait until the others are done, and
    /// then go one at a time and give way to drawing.
    pub fn request<'a>(
        &mut self,
        now: impl Iterator<Item = &'a PictureKey>,
        later: impl Iterator<Item = &'a PictureKey>,
    ) {
        let room = std::thread::available_parallelism().map_or(2, usize::from).clamp(3, 6);
        now.for_each(|key| self.start(key, room, false));
        later.for_each(|key| self.start(key, 1, true));
    }

    fn start(&mut self, key: &PictureKey, room: usize, gently: bool) {
        if self.decoding.len() >= room || self.failed.contains(key) || !self.decoding.insert(key.clone()) {
            return;
        }
        let (key, done, waker) = (key.clone(), self.done.0.clone(), self.waker.clone());
        std::thread::spawn(move || {
            if gently {
                lower_thread_priority();
            }
            let picture = Picture::load(&key);
            let _ = done.send((key, picture));
            waker();
        });
    }

    /// A picture that is done, if there is one; with `wait`, if there will be one.
    pub fn collect(&mut self, wait: bool) -> Option<(PictureKey, Picture)> {
        loop {
            let (key, picture) = if wait && !self.decoding.is_empty() {
                self.done.1.recv().ok()?
            } else {
                self.done.1.try_recv().ok()?
            };
            self.decoding.remove(&key);
            match picture {
                Ok(picture) => return Some((key, picture)),
                // The file has been saved again since.
                Err(_) if self.files.get(&key.file).is_some_and(|file| file.version != key.version) => {}
                Err(problem) => self.problems.push(problem),
            }
            self.failed.insert(key);
        }
    }
}

/// Lowers this thread's priority, where a thread has one of its own to lower.
pub(crate) fn lower_thread_priority() {
    #[cfg(target_os = "linux")]
    // SAFETY: the call takes no pointer, and on Linux touches the calling thread alone.
    unsafe {
        libc::nice(10);
    }
}
