//! Keeping an output off the files that it is made from.

use crate::source::{Code, LayerPath, Problem, Report, SourceFile, files, languages, names};
use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

/// Only such files are looked for in a text. A game's frame file may be called `3`, and so may much else.
const ASSET_ENDINGS: [&str; 10] = ["png", "jpg", "jpeg", "webp", "psd", "psb", "wav", "ogg", "mp3", "flac"];

/// The files that content uses, as they are on the disk just now.
pub(super) struct FilesInUse {
    /// Two names of one file give one length, so only files of an output's length have to be compared with it.
    by_length: HashMap<u64, Vec<PathBuf>>,
    naming_texts: Vec<NamingText>,
}

/// A text whose assets are not known, so that any file whose name stands in it counts as used.
struct NamingText {
    path: PathBuf,
    caseless_text: String,
    /// Whether it may name a file without its ending, as a cue script does.
    may_omit_endings: bool,
}

impl FilesInUse {
    /// `broken` are the files of content that could not be loaded. Paths at which there is no file are left out.
    pub fn new(paths: impl IntoIterator<Item = PathBuf>, broken: &[PathBuf]) -> Self {
        let mut in_use = Self { by_length: HashMap::new(), naming_texts: Vec::new() };
        let files = paths.into_iter().map(|path| LayerPath::file_of(&path).to_owned());
        for path in files.chain(broken.iter().cloned()).collect::<HashSet<_>>() {
            let Some(length) = length_of(&path) else { continue };
            if files::ending(&path) == "lua" {
                in_use.naming_texts.extend(NamingText::read(&path, false));
            }
            in_use.by_length.entry(length).or_default().push(path);
        }

        in_use.naming_texts.extend(broken.iter().filter_map(|path| NamingText::read(path, true)));
        in_use
    }

    /// Fails if writing to `output` would replace one of the files, or the catalogue of any language.
    pub fn protect_from(&self, output: &Path) -> Result<(), Problem> {
        let file = files::identity(&files::destination(output));
        if languages::is_catalogue(&file) && file.exists() {
            return Err(refusal(output, &format!("`{}` is a catalogue", file.display())));
        }
        self.protect_content_from(output)
    }

    /// Fails if writing to `output` would replace one of the files, by whatever name or link.
    pub fn protect_content_from(&self, output: &Path) -> Result<(), Problem> {
        match self.why_used(&files::destination(output)) {
            Some(reason) => Err(refusal(output, &reason)),
            None => Ok(()),
        }
    }

    /// Whether one of the files can be reached by a name in this folder.
    pub fn has_any_in(&self, folder: &Path) -> bool {
        let mut entries = files::destination(folder).read_dir().into_iter().flatten().flatten();
        entries.any(|entry| self.why_used(&entry.path()).is_some())
    }

    fn why_used(&self, path: &Path) -> Option<String> {
        let mut candidates = self.by_length.get(&length_of(path)?).into_iter().flatten();
        if let Some(used) = candidates.find(|used| same_file::is_same_file(used, path).unwrap_or(false)) {
            return Some(format!("`{}` is in use", used.display()));
        }

        let file = files::identity(path);
        if !ASSET_ENDINGS.contains(&files::ending(&file).as_str()) {
            return None;
        }
        let naming = self.naming_texts.iter().find(|text| text.names(&file))?;
        Some(format!("`{}` names it", naming.path.display()))
    }
}

impl NamingText {
    fn read(path: &Path, may_omit_endings: bool) -> Option<Self> {
        let file = SourceFile::read(path, &Report::default()).ok()?;
        Some(Self { path: path.into(), caseless_text: names::caseless(&file.text), may_omit_endings })
    }

    fn names(&self, file: &Path) -> bool {
        let stem = file.file_stem().filter(|stem| stem.to_string_lossy().contains(char::is_alphabetic));
        let name = stem.filter(|_| self.may_omit_endings).or(file.file_name());
        let name = names::caseless(&name.unwrap_or_default().to_string_lossy());

        let text = &self.caseless_text;
        let is_of_a_name = |letter: char| letter.is_alphanumeric() || "_-".contains(letter);
        let stands_alone =
            |at| !text[..at].ends_with(is_of_a_name) && !text[at + name.len()..].starts_with(is_of_a_name);
        text.match_indices(&name).any(|(at, _)| stands_alone(at))
    }
}

pub(super) fn refusal(output: &Path, reason: &str) -> Problem {
    let message = format!("will not write over `{}`: {reason}", output.display());
    Problem::error(Code::FailedWrite, message).cure("give the output another name")
}

fn length_of(path: &Path) -> Option<u64> {
    let metadata = path.metadata().ok()?;
    metadata.is_file().then_some(metadata.len())
}
