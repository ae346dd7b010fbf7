//! Which checks are run on what.

use super::{Viewport, callbacks, languages, layers, lines, paths, shared_variables, sounds, timing};
use crate::format::LoadOptions;
use crate::media::PictureHeader;
use crate::model::{Body, Document, Entry, Library, Uses};
use crate::source::languages::Language;
use crate::source::{Asset, AssetKind, Frames, Problem, Problems, Report};
use crate::{loading, media};
use std::collections::{HashMap, HashSet};
use std::path::Path;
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

    // A theme file is checked even if nothing takes it.
    let of_themes: Vec<_> = library.themes().filter_map(Document::offered_theme).map(|file| &file.uses).collect();
    report.extend(of_themes.iter().flat_map(|uses| uses.problems.iter().cloned()));

    let pictures = layers::PictureFactsCache::default();
    let assets = Uses::of(&entries).into_iter().chain(of_themes).flat_map(|uses| &uses.assets);
    check_assets(assets, &pictures, &report);

    let notes = advise(library, &entries, viewport, &pictures, &report);
    Findings { problems: report.take(), notes }
}

fn check_assets<'a>(
    assets: impl Iterator<Item = &'a Asset> + Clone,
    pictures: &layers::PictureFactsCache,
    report: &Report,
) {
    report.extend(loading::asset_problems(assets.clone(), |kind, file| match kind {
        AssetKind::Picture => pictures.inspect(file).map(drop),
        AssetKind::Sound => media::verify_sound(file),
        _ => loading::probe_asset(kind, file),
    }));
    report.extend(loading::frame_problems(assets, |file| {
        let facts = pictures.inspect(file)?;
        let frame_ends = facts.is_animated.then(|| media::verify_frames(file));
        Ok(PictureHeader { frame_ends, ..PictureHeader::of_size(facts.size) })
    }));
}

/// What is wrong in one language of the `source`. Its story is the source's, so only words and assets are looked at.
pub(crate) fn language(source: &Library, language: &Language, options: &LoadOptions, viewport: &Viewport) -> Findings {
    let options = LoadOptions { language: Some(language.clone()), keeps_passages: true, ..options.clone() };
    let library = match loading::load_again(source.documents(), &options) {
        Ok(library) => library,
        Err(Problems(problems)) => return Findings { problems, notes: Vec::new() },
    };

    let report = Report::default();
    let entries: Vec<_> = library.entries().collect();
    report.extend(library.problems(&entries));
    lines::check(&entries, viewport, &report);
    sounds::check(&library, &entries, &report);
    for entry in &entries {
        if let Body::Shot(shot) = &entry.body {
            timing::check(&library, entry, shot, &report);
        }
    }

    let of_source: HashSet<_> = source.documents().iter().flat_map(Document::assets).map(files_of).collect();
    let assets = Uses::of(&entries).into_iter().flat_map(|uses| &uses.assets);
    let of_language = assets.filter(|asset| !of_source.contains(&files_of(asset)));
    check_assets(of_language, &layers::PictureFactsCache::default(), &report);

    let note = languages::check(&library, language, &report);
    Findings { problems: report.take(), notes: vec![note] }
}

fn files_of(asset: &Asset) -> (Option<&Path>, &Frames) {
    (asset.file.as_deref(), &asset.frames)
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
    sounds::check(library, entries, report);

    let screen = viewport.look.area(viewport.size).size();
    let budget = layers::MomentBudget::default();
    for entry in entries {
        if let Body::Shot(shot) = &entry.body {
            let end = timing::check(library, entry, shot, report);
            layers::check(entry, shot, end, screen, pictures, &budget, report);
        }
    }
    let assets = Uses::of(entries).into_iter().flat_map(|uses| &uses.assets);
    report.extend(loading::picture_warnings(assets, |file| media::measure_picture(file).ok()));
    report.extend(Uses::of(entries).into_iter().flat_map(|uses| uses.advice.iter().cloned()));

    let mut lua = paths::LuaCode::default();
    let mut notes = Vec::new();
    for entry in worth_exploring(library, entries) {
        notes.extend(paths::check(library, entry, &mut lua, report));
    }
    notes
}

/// A script's cutscenes are explored as parts of the file's own run, and a story with errors cannot be run at all.
fn worth_exploring<'a>(library: &Library, entries: &[&'a Arc<Entry>]) -> Vec<&'a Arc<Entry>> {
    // Only the entries of a script share their `Uses`, and the file's own run is the first of them.
    let mut first_by_uses = HashMap::new();
    for entry in library.entries() {
        first_by_uses.entry(Arc::as_ptr(&entry.uses)).or_insert(entry);
    }
    let is_first = |entry: &Arc<Entry>| Arc::ptr_eq(first_by_uses[&Arc::as_ptr(&entry.uses)], entry);

    let with_errors = library.entries().filter(|entry| entry.uses.problems.iter().any(Problem::is_error));
    let unrunnable = library.entries_reaching(with_errors);

    let stories = entries.iter().copied().filter(|entry| matches!(entry.body, Body::Flow(..)));
    stories.filter(|entry| is_first(entry) && !unrunnable.contains(entry)).collect()
}
