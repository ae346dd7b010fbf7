//! What a folder holds: on the disk, built in or in a pack.

use super::demo::built_in_names;
use super::pack::PackedPath;
use crate::source::Sorting;
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use walkdir::{DirEntry, WalkDir};

pub(crate) fn is_folder(path: &Path) -> bool {
    PackedPath::of(path).map_or_else(|| path.is_dir(), |packed| packed.is_folder())
}

/// The names of a folder's files and folders, in order. There are none if it cannot be read.
pub(crate) fn names_in(folder: &Path) -> Vec<String> {
    let names: BTreeSet<_> = match PackedPath::of(folder) {
        Some(packed) => {
            packed.files_under().iter().filter_map(|path| path.split('/').next()).map(String::from).collect()
        }
        None => {
            let entries = folder.read_dir().into_iter().flatten().flatten();
            let on_disk = entries.filter_map(|entry| entry.file_name().into_string().ok());
            on_disk.chain(built_in_names(folder).map(String::from)).collect()
        }
    };
    names.into_iter().collect()
}

/// The files of a folder, then those of its folders, in order of name. Links to folders are not followed.
pub(crate) fn visible_files(folder: &Path) -> Vec<PathBuf> {
    if let Some(packed) = PackedPath::of(folder) {
        let mut paths = packed.files_under();
        paths.order_by(|one, other| order_of_walk(one).cmp(order_of_walk(other)));
        return paths.iter().map(|path| folder.join(path)).collect();
    }

    let is_hidden = |entry: &DirEntry| entry.file_name().to_string_lossy().starts_with('.');
    WalkDir::new(folder)
        .min_depth(1)
        .sort_by_key(|entry| (entry.file_type().is_dir(), entry.file_name().to_owned()))
        .into_iter()
        .filter_entry(move |entry| !is_hidden(entry))
        .flatten()
        .filter(|entry| !entry.file_type().is_dir())
        .map(DirEntry::into_path)
        .collect()
}

/// For each part of a path, whether it is a folder, and its name.
fn order_of_walk(path: &str) -> impl Iterator<Item = (bool, &str)> {
    path.split_inclusive('/').map(|part| (part.ends_with('/'), part.trim_end_matches('/')))
}
