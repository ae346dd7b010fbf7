//! `cutscene list`.

use super::flags::LoadFlags;
use super::terminal;
use crate::loading;
use crate::model::{Entry, Library};
use crate::playback::AutoInput;
use crate::session;
use crate::source::{Problems, files};
use std::path::PathBuf;
use std::sync::Arc;

/// A longer id does not widen the first column.
const WIDEST_ID: usize = 60;

#[derive(clap::Args)]
pub(super) struct Arguments {
    /// Files of any format [default: the built-in demo]
    #[arg(value_name = "FILE", default_value = files::DEMO, hide_default_value = true)]
    files: Vec<PathBuf>,
    /// One JSON object a line, with `id`, `kind` and `lengthMs`
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    load: LoadFlags,
}

pub(super) fn run(arguments: &Arguments) -> Result<(), Problems> {
    let library = loading::load_library(&arguments.files, &arguments.load.options(), terminal::tell)?;
    if arguments.json {
        let lines = session::listed_entries(&library).into_iter().map(|entry| format!("{entry}\n"));
        return Ok(terminal::print(lines.collect::<String>())?);
    }

    let width = library.entries().map(|entry| entry.id.chars().count().min(WIDEST_ID)).max().unwrap_or_default();
    let broken = library.broken_entries();

    for entry in library.entries() {
        let length = if broken.contains(entry) { None } else { describe_length(&library, entry).ok() };
        let length = length.unwrap_or("has errors; see `cutscene check`".into());
        terminal::print(format!("{:width$}  {:8}  {length}\n", entry.id, entry.kind.name()))?;
    }
    Ok(())
}

/// Plays an entry as `trace` would, but without Lua.
fn describe_length(library: &Arc<Library>, entry: &Arc<Entry>) -> Result<String, Problems> {
    let driver = session::played_through(library, entry, Some(AutoInput::default()))?;
    let session = driver.session();
    let ms = session.now().whole();
    Ok(if session.is_playing() {
        "more than 24 hours, on the first choices".into()
    } else if session.has_had_input() {
        format!("{ms} ms, at a second for each confirm or choice")
    } else {
        format!("{ms} ms")
    })
}
