//! The library that a game builds up, one `load` at a time.

use crate::app::terminal;
use crate::format::LoadOptions;
use crate::loading;
use crate::model::{Document, Library};
use crate::source::languages::Language;
use crate::source::{Listings, Problems, Report, files};
use std::collections::{BTreeMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

pub(super) struct LoadedContent {
    options: LoadOptions,
    library: Arc<Library>,
    /// Each loaded document's path, by the identity that it had then: the file may be gone since.
    files: BTreeMap<PathBuf, PathBuf>,
    broken_files: Vec<PathBuf>,
}

impl LoadedContent {
    pub fn new(options: LoadOptions) -> Self {
        Self { options, library: Arc::default(), files: BTreeMap::new(), broken_files: Vec::new() }
    }

    pub fn library(&self) -> &Arc<Library> {
        &self.library
    }

    pub fn language(&self) -> Option<&Language> {
        self.options.language.as_ref()
    }

    /// All that has been loaded, read again in another language.
    pub fn in_language(&self, language: Option<Language>) -> Result<Self, Problems> {
        let options = LoadOptions { language, ..self.options.clone() };
        let library = loading::load_again(self.library.documents(), &options)?;
        Ok(Self { options, library, files: self.files.clone(), broken_files: self.broken_files.clone() })
    }

    /// The files of content that could not be loaded with the rest of their folder.
    pub fn broken_files(&self) -> &[PathBuf] {
        &self.broken_files
    }

    /// Adds a file or a folder, in place of what was read from it before, and gives its documents.
    pub fn load(&mut self, path: &Path) -> Result<Vec<Document>, Problems> {
        let reduced = self.library_without(path);
        if reduced.is_some() {
            // A reload trusts nothing that is known, since some drives do not show when a folder has changed.
            self.options.listings = Listings::default();
        }

        let report = Report::default();
        let read = loading::read_documents(&[path.into()], &self.options, loading::BrokenInFolder::Warning, &report);
        terminal::tell_all(&report.finish()?);
        self.broken_files.retain(|broken| !broken.starts_with(path));
        self.broken_files.extend(read.broken);
        let loaded = read.documents;

        let kept = reduced.as_ref().unwrap_or(&self.library);
        // A game that sets its language first may load its logo or its theme before anything that has languages.
        if self.language().is_some() && !loading::known_languages(&loaded).is_empty() {
            loading::verify_language(kept.documents().iter().chain(&loaded), &self.options)?;
        }
        let mut entries = loaded.iter().flat_map(|document| &document.entries);
        if let Some(clashing) = entries.find(|entry| kept.get(&entry.id).is_some()) {
            let both = Library::new([kept.documents(), &loaded].concat());
            return Err(Problems(both.problems(&[clashing])));
        }

        if let Some(reduced) = reduced {
            self.library = reduced;
        }
        self.files.extend(loaded.iter().map(|document| (files::identity(&document.path), document.path.clone())));
        loading::extend_library(Arc::make_mut(&mut self.library), loaded.clone());
        Ok(loaded)
    }

    /// The library without what was read from a file or a folder, if anything was.
    fn library_without(&self, path: &Path) -> Option<Arc<Library>> {
        // A folder's files come right after it in the order of paths.
        let identity = files::identity(path);
        let within = self.files.range(identity.clone()..).take_while(|(file, _)| file.starts_with(&identity));
        let replaced: HashSet<_> = within.map(|(_, path)| path).collect();
        if replaced.is_empty() {
            return None;
        }

        let is_kept = |document: &&Document| !replaced.contains(&document.path);
        Some(loading::build_library(self.library.documents().iter().filter(is_kept).cloned().collect()))
    }
}
