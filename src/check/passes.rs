//! Which checks are run on what.

use super::{Viewport, callbacks, layers, lines, paths, shared_variables};
use crate::model::{Body, Entry, EntryKind, Library, Uses};
use crate::source::{AssetKind, Problem, Report};
use crate::{loading, media};
use std::sync::Arc;

pub(crate) struct Findings {
    pub problems: Vec<Problem>,
    /// What is no problem, but worth knowing.
    pub notes: Vec<String>,
}

/// Every problem of a library. Each asset is read in full.
pub(crate) fn everything(library: &Arc<Library>, viewport: &Viewport) -> Findings {
    let report = Report::default();
    let entries: Vec<_> = library.entries().collect();
    report.extend(library.problems(&entries));
    for context in library.documents().iter().map(|document| &document.context) {
        report.extend(context.uses.problems.iter().cloned());
        report.extend(context.script.iter().filter_map(|script| script.problem.as_deref().cloned()));
    }

    let pictures = layers::PictureFactsCache::default();
    let assets = Uses::of(&entries).into_iter().flat_map(|uses| &uses.assets);
    report.extend(loading::asset_problems(assets, |kind, file| match kind {
        AssetKind::Picture => pictures.inspect(file).map(drop),
        AssetKind::Sound => media::verify_sound(file),
        _ => loading::probe_asset(kind, file),
    }));

    let notes = advise(library, &entries, viewport, &pictures, &report);
    Findings { problems: report.take(), notes }
}

/// The advice on one entry and what it starts.
pub(crate) fn advice(library: &Arc<Library>, entry: &Arc<Entry>, viewport: &Viewport) -> Vec<Problem> {
    let report = Report::default();
    advise(library, &library.reachable_from(entry), viewport, &layers::PictureFactsCache::default(), &report);
    report.take()
}

/// Gives the notes.
fn advise(
    library: &Arc<Library>,
    entries: &[&Arc<Entry>],
    viewport: &Viewport,
    pictures: &layers::PictureFactsCache,
    report: &Report,
) -> Vec<String> {
    callbacks::check(entries, report);
    shared_variables::check(entries, report);
    lines::check(entries, viewport, report);

    let screen = viewport.look.area(viewport.size).size();
    for entry in entries {
        if let Body::Shot(shot) = &entry.body {
            layers::check(entry, shot, screen, pictures, report);
        }
    }
    report.extend(Uses::of(entries).into_iter().flat_map(|uses| uses.advice.iter().cloned()));

    let mut notes = Vec::new();
    for entry in entries.iter().filter(|entry| is_worth_exploring(library, entry)) {
        notes.extend(paths::check(library, entry, report));
    }
    notes
}

/// A script's cutscenes are explored as parts of the file's own run, and a story with errors cannot be run at all.
fn is_worth_exploring(library: &Library, entry: &Arc<Entry>) -> bool {
    let is_first_of_its_file = || {
        let first = library.entries().find(|other| Arc::ptr_eq(&other.uses, &entry.uses));
        first.is_some_and(|first| Arc::ptr_eq(first, entry))
    };
    let has_errors = |entry: &&Arc<Entry>| entry.uses.problems.iter().any(Problem::is_error);

    matches!(entry.body, Body::Flow(..))
        && (entry.kind != EntryKind::Script || is_first_of_its_file())
        && !library.reachable_from(entry).iter().any(has_errors)
}
