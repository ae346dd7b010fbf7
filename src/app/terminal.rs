//! Results go to stdout, and messages to stderr. Neither may panic when it is closed.

use crate::source::{Code, Problem};
use std::io::{self, IsTerminal, Write};

const MOST_MESSAGES: usize = 50;

pub(super) fn is_coloured(stream: &impl IsTerminal) -> bool {
    stream.is_terminal() && std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty())
}

pub(super) fn say(words: impl std::fmt::Display) {
    let _ = writeln!(io::stderr(), "{words}");
}

pub(super) fn tell(problem: &Problem) {
    let text = problem.in_full(is_coloured(&io::stderr()));
    say(if problem.place.is_some() { &text } else { text.trim_end() });
}

/// Errors come last, where they are seen.
pub(super) fn tell_all(problems: &[Problem]) {
    for errors in [false, true] {
        let mut some = problems.iter().filter(|problem| problem.is_error() == errors);
        some.by_ref().take(MOST_MESSAGES).for_each(tell);
        if let more @ 1.. = some.count() {
            say(format_args!("… and {more} more; `cutscene check` lists them all"));
        }
    }
}

pub(super) fn failed_output(error: io::Error) -> Problem {
    let code = if error.kind() == io::ErrorKind::BrokenPipe { Code::ClosedPipe } else { Code::FailedWrite };
    Problem::error(code, format!("cannot write to stdout: {error}"))
}

pub(super) fn print(bytes: impl AsRef<[u8]>) -> Result<(), Problem> {
    let mut out = io::stdout().lock();
    out.write_all(bytes.as_ref()).and_then(|()| out.flush()).map_err(failed_output)
}
