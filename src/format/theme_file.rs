//! Files that hold only a theme: telling them from a game's own data, and reading each once.

use super::load_options::LoadOptions;
use super::lowering::Lowering;
use super::{recognition, theme};
use crate::model::{ThemeFile, Uses, WrittenTheme};
use crate::source::{Asset, Code, Json, Problem, Reader, Report, SourceFile, files};
use std::path::Path;
use std::sync::Arc;

/// The `theme.json` beside the file that is being lowered, unless that is something else of the game's.
pub(super) fn beside(lowering: &Lowering) -> Option<Arc<ThemeFile>> {
    let asset = lowering.beside_in_language(ThemeFile::USUAL_NAME);
    shared(&asset, lowering.options)
}

/// The language's own `theme.json`, whose fonts serve whatever theme a file has.
pub(super) fn of_language(lowering: &Lowering) -> Option<Arc<ThemeFile>> {
    shared(&lowering.among_languages_files(ThemeFile::USUAL_NAME)?, lowering.options)
}

/// The theme of the file that is being lowered. It is looked for as an asset, since another file may replace it.
pub(super) fn own(json: &Json, lowering: &Lowering) -> Arc<ThemeFile> {
    let file = lowering.file;
    let name = file.path.file_name().unwrap_or_default().to_string_lossy();
    let asset = lowering.beside_in_language(&name);

    let is_replaced = asset.file.as_deref().is_some_and(|found| files::identity(found) != files::identity(&file.path));
    let replacement = if is_replaced { shared(&asset, lowering.options) } else { None };
    replacement.unwrap_or_else(|| Arc::new(read(file, json, lowering.options, &Report::default())))
}

/// The file is read only if no earlier one of the load has had it read.
fn shared(asset: &Asset, options: &LoadOptions) -> Option<Arc<ThemeFile>> {
    let path = asset.file.as_ref()?;
    let mut known = options.themes.borrow_mut();
    let found = known.entry(path.clone()).or_insert_with(|| {
        let mut theme_file = read_if_theme(path, options)?;
        theme_file.uses.assets.push(asset.clone());
        Some(Arc::new(theme_file))
    });
    found.clone()
}

fn read_if_theme(path: &Path, options: &LoadOptions) -> Option<ThemeFile> {
    let report = Report::default();
    let file = match SourceFile::read(path, &report) {
        Ok(file) => file,
        Err(problem) => return Some(plain_because_of(problem.into_warning())),
    };

    match Json::parse(&file) {
        Err(problem) => recognition::looks_like_theme(&file.text).then(|| plain_because_of(problem)),
        Ok(json) if recognition::is_plainly_content(&json) => None,
        Ok(json) if recognition::holds_only_a_theme(&json) && recognition::has_theme(&json) => {
            Some(read(&file, &json, options, &report))
        }
        Ok(json) if recognition::is_bare_theme(&json) => {
            Some(plain_because_of(bare_theme(Reader::new(&file, &report), &json).into_warning()))
        }
        Ok(_) => None,
    }
}

fn read(file: &Arc<SourceFile>, json: &Json, options: &LoadOptions, report: &Report) -> ThemeFile {
    let mut lowering = Lowering::new(file, options, report);
    let top = Reader::new(file, report).object("file", json);
    let written =
        top.and_then(|top| top.require("theme").object("theme")).map(|fields| theme::read(&fields, &mut lowering));
    lowering.into_theme_file(written.unwrap_or_default())
}

fn plain_because_of(problem: Problem) -> ThemeFile {
    let uses = Uses { problems: vec![problem], ..Uses::default() };
    ThemeFile { theme: WrittenTheme::default(), awaited_folders: Vec::new(), uses }
}

pub(super) fn bare_theme(reader: Reader, json: &Json) -> Problem {
    Problem::error(Code::UnknownFormat, "these are a theme's keys, but they are not inside \"theme\"")
        .at(reader.place(json))
        .cure("write { \"theme\": { ... } } around them")
}
