//! Results go to stdout, and messages to stderr. Neither may panic when it is closed.

use super::diagnostic;
use crate::source::{Code, Problem};
use std::fmt::Display;
use std::io::{self, Write};

/// How many errors, and how many warnings, are told at one time.
const MOST_MESSAGES: usize = 50;

/// Writes a line to stderr, with its colour codes only where a terminal takes them.
pub(super) fn say(line: impl Display) {
    // In one piece, since stderr has no buffer and other threads write to it too.
    let _ = anstream::stderr().write_all(format!("{line}\n").as_bytes());
}

/// Writes over the terminal's last line. That takes a code which is no colour, so `NO_COLOR` leaves it in.
pub(super) fn rewrite_line(text: impl Display) {
    let _ = anstream::AutoStream::always(io::stderr()).write_all(format!("\r{text}\x1b[K").as_bytes());
}

pub(super) fn tell(problem: &Problem) {
    let blank_line = if problem.place.is_some() { "\n" } else { "" };
    say(diagnostic::render(problem) + blank_line);
}

/// Errors come last, where they are seen.
pub(super) fn tell_all<'a>(problems: impl IntoIterator<Item = &'a Problem>) {
    let (errors, warnings): (Vec<_>, Vec<_>) = problems.into_iter().partition(|problem| problem.is_error());
    for group in [warnings, errors] {
        for problem in group.iter().take(MOST_MESSAGES) {
            tell(problem);
        }
        if group.len() > MOST_MESSAGES {
            say("… and more, which `cutscene check` lists");
        }
    }
}

pub(super) fn failed_output(error: io::Error) -> Problem {
    let code = if error.kind() == io::ErrorKind::BrokenPipe { Code::ClosedPipe } else { Code::FailedWrite };
    Problem::error(code, format!("cannot write to stdout: {error}"))
}

/// Writes bytes to stdout as they are.
pub(super) fn print(bytes: impl AsRef<[u8]>) -> Result<(), Problem> {
    write_and_flush(io::stdout().lock(), bytes.as_ref())
}

/// Writes text to stdout, with its colour codes only where a terminal takes them.
pub(super) fn print_coloured(text: &str) -> Result<(), Problem> {
    write_and_flush(anstream::stdout().lock(), text.as_bytes())
}

fn write_and_flush(mut out: impl Write, bytes: &[u8]) -> Result<(), Problem> {
    out.write_all(bytes).map_err(failed_output)?;
    out.flush().map_err(failed_output)
}
