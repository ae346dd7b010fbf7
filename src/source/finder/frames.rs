//! Finding the numbered files of a picture that moves.

use super::search::{Finder, Found, cannot_find, inexact_path, joined, with_forward_slashes};
use crate::source::numbered::{CountedFiles, NumberedName};
use crate::source::{Asset, AssetKind, Frames, Place, Problem};
use std::path::PathBuf;
use std::sync::Arc;

impl Finder {
    /// Finds a picture that may move. A file that is really named with a `%` comes before numbered ones.
    pub fn find_frames(&self, written: &str, place: Place) -> Asset {
        let path = with_forward_slashes(written);
        let (folder, name) = path.split_at(path.rfind('/').map_or(0, |slash| slash + 1));
        let is_numbered = |_: &NumberedName| self.search_picture(&path).is_none();
        let Some(name) = NumberedName::parse(name).filter(is_numbered) else {
            return Asset { frames: Frames::OfFile, ..self.find(AssetKind::Picture, written, place) };
        };

        let mut known = self.numbered.borrow_mut();
        let found = known.entry(written.into()).or_insert_with(|| {
            let original = self.find_numbered(written, folder, &name, &place);
            self.with_frames_of_language(original, folder, &name)
        });
        let problem = found.problem.as_deref().map(|problem| Arc::new(problem.clone().at(place.clone())));
        Asset { place, problem, ..found.clone() }
    }

    /// A language replaces frames one by one, since often only some have lettering. It may also have more of them.
    fn with_frames_of_language(&self, original: Asset, folder: &str, name: &NumberedName) -> Asset {
        let Some(language) = self.in_language() else { return original };
        let own = language.find_numbered(&original.written, folder, name, &original.place);
        let frame_count = |asset: &Asset| asset.sequence().map(|sequence| sequence.files().len());
        if frame_count(&own) > frame_count(&original) {
            return own;
        }

        let Some(sequence) = original.sequence() else { return original };
        let replaced = sequence.with_each_file(|file| {
            let path = format!("{folder}{}", file.file_name().unwrap_or_default().to_string_lossy());
            language.search(&path).and_then(Found::file).unwrap_or_else(|| file.clone())
        });
        Asset { file: Some(replaced.files()[0].clone()), frames: Frames::Numbered(replaced), ..original }
    }

    /// Takes the frames of the first folder that has any. One that is spelt exactly comes before a loose one.
    fn find_numbered(&self, written: &str, folder: &str, name: &NumberedName, place: &Place) -> Asset {
        let exact_folders: Vec<_> = self.roots.iter().map(|root| joined(root, folder)).collect();
        let loose_folders = self.roots.iter().flat_map(|root| self.paths_like(root, folder));
        let folders: Vec<_> = exact_folders.iter().cloned().chain(loose_folders).collect();
        let counted = folders
            .iter()
            .find_map(|folder| CountedFiles::among(&self.listing(folder).numbered_like(name), name, folder));

        let outcome = match &counted {
            Some(counted) => counted.sequence(written),
            None => Err(self.no_frames(written, name, &folders)),
        };
        let (file, frames, problem) = match outcome {
            Ok(sequence) => {
                let first = sequence.files()[0].clone();
                let misspelt = counted.and_then(|counted| counted.misspelt(&exact_folders));
                (Some(first), Frames::Numbered(sequence), misspelt.map(|file| inexact_path(written, &file)))
            }
            Err(problem) => (None, Frames::One, Some(problem)),
        };
        let problem = problem.map(Arc::new);
        Asset {
            kind: AssetKind::Picture,
            written: written.into(),
            place: place.clone(),
            file,
            painting: None,
            identity: None,
            frames,
            problem,
        }
    }

    fn no_frames(&self, written: &str, name: &NumberedName, folders: &[PathBuf]) -> Problem {
        let fitted =
            folders.iter().find_map(|folder| name.fitted_to(self.listing(folder).numbered_like(name).first()?));
        let cure = fitted.map_or_else(|| self.cure_for(written), |fitted| format!("did you mean `{fitted}`?"));
        cannot_find(written).cure(cure)
    }
}
