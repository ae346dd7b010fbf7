//! Finding the files that content names, however their paths were typed.

use super::files::PackStack;
use super::languages::{AssetFolder, Language};
use super::layer_path::PAINTING_ENDINGS;
use super::listings::{Listing, Listings};
use super::numbered::{CountedFiles, NumberedName};
use super::{Asset, AssetKind, Code, Frames, LayerPath, Place, Problem, files, languages, names};
use std::cell::RefCell;
use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::Arc;

/// How many folders above a file's own its asset paths may start in.
const PARENT_ROOTS: usize = 3;
/// How many folders that differ only in case are followed at once.
const MOST_LOOSE_MATCHES: usize = 64;

enum Found {
    Exactly(PathBuf),
    /// The path differs in case, or in how its letters are composed.
    Loosely(PathBuf),
    Twice(PathBuf, PathBuf),
}

impl Found {
    fn file(self) -> Option<Arc<Path>> {
        match self {
            Self::Exactly(file) | Self::Loosely(file) => Some(file.into()),
            Self::Twice(..) => None,
        }
    }
}

pub(crate) struct Finder {
    roots: Vec<PathBuf>,
    listings: Listings,
    /// The folders that this finder has looked through.
    searched: RefCell<HashMap<PathBuf, Rc<Listing>>>,
    /// What was found for each numbered path, since many layers may name one.
    numbered: RefCell<HashMap<String, Asset>>,
    hints: names::Hints,
    /// For names that leave out their ending or folder.
    guess_hints: names::Hints,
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
    fn replacing(&self, kind: AssetKind) -> Option<&Self> {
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

    /// Looks for a file, or else for the painting whose layer the path names.
    fn search_picture(&self, path: &str) -> Option<Found> {
        let mut readings = LayerPath::readings(Path::new(path));
        self.search(path).or_else(|| readings.find_map(|reading| self.search(&reading.painting.to_string_lossy())))
    }

    /// An exact match under any root comes before a loose one.
    fn search(&self, path: &str) -> Option<Found> {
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
    fn paths_like(&self, root: &Path, path: &str) -> Vec<PathBuf> {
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

    fn listing(&self, folder: &Path) -> Rc<Listing> {
        self.searched.borrow_mut().entry(folder.into()).or_insert_with(|| self.listings.of(folder)).clone()
    }

    fn cure_for(&self, missing: &str) -> String {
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

/// A name with each ending of a painting, which goes before the `#` of a layer.
fn as_paintings(name: &str) -> [String; 2] {
    let (stem, layer) = name.split_at(name.find('#').unwrap_or(name.len()));
    PAINTING_ENDINGS.map(|ending| format!("{stem}{ending}{layer}"))
}

fn cannot_find(written: &str) -> Problem {
    Problem::error(Code::MissingAsset, format!("cannot find `{written}`"))
}

fn inexact_path(written: &str, file: &Path) -> Problem {
    Problem::warning(Code::InexactPath, format!("`{written}` was found as `{}`", file.display()))
        .cure("spell the path as the file is spelt, so that every system finds it")
}

fn above(folder: &Path) -> PathBuf {
    if folder.file_name().is_some() { files::folder_of(folder).into() } else { folder.join("..") }
}

fn with_forward_slashes(written: &str) -> String {
    written.trim().replace('\\', "/")
}

/// The result has no leading `./`, so that one file has one spelling. From a pack, an absolute path leads nowhere.
fn joined(folder: &Path, path: impl AsRef<Path>) -> PathBuf {
    let path = path.as_ref();
    let joined = if folder == Path::new(".") && path != Path::new("") { path.into() } else { folder.join(path) };
    match PackStack::of(folder) {
        Some(stack) if !joined.starts_with(folder) => stack.root().join(".."),
        _ => joined,
    }
}
