//! Reading the files that the user named. A folder stands for all the content in it.

use crate::format::{self, LoadOptions};
use crate::model::Document;
use crate::source::{Code, Problem, Problems, Report, files};
use std::collections::HashSet;
use std::path::{Path, PathBuf};
use walkdir::{DirEntry, WalkDir};

/// What it counts as when a file in a folder looks like content, but cannot be loaded while others can.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum BrokenInFolder {
    Error,
    Warning,
}

/// Gives the documents that load. The report gets what is wrong with the others.
pub(crate) fn read_documents(
    paths: &[PathBuf],
    options: &LoadOptions,
    broken: BrokenInFolder,
    report: &Report,
) -> Vec<Document> {
    let options = &options.for_new_load();
    let mut seen = HashSet::new();
    let mut outcomes = Vec::new();
    for path in paths {
        if !seen.insert(files::identity(path)) {
            continue;
        }
        if path.is_dir() {
            outcomes.extend(read_folder(path, options, broken));
        } else {
            outcomes.push(format::load(path, options));
        }
    }

    let mut documents = Vec::new();
    for outcome in outcomes {
        match outcome {
            Ok(document) => documents.push(document),
            Err(Problems(problems)) => report.extend(problems),
        }
    }
    documents
}

/// A file that was found in a folder, and what came of reading it.
struct FoundFile {
    identity: PathBuf,
    outcome: Result<Document, Problems>,
}

fn read_folder(folder: &Path, options: &LoadOptions, broken: BrokenInFolder) -> Vec<Result<Document, Problems>> {
    let mut found = Vec::new();
    for path in visible_files(folder) {
        if let Some(outcome) = format::load_if_content(&path, options) {
            found.push(FoundFile { identity: files::identity(&path), outcome });
        }
    }

    // A script that another includes is a part of that one, and no content of its own.
    let parts = parts_of(&found);
    if found.iter().any(|file| !parts.contains(&file.identity)) {
        found.retain(|file| !parts.contains(&file.identity));
    }
    if found.is_empty() {
        return vec![Err(no_content_in(folder).into())];
    }

    let outcomes = found.into_iter().map(|file| file.outcome).collect::<Vec<_>>();
    if broken == BrokenInFolder::Error || outcomes.iter().all(Result::is_err) {
        return outcomes;
    }
    outcomes.into_iter().map(|outcome| outcome.map_err(as_warnings)).collect()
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
fn parts_of(found: &[FoundFile]) -> HashSet<PathBuf> {
    let mut parts = HashSet::new();
    for file in found {
        if let Ok(document) = &file.outcome {
            parts.extend(document.text_files().map(files::identity).filter(|part| *part != file.identity));
        }
    }
    parts
}

/// The files of a folder, then those of its folders, in order of name. Links to folders are not followed.
fn visible_files(folder: &Path) -> impl Iterator<Item = PathBuf> {
    let is_hidden = |entry: &DirEntry| entry.file_name().to_string_lossy().starts_with('.');
    WalkDir::new(folder)
        .min_depth(1)
        .sort_by_key(|entry| (entry.file_type().is_dir(), entry.file_name().to_owned()))
        .into_iter()
        .filter_entry(move |entry| !is_hidden(entry))
        .flatten()
        .filter(|entry| !entry.file_type().is_dir())
        .map(DirEntry::into_path)
}
