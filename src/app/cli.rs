//! The commands, and the exit codes.

use super::{bench, check, graph, list, new, pack, play, process, render, serve, strings, terminal, trace};
use crate::format::schema;
use crate::source::{Code, Problems};
use clap::{CommandFactory, Parser};
use std::process::ExitCode;

const EXAMPLES: &str = "\
Examples:
  cutscene play                                  the built-in demo
  cutscene play cutscenes.json --id intro        one cutscene of a file
  cutscene play cutscenes.json --watch           reload on save, with the artist's controls
  cutscene render cutscenes.json -o intro.mp4    a video, with sound
  cutscene check resources/                      every problem in a folder

Exit codes: 0 finished, skipped or closed; 1 bad content or a failed write; 2 bad usage; 3 no display or no GPU.";

/// Plays cutscenes: image layers, subtitles, branching stories, Lua and sound.
#[derive(clap::Parser)]
#[command(name = "cutscene", version, after_help = EXAMPLES)]
struct Cli {
    #[command(subcommand)]
    subcommand: Subcommand,
}

#[derive(clap::Subcommand)]
enum Subcommand {
    /// Play in a window; with no file, the built-in demo
    Play(play::Arguments),
    /// Draw without a window: pictures, video, sound or subtitles
    Render(render::Arguments),
    /// Print the events of a whole run at once, one JSON object a line
    Trace(trace::Arguments),
    /// Report every problem that can be found without playing
    Check(check::Arguments),
    /// Print ids, kinds and lengths
    List(list::Arguments),
    /// Draw the structure of a story, a dialogue or a scene
    Graph(graph::Arguments),
    /// Make a catalogue for translators, or bring one up to date
    Strings(strings::Arguments),
    /// Put a folder's content and assets into one file to ship
    Pack(pack::Arguments),
    /// Be driven by a game, through stdin and stdout
    Serve(serve::Arguments),
    /// Write a small working project, or a scene of a painting's layers
    New(new::Arguments),
    /// Measure how a run performs on this machine, without a window
    Bench(bench::Arguments),
    /// Print a format's JSON Schema, for an editor
    Schema { format: schema::SchemaFormat },
    /// Print a shell's completion script
    Completions { shell: clap_complete::Shell },
}

/// The executable's whole life. It is no part of the library's interface.
pub fn run_command_line() -> ExitCode {
    process::prepare();
    match run(Cli::parse().subcommand) {
        Ok(()) => ExitCode::SUCCESS,
        Err(problems) => fail(&problems),
    }
}

fn run(subcommand: Subcommand) -> Result<(), Problems> {
    match subcommand {
        Subcommand::Play(arguments) => play::run(&arguments),
        Subcommand::Render(arguments) => render::run(&arguments),
        Subcommand::Trace(arguments) => trace::run(&arguments),
        Subcommand::Check(arguments) => check::run(&arguments),
        Subcommand::List(arguments) => list::run(&arguments),
        Subcommand::Graph(arguments) => graph::run(&arguments),
        Subcommand::Strings(arguments) => strings::run(&arguments),
        Subcommand::Pack(arguments) => pack::run(&arguments),
        Subcommand::Serve(arguments) => serve::run(&arguments),
        Subcommand::New(arguments) => new::run(&arguments),
        Subcommand::Bench(arguments) => bench::run(&arguments),
        Subcommand::Schema { format } => Ok(terminal::print(format!("{:#}\n", schema::schema(format)))?),
        Subcommand::Completions { shell } => Ok(terminal::print(completions(shell))?),
    }
}

fn completions(shell: clap_complete::Shell) -> Vec<u8> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "cutscene", &mut script);
    script
}

fn fail(Problems(problems): &Problems) -> ExitCode {
    let exit_code = match problems.first().map(|problem| problem.code) {
        // Whoever read the output has all that they wanted.
        Some(Code::ClosedPipe) => return ExitCode::SUCCESS,
        Some(Code::Usage) => 2,
        Some(Code::NoDisplay | Code::NoGpu) => 3,
        _ => 1,
    };
    terminal::tell_all(problems);
    ExitCode::from(exit_code)
}
