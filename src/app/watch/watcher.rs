//! Noticing that files were saved. Folders are watched, not files, since most programs save by making a new file.

use crate::media::Waker;
use crate::model::Millis;
use crate::source::files;
use notify::event::{AccessKind, AccessMode};
use notify::{RecommendedWatcher, RecursiveMode, Watcher as _};
use std::collections::{BTreeSet, HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::mpsc;
use std::time::{Duration, Instant, SystemTime};

/// A save is a burst of events: it is taken to be over after this much quiet, or at the latest after `LONGEST_BURST`.
const QUIET: Duration = Duration::from_millis(15);
const LONGEST_BURST: Duration = Duration::from_millis(150);
/// Network drives send no events, and a full queue loses them, so the files are also looked at this often.
const POLL: Duration = Duration::from_secs(2);

/// What tells one state of a file from another without reading it.
#[derive(Clone, Copy, PartialEq)]
struct Stamp {
    modified: SystemTime,
    length: u64,
}

impl Stamp {
    /// A file that is not there has none.
    fn of(path: &Path) -> Option<Self> {
        let metadata = path.metadata().ok()?;
        Some(Self { modified: metadata.modified().ok()?, length: metadata.len() })
    }
}

pub(super) struct Watcher {
    system: Option<RecommendedWatcher>,
    /// The paths that each of the system's events names.
    events: mpsc::Receiver<Vec<PathBuf>>,
    watched_folders: BTreeSet<PathBuf>,
    /// The files in use, and some that may turn up.
    stamps: HashMap<PathBuf, Option<Stamp>>,
    /// The paths that events have named: two saves may be too close together for their stamps to differ.
    touched: HashSet<PathBuf>,
    burst_began: Option<Instant>,
    next_look: Instant,
}

impl Watcher {
    pub fn new(waker: Waker) -> Self {
        let (sender, events) = mpsc::channel();
        let on_event = move |event: notify::Result<notify::Event>| {
            if event.as_ref().is_ok_and(is_only_a_read) {
                return;
            }
            if sender.send(event.map(|event| event.paths).unwrap_or_default()).is_ok() {
                waker();
            }
        };

        Self {
            system: notify::recommended_watcher(on_event).ok(),
            events,
            watched_folders: BTreeSet::new(),
            stamps: HashMap::new(),
            touched: HashSet::new(),
            burst_began: None,
            next_look: Instant::now() + POLL,
        }
    }

    /// Follows these files and folders from now on, and gives those that are new to it.
    pub fn follow(&mut self, paths: Vec<PathBuf>) -> Vec<PathBuf> {
        let earlier = std::mem::take(&mut self.stamps);
        for path in paths {
            let stamp = earlier.get(&path).copied().unwrap_or_else(|| Stamp::of(&path));
            self.stamps.insert(path, stamp);
        }

        self.watch_folders();
        self.stamps.keys().filter(|path| !earlier.contains_key(*path)).cloned().collect()
    }

    pub fn follows(&self, path: &Path) -> bool {
        self.stamps.contains_key(path)
    }

    /// Has a path reported as changed at the next look.
    pub fn mark_changed(&mut self, path: &Path) {
        self.touched.extend(std::path::absolute(path));
        self.next_look = self.next_look.min(Instant::now() + QUIET);
    }

    /// Only the folders that differ are touched, since macOS starts its whole watcher again for each.
    fn watch_folders(&mut self) {
        let Some(system) = &mut self.system else { return };
        let mut folders = BTreeSet::new();
        for path in self
            .stamps
            .keys()
            .flat_map(|path| [std::path::absolute(path), std::path::absolute(files::identity_on_disk(path))])
            .flatten()
        {
            // The folder above tells when a file's own is replaced.
            folders.extend(path.ancestors().filter(|folder| folder.is_dir()).take(2).map(PathBuf::from));
        }

        for folder in self.watched_folders.difference(&folders) {
            let _ = system.unwatch(folder);
        }
        folders.retain(|folder| {
            self.watched_folders.contains(folder) || system.watch(folder, RecursiveMode::NonRecursive).is_ok()
        });
        self.watched_folders = folders;
    }

    /// A folder that was deleted and made again has the same name, but is another folder.
    fn forget_folders(&mut self, may_be_replaced: impl Fn(&Path) -> bool) {
        let Some(system) = &mut self.system else { return };
        for folder in self.watched_folders.extract_if(.., |folder| may_be_replaced(folder)) {
            let _ = system.unwatch(&folder);
        }
    }

    /// What has been saved, made or deleted since this was last asked.
    pub fn take_changes(&mut self) -> Vec<PathBuf> {
        let now = Instant::now();
        for paths in self.events.try_iter() {
            self.touched.extend(paths);
            let burst_began = *self.burst_began.get_or_insert(now);
            self.next_look = (now + QUIET).min(burst_began + LONGEST_BURST);
        }
        if now < self.next_look {
            return Vec::new();
        }

        self.next_look = now + POLL;
        let touched = std::mem::take(&mut self.touched);
        let is_touched = |path: &Path| std::path::absolute(path).is_ok_and(|path| touched.contains(&path));
        if self.burst_began.take().is_some() {
            self.forget_folders(|folder| folder.ancestors().any(|above| touched.contains(above)));
            self.watch_folders();
        }

        let mut changed = Vec::new();
        for (path, known) in &mut self.stamps {
            let stamp = Stamp::of(path);
            if stamp != *known || is_touched(path) {
                changed.push(path.clone());
            }
            *known = stamp;
        }

        // A change that no event told of may be in a folder that was replaced from further up.
        if changed.iter().any(|path| !is_touched(path) && !path.is_dir()) {
            self.forget_folders(|_| true);
            self.watch_folders();
        }
        changed
    }

    pub fn wake_in(&self) -> Millis {
        self.next_look.saturating_duration_since(Instant::now()).into()
    }
}

fn is_only_a_read(event: &notify::Event) -> bool {
    matches!(event.kind, notify::EventKind::Access(access) if access != AccessKind::Close(AccessMode::Write))
}
