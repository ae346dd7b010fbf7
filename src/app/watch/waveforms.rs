//! The waveforms of the timeline's sounds, worked out in the background as they come into sight.

use crate::media::{self, Waker, Waveform};
use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::{Arc, mpsc};

pub(super) struct Waveforms {
    /// There is none for a file that is still being read, or cannot be.
    known: HashMap<Arc<Path>, Option<Arc<Waveform>>>,
    requests: mpsc::Sender<Arc<Path>>,
    answers: mpsc::Receiver<(Arc<Path>, Option<Waveform>)>,
}

impl Waveforms {
    pub fn new(waker: Waker) -> Self {
        let (requests, requested) = mpsc::channel::<Arc<Path>>();
        let (answer, answers) = mpsc::channel();
        std::thread::spawn(move || {
            media::lower_thread_priority();
            for file in requested {
                // What is wrong with a file is told by whoever plays it.
                let waveform = Waveform::of(&file).ok();
                let _ = answer.send((file, waveform));
                waker();
            }
        });
        Self { known: HashMap::new(), requests, answers }
    }

    /// The waker is called once one that is not ready may be.
    pub fn get(&mut self, file: &Arc<Path>) -> Option<Arc<Waveform>> {
        for (file, waveform) in self.answers.try_iter() {
            // The answer for a file that has been saved since is of no use.
            self.known.entry(file).and_modify(|known| *known = waveform.map(Arc::new));
        }

        let request = || {
            let _ = self.requests.send(file.clone());
            None
        };
        self.known.entry(file.clone()).or_insert_with(request).clone()
    }

    pub fn forget(&mut self, changed: &HashSet<PathBuf>) {
        for path in changed {
            self.known.remove(path.as_path());
        }
    }
}
