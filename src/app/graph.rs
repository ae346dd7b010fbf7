//! `cutscene graph`.

use super::options::Loading;
use super::terminal;
use crate::export::Diagram;
use crate::show::{self, Needs};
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
    loading: Loading,
}

pub(super) fn run(arguments: Arguments) -> Result<(), Problems> {
    let write = match arguments.output.extension().unwrap_or_default().to_string_lossy().to_lowercase().as_str() {
        "svg" => Diagram::to_svg,
        "dot" | "gv" => Diagram::to_dot,
        _ => {
            return Err(Problem::error(
                Code::Usage,
                format!("cannot tell what to write to `{}`", arguments.output.display()),
            )
            .cure("end its name with .svg or .dot")
            .into());
        }
    };
    let library = show::load(&arguments.files, &arguments.loading.options())?;
    let entry = library.find_or_first(arguments.id.as_deref())?;
    // What it starts is no part of its own diagram, and need not be loaded.
    let problems = show::preflight(&library, entry, Needs::NOTHING).unwrap_or_else(|failed| failed.0);
    if entry.uses.problems.iter().any(Problem::is_error) {
        return Err(Problems(problems));
    }
    terminal::tell_all(&problems.into_iter().map(Problem::into_warning).collect::<Vec<_>>());
    let episode = arguments.episode.map(|id| entry.episode(&id)).transpose()?;
    Ok(files::write(&arguments.output, write(&Diagram::of(entry, episode)?).as_bytes())?)
}
