//! The library that a game builds up, one `load` at a time.

use crate::app::terminal;
use crate::format::LoadOptions;
use crate::loading;
use crate::model::{Document, Library};
use crate::source::{Problems, Report, files};
use std::path::Path;
use std::sync::Arc;

pub(super) struct LoadedContent {
    options: LoadOptions,
    library: Arc<Library>,
}

impl LoadedContent {
    pub fn new(options: LoadOptions) -> Self {
        Self { options, library: Arc::default() }
    }

    pub fn library(&self) -> &Arc<Library> {
        &self.library
    }

    /// Adds a file or a folder, in place of what was read from it before, and gives its documents.
    pub fn load(&mut self, path: &Path) -> Result<Vec<Document>, Problems> {
        let report = Report::default();
        let loaded = loading::read_documents(&[path.into()], &self.options, loading::BrokenInFolder::Warning, &report);
        terminal::tell_all(&report.finish()?);

        let identity = files::identity(path);
        let is_kept = |document: &&Document| !files::identity(&document.path).starts_with(&identity);
        let kept = Library::new(self.library.documents().iter().filter(is_kept).cloned().collect());
        let library = loading::build_library([kept.documents(), &loaded].concat());

        let mut entries = loaded.iter().flat_map(|document| &document.entries);
        if let Some(clashing) = entries.find(|entry| kept.get(&entry.id).is_some()) {
            return Err(Problems(library.problems(&[clashing])));
        }
        self.library = library;
        Ok(loaded)
    }
}
