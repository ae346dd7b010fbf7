//! The command line, and what each command does.

mod bench;
mod check;
mod cli;
mod graph;
mod list;
mod new;
mod options;
mod play;
mod progress;
mod render;
mod serve;
mod terminal;
mod trace;
mod watch;
mod window;

use crate::source::{Code, Problems};
use clap::Parser;
use cli::{Cli, Command};
use std::process::ExitCode;

/// The executable's whole life. It is no part of the library's interface.
pub fn run_command_line() -> ExitCode {
    quieten_mesa();
    let outcome = match Cli::parse().command {
        Command::Play(arguments) => play::run(arguments),
        Command::Render(arguments) => render::run(arguments),
        Command::Trace(arguments) => trace::run(arguments),
        Command::Check(arguments) => check::run(arguments),
        Command::New(arguments) => new::run(arguments),
        Command::Graph(arguments) => graph::run(arguments),
        Command::Bench(arguments) => bench::run(arguments),
        Command::Schema { format } => {
            terminal::print(format!("{:#}\n", crate::format::schema::schema(&format))).map_err(Problems::from)
        }
        Command::Completions { shell } => terminal::print(cli::completions(shell)).map_err(Problems::from),
        Command::List(arguments) => list::run(arguments),
        Command::Serve(arguments) => serve::run(arguments),
    };
    outcome.map_or_else(|problems| fail(&problems), |()| ExitCode::SUCCESS)
}

/// Without a runtime folder, Mesa's layer for choosing a GPU fails to reach Wayland and prints two lines that look
/// like errors of ours.
fn quieten_mesa() {
    if cfg!(target_os = "linux") && std::env::var_os("XDG_RUNTIME_DIR").is_none() {
        // SAFETY: no other thread has been started yet.
        unsafe { std::env::set_var("NODEVICE_SELECT", "1") };
    }
}

fn fail(Problems(problems): &Problems) -> ExitCode {
    let code = match problems.first().map(|problem| problem.code) {
        Some(Code::ClosedPipe) => return ExitCode::SUCCESS,
        Some(Code::Usage) => 2,
        Some(Code::NoDisplay | Code::NoGpu) => 3,
        _ => 1,
    };
    terminal::tell_all(problems);
    ExitCode::from(code)
}
