//! Finding a file whose name leaves out its ending or its folder.

use super::search::{Finder, with_forward_slashes};
use crate::source::layer_path::PAINTING_ENDINGS;
use crate::source::{Asset, AssetKind, Code, Place};
use std::sync::Arc;

impl Finder {
    /// Finds a file whose name may lack its ending, and one of `folders` before it.
    pub fn guess(&self, kind: AssetKind, written: &str, folders: &[&str], place: Place) -> Asset {
        let endings = [""].iter().chain(kind.endings());
        let name = with_forward_slashes(written);
        let stems = [name.clone()].into_iter().chain(folders.iter().map(|folder| format!("{folder}/{name}")));
        let exports = stems.clone().flat_map(|stem| endings.clone().map(move |ending| format!("{stem}{ending}")));
        // A painting often lies near what was exported from it, which comes first.
        let paintings = stems.filter(|_| kind == AssetKind::Picture).flat_map(|stem| as_paintings(&stem));
        let guesses = exports.chain(paintings);

        let search = if kind == AssetKind::Picture { Self::search_picture } else { Self::search };
        let fitting_in = |finder: &Self| guesses.clone().find(|guess| search(finder, guess).is_some());
        let fitting = self.replacing(kind).and_then(fitting_in).or_else(|| fitting_in(self));
        if fitting.is_none()
            && let Some(near) =
                self.guess_hints.give(|| guesses.clone().find_map(|guess| self.near_guess(kind, &guess)))
        {
            let asset = self.find(kind, written, place);
            let problem =
                asset.problem.as_deref().map(|missing| missing.clone().cure(format!("did you mean `{near}`?")));
            return Asset { problem: problem.map(Arc::new), ..asset };
        }
        let Some(completed) = fitting.filter(|guess| *guess != name) else { return self.find(kind, written, place) };

        // A name that leaves out its ending was never meant to be exact.
        let asset = self.find(kind, &completed, place);
        let problem = asset.problem.filter(|problem| problem.code != Code::InexactPath);
        Asset { written: written.into(), problem, ..asset }
    }

    /// The name of a file of this kind that is one slip away from a guess, whose folders may be in any case.
    fn near_guess(&self, kind: AssetKind, guess: &str) -> Option<String> {
        let (folder, name) = guess.rsplit_once('/').unwrap_or(("", guess));
        self.roots.iter().flat_map(|root| self.paths_like(root, folder)).find_map(|folder| {
            let listing = self.listing(&folder);
            let similar = listing.similar_to(name).or_else(|| listing.similar_to(&name.to_lowercase()));
            similar.filter(|similar| kind.is_named_by(similar)).map(String::from)
        })
    }
}

/// A name with each ending of a painting, which goes before the `#` of a layer.
fn as_paintings(name: &str) -> [String; 2] {
    let (stem, layer) = name.split_at(name.find('#').unwrap_or(name.len()));
    PAINTING_ENDINGS.map(|ending| format!("{stem}{ending}{layer}"))
}
