//! Finding the file of a path, in any of its roots and in any letter case.

use crate::source::files::PackStack;
use crate::source::languages::{AssetFolder, Language};
use crate::source::listings::{Listing, Listings};
use crate::source::{Asset, AssetKind, Code, Frames, LayerPath, Place, Problem, files, languages, names};
use std::cell::RefCell;
use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::Arc;

/// How many folders above a file's own its asset paths may start in.
const PARENT_ROOTS: usize = 3;
/// How many folders that differ only in case are followed at once.
const MOST_LOOSE_MATCHES: usize = 64;

pub(super) enum Found {
    Exactly(PathBuf),
    /// The path differs in case, or in how its letters are composed.
    Loosely(PathBuf),
    Twice(PathBuf, PathBuf),
}

impl Found {
    pub(super) fn file(self) -> Option<Arc<Path>> {
        match self {
            Self::Exactly(file) | Self::Loosely(file) => Some(file.into()),
            Self::Twice(..) => None,
        }
    }
}

pub(crate) struct Finder {
    pub(super) roots: Vec<PathBuf>,
    listings: Listings,
    /// The folders that this finder has looked through.
    searched: RefCell<HashMap<PathBuf, Rc<Listing>>>,
    /// What was found for each numbered path, since many layers may name one.
    pub(super) numbered: RefCell<HashMap<String, Asset>>,
    hints: names::Hints,
    /// For names that leave out their ending or folder.
    pub(super) guess_hints: names::Hints,
    language: Option<Language>,
    language_folders: Vec<AssetFolder>,
    /// Looks under the language's folders, if it has any.
    in_language: Option<Box<Finder>>,
}

impl Finder {
    pub fn new(roots: Vec<PathBuf>) -> Self {
        Self {
            roots,
            listings: Listings::default(),
            searched: RefCell::default(),
            numbered: RefCell::default(),
            hints: names::Hints::default(),
            guess_hints: names::Hints::default(),
            language: None,
            language_folders: Vec::new(),
            in_language: None,
        }
    }

    /// Has the finder list no folder that another with the same `listings` has listed.
    pub fn sharing(self, listings: &Listings) -> Self {
        Self { listings: listings.clone(), ..self }
    }

    /// Has a language's pictures, sounds and fonts found in place of the others.
    pub fn for_language(mut self, language: Option<&Language>) -> Self {
        self.language = language.cloned();
        self.find_language_roots();
        self
    }

    fn find_language_roots(&mut self) {
        let Some(language) = &self.language else { return };
        self.language_folders = AssetFolder::all(&self.roots, language);
        let roots = languages::mirrors(&self.roots, &self.language_folders);
        self.in_language = (!roots.is_empty()).then(|| Box::new(Self::new(roots).sharing(&self.listings)));
    }

    /// Looks only among the language's own files.
    pub fn in_language(&self) -> Option<&Self> {
        self.in_language.as_deref()
    }

    /// No language has a text of its own, since the story must be the same in all.
    pub(super) fn replacing(&self, kind: AssetKind) -> Option<&Self> {
        self.in_language().filter(|_| kind != AssetKind::Text)
    }

    /// Where a file's asset paths may start: `root`, or else its folder, three parents and the working directory.
    /// For a file in a pack, they all lie in the pack, whose top stands for the working directory.
    pub fn around(file: &Path, root: Option<&Path>) -> Self {
        if let Some(root) = root {
            let as_pack = PackStack::of(root).filter(|_| files::is_pack(root));
            return Self::new(vec![as_pack.map_or(root.into(), |stack| stack.home())]);
        }

        let upwards =
            std::iter::successors(Some(files::folder_of(file).into()), |folder: &PathBuf| Some(above(folder)));
        let mut finder = Self::new(upwards.take(1 + PARENT_ROOTS).collect());
        match PackStack::of(file) {
            Some(stack) => {
                finder.roots.retain(|root| root.starts_with(stack.root()));
                finder.add_root(&stack.home());
                finder.add_root(stack.root());
            }
            None => finder.add_root(Path::new(".")),
        }
        finder
    }

    pub fn roots(&self) -> &[PathBuf] {
        &self.roots
    }

