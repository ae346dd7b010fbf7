//! Reading the files that the user named. A folder stands for all the content in it.

use crate::format::{self, LoadOptions};
use crate::model::Document;
use crate::source::{Code, Problem, Problems, Report, files};
use std::collections::HashSet;
use std::path::{Path, PathBuf};
use walkdir::{DirEntry, WalkDir};

/// Gives the documents that load. The report gets what is wrong with the others.
pub(crate) fn read_documents(paths: &[PathBuf], options: &LoadOptions, report: &Report) -> Vec<Document> {
    let options = &options.for_new_load();
    let mut seen = HashSet::new();
    let mut outcomes = Vec::new();
    for path in paths {
        if !seen.insert(files::identity(path)) {
            continue;
        }
        if path.is_dir() {
            outcomes.extend(read_folder(path, options));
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

fn read_folder(folder: &Path, options: &LoadOptions) -> Vec<Result<Document, Problems>> {
    let mut found: Vec<_> = visible_files(folder)
        .filter(|path| format::may_be_content(path))
        .map(|path| FoundFile { identity: files::identity(&path), outcome: format::load(&path, options) })
        .collect();
    let found_count = found.len();

    // A cast, or a script that another includes, is a part of that one and no content of its own.
    let parts = parts_of(&found);
    if found.iter().any(|file| !parts.contains(&file.identity)) {
        found.retain(|file| !parts.contains(&file.identity));
    }

    // A game's folder holds other JSON too.
    found.retain(|file| !file.outcome.as_ref().is_err_and(is_of_unknown_format));

    if found.is_empty() {
        let folder = folder.display();
        let message = format!("none of the {found_count} .json, .cues and .txt files in `{folder}` is content");
        let problem = Problem::error(Code::NothingToPlay, message);
        return vec![Err(problem.cure("name another folder, or make a project with `cutscene new`").into())];
    }
    found.into_iter().map(|file| file.outcome).collect()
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

fn is_of_unknown_format(Problems(problems): &Problems) -> bool {
    problems.iter().any(|problem| problem.code == Code::UnknownFormat)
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
