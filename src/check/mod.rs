//! Finding mistakes without playing. Each file here is one pass.

mod callbacks;
mod layers;
mod lines;
mod paths;

use crate::compose::Look;
use crate::media;
use crate::model::{Body, Entry, EntryKind, Library, Uses};
use crate::show;
use crate::source::{AssetKind, Problem, Report};
use std::sync::Arc;

/// The screen that advice is reckoned for.
#[derive(Clone)]
pub(crate) struct Screen {
    pub size: [u32; 2],
    pub look: Look,
}

/// What is no problem, but worth knowing.
#[derive(Default)]
pub(crate) struct Findings {
    pub problems: Vec<Problem>,
    pub notes: Vec<String>,
}

/// Every problem of a library. Each asset is read in full.
pub(crate) fn everything(library: &Arc<Library>, screen: &Screen) -> Findings {
    let (report, entries) = (Report::default(), library.entries().collect::<Vec<_>>());
    report.extend(library.problems(&entries));
    for document in library.documents() {
        report.extend(document.context.uses.problems.iter().cloned());
        report.extend(document.context.script.iter().filter_map(|script| script.problem.as_deref().cloned()));
    }
    let pictures = layers::Pictures::default();
    report.extend(show::asset_problems(Uses::of(&entries).into_iter().flat_map(|uses| &uses.assets), |kind, file| {
        match kind {
            AssetKind::Picture => pictures.survey(file).map(drop),
            AssetKind::Sound => media::verify_sound(file),
            _ => show::probe_asset(kind, file),
        }
    }));
    let notes = advise(library, &entries, screen, &pictures, &report);
    Findings { problems: report.take(), notes }
}

/// The advice on one entry and what it starts.
pub(crate) fn advice(library: &Arc<Library>, entry: &Arc<Entry>, screen: &Screen) -> Vec<Problem> {
    let report = Report::default();
    advise(library, &library.reachable_from(entry), screen, &layers::Pictures::default(), &report);
    report.take()
}

fn advise(
    library: &Arc<Library>,
    entries: &[&Arc<Entry>],
    screen: &Screen,
    pictures: &layers::Pictures,
    report: &Report,
) -> Vec<String> {
    callbacks::check(entries, report);
    lines::check(entries, screen, report);
    for entry in entries {
        if let Body::Shot(shot) = &entry.body {
            layers::check(entry, shot, screen.look.frame(screen.size).size(), pictures, report);
        }
    }
    report.extend(Uses::of(entries).into_iter().flat_map(|uses| uses.advice.iter().cloned()));
    // A script's cutscenes are explored as parts of the file's own run, and a story with errors cannot be run at all.
    let is_whole = |entry: &Arc<Entry>| {
        library
            .entries()
            .find(|other| Arc::ptr_eq(&other.uses, &entry.uses))
            .is_some_and(|first| Arc::ptr_eq(first, entry))
    };
    let flows = entries
        .iter()
        .filter(|entry| matches!(entry.body, Body::Flow(..)) && (entry.kind != EntryKind::Script || is_whole(entry)));
    let sound = flows.filter(|entry| {
        !library.reachable_from(entry).iter().any(|reached| reached.uses.problems.iter().any(Problem::is_error))
    });
    sound.flat_map(|entry| paths::check(library, entry, report)).collect()
}
