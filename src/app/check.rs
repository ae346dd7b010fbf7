//! `cutscene check`.

use super::options::{Loading, Picture};
use super::terminal;
use crate::check::{self, Findings, Screen};
use crate::show;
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
    loading: Loading,
    #[command(flatten)]
    picture: Picture,
}

pub(super) fn run(arguments: Arguments) -> Result<(), Problems> {
    let (report, screen) =
        (Report::default(), Screen { size: arguments.picture.size, look: arguments.picture.look()? });
    let library = show::build_library(show::documents(&arguments.files, &arguments.loading.options(), &report));
    let Findings { problems, notes } = check::everything(&library, &screen);
    report.extend(problems);
    let problems = report.take();
    let errors = problems.iter().filter(|problem| problem.is_error()).count();
    let text: String = if arguments.json {
        problems.iter().map(|problem| format!("{}\n", problem.to_json())).collect()
    } else {
        let coloured = terminal::is_coloured(&std::io::stdout());
        let summary = summary(library.documents().len(), errors, problems.len() - errors);
        problems
            .iter()
            .map(|problem| problem.in_full(coloured))
            .chain(notes)
            .chain([summary])
            .map(|text| text + "\n")
            .collect()
    };
    let printed = terminal::print(text);
    if problems.iter().any(Problem::is_error) || (arguments.strict && !problems.is_empty()) {
        // They have been told already.
        return Err(Problems(Vec::new()));
    }
    Ok(printed?)
}

fn summary(files: usize, errors: usize, warnings: usize) -> String {
    let counted = |count, noun| format!("{count} {noun}{}", if count == 1 { "" } else { "s" });
    match (errors, warnings) {
        (0, 0) => format!("nothing wrong in {}", counted(files, "file")),
        _ => format!("{} and {}", counted(errors, "error"), counted(warnings, "warning")),
    }
}
