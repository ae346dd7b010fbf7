//! Loading and unloading packs, each of which lies over those that were loaded before it.

use super::loaded_content::{Loaded, LoadedContent, Unloaded};
use crate::loading;
use crate::source::files::{self, Archive, PackStack};
use crate::source::{Code, Problems, languages};
use std::collections::{BTreeSet, HashSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

impl LoadedContent {
    pub fn load_pack(&mut self, path: &Path) -> Result<Loaded, Problems> {
        let archive = Archive::open(path)?;
        let stack = self.packs.clone().unwrap_or_else(|| PackStack::new(path, &[]));
        let before = stack.archives();

        // A pack that is loaded again keeps its place among the others.
        let new_files = match position_of(path, &before) {
            Some(position) => {
                let mut archives = before.clone();
                archives[position] = archive;
                stack.set_archives(&archives);
                None
            }
            None => stack.add(&archive),
        };

        let additions = new_files.filter(|files| !before.is_empty() && !self.could_be_changed_by(files, &stack));
        let loaded = match additions.map(|files| self.read_from(&stack, None, files.into_iter().collect())) {
            Some(Err(Problems(problems))) if problems[0].code == Code::NothingToPlay => self.read_all_of(&stack),
            Some(outcome) => outcome,
            None => self.read_all_of(&stack),
        };

        match loaded {
            Ok(_) => self.packs = Some(stack),
            Err(_) => stack.set_archives(&before),
        }
        loaded
    }

    /// Whether what has been loaded might be read otherwise, now that these files are there.
    fn could_be_changed_by(&self, new_files: &BTreeSet<PathBuf>, stack: &PackStack) -> bool {
        let new_paths: HashSet<_> = new_files.iter().flat_map(|file| file.ancestors()).collect();
        let mut awaited = self.library().documents().iter().flat_map(|document| &document.context.awaited_paths);
        let is_of_language = |file: &PathBuf| languages::is_in_their_folder(file, stack.root());
        new_files.iter().any(is_of_language) || awaited.any(|path| new_paths.contains(path.as_path()))
    }

    fn read_all_of(&mut self, stack: &PackStack) -> Result<Loaded, Problems> {
        self.read_from(stack, Some(stack.root()), files::visible_files(stack.root()))
    }

    fn read_from(
        &mut self,
        stack: &PackStack,
        replaced: Option<&Path>,
        paths: Vec<PathBuf>,
    ) -> Result<Loaded, Problems> {
        self.replace(replaced, |options, report| loading::read_packed(stack, paths, options, report))
    }

    /// Gives nothing if the path is not that of a pack which is loaded.
    pub fn unload_pack(&mut self, path: &Path) -> Option<Unloaded> {
        let stack = self.packs.clone()?;
        let mut archives = stack.archives();
        archives.remove(position_of(path, &archives)?);
        let removed = self.remove(stack.root());

        // The last pack stays open for as long as something plays from it.
        if archives.is_empty() {
            self.packs = None;
            return Some(Unloaded { removed, read_again: Vec::new() });
        }

        stack.set_archives(&archives);
        // What is left may be only patches, which have nothing to play by themselves.
        let read_again = self.read_all_of(&stack).map(|loaded| loaded.documents).unwrap_or_default();
        Some(Unloaded { removed, read_again })
    }
}

fn position_of(path: &Path, archives: &[Arc<Archive>]) -> Option<usize> {
    let identity = files::identity_on_disk(path);
    archives.iter().position(|archive| files::identity_on_disk(&archive.path) == identity)
}
