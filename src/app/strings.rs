//! `cutscene strings`.

use super::files_in_use::FilesInUse;
use super::flags::LoadFlags;
use super::{interrupt, terminal};
use crate::format::{self, LoadOptions, UpdatedCatalogue};
use crate::loading::{self, BrokenInFolder};
use crate::model::{Document, Library, Uses};
use crate::source::{Code, Problem, Problems, Report, SourceFile, files, languages};
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
pub(super) struct Arguments {
    /// Files of any format, or folders of them: all that the catalogue is for [default: the built-in demo]
    #[arg(value_name = "FILE", default_value = files::DEMO, hide_default_value = true)]
    files: Vec<PathBuf>,
    /// The catalogue to make or to bring up to date, such as game/lang/en.po [default: print a blank one]
    #[arg(short, long, value_name = "OUT")]
    output: Option<PathBuf>,
    #[command(flatten)]
    load: LoadFlags,
}

pub(super) fn run(arguments: &Arguments) -> Result<(), Problems> {
    let mut options = LoadOptions { keeps_passages: true, ..arguments.load.options() };
    let named_language = options.language.take().map(|language| language.to_string());
    if let Some(output) = &arguments.output {
        verify_name(output)?;
    }

    let library = whole_library(&arguments.files, &options)?;
    let passages: Vec<_> = library.documents().iter().flat_map(Document::passages).collect();
    let Some(output) = &arguments.output else {
        let blank = format::update_catalogue(Path::new("-"), &[], &passages, &named_language.unwrap_or_default())?;
        return Ok(terminal::print(blank.text.unwrap_or_default())?);
    };

    FilesInUse::new(library.paths(), &[]).protect_content_from(output)?;
    let path = files::destination(output);
    let earlier = if path.exists() { SourceFile::read_bytes(&path)? } else { Vec::new() };
    let language = named_language.unwrap_or_else(|| language_named_by(output));
    let updated = format::update_catalogue(output, &earlier, &passages, &language).map_err(left_as_it_is)?;

    if let Some(text) = &updated.text {
        interrupt::write_whole(output, text.as_bytes())?;
    }
    terminal::say(summary(output, &updated));
    Ok(())
}

fn verify_name(output: &Path) -> Result<(), Problem> {
    if languages::is_catalogue(output) || files::ending(output) == "pot" {
        return Ok(());
    }
    let problem = Problem::error(Code::Usage, format!("`{}` is not the name of a catalogue", output.display()));
    Err(problem.cure("end it with .po, as in `lang/en.po`, or with .pot for a template"))
}

/// Any error in the content's text stops it, or the lines that could not be read would be taken for gone.
fn whole_library(paths: &[PathBuf], options: &LoadOptions) -> Result<Library, Problems> {
    let report = Report::default();
    let library = Library::new(loading::read_documents(paths, options, BrokenInFolder::Error, &report).documents);

    let entries: Vec<_> = library.entries().collect();
    let problems = Uses::of(&entries).into_iter().flat_map(|uses| &uses.problems);
    report.extend(problems.filter(|problem| problem.is_error()).cloned());
    report.finish().map(|_| library)
}

/// A template is in no language.
fn language_named_by(output: &Path) -> String {
    let name = output.file_stem().filter(|_| languages::is_catalogue(output));
    name.unwrap_or_default().to_string_lossy().replace('-', "_")
}

fn left_as_it_is(problem: Problem) -> Problem {
    Problem { message: format!("{}, so the file was left as it is", problem.message), ..problem }
}

fn summary(output: &Path, UpdatedCatalogue { text, texts, untranslated, stale }: &UpdatedCatalogue) -> String {
    let verb = if text.is_some() { "wrote" } else { "nothing to change in" };
    let noun = if *texts == 1 { "text" } else { "texts" };
    format!("{verb} {}: {texts} {noun}, {untranslated} untranslated, {stale} stale", output.display())
}
