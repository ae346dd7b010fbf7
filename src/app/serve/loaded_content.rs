//! The library that a game builds up, one `load` at a time.

use crate::app::terminal;
use crate::format::LoadOptions;
use crate::loading::{self, BrokenInFolder, ReadFiles};
use crate::model::{Document, Library};
use crate::source::files::PackStack;
use crate::source::languages::Language;
use crate::source::{Code, Listings, Problem, Problems, Report, files};
use std::collections::{BTreeMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

#[derive(Clone)]
pub(super) struct LoadedContent {
    pub(super) options: LoadOptions,
    library: Arc<Library>,
    /// The files, the folders and the packs, as the game named them.
    named_paths: Vec<PathBuf>,
    /// Each loaded document's path, by the identity that it had then: the file may be gone since.
    files: BTreeMap<PathBuf, PathBuf>,
    pub(super) packs: Option<Arc<PackStack>>,
}

/// What one load has added.
pub(super) struct Loaded {
    pub documents: Vec<Document>,
    /// The files of content that could not be loaded with the rest of their folder.
    pub broken: Vec<PathBuf>,
    /// What is wrong with those.
    pub warnings: Vec<Problem>,
}

pub(super) struct Unloaded {
    pub removed: Vec<Document>,
    /// What the other packs have, now that one is gone.
    pub read_again: Vec<Document>,
}

impl LoadedContent {
    pub fn new(options: LoadOptions) -> Self {
        Self { options, library: Arc::default(), named_paths: Vec::new(), files: BTreeMap::new(), packs: None }
    }

    pub fn library(&self) -> &Arc<Library> {
        &self.library
    }

    pub fn named_paths(&self) -> &[PathBuf] {
        &self.named_paths
    }

    pub fn language(&self) -> Option<&Language> {
        self.options.language.as_ref()
    }

    /// All that has been loaded, read again in another language.
    pub fn in_language(&self, language: Option<Language>) -> Result<Self, Problems> {
        let mut content = Self { options: LoadOptions { language, ..self.options.clone() }, ..self.clone() };
        content.set_library(loading::load_again(self.library.documents(), &content.options)?);
        Ok(content)
    }

    /// All that has been loaded, as it would be with another seed. There is nothing for the present one.
    pub fn with_seed(&self, seed: u64) -> Result<Option<Self>, Problems> {
        if seed == self.options.seed {
            return Ok(None);
        }
        let mut content = Self { options: LoadOptions { seed, ..self.options.clone() }, ..self.clone() };
        content.set_library(loading::reseeded(&self.library, &content.options)?);
        Ok(Some(content))
    }

    /// Takes the documents as they are since some of their files were saved.
    pub fn take_up(&mut self, documents: Vec<Document>) {
        self.files = documents.iter().map(identity_and_path).collect();
        self.packs = documents.iter().find_map(|document| PackStack::of(&document.path)).or(self.packs.take());
        self.set_library(loading::build_library(documents));
    }

    fn set_library(&mut self, library: Arc<Library>) {
        let broken_files = self.library.broken_files.clone();
        self.library = library;

        let documents = self.library.documents().to_vec();
        let library = Arc::make_mut(&mut self.library);
        library.broken_files = broken_files;
        loading::verify_voices(library, &documents);
    }

    /// Adds a file, a folder or a pack, in place of what was read from it before.
    pub fn load(&mut self, path: &Path) -> Result<Loaded, Problems> {
        let loaded = if files::is_pack(path) {
            self.load_pack(path)?
        } else {
            self.replace(Some(path), |options, report| {
                loading::read_documents(&[path.into()], options, BrokenInFolder::Warning, report)
            })?
        };

        if !self.named_paths.iter().any(|named| named == path) {
            self.named_paths.push(path.into());
        }
        Ok(loaded)
    }

    /// Adds what `read` gives, in place of what was read from `replaced`. Nothing changes unless all of it can.
    pub(super) fn replace(
        &mut self,
        replaced: Option<&Path>,
        read: impl FnOnce(&LoadOptions, &Report) -> ReadFiles,
    ) -> Result<Loaded, Problems> {
        let reduced = replaced.and_then(|path| self.library_without(path));
        if reduced.is_some() {
            // A reload trusts nothing that is known, since some drives do not show when a folder has changed.
            self.options.listings = Listings::default();
        }

        let report = Report::default();
        let ReadFiles { documents, broken, .. } = read(&self.options, &report);
        let warnings = report.finish()?;
        terminal::tell_all(&warnings);
        self.verify_fit(&documents, reduced.as_ref().unwrap_or(&self.library))?;

        if let Some(reduced) = reduced {
            self.set_library(reduced);
        }
        self.files.extend(documents.iter().map(identity_and_path));

        let library = Arc::make_mut(&mut self.library);
        library.broken_files.retain(|file| replaced.is_none_or(|path| !file.starts_with(path)));
        library.broken_files.extend(broken.iter().cloned());
        loading::extend_library(library, documents.clone());
        loading::verify_voices(library, &documents);
        Ok(Loaded { documents, broken, warnings })
    }

    /// Fails if new documents lack the language, or take an id that is in use.
    fn verify_fit(&self, loaded: &[Document], kept: &Library) -> Result<(), Problems> {
        // A game that sets its language first may load its logo or its theme before anything that has languages.
        if self.language().is_some() && !loading::known_languages(loaded).is_empty() {
            loading::verify_language(kept.documents().iter().chain(loaded), &self.options)?;
        }

        let mut entries = loaded.iter().flat_map(|document| &document.entries);
        match entries.find(|entry| kept.get(&entry.id).is_some()) {
            Some(clashing) => Err(Problems(Library::new([kept.documents(), loaded].concat()).problems(&[clashing]))),
            None => Ok(()),
        }
    }

    /// Takes away what was read from a file, a folder or a pack. What plays of it plays on.
    pub fn unload(&mut self, path: &Path) -> Result<Unloaded, Problem> {
        let unloaded =
            self.unload_pack(path).unwrap_or_else(|| Unloaded { removed: self.remove(path), read_again: Vec::new() });

        let identity = files::identity_on_disk(path);
        let count_before = self.named_paths.len();
        self.named_paths.retain(|named| !files::identity_on_disk(named).starts_with(&identity));
        if unloaded.removed.is_empty() && self.named_paths.len() == count_before {
            let problem = Problem::error(Code::Protocol, format!("nothing has been loaded from `{}`", path.display()));
            return Err(problem.cure("name it as `load` did"));
        }
        Ok(unloaded)
    }

    /// Gives the documents that were read from a file or a folder.
    pub(super) fn remove(&mut self, path: &Path) -> Vec<Document> {
        let paths = self.paths_within(path);
        let removed =
            self.library.documents().iter().filter(|document| paths.contains(&document.path)).cloned().collect();
        if let Some(reduced) = self.library_without(path) {
            self.set_library(reduced);
        }
        self.files.retain(|_, file| !paths.contains(file));
        removed
    }

    /// The paths of the documents that were read from a file or a folder.
    fn paths_within(&self, path: &Path) -> HashSet<PathBuf> {
        // A folder's files come right after it in the order of paths.
        let identity = files::identity(path);
        let within = self.files.range(identity.clone()..).take_while(|(file, _)| file.starts_with(&identity));
        within.map(|(_, path)| path.clone()).collect()
    }

    /// The library without what was read from a file or a folder, if anything was.
    fn library_without(&self, path: &Path) -> Option<Arc<Library>> {
        let replaced = self.paths_within(path);
        let is_kept = |document: &&Document| !replaced.contains(&document.path);
        let kept = self.library.documents().iter().filter(is_kept).cloned();
        (!replaced.is_empty()).then(|| loading::build_library(kept.collect()))
    }
}

fn identity_and_path(document: &Document) -> (PathBuf, PathBuf) {
    (files::identity(&document.path), document.path.clone())
}
