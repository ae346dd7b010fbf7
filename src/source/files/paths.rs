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

/// The path that leads from a folder, which need not be there yet, to a file. It is absolute if they share no folder.
pub(crate) fn way_from(folder: &Path, file: &Path) -> PathBuf {
    let folder = destination(folder);
    let existing = folder.ancestors().find(|above| above.exists()).unwrap_or(Path::new("."));
    let missing_count = folder.components().count() - existing.components().count();
    let start = identity_on_disk(existing);
    let target = identity_on_disk(folder_of(file)).join(file.file_name().unwrap_or_default());

    let mut shared_folders = start.ancestors().enumerate().filter(|(_, above)| above.parent().is_some());
    match shared_folders.find_map(|(steps_up, above)| Some((steps_up, target.strip_prefix(above).ok()?))) {
        Some((steps_up, way_down)) => Path::new(&"../".repeat(missing_count + steps_up)).join(way_down),
        None => target,
    }
}
