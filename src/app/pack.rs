//! `cutscene pack`.

use super::files_in_use::FilesInUse;
use super::terminal;
use crate::check::{self, Viewport};
use crate::compose::Look;
use crate::format::LoadOptions;
use crate::loading::{self, BrokenInFolder};
use crate::model::{Document, Library};
use crate::source::files::{self, Archive, Draft, PackStack};
use crate::source::{Code, Problem, Problems, Report};
use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// No error depends on the screen's size.
const CHECKED_SIZE: [u32; 2] = [1280, 720];

#[derive(clap::Args)]
pub(super) struct Arguments {
    /// The folder with the content, its scripts, its languages and its assets
    folder: PathBuf,
    /// The pack to write
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// Pack just what the folder has, unchecked, to be loaded after another pack
    #[arg(long)]
    patch: bool,
    /// Accept arcs that play only with --complete
    #[arg(long)]
    complete: bool,
}

pub(super) fn run(arguments: &Arguments) -> Result<(), Problems> {
    let Arguments { folder, output, .. } = arguments;
    let paths = files_to_pack(folder, output)?;
    let options = LoadOptions { mends_arcs: arguments.complete, ..LoadOptions::default() };
    let library = if arguments.patch { None } else { Some(checked_library(folder, &options)?) };

    let used = library.iter().flat_map(|library| library.paths());
    FilesInUse::new(paths.iter().cloned().chain(used), &[]).protect_from(output)?;

    let draft = Draft::of(output)?;
    let file_count = files::write_pack(&draft, folder, &paths)?;
    let archive = Archive::open(draft.path())?;
    if let Some(library) = library {
        verify_whole(&library, folder, &PackStack::new(output, &[archive]), &options)?;
    }

    draft.publish_or_keep()?;
    let noun = if file_count == 1 { "file" } else { "files" };
    Ok(terminal::print(format!("packed {file_count} {noun} into {}\n", output.display()))?)
}

/// An earlier pack that lies in the folder is left out, since nothing reads a pack inside another.
fn files_to_pack(folder: &Path, output: &Path) -> Result<Vec<PathBuf>, Problem> {
    if !folder.is_dir() {
        let problem = Problem::error(Code::Pack, format!("`{}` is not a folder", folder.display()));
        return Err(problem.cure("name the folder that has the content and its assets"));
    }

    let is_earlier_pack = |path: &PathBuf| {
        files::ending(path) == "pak" || files::identity(path) == files::identity(output) && files::is_pack(path)
    };
    let mut paths = files::visible_files(folder);
    paths.retain(|path| files::exists(path) && !is_earlier_pack(path));
    if paths.is_empty() {
        let problem = Problem::error(Code::Pack, format!("`{}` has no files to pack", folder.display()));
        return Err(problem.cure("name another folder"));
    }
    Ok(paths)
}

/// Fails with the errors that `check` finds.
fn checked_library(folder: &Path, options: &LoadOptions) -> Result<Arc<Library>, Problems> {
    let report = Report::default();
    let read = loading::read_documents(&[folder.into()], options, BrokenInFolder::Error, &report);
    let library = loading::build_library(read.documents);

    let viewport = Viewport { size: CHECKED_SIZE, look: Look::default() };
    report.extend(check::everything(&library, &viewport).problems);
    for language in loading::known_languages(library.documents()) {
        report.extend(check::language(&library, &language, options, &viewport).problems);
    }

    let errors: Vec<_> = report.take().into_iter().filter(Problem::is_error).collect();
    if errors.is_empty() { Ok(library) } else { Err(Problems(errors)) }
}

/// Fails if the content finds in its pack less than it finds from its folder.
fn verify_whole(library: &Library, folder: &Path, pack: &PackStack, options: &LoadOptions) -> Result<(), Problems> {
    let report = Report::default();
    let packed = loading::read_packed(pack, files::visible_files(pack.root()), options, &Report::default()).documents;
    let assets = packed.iter().flat_map(Document::assets);
    let found: HashSet<_> = assets.filter(|asset| asset.file.is_some()).map(|asset| &asset.written).collect();

    for asset in library.documents().iter().flat_map(Document::assets) {
        if let Some(file) = asset.file.as_ref().filter(|_| !found.contains(&asset.written)) {
            let subject = format!("`{}`, which is `{}`,", asset.written, file.display());
            report.add(left_out(&subject, folder).at(asset.place.clone()));
        }
    }

    let packed_languages = loading::known_languages(&packed);
    for language in loading::known_languages(library.documents()) {
        if !packed_languages.contains(&language) {
            report.add(left_out(&format!("the language `{language}`"), folder));
        }
    }
    report.finish().map(drop)
}

fn left_out(subject: &str, folder: &Path) -> Problem {
    let message = format!("{subject} would not be found in a pack of `{}`", folder.display());
    Problem::error(Code::Pack, message)
        .cure("pack the folder that its path starts from, and keep it out of hidden folders")
}
