//! `cutscene check`.

use super::flags::{LoadFlags, PictureFlags};
use super::{diagnostic, terminal};
use crate::check::{self, Findings, Viewport};
use crate::loading;
use crate::model::Settings;
use crate::source::{Code, Problem, Problems, Report, limits};
use std::path::PathBuf;

#[derive(clap::Args)]
pub(super) struct Arguments {
    /// Files of any format, or folders or packs of them, as one library
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    /// One JSON object a line
    #[arg(long)]
    json: bool,
    /// Fail on warnings too
    #[arg(long)]
    strict: bool,
    /// Draw each layered cutscene, and warn of flashing that could cause a seizure. Needs a GPU
    #[arg(long)]
    flashes: bool,
    #[command(flatten)]
    load: LoadFlags,
    #[command(flatten)]
    picture: PictureFlags,
}

pub(super) fn run(arguments: &Arguments) -> Result<(), Problems> {
    let viewport = Viewport { size: arguments.picture.size, look: arguments.picture.look(Settings::default())? };
    let report = Report::default();
    let mut options = arguments.load.options();
    let named_language = options.language.take();
    let read = loading::read_documents(&arguments.files, &options, loading::BrokenInFolder::Error, &report);
    let library = loading::build_library(read.documents);

    let Findings { problems, mut notes } = check::everything(&library, &viewport);
    report.extend(problems);
    if arguments.flashes {
        report.extend(check::flashes(&library, &viewport.look));
    }

    let languages = named_language.map_or_else(|| loading::known_languages(library.documents()), |named| vec![named]);
    for language in languages {
        let findings = check::language(&library, &language, &options, &viewport);
        report.extend(findings.problems);
        notes.extend(findings.notes);
    }

    let problems = report.take();
    let no_gpu = problems.iter().find(|problem| problem.code == Code::NoGpu).cloned();
    let summary = summary(&problems, library.documents().len());
    let problems = listed(problems);

    let printed = if arguments.json {
        terminal::print(problems.iter().map(|problem| format!("{}\n", problem.to_json())).collect::<String>())
    } else {
        let diagnostics = problems.iter().map(|problem| diagnostic::render(problem) + "\n");
        let lines = diagnostics.chain(notes).chain(passed_over(read.passed_over)).chain([summary]);
        terminal::print_coloured(&lines.map(|line| line + "\n").collect::<String>())
    };

    if problems.iter().any(|problem| problem.is_error() || arguments.strict) {
        // They have been told already, but a missing GPU has an exit code of its own.
        return Err(Problems(Vec::from_iter(no_gpu)));
    }
    Ok(printed?)
}

/// The first errors and the first warnings, and then a word of each kind that there is more of.
fn listed(problems: Vec<Problem>) -> Vec<Problem> {
    let mut errors = 0;
    let mut warnings = 0;
    let mut listed = Vec::new();
    for problem in problems {
        let count = if problem.is_error() { &mut errors } else { &mut warnings };
        *count += 1;
        if *count <= limits::FINDINGS {
            listed.push(problem);
        }
    }

    if warnings > limits::FINDINGS {
        listed.push(more_findings("warnings").into_warning());
    }
    if errors > limits::FINDINGS {
        listed.push(more_findings("errors"));
    }
    listed
}

fn more_findings(kind: &str) -> Problem {
    let message = format!("there are more {kind} than the {} that are listed", limits::FINDINGS);
    Problem::error(Code::MoreFindings, message).cure("mend these, and check again")
}

/// A file that was meant as content may be among them, and would otherwise be missed without a word.
fn passed_over(mut files: Vec<PathBuf>) -> Option<String> {
    const MOST_NAMED: usize = 20;

    files.retain(|file| !file.to_string_lossy().ends_with(".schema.json"));
    let named: Vec<_> = files.iter().take(MOST_NAMED).map(|file| format!("`{}`", file.display())).collect();
    let more = if files.len() > MOST_NAMED { ", …" } else { "" };
    (!files.is_empty()).then(|| format!("passed over as not plainly content: {}{more}", named.join(", ")))
}

fn summary(problems: &[Problem], file_count: usize) -> String {
    let counted = |count, noun| format!("{count} {noun}{}", if count == 1 { "" } else { "s" });
    if problems.is_empty() {
        return format!("nothing wrong in {}", counted(file_count, "file"));
    }

    let found = |count: usize, noun| {
        let more = if count > limits::FINDINGS { "more than " } else { "" };
        format!("{more}{}", counted(count.min(limits::FINDINGS), noun))
    };
    let errors = problems.iter().filter(|problem| problem.is_error()).count();
    format!("{} and {}", found(errors, "error"), found(problems.len() - errors, "warning"))
}
