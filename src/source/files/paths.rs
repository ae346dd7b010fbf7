//! The parts of a path, and the file that it means.

use super::system;
use std::path::{Component, Path, PathBuf};

/// The folder that holds a file, which is `.` for a bare name.
pub(crate) fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// What follows the last dot of a file's name, in lower case.
pub(crate) fn ending(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

/// One spelling for all the ways to name a file on the disk. The path of a pack means the zip, and not what it holds.
pub(crate) fn identity_on_disk(path: &Path) -> PathBuf {
    path.canonicalize().map_or_else(|_| path.into(), system::as_people_write_it)
}

/// Where a path will lead once its missing folders have been made: `new/../a.png` leads to `a.png`.
pub(crate) fn destination(path: &Path) -> PathBuf {
    let mut reached = PathBuf::from(".");
    for component in path.components() {
        if component == Component::ParentDir && !reached.exists() {
            reached.pop();
        } else {
            reached.push(component);
        }
    }
    reached
}
