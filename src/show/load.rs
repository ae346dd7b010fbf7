//! Loading files into a library, and making sure that an entry can be run before it starts.

use crate::format::LoadOptions;
use crate::media;
use crate::model::{Body, Document, Entry, Library, Pace, Uses};
use crate::source::{Asset, AssetKind, Problem, Problems, Report};
use crate::text;
use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

pub(crate) fn load(paths: &[PathBuf], options: &LoadOptions) -> Result<Arc<Library>, Problems> {
    let report = Report::default();
    let documents = super::documents(paths, options, &report);
    report.finish()?;
    Ok(build_library(documents))
}

/// Makes a library of documents, and measures the voices that time its lines.
pub(crate) fn build_library(documents: Vec<Document>) -> Arc<Library> {
    let mut library = Library::new(documents);
    let shots =
        library.entries().filter_map(|entry| if let Body::Shot(shot) = &entry.body { Some(shot) } else { None });
    let voices = shots
        .flat_map(|shot| &shot.lines)
        .filter(|line| line.pace == Pace::Reading)
        .filter_map(|line| line.voice.as_ref()?.file.clone());
    let voices: HashSet<_> = voices.collect();
    library.voice_lengths =
        voices.into_iter().filter_map(|file| media::sound_length(&file).ok().map(|length| (file, length))).collect();
    Arc::new(library)
}

/// The kinds of asset that a command cannot do without.
#[derive(Clone, Copy)]
pub(crate) struct Needs(pub &'static [AssetKind]);

impl Needs {
    pub const NOTHING: Self = Self(&[]);
    pub const PICTURES: Self = Self(&[AssetKind::Picture, AssetKind::Font]);
    pub const SOUNDS: Self = Self(&[AssetKind::Sound]);
    pub const EVERYTHING: Self = Self(&[AssetKind::Picture, AssetKind::Font, AssetKind::Sound]);
}

/// The warnings about an entry and all that it can start, or the errors that keep it from running.
pub(crate) fn preflight(library: &Library, entry: &Arc<Entry>, needs: Needs) -> Result<Vec<Problem>, Problems> {
    let (report, reached) = (Report::default(), library.reachable_from(entry));
    report.extend(library.problems(&reached));
    let (needed, spare): (Vec<_>, Vec<_>) =
        Uses::of(&reached).into_iter().flat_map(|uses| &uses.assets).partition(|asset| needs.0.contains(&asset.kind));
    report.extend(spare.iter().filter_map(|asset| asset.problem.as_deref().cloned()).map(Problem::into_warning));
    report.extend(asset_problems(needed, probe_asset));
    report.finish()
}

/// Reads enough of a file to tell that it is what it should be.
pub(crate) fn probe_asset(kind: AssetKind, file: &Path) -> Result<(), Problem> {
    match kind {
        AssetKind::Picture => media::picture_size(file).map(drop),
        AssetKind::Sound => media::sound_length(file).map(drop),
        AssetKind::Font => text::verify_font(file),
        AssetKind::Text => Ok(()),
    }
}

/// What is wrong with each asset, at the place that names it. Each file is examined once.
pub(crate) fn asset_problems<'a>(
    assets: impl IntoIterator<Item = &'a Asset>,
    examine: impl Fn(AssetKind, &Path) -> Result<(), Problem>,
) -> Vec<Problem> {
    let (mut problems, mut examined) = (Vec::new(), HashMap::new());
    for asset in assets {
        problems.extend(asset.problem.as_deref().cloned());
        if let Some(file) = &asset.file {
            let verdict = examined.entry((asset.kind, file)).or_insert_with(|| examine(asset.kind, file));
            problems.extend(verdict.clone().err().map(|problem| problem.at(asset.place.clone())));
        }
    }
    problems
}
