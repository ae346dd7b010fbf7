//! Raising errors at a script's lines, and turning Lua's errors into problems.

use super::chunks::{ChunkFiles, is_file_chunk};
use crate::source::{Code, Problem};
use mlua::{Function, Lua};

const MOST_MESSAGE_LETTERS: usize = 2000;
/// How far up the stack a line of the script is looked for.
const MOST_STACK_LEVELS: usize = 8;

/// The line of the script that is running, as Lua writes a place. It is empty if there is none.
pub(super) fn running_line(lua: &Lua) -> String {
    let line_at = |level| {
        lua.inspect_stack(level, |frame| {
            let chunk = frame.source().short_src.filter(|name| is_file_chunk(name))?;
            let line = frame.current_line()?;
            Some(format!("{chunk}:{line}:"))
        })
    };
    (0..MOST_STACK_LEVELS).find_map(|level| line_at(level).flatten()).unwrap_or_default()
}

/// An error at the line of the script that called into the player.
pub(super) fn error_at_running_line(lua: &Lua, message: String) -> mlua::Error {
    mlua::Error::runtime(format!("{} {message}", running_line(lua)))
}

/// Lua's error as a problem at the line that it names, or else at the start of `function`.
pub(super) fn to_problem(error: &mlua::Error, function: Option<&Function>, files: &ChunkFiles) -> Problem {
    let message = message_of(error);
    if let Some(located) = files.locate(&message) {
        return Problem::error(Code::Lua, located.text).at(located.place);
    }

    let problem = Problem::error(Code::Lua, message);
    let in_traceback = files.locate(&error.to_string());
    match in_traceback.or_else(|| files.locate(&first_line_of(function?))) {
        Some(located) => problem.at(located.place),
        None => problem,
    }
}

/// Where a function is defined, as Lua writes a place.
fn first_line_of(function: &Function) -> String {
    let info = function.info();
    format!("{}:{}:", info.short_src.unwrap_or_default(), info.line_defined.unwrap_or(1))
}

fn message_of(error: &mlua::Error) -> String {
    match error {
        mlua::Error::CallbackError { cause, .. } => message_of(cause),
        mlua::Error::MemoryError(_) => "it needs more than 64 MB, the limit for a script".into(),
        mlua::Error::RuntimeError(message) | mlua::Error::SyntaxError { message, .. } => shortened(message),
        other => other.to_string(),
    }
}

fn shortened(message: &str) -> String {
    let before_traceback = message.split("\nstack traceback").next().unwrap_or_default();
    let plain = before_traceback.replace("runtime error: ", "");
    plain.chars().take(MOST_MESSAGE_LETTERS).collect()
}
