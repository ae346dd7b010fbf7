//! The commands.

use super::{bench, check, graph, list, new, play, render, serve, trace};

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
pub(super) struct Cli {
    #[command(subcommand)]
    pub command: Command,
}

#[derive(clap::Subcommand)]
pub(super) enum Command {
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
    /// Be driven by a game, through stdin and stdout
    Serve(serve::Arguments),
    /// Write a small working project
    New(new::Arguments),
    /// Measure how a run performs on this machine, without a window
    Bench(bench::Arguments),
    /// Print a format's JSON Schema, for an editor
    Schema {
        #[arg(value_parser = crate::format::schema::FORMATS)]
        format: String,
    },
    /// Print a shell's completion script
    Completions { shell: clap_complete::Shell },
}

pub(super) fn completions(shell: clap_complete::Shell) -> Vec<u8> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut <Cli as clap::CommandFactory>::command(), "cutscene", &mut script);
    script
}
