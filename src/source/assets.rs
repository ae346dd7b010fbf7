//! Finding the files that content names, however their paths were typed.

use super::{Code, Place, Problem, files, names};
use std::cell::RefCell;
use std::collections::HashMap;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::Arc;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum AssetKind {
    Picture,
    Sound,
    Font,
    Text,
}

/// A file that content names.
#[derive(Clone, Debug)]
pub(crate) struct Asset {
    pub kind: AssetKind,
    pub written: Arc<str>,
    pub place: Place,
    pub file: Option<Arc<Path>>,
    /// Why there is no file, or why it is not quite the one named.
    pub problem: Option<Arc<Problem>>,
}

enum Found {
    Exactly(PathBuf),
    Loosely(PathBuf),
    Twice(PathBuf, PathBuf),
}

/// A folder's entries, under their caseless names.
type Listing = HashMap<String, Vec<OsString>>;

pub(crate) struct Finder {
    roots: Vec<PathBuf>,
    listings: RefCell<HashMap<PathBuf, Listing>>,
    hints: names::Hints,
}

impl Finder {
    pub fn new(roots: Vec<PathBuf>) -> Self {
        Self { roots, listings: RefCell::default(), hints: names::Hints::default() }
    }

    /// Where a file's asset paths may start: `root`, or else its folder, three parents and the working directory.
    pub fn around(file: &Path, root: Option<&Path>) -> Self {
        if let Some(root) = root {
            return Self::new(vec![root.into()]);
        }
        let parent = |folder: &PathBuf| {
            Some(if folder.file_name().is_some() { files::folder_of(folder).into() } else { folder.join("..") })
        };
        let mut roots: Vec<_> = std::iter::successors(Some(files::folder_of(file).into()), parent).take(4).collect();
        if !roots.iter().any(|root| root == Path::new(".")) {
            roots.push(".".into());
        }
        Self::new(roots)
    }

    pub fn roots(&self) -> &[PathBuf] {
        &self.roots
    }

    pub fn add_root(&mut self, root: &Path) {
        if !self.roots.iter().any(|known| known == root) {
            self.roots.push(root.into());
        }
    }

    /// The folders that were looked through for what was not where it was said to be.
    pub fn searched(&self) -> Vec<PathBuf> {
        self.listings.borrow().keys().cloned().collect()
    }

    pub fn find(&self, kind: AssetKind, written: &str, place: Place) -> Asset {
        let (file, problem) = match self.search(&written.trim().replace('\\', "/")) {
            Some(Found::Exactly(file)) => (Some(file), None),
            Some(Found::Loosely(file)) => {
                let problem =
                    Problem::warning(Code::InexactPath, format!("`{written}` was found as `{}`", file.display()));
                (Some(file), Some(problem.cure("spell the path as the file is spelt, so that every system finds it")))
            }
            Some(Found::Twice(one, other)) => {
                let message = format!("`{written}` could be `{}` or `{}`", one.display(), other.display());
                (
                    None,
                    Some(
                        Problem::error(Code::AmbiguousPath, message)
                            .cure("spell the path exactly, or remove one of them"),
                    ),
                )
            }
            None => (
                None,
                Some(Problem::error(Code::MissingAsset, format!("cannot find `{written}`")).cure(self.cure(written))),
            ),
        };
        let problem = problem.map(|problem| Arc::new(problem.at(place.clone())));
        Asset { kind, written: written.into(), place, file: file.map(Arc::from), problem }
    }

    /// As `find`, for a name that may lack its ending, and one of `folders` before it.
    pub fn guess(&self, kind: AssetKind, written: &str, folders: &[&str], place: Place) -> Asset {
        let endings: &[&str] = match kind {
            AssetKind::Picture => &["", ".png", ".jpg", ".jpeg", ".webp"],
            AssetKind::Sound => &["", ".ogg", ".wav", ".mp3", ".flac"],
            AssetKind::Font | AssetKind::Text => &["", ".cues", ".txt"],
        };
        let name = written.trim().replace('\\', "/");
        let stems = [name.clone()].into_iter().chain(folders.iter().map(|folder| format!("{folder}/{name}")));
        let mut guesses = stems.flat_map(|stem| endings.iter().map(move |ending| format!("{stem}{ending}")));
        let Some((guess, found)) = guesses.find_map(|guess| self.search(&guess).map(|found| (guess, found))) else {
            return self.find(kind, written, place);
        };
        let asset =
            Asset { written: written.into(), ..self.find(kind, if guess == name { written } else { &guess }, place) };
        // A name that leaves out its ending was never meant to be exact.
        if guess != name && matches!(found, Found::Loosely(_)) { Asset { problem: None, ..asset } } else { asset }
    }

    /// An exact match under any root comes before a loose one.
    fn search(&self, path: &str) -> Option<Found> {
        let exact = self.roots.iter().map(|root| joined(root, path)).find(|file| files::exists(file));
        exact.map(Found::Exactly).or_else(|| self.roots.iter().find_map(|root| self.search_loosely(root, path)))
    }

    fn search_loosely(&self, root: &Path, path: &str) -> Option<Found> {
        let mut matches = vec![if path.starts_with('/') { "/".into() } else { root.to_owned() }];
        for part in path.split('/').filter(|part| !matches!(*part, "" | ".")) {
            matches = matches.iter().flat_map(|folder| self.entries_like(folder, part)).take(64).collect();
        }
        let mut matches = matches.into_iter().filter(|file| file.is_file());
        Some(match (matches.next()?, matches.next()) {
            (file, None) => Found::Loosely(file),
            (one, Some(other)) => Found::Twice(one, other),
        })
    }

    fn entries_like(&self, folder: &Path, name: &str) -> Vec<PathBuf> {
        if name == ".." {
            return vec![folder.join(name)];
        }
        self.with_listing(folder, |listing| {
            listing.get(&names::caseless(name)).into_iter().flatten().map(|entry| joined(folder, entry)).collect()
        })
    }

    fn with_listing<T>(&self, folder: &Path, look: impl FnOnce(&Listing) -> T) -> T {
        look(self.listings.borrow_mut().entry(folder.into()).or_insert_with(|| {
            let mut entries: Vec<_> =
                folder.read_dir().into_iter().flatten().flatten().map(|entry| entry.file_name()).collect();
            entries.sort();
            let mut listing = Listing::new();
            for entry in entries {
                listing.entry(names::caseless(&entry.to_string_lossy())).or_default().push(entry);
            }
            listing
        }))
    }

    fn cure(&self, written: &str) -> String {
        let path = PathBuf::from(written.replace('\\', "/"));
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let near_under = |root: &PathBuf| {
            self.with_listing(&root.join(files::folder_of(&path)), |listing| {
                let entries = listing.values().flatten().filter_map(|entry| entry.to_str()).take(2000);
                let alike = entries.filter(|entry| {
                    strsim::osa_distance(entry, &name) <= 1 || Path::new(entry).file_stem() == path.file_stem()
                });
                alike.min().map(|near| format!("did you mean `{near}`?"))
            })
        };
        self.hints.give(|| self.roots.iter().find_map(near_under)).unwrap_or_else(|| {
            let roots: Vec<_> = self.roots.iter().map(|root| format!("`{}`", root.display())).collect();
            format!("it was looked for under {}; mend the path, or say where paths start with --root", roots.join(", "))
        })
    }
}

/// Without a leading `./`, so that one file has one spelling.
fn joined(folder: &Path, path: impl AsRef<Path>) -> PathBuf {
    if folder == Path::new(".") { path.as_ref().into() } else { folder.join(path) }
}
