//! Noticing that files were saved. Folders are watched, not files, since most programs save by making a new file.

use crate::media::Waker;
use crate::model::Millis;
use notify::event::{AccessKind, AccessMode};
use notify::{EventKind, RecommendedWatcher, RecursiveMode, Watcher as _};
use std::collections::{BTreeSet, HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::mpsc;
use std::time::{Duration, Instant, SystemTime};

/// A save is a burst of events: it is taken to be over after this much quiet, or at the latest after `LONGEST_BURST`.
const QUIET: Duration = Duration::from_millis(15);
const LONGEST_BURST: Duration = Duration::from_millis(150);
/// Network drives send no events, and a full queue loses them, so the files are also looked at this often.
const PATROL: Duration = Duration::from_secs(2);

type Stamp = Option<(SystemTime, u64)>;

fn stamp(path: &Path) -> Stamp {
    path.metadata().ok().and_then(|about| Some((about.modified().ok()?, about.len())))
}

pub(super) struct Watcher {
    system: Option<RecommendedWatcher>,
    events: mpsc::Receiver<Vec<PathBuf>>,
    folders: BTreeSet<PathBuf>,
    /// The files in use, and some that are hoped for.
    stamps: HashMap<PathBuf, Stamp>,
    /// Named by events: two saves may be too close together for their stamps to differ.
    touched: HashSet<PathBuf>,
    burst_began: Option<Instant>,
    look_at: Instant,
}

impl Watcher {
    pub fn new(waker: Waker) -> Self {
        let (sender, events) = mpsc::channel();
        let hear = move |event: notify::Result<notify::Event>| {
            let only_read =
                |kind| matches!(kind, EventKind::Access(access) if access != AccessKind::Close(AccessMode::Write));
            if !event.as_ref().is_ok_and(|event| only_read(event.kind))
                && sender.send(event.map(|event| event.paths).unwrap_or_default()).is_ok()
            {
                waker();
            }
        };
        let (folders, stamps, touched, burst_began) = Default::default();
        Self {
            system: notify::recommended_watcher(hear).ok(),
            events,
            folders,
            stamps,
            touched,
            burst_began,
            look_at: Instant::now() + PATROL,
        }
    }

    /// Follows these files and folders from now on, and gives those that are new to it.
    pub fn follow(&mut self, paths: impl Iterator<Item = PathBuf>) -> Vec<PathBuf> {
        let earlier = std::mem::take(&mut self.stamps);
        let known = |path: PathBuf| (earlier.get(&path).copied().unwrap_or_else(|| stamp(&path)), path);
        self.stamps = paths.map(known).map(|(stamp, path)| (path, stamp)).collect();
        self.watch_folders();
        self.stamps.keys().filter(|path| !earlier.contains_key(*path)).cloned().collect()
    }

    pub fn follows(&self, path: &Path) -> bool {
        self.stamps.contains_key(path)
    }

    /// Has a path reported as changed at the next look.
    pub fn suspect(&mut self, path: &Path) {
        self.touched.extend(std::path::absolute(path));
        self.look_at = self.look_at.min(Instant::now() + QUIET);
    }

    /// Always afresh: a folder that was deleted and made again has the same name, but is not the one being watched.
    fn watch_folders(&mut self) {
        let Some(system) = &mut self.system else { return };
        let places = self.stamps.keys().flat_map(|path| [std::path::absolute(path), path.canonicalize()]).flatten();
        // The folder above tells when a file's own is replaced.
        let around = |path: PathBuf| {
            path.ancestors().filter(|folder| folder.is_dir()).take(2).map(PathBuf::from).collect::<Vec<_>>()
        };
        for folder in std::mem::replace(&mut self.folders, places.flat_map(around).collect()) {
            let _ = system.unwatch(&folder);
        }
        self.folders.retain(|folder| system.watch(folder, RecursiveMode::NonRecursive).is_ok());
    }

    /// What has been saved, made or deleted since this was last asked.
    pub fn changes(&mut self) -> Vec<PathBuf> {
        let now = Instant::now();
        for paths in self.events.try_iter() {
            self.touched.extend(paths);
            self.look_at = (now + QUIET).min(*self.burst_began.get_or_insert(now) + LONGEST_BURST);
        }
        if now < self.look_at {
            return Vec::new();
        }
        self.look_at = now + PATROL;
        if self.burst_began.take().is_some() {
            self.watch_folders();
        }
        let touched = std::mem::take(&mut self.touched);
        let changed = |(path, old): (&PathBuf, &mut Stamp)| {
            let differs = std::mem::replace(old, stamp(path)) != *old;
            (differs || std::path::absolute(path).is_ok_and(|path| touched.contains(&path))).then(|| path.clone())
        };
        self.stamps.iter_mut().filter_map(changed).collect()
    }

    pub fn wake_in(&self) -> Millis {
        self.look_at.saturating_duration_since(Instant::now()).into()
    }
}
