//! Reading the files that the user named. A folder stands for all the content in it.

use crate::format::{self, LoadOptions};
use crate::model::Document;
use crate::source::{Code, Problem, Report, files};
use std::collections::HashSet;
use std::path::{Path, PathBuf};

/// Those that load; the report gets what is wrong with the others.
pub(crate) fn documents(paths: &[PathBuf], options: &LoadOptions, report: &Report) -> Vec<Document> {
    let (mut documents, mut seen) = (Vec::new(), HashSet::new());
    for path in paths.iter().filter(|path| seen.insert(files::identity(path))) {
        match path.is_dir() {
            true => documents.extend(in_folder(path, options, report)),
            false => documents.extend(format::load(path, options).map_err(|failed| report.extend(failed.0))),
        }
    }
    documents
}

fn in_folder(folder: &Path, options: &LoadOptions, report: &Report) -> Vec<Document> {
    let mut loaded: Vec<_> = candidates(folder)
        .into_iter()
        .filter(|path| format::may_be_content(path))
        .map(|path| (format::load(&path, options), path))
        .collect();
    // A cast, or a script that another includes, is a part of that one and no content of its own.
    let documents = loaded.iter().filter_map(|(document, _)| document.as_ref().ok());
    let parts: HashSet<_> = documents
        .flat_map(|document| {
            document.parts().map(files::identity).filter(|part| *part != files::identity(&document.path))
        })
        .collect();
    let all = loaded.len();
    if loaded.iter().any(|(_, path)| !parts.contains(&files::identity(path))) {
        loaded.retain(|(_, path)| !parts.contains(&files::identity(path)));
    }
    // A game's folder holds other JSON too.
    loaded.retain(|(document, _)| {
        !document.as_ref().is_err_and(|failed| failed.0.iter().any(|problem| problem.code == Code::UnknownFormat))
    });
    if loaded.is_empty() {
        let problem = Problem::error(
            Code::NothingToPlay,
            format!("none of the {all} .json, .cues and .txt files in `{}` is content", folder.display()),
        );
        report.add(problem.cure("name another folder, or make a project with `cutscene new`"));
    }
    loaded.into_iter().filter_map(|(document, _)| document.map_err(|failed| report.extend(failed.0)).ok()).collect()
}

/// The files of a folder, then those of its folders, in order of name. Links to folders could go round in a circle.
fn candidates(folder: &Path) -> Vec<PathBuf> {
    let visible = folder
        .read_dir()
        .into_iter()
        .flatten()
        .flatten()
        .filter(|entry| !entry.file_name().to_string_lossy().starts_with('.'));
    let mut entries: Vec<_> =
        visible.map(|entry| (entry.file_type().is_ok_and(|kind| kind.is_dir()), entry.path())).collect();
    entries.sort();
    entries.into_iter().flat_map(|(is_folder, path)| if is_folder { candidates(&path) } else { vec![path] }).collect()
}
