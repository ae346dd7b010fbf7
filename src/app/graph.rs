//! `cutscene graph`.

use super::files_in_use::FilesInUse;
use super::flags::LoadFlags;
use super::{interrupt, terminal};
use crate::export::Diagram;
use crate::loading::{self, Needs};
use crate::source::{Code, Problem, Problems, files};
use std::path::PathBuf;

#[derive(clap::Args)]
pub(super) struct Arguments {
    /// Files of any format, loaded into one library
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    /// An .svg or a .dot file
    #[arg(short, long, value_name = "OUT")]
    output: PathBuf,
    /// What to draw [default: the first thing in the first file]
    #[arg(long)]
    id: Option<String>,
    /// Draw this episode's nodes, rather than the tree of episodes
    #[arg(long, value_name = "ID")]
    episode: Option<String>,
    #[command(flatten)]
    load: LoadFlags,
}

pub(super) fn run(arguments: &Arguments) -> Result<(), Problems> {
    let output = &arguments.output;
    let to_text = match files::ending(output).as_str() {
        "svg" => Diagram::to_svg,
        "dot" | "gv" => Diagram::to_dot,
        _ => {
            let problem = Problem::error(Code::Usage, format!("cannot tell what to write to `{}`", output.display()));
            return Err(problem.cure("end its name with .svg or .dot").into());
        }
    };

    let library = loading::load_library(&arguments.files, &arguments.load.options(), terminal::tell)?;
    FilesInUse::new(library.paths(), &library.broken_files).protect_from(output)?;

    let entry = library.find_or_first(arguments.id.as_deref())?;
    let problems = match loading::preflight(&library, entry, Needs::NOTHING) {
        Ok(checked) => checked.warnings,
        Err(failed) if entry.uses.problems.iter().any(Problem::is_error) => return Err(failed),
        // What it starts is no part of its own diagram, and need not be loaded.
        Err(Problems(problems)) => problems.into_iter().map(Problem::into_warning).collect(),
    };
    terminal::tell_all(&problems);

    let episode = arguments.episode.as_ref().map(|id| entry.episode(id)).transpose()?;
    let diagram = Diagram::of(entry, episode)?;
    Ok(interrupt::write_whole(output, to_text(&diagram).as_bytes())?)
}
