//! Making sure that an entry can run before it starts, and remembering what that showed.

use super::frame_problems;
use crate::media::{self, PictureHeader};
use crate::model::{Entry, Library, Uses};
use crate::source::{Asset, AssetKind, Problem, Problems, Report};
use crate::text;
use std::collections::{HashMap, HashSet};
use std::path::Path;
use std::sync::Arc;

/// The kinds of asset that a command cannot do without.
#[derive(Clone, Copy)]
pub(crate) struct Needs(&'static [AssetKind]);

impl Needs {
    pub const NOTHING: Self = Self(&[]);
    pub const PICTURES: Self = Self(&[AssetKind::Picture, AssetKind::Font]);
    pub const SOUNDS: Self = Self(&[AssetKind::Sound]);
    pub const EVERYTHING: Self = Self(&[AssetKind::Picture, AssetKind::Font, AssetKind::Sound]);
}

/// The size of each picture file, and the times of its frames.
pub(crate) type PictureHeaders = HashMap<Arc<Path>, PictureHeader>;

/// An entry that can run, and so can all that it starts.
pub(crate) struct CheckedEntry {
    pub library: Arc<Library>,
    pub entry: Arc<Entry>,
    pub warnings: Vec<Problem>,
    /// Kept so that laying out a frame opens no file. It is empty where pictures were not needed.
    pub picture_headers: PictureHeaders,
}

impl CheckedEntry {
    /// For an entry that is not among its library's `broken_entries`, and is to run without its assets.
    pub fn without_assets(library: &Arc<Library>, entry: &Arc<Entry>) -> Self {
        Self {
            library: library.clone(),
            entry: entry.clone(),
            warnings: Vec::new(),
            picture_headers: PictureHeaders::new(),
        }
    }
}

/// Fails with the errors that keep an entry from running.
pub(crate) fn preflight(library: &Arc<Library>, entry: &Arc<Entry>, needs: Needs) -> Result<CheckedEntry, Problems> {
    let report = Report::default();
    let reachable = library.reachable_from(entry);
    report.extend(library.problems(&reachable));

    let assets = Uses::of(&reachable).into_iter().flat_map(|uses| &uses.assets);
    let is_known_whole = |asset: &Asset| asset.file.as_ref().is_some_and(|file| library.whole_voices.contains(file));
    let assets =
        assets.filter(|asset| asset.kind != AssetKind::Sound || asset.problem.is_some() || !is_known_whole(asset));
    let (needed, unneeded): (Vec<_>, Vec<_>) = assets.partition(|asset| needs.0.contains(&asset.kind));
    report.extend(unneeded.iter().filter_map(|asset| asset.problem.as_deref().cloned()).map(Problem::into_warning));

    let mut picture_headers = PictureHeaders::new();
    report.extend(asset_problems(needed.iter().copied(), |kind, file| {
        if kind != AssetKind::Picture {
            return probe_asset(kind, file);
        }
        picture_headers.insert(file.into(), media::measure_picture(file)?);
        Ok(())
    }));
    report.extend(picture_warnings(needed.iter().copied(), |file| picture_headers.get(file).cloned()));
    report.extend(frame_problems(needed, |file| {
        if !picture_headers.contains_key(file) {
            picture_headers.insert(file.clone(), media::measure_picture(file)?);
        }
        Ok(picture_headers[file].clone())
    }));

    let warnings = report.finish()?;
    Ok(CheckedEntry { library: library.clone(), entry: entry.clone(), warnings, picture_headers })
}

/// Reads enough of a file to tell that it is what it should be.
pub(crate) fn probe_asset(kind: AssetKind, file: &Path) -> Result<(), Problem> {
    match kind {
        AssetKind::Picture => media::measure_picture(file).map(drop),
        AssetKind::Sound => media::probe_sound(file),
        AssetKind::Font => text::verify_font(file),
        AssetKind::Text => Ok(()),
    }
}

/// What keeps each picture from looking as it was painted, at the first place that names it and
/// does not allow that.
pub(crate) fn picture_warnings<'a>(
    assets: impl IntoIterator<Item = &'a Asset>,
    header_of: impl Fn(&Path) -> Option<PictureHeader>,
) -> Vec<Problem> {
    let mut seen = HashSet::new();
    let mut warnings = Vec::new();
    for asset in assets.into_iter().filter(|asset| asset.kind == AssetKind::Picture) {
        let header = asset
            .file
            .as_ref()
            .filter(|file| seen.insert((*file, asset.place.allowed)))
            .and_then(|file| header_of(file));
        warnings.extend(header.into_iter().flat_map(|header| header.warnings).map(|it| it.at(asset.place.clone())));
    }

    let mut told = HashSet::new();
    warnings.retain(|warning: &Problem| !warning.is_allowed() && told.insert(warning.message.clone()));
    warnings
}

/// What is wrong with each asset, at the place that names it. Each file is examined once.
pub(crate) fn asset_problems<'a>(
    assets: impl IntoIterator<Item = &'a Asset>,
    mut examine: impl FnMut(AssetKind, &Path) -> Result<(), Problem>,
) -> Vec<Problem> {
    let report = Report::default();
    let mut examined = HashMap::new();
    for asset in assets {
        report.extend(asset.problem.as_deref().cloned());
        let Some(file) = &asset.file else { continue };
        if let Err(problem) = examined.entry((asset.kind, file)).or_insert_with(|| examine(asset.kind, file)) {
            report.add(problem.clone().at(asset.place.clone()));
        }
    }
    report.take()
}
