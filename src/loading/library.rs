//! Making one library of several documents.

use super::themes::LoadedThemes;
use super::{BrokenInFolder, read_documents, verify_language};
use crate::format::{self, LoadOptions};
use crate::media;
use crate::model::{Body, Document, Library, Pace};
use crate::source::{Problem, Problems, Report};
use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// Fails if a file that is named cannot be read at all; `warn` is told of such a file in a folder. A fault in one
/// entry is told only when that entry is to run.
pub(crate) fn load_library(
    paths: &[PathBuf],
    options: &LoadOptions,
    warn: fn(&Problem),
) -> Result<Arc<Library>, Problems> {
    let report = Report::default();
    let read = read_documents(paths, options, BrokenInFolder::Warning, &report);
    for warning in report.finish()? {
        warn(&warning);
    }
    verify_language(&read.documents, options)?;

    let mut library = Library::default();
    library.broken_files = read.broken;
    extend_library(&mut library, read.documents);
    Ok(Arc::new(library))
}

/// The same files with other options, such as another language. Fails if one of them no longer loads.
pub(crate) fn load_again(documents: &[Document], options: &LoadOptions) -> Result<Arc<Library>, Problems> {
    let options = options.for_new_load();
    let loaded = documents.iter().map(|document| {
        format::load(&document.path, &options).map(|again| Document { is_named: document.is_named, ..again })
    });
    let documents = loaded.collect::<Result<Vec<_>, _>>()?;
    verify_language(&documents, &options)?;
    Ok(build_library(documents))
}

pub(crate) fn build_library(documents: Vec<Document>) -> Arc<Library> {
    let mut library = Library::default();
    extend_library(&mut library, documents);
    Arc::new(library)
}

/// Adds documents to a library, gives each its theme, and measures the voices that time their lines.
pub(crate) fn extend_library(library: &mut Library, mut documents: Vec<Document>) {
    for voice in voices_that_time_lines(&documents) {
        if let Ok(length) = media::sound_length(&voice) {
            library.voice_lengths.insert(voice, length);
        }
    }

    // A theme also serves what was loaded before it.
    if documents.iter().any(|document| document.offered_theme().is_some()) {
        documents.splice(0..0, library.take_documents());
    }
    let themes = LoadedThemes::among(library.themes().chain(&documents));
    library.extend(documents.into_iter().map(|document| themes.apply_to(document)).collect());
}

fn voices_that_time_lines(documents: &[Document]) -> HashSet<Arc<Path>> {
    documents
        .iter()
        .flat_map(|document| &document.entries)
        .filter(|entry| matches!(entry.body, Body::Shot(_)))
        .flat_map(|entry| entry.body.lines())
        .filter(|line| line.pace == Pace::Reading)
        .filter_map(|line| line.voice.as_ref()?.file.clone())
        .collect()
}
