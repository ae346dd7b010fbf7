//! Reading the files that the user named. A folder, or a pack, stands for all the content in it.

use super::packs::OpenedPaths;
use crate::format::{self, LoadOptions};
use crate::model::Document;
use crate::source::files::PackStack;
use crate::source::{Code, Problem, Problems, Report, files, languages};
use std::collections::HashSet;
use std::path::{Path, PathBuf};

/// What it counts as when a file in a folder looks like content, but cannot be loaded while others can.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum BrokenInFolder {
    Error,
    Warning,
}

/// What came of reading some files and folders.
#[derive(Default)]
pub(crate) struct ReadFiles {
    pub documents: Vec<Document>,
    /// The files of content that could not be loaded.
    pub broken: Vec<PathBuf>,
    /// The JSON files of the folders that are neither plainly content, nor a part of some.
    pub passed_over: Vec<PathBuf>,
}

/// A file, and what came of reading it. A folder's file that is not content has no outcome.
struct ReadFile {
    path: PathBuf,
    identity: PathBuf,
    outcome: Option<Result<Document, Problems>>,
}

impl ReadFile {
    fn new(path: PathBuf, outcome: Option<Result<Document, Problems>>) -> Self {
        Self { identity: files::identity(&path), path, outcome }
    }

    fn has_loaded(&self) -> bool {
        matches!(self.outcome, Some(Ok(_)))
    }

    fn is_theme(&self) -> bool {
        matches!(&self.outcome, Some(Ok(document)) if document.offered_theme().is_some())
    }
}

/// The report gets what is wrong with the files that do not load.
pub(crate) fn read_documents(
    paths: &[PathBuf],
    options: &LoadOptions,
    broken: BrokenInFolder,
    report: &Report,
) -> ReadFiles {
    let Some(opened) = report.keep(OpenedPaths::of(paths, options.root.as_deref())) else {
        return ReadFiles::default();
    };
    let options = &options.for_new_load();
    let mut seen = HashSet::new();
    let mut all = Vec::new();
    for path in opened.paths.iter().filter(|path| seen.insert(files::identity(path))) {
        if files::is_folder(path) {
            all.extend(report.keep(read_folder(path, files::visible_files(path), options, broken)).unwrap_or_default());
        } else {
            all.push(ReadFile::new(path.clone(), Some(format::load(path, options))));
        }
    }
    gather(all, report)
}

/// The same, for some of the files of packs that are open already. Those that are broken are warned of.
pub(crate) fn read_packed(stack: &PackStack, paths: Vec<PathBuf>, options: &LoadOptions, report: &Report) -> ReadFiles {
    let found = read_folder(stack.root(), paths, &options.for_new_load(), BrokenInFolder::Warning);
    gather(report.keep(found).unwrap_or_default(), report)
}

fn gather(mut all: Vec<ReadFile>, report: &Report) -> ReadFiles {
    // A cast or an episode cannot be loaded by itself, and need not be if another file has read it.
    let parts = parts_of(&all);
    all.retain(|file| file.has_loaded() || !parts.contains(&file.identity));

    let mut read = ReadFiles::default();
    for ReadFile { path, outcome, .. } in all {
        match outcome {
            Some(Ok(document)) => read.documents.push(document),
            Some(Err(Problems(problems))) => {
                report.extend(problems);
                read.broken.push(path);
            }
            None => read.passed_over.push(path),
        }
    }
    read
}

fn read_folder(
    folder: &Path,
    paths: Vec<PathBuf>,
    options: &LoadOptions,
    broken: BrokenInFolder,
) -> Result<Vec<ReadFile>, Problem> {
    let mut found = Vec::new();
    for path in paths {
        let outcome = format::load_if_content(&path, options);
        if outcome.is_some() || files::ending(&path) == "json" {
            found.push(ReadFile::new(path, outcome));
        }
    }

    // A translation's theme only replaces another, and only in its language.
    found.retain(|file| !(file.is_theme() && languages::is_in_their_folder(&file.path, folder)));

    // A script that another includes is no content of its own, unless they all include one another.
    let parts = parts_of(&found);
    if found.iter().any(|file| file.outcome.is_some() && !file.is_theme() && !parts.contains(&file.identity)) {
        found.retain(|file| file.is_theme() || !parts.contains(&file.identity));
    }
    if found.iter().all(|file| file.outcome.is_none()) {
        return Err(no_content_in(folder));
    }

    if broken == BrokenInFolder::Warning && found.iter().any(|file| file.has_loaded() && !file.is_theme()) {
        for file in &mut found {
            file.outcome = file.outcome.take().map(|outcome| outcome.map_err(as_warnings));
        }
    }
    Ok(found)
}

fn no_content_in(folder: &Path) -> Problem {
    let message = format!("none of the .json, .cues and .txt files in `{}` is content", folder.display());
    Problem::error(Code::NothingToPlay, message)
        .cure("name another folder or a file, or make a project with `cutscene new`")
}

fn as_warnings(Problems(problems): Problems) -> Problems {
    Problems(problems.into_iter().map(Problem::into_warning).collect())
}

/// The identities of the files that these were read from, besides their own.
fn parts_of(found: &[ReadFile]) -> HashSet<PathBuf> {
    let mut parts = HashSet::new();
    for file in found {
        if let Some(Ok(document)) = &file.outcome {
            parts.extend(document.text_files().map(files::identity).filter(|part| *part != file.identity));
        }
    }
    parts
}
