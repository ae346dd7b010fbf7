//! `cutscene list`.

use super::options::Loading;
use super::terminal;
use crate::model::{Entry, Library, Millis, Variables};
use crate::playback::{AutoInput, Player};
use crate::show::{self, Needs};
use crate::source::{Problem, Problems, files};
use std::path::PathBuf;
use std::sync::Arc;

/// Lengths are measured no further than this.
const HORIZON: Millis = Millis(24.0 * 3_600_000.0);

#[derive(clap::Args)]
pub(super) struct Arguments {
    /// Files of any format [default: the built-in demo]
    #[arg(value_name = "FILE", default_value = files::DEMO, hide_default_value = true)]
    files: Vec<PathBuf>,
    #[command(flatten)]
    loading: Loading,
}

pub(super) fn run(arguments: Arguments) -> Result<(), Problems> {
    let library = show::load(&arguments.files, &arguments.loading.options())?;
    let width = library.entries().map(|entry| entry.id.chars().count().min(60)).max().unwrap_or_default();
    for entry in library.entries() {
        let length = show::preflight(&library, entry, Needs::NOTHING).ok().and_then(|_| length(&library, entry).ok());
        let length = length.unwrap_or("has errors; see `cutscene check`".into());
        terminal::print(format!("{:width$}  {:8}  {length}\n", entry.id, entry.kind.name()))?;
    }
    Ok(())
}

/// As `trace` would play it, but without Lua.
fn length(library: &Arc<Library>, entry: &Arc<Entry>) -> Result<String, Problem> {
    let (mut player, mut auto_input, mut waited) =
        (Player::new(library.clone(), Variables::default(), 0), AutoInput::default(), false);
    player.start(entry)?;
    while player.is_playing() && player.now() < HORIZON {
        let due = auto_input.due(&player);
        if player.next_event(due.min(HORIZON))?.is_none() && due <= HORIZON {
            player.apply(auto_input.act(&player))?;
            waited = true;
        }
    }
    Ok(match (player.is_playing(), waited) {
        (true, _) => "more than 24 hours, on the first choices".into(),
        (false, true) => format!("{} ms, at a second for each confirm or choice", player.now().whole()),
        (false, false) => format!("{} ms", player.now().whole()),
    })
}
