//! What has been found out about files, kept for as long as they stay as they are.

use super::reading::{Stamp, stamp};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

/// One fact about each of many files.
pub(crate) struct FileCache<T>(Mutex<BTreeMap<PathBuf, (Stamp, T)>>);

impl<T: Clone> FileCache<T> {
    pub const fn new() -> Self {
        Self(Mutex::new(BTreeMap::new()))
    }

    /// Calls `find` unless it has succeeded for the file as that is now.
    pub fn get_or_find<E>(&self, path: &Path, find: impl FnOnce() -> Result<T, E>) -> Result<T, E> {
        let Some(stamp) = stamp(path) else { return find() };
        if let Some((_, fact)) = self.facts().get(path).filter(|(known, _)| *known == stamp) {
            return Ok(fact.clone());
        }

        let fact = find()?;
        self.facts().insert(path.into(), (stamp, fact.clone()));
        Ok(fact)
    }

    pub fn forget(&self, path: &Path) {
        self.facts().remove(path);
    }

    fn facts(&self) -> MutexGuard<'_, BTreeMap<PathBuf, (Stamp, T)>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
