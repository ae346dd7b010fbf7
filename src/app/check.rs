//! `cutscene check`.

use super::flags::{LoadFlags, PictureFlags};
use super::{diagnostic, terminal};
use crate::check::{self, Findings, Viewport};
use crate::loading;
use crate::source::{Problem, Problems, Report};
use std::path::PathBuf;

#[derive(clap::Args)]
pub(super) struct Arguments {
    /// Files of any format, or folders of them, as one library
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    /// One JSON object a line
    #[arg(long)]
    json: bool,
    /// Fail on warnings too
    #[arg(long)]
    strict: bool,
    #[command(flatten)]
    load: LoadFlags,
    #[command(flatten)]
    picture: PictureFlags,
}

pub(super) fn run(arguments: &Arguments) -> Result<(), Problems> {
    let viewport = Viewport { size: arguments.picture.size, look: arguments.picture.look()? };
    let report = Report::default();
    let documents =
        loading::read_documents(&arguments.files, &arguments.load.options(), loading::BrokenInFolder::Error, &report);
    let library = loading::build_library(documents);

    let Findings { problems, notes } = check::everything(&library, &viewport);
    report.extend(problems);
    let problems = report.take();

    let printed = if arguments.json {
        terminal::print(problems.iter().map(|problem| format!("{}\n", problem.to_json())).collect::<String>())
    } else {
        let diagnostics = problems.iter().map(|problem| diagnostic::render(problem) + "\n");
        let lines = diagnostics.chain(notes).chain([summary(&problems, library.documents().len())]);
        terminal::print_coloured(&lines.map(|line| line + "\n").collect::<String>())
    };

    if problems.iter().any(|problem| problem.is_error() || arguments.strict) {
        // They have been told already.
        return Err(Problems(Vec::new()));
    }
    Ok(printed?)
}

fn summary(problems: &[Problem], file_count: usize) -> String {
    let counted = |count, noun| format!("{count} {noun}{}", if count == 1 { "" } else { "s" });
    if problems.is_empty() {
        return format!("nothing wrong in {}", counted(file_count, "file"));
    }
    let errors = problems.iter().filter(|problem| problem.is_error()).count();
    format!("{} and {}", counted(errors, "error"), counted(problems.len() - errors, "warning"))
}
