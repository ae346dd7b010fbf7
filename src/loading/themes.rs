//! Which of the theme files that are loaded serves each document.

use crate::model::{Document, ThemeFile, Theming};
use crate::source::files;
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// The theme files of a library, in the order of their loading.
pub(super) struct LoadedThemes(Vec<LoadedTheme>);

struct LoadedTheme {
    file: Arc<ThemeFile>,
    folder: PathBuf,
    is_named: bool,
    has_usual_name: bool,
}

impl LoadedThemes {
    pub fn among<'a>(documents: impl Iterator<Item = &'a Document>) -> Self {
        Self(documents.filter_map(LoadedTheme::of).collect())
    }

    /// A theme that the user named comes first, then the one beside the document, and then a folder's.
    pub fn apply_to(&self, document: Document) -> Document {
        let Theming::Takes { beside } = &document.context.theming else { return document };
        let named = self.named_for(&document.path);
        let chosen = named.or(beside.as_ref()).or_else(|| self.nearest_to(&document.path)).cloned();
        document.with_theme_file(chosen)
    }

    /// The last one. But a game may load several folders file by file, and then each keeps its `theme.json`.
    fn named_for(&self, path: &Path) -> Option<&Arc<ThemeFile>> {
        let mut named = self.0.iter().filter(|theme| theme.is_named);
        let last = named.clone().next_back()?;
        if !last.has_usual_name {
            return Some(&last.file);
        }

        let folder = folder_identity(path);
        let beside = named.rfind(|theme| theme.has_usual_name && theme.folder == folder);
        Some(&beside.unwrap_or(last).file)
    }

    /// The one that shares the most folders with a file. Ties go to the highest, then to a `theme.json`.
    fn nearest_to(&self, path: &Path) -> Option<&Arc<ThemeFile>> {
        if self.0.is_empty() {
            return None;
        }

        let folder = folder_identity(path);
        let nearest = self.0.iter().min_by_key(|theme| {
            let shared = theme.folder.iter().zip(&folder).take_while(|(one, other)| one == other).count();
            (std::cmp::Reverse(shared), theme.folder.iter().count(), !theme.has_usual_name)
        });
        nearest.map(|theme| &theme.file)
    }
}

impl LoadedTheme {
    fn of(document: &Document) -> Option<Self> {
        Some(Self {
            file: document.offered_theme()?.clone(),
            folder: folder_identity(&document.path),
            is_named: document.is_named,
            has_usual_name: document.path.file_name()?.eq_ignore_ascii_case(ThemeFile::USUAL_NAME),
        })
    }
}

fn folder_identity(file: &Path) -> PathBuf {
    files::identity(files::folder_of(file))
}
