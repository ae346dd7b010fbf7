//! Making one library of several documents.

use super::themes::LoadedThemes;
use super::{BrokenInFolder, read_documents, verify_language};
use crate::format::{self, LoadOptions};
use crate::media;
use crate::model::{Body, Document, EntryKind, Library, Pace, Uses};
use crate::source::{Problem, Problems, Report};
use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// Fails if a file that is named cannot be read at all; `warn` is told of such a file in a folder. A fault in one
/// entry is told only when that entry is to run.
pub(crate) fn load_library(
    paths: &[PathBuf],
    options: &LoadOptions,
    mut warn: impl FnMut(&Problem),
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

/// Looks at some documents' voices now, so that no start has to: a story may reach thousands.
pub(crate) fn verify_voices(library: &mut Library, documents: &[Document]) {
    // The cutscenes of a script share one flow.
    let mut seen = HashSet::new();
    let entries = documents.iter().flat_map(|document| &document.entries);
    let voices = entries.filter(|entry| seen.insert(Arc::as_ptr(&entry.uses))).flat_map(|entry| entry.body.voices());

    for file in voices.filter_map(|voice| voice.file.as_ref()) {
        if media::probe_sound(file).is_ok() {
            library.whole_voices.insert(file.clone());
        } else {
            library.whole_voices.remove(file);
        }
    }
}

/// The same library, with its arcs' trees built from the options' seed.
pub(crate) fn reseeded(library: &Arc<Library>, options: &LoadOptions) -> Result<Arc<Library>, Problems> {
    let has_arcs = library.entries().any(|entry| entry.kind == EntryKind::Arc);
    if has_arcs { load_again(library.documents(), options) } else { Ok(library.clone()) }
}

/// What is wrong in the text of some documents, or with the paths in it. What they start may be loaded later.
pub(crate) fn findings_in(documents: &[Document]) -> Vec<Problem> {
    let entries: Vec<_> = documents.iter().flat_map(|document| &document.entries).collect();
    let of_themes = documents.iter().filter_map(Document::offered_theme).map(|file| &file.uses);

    let report = Report::default();
    for uses in Uses::of(&entries).into_iter().chain(of_themes) {
        report.extend(uses.problems.iter().cloned());
    }
    report.extend(documents.iter().flat_map(Document::assets).filter_map(|asset| asset.problem.as_deref().cloned()));
    report.take()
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