    pub fn add_root(&mut self, root: &Path) {
        if !self.roots.iter().any(|known| known == root) {
            self.roots.push(root.into());
            self.find_language_roots();
        }
    }

    /// The folders that were looked through for what was not where it was said to be.
    pub fn searched(&self) -> Vec<PathBuf> {
        let in_language = self.in_language().map(Self::searched).unwrap_or_default();
        self.searched.borrow().keys().cloned().chain(in_language).collect()
    }

    pub fn find(&self, kind: AssetKind, written: &str, place: Place) -> Asset {
        let path = with_forward_slashes(written);
        let Some(named) = self.as_layer(kind, &path) else { return self.find_file(kind, written, place) };

        let painting = self.find_file(kind, &named.painting.to_string_lossy(), place);
        let layer = painting.file.as_ref().map(|painting| LayerPath { painting, ..named }.to_path().into());
        Asset { written: written.into(), file: layer, painting: painting.file.clone(), ..painting }
    }

    /// The layer that a path names. A file that is really named with a `#` comes first.
    fn as_layer<'a>(&self, kind: AssetKind, path: &'a str) -> Option<LayerPath<'a>> {
        if kind != AssetKind::Picture {
            return None;
        }
        let is_found = |file: &Path| self.search_with_language(kind, &file.to_string_lossy()).is_some();
        LayerPath::among_files(Path::new(path), &is_found)
    }

    fn find_file(&self, kind: AssetKind, written: &str, place: Place) -> Asset {
        let found = self.search_with_language(kind, &with_forward_slashes(written));
        let problem = self.problem_with(found.as_ref(), written).map(|problem| Arc::new(problem.at(place.clone())));
        let file = found.and_then(Found::file);
        let identity = file.as_ref().filter(|_| kind == AssetKind::Sound).map(|file| files::identity(file).into());
        Asset { kind, written: written.into(), place, file, painting: None, identity, frames: Frames::One, problem }
    }

    /// The language's file for one that is written as `path`, if it has one, or else the original.
    fn search_with_language(&self, kind: AssetKind, path: &str) -> Option<Found> {
        let original = self.search(path);
        let Some(language) = self.replacing(kind) else { return original };
        let Some(Found::Exactly(file) | Found::Loosely(file)) = &original else {
            return language.search(path).or(original);
        };

        let mut mirrors = self.language_folders.iter().filter_map(|folder| folder.mirror_of(file));
        if let Some(mirror) = mirrors.find(|mirror| files::exists(mirror)) {
            return Some(Found::Exactly(mirror));
        }

        // It may also lie under the path as that is written, unless it stands for another file there.
        let is_anothers = |found: &Found| {
            let (Found::Exactly(mirror) | Found::Loosely(mirror) | Found::Twice(mirror, _)) = found;
            let mut originals = self.language_folders.iter().filter_map(|folder| folder.original_of(mirror));
            originals.any(|other| files::identity(&other) != files::identity(file))
        };
        language.search(path).filter(|found| !is_anothers(found)).or(original)
    }

    fn problem_with(&self, found: Option<&Found>, written: &str) -> Option<Problem> {
        let problem = match found {
            Some(Found::Exactly(_)) => return None,
            Some(Found::Loosely(file)) => inexact_path(written, file),
            Some(Found::Twice(one, other)) => {
                let message = format!("`{written}` could be `{}` or `{}`", one.display(), other.display());
                Problem::error(Code::AmbiguousPath, message).cure("spell the path exactly, or remove one of them")
            }
            None => cannot_find(written).cure(self.cure_for(written)),
        };
        Some(problem)
    }

    /// Looks for a file, or else for the painting whose layer the path names.
    pub(super) fn search_picture(&self, path: &str) -> Option<Found> {
        let mut readings = LayerPath::readings(Path::new(path));
        self.search(path).or_else(|| readings.find_map(|reading| self.search(&reading.painting.to_string_lossy())))
    }

    /// An exact match under any root comes before a loose one.
    pub(super) fn search(&self, path: &str) -> Option<Found> {
        let is_under = |root: &&PathBuf| files::exists(&joined(root, path)) && !self.is_misspelt(root, path);
        let exact = self.roots.iter().find(is_under).map(|root| Found::Exactly(joined(root, path)));
        exact.or_else(|| self.roots.iter().find_map(|root| self.search_loosely(root, path)))
    }

    /// Whether a path that opens here would not on every system, since its folders spell it otherwise.
    fn is_misspelt(&self, root: &Path, path: &str) -> bool {
        if !files::IGNORES_CASE || Path::new(path).has_root() {
            return false;
        }

        let mut folder = root.to_owned();
        for part in path.split('/').filter(|part| !matches!(*part, "" | ".")) {
            let listing = self.listings.of(&folder);
            let spellings = listing.entries_like(part);
            if !spellings.is_empty() && !spellings.contains(&part) {
                return true;
            }
            folder = joined(&folder, part);
        }
        false
    }

    fn search_loosely(&self, root: &Path, path: &str) -> Option<Found> {
        let mut files = self.paths_like(root, path).into_iter().filter(|path| files::exists(path));
        let first = files.next()?;
        Some(match files.next() {
            None => Found::Loosely(first),
            Some(second) => Found::Twice(first, second),
        })
    }

    /// The files and folders whose paths differ from this one at most in case.
    pub(super) fn paths_like(&self, root: &Path, path: &str) -> Vec<PathBuf> {
        let mut matches = vec![if path.starts_with('/') { joined(root, "/") } else { root.to_owned() }];
        for part in path.split('/').filter(|part| !matches!(*part, "" | ".")) {
            let within = matches.iter().flat_map(|folder| self.entries_like(folder, part));
            matches = within.take(MOST_LOOSE_MATCHES).collect();
        }
        matches
    }

    fn entries_like(&self, folder: &Path, name: &str) -> Vec<PathBuf> {
        if name == ".." {
            return vec![folder.join(name)];
        }
        self.listing(folder).entries_like(name).into_iter().map(|entry| joined(folder, entry)).collect()
    }

    pub(super) fn listing(&self, folder: &Path) -> Rc<Listing> {
        self.searched.borrow_mut().entry(folder.into()).or_insert_with(|| self.listings.of(folder)).clone()
    }

    pub(super) fn cure_for(&self, missing: &str) -> String {
        let path = PathBuf::from(missing.replace('\\', "/"));
        if let Some(near) = self.hints.give(|| self.roots.iter().find_map(|root| self.similar_name(root, &path))) {
            return format!("did you mean `{near}`?");
        }
        let roots: Vec<_> = self.roots.iter().map(|root| format!("`{}`", root.display())).collect();
        format!("it was looked for under {}; mend the path, or say where paths start with --root", roots.join(", "))
    }

    /// The name of a file that is one slip away from a missing one, or differs from it in its ending.
    fn similar_name(&self, root: &Path, missing: &Path) -> Option<String> {
        let name = missing.file_name().unwrap_or_default().to_string_lossy();
        self.listing(&joined(root, files::folder_of(missing))).similar_to(&name).map(String::from)
    }
}

pub(super) fn cannot_find(written: &str) -> Problem {
    Problem::error(Code::MissingAsset, format!("cannot find `{written}`"))
}

pub(super) fn inexact_path(written: &str, file: &Path) -> Problem {
    Problem::warning(Code::InexactPath, format!("`{written}` was found as `{}`", file.display()))
        .cure("spell the path as the file is spelt, so that every system finds it")
}

fn above(folder: &Path) -> PathBuf {
    if folder.file_name().is_some() { files::folder_of(folder).into() } else { folder.join("..") }
}

pub(super) fn with_forward_slashes(written: &str) -> String {
    written.trim().replace('\\', "/")
}

/// The result has no leading `./`, so that one file has one spelling. From a pack, an absolute path leads nowhere.
pub(super) fn joined(folder: &Path, path: impl AsRef<Path>) -> PathBuf {
    let path = path.as_ref();
    let joined = if folder == Path::new(".") && path != Path::new("") { path.into() } else { folder.join(path) };
    match PackStack::of(folder) {
        Some(stack) if !joined.starts_with(folder) => stack.root().join(".."),
        _ => joined,
    }
}
