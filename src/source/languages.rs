//! Finding languages: `lang/en.po` is the catalogue of one, and `lang/en/` holds its assets.

use super::files;
use crate::source::Sorting;
use std::collections::HashSet;
use std::fmt;
use std::path::{Path, PathBuf};

const FOLDER: &str = "lang";
const CATALOGUE_ENDING: &str = "po";

/// The name of a language, such as `pt-BR`. It is the same in any case, and with `_` for `-`.
#[derive(Clone, Debug)]
pub(crate) struct Language(String);

impl PartialEq for Language {
    fn eq(&self, other: &Self) -> bool {
        self.folded() == other.folded()
    }
}

impl fmt::Display for Language {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&self.0)
    }
}

impl Language {
    /// An empty name stands for the language that the content is written in, which is none.
    pub fn named(name: &str) -> Option<Self> {
        let name = name.trim();
        (!name.is_empty()).then(|| Self(name.into()))
    }

    pub fn name(&self) -> &str {
        &self.0
    }

    fn folded(&self) -> String {
        self.0.to_lowercase().replace('_', "-")
    }

    /// Whether this is `other`, or what that falls back to, as `pt` is for `pt-BR` and for a system's `pt_BR.UTF-8`.
    fn serves(&self, other: &Self) -> bool {
        let whole = other.folded();
        whole.strip_prefix(&self.folded()).is_some_and(|rest| rest.is_empty() || rest.starts_with(['-', '.', '@']))
    }

    /// Whether the name begins with a code of two letters, as `src` and `fonts` do not.
    fn has_code(&self) -> bool {
        let code = self.0.split(['-', '_', '@']).next().unwrap_or_default();
        code.len() == 2 && code.chars().all(|letter| letter.is_ascii_alphabetic())
    }
}

/// A catalogue, or a folder of assets.
struct LanguageFile {
    language: Language,
    path: PathBuf,
    is_catalogue: bool,
}

/// What the `lang` folder in `home` holds.
fn files_under(home: &Path) -> Vec<LanguageFile> {
    let folder = folder_in(home);
    let file_called = |name: String| {
        let path = folder.join(&name);
        let is_catalogue = is_catalogue(&path) && files::exists(&path);
        let language = Language::named(if is_catalogue { path.file_stem()?.to_str()? } else { &name })?;
        let is_meant = !name.starts_with('.') && (is_catalogue || files::is_folder(&path));
        is_meant.then_some(LanguageFile { language, path, is_catalogue })
    };
    files::names_in(&folder).into_iter().filter_map(file_called).collect()
}

/// The files that serve a language, those of `pt-BR` before those of `pt`, and otherwise in the order of the roots.
fn files_serving(roots: &[PathBuf], language: &Language) -> Vec<LanguageFile> {
    let mut found: Vec<_> = roots.iter().flat_map(|root| files_under(root)).collect();
    found.retain(|file| file.language.serves(language));
    found.order_by_key(|file| std::cmp::Reverse(file.language.name().len()));
    found
}

/// Where the languages of the content in `home` are.
pub(crate) fn folder_in(home: &Path) -> PathBuf {
    if home == Path::new(".") { FOLDER.into() } else { home.join(FOLDER) }
}

pub(crate) fn is_catalogue(path: &Path) -> bool {
    files::ending(path) == CATALOGUE_ENDING
}

/// The folder whose content a catalogue translates: the one that holds `lang`, or else the catalogue's own.
pub(crate) fn home_of(catalogue: &Path) -> PathBuf {
    let folder = files::folder_of(catalogue);
    if folder.ends_with(FOLDER) {
        files::folder_of(folder).into()
    } else if files::identity(folder).ends_with(FOLDER) {
        folder.join("..")
    } else {
        folder.into()
    }
}

/// Whether a file lies in a folder of languages, somewhere inside `within`.
pub(crate) fn is_in_their_folder(file: &Path, within: &Path) -> bool {
    let folder = files::folder_of(file);
    folder.strip_prefix(within).unwrap_or(folder).iter().any(|name| name.eq_ignore_ascii_case(FOLDER))
}

/// The languages under these roots, each once, in order of name.
pub(crate) fn known(roots: &[PathBuf]) -> Vec<Language> {
    let found = roots.iter().flat_map(|root| files_under(root));
    let mut known: Vec<_> =
        found.filter(|file| file.is_catalogue || file.language.has_code()).map(|file| file.language).collect();
    known.order_by_key(Language::folded);
    known.dedup();
    known
}

/// Whether there is a catalogue or a folder under these roots for a language, or for one that it falls back to.
pub(crate) fn is_served(roots: &[PathBuf], language: &Language) -> bool {
    !files_serving(roots, language).is_empty()
}

/// The catalogues of a language, the nearest first, and then those of each one that it falls back to.
pub(crate) fn catalogues(roots: &[PathBuf], language: &Language) -> Vec<PathBuf> {
    let mut found = files_serving(roots, language);
    found.retain(|file| file.is_catalogue);
    let mut seen = HashSet::new();
    found.into_iter().map(|file| file.path).filter(|path| seen.insert(files::identity(path))).collect()
}

/// A folder of a language's assets, such as `game/lang/en`.
pub(crate) struct AssetFolder {
    path: PathBuf,
    /// The identity of the folder that it stands for, such as `game`.
    home: PathBuf,
}

impl AssetFolder {
    /// Those under these roots that serve a language, the first to look in first.
    pub fn all(roots: &[PathBuf], language: &Language) -> Vec<Self> {
        let folders = files_serving(roots, language).into_iter().filter(|file| !file.is_catalogue);
        folders.map(|folder| Self { home: files::identity(&home_of(&folder.path)), path: folder.path }).collect()
    }

    /// What stands here for a file or a folder of the game's, whether or not it is there.
    pub fn mirror_of(&self, original: &Path) -> Option<PathBuf> {
        let identity = files::identity(original);
        Some(self.path.iter().chain(identity.strip_prefix(&self.home).ok()?).collect())
    }

    /// The game's file that one of this folder stands for, if the game has it.
    pub fn original_of(&self, mirror: &Path) -> Option<PathBuf> {
        Some(self.home.join(mirror.strip_prefix(&self.path).ok()?)).filter(|original| files::exists(original))
    }
}

/// The folders that stand for `folders` in a language: `game/lang/en/act1` for `game/act1`.
pub(crate) fn mirrors(folders: &[PathBuf], asset_folders: &[AssetFolder]) -> Vec<PathBuf> {
    let mut mirrors = Vec::new();
    for mirror in asset_folders.iter().flat_map(|assets| folders.iter().filter_map(|folder| assets.mirror_of(folder))) {
        if files::is_folder(&mirror) && !mirrors.contains(&mirror) {
            mirrors.push(mirror);
        }
    }
    mirrors
}
