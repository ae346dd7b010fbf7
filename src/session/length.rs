//! How long an entry plays, found by playing it with no Lua and no assets.

use super::{Driver, Session, SessionSetup, ignore_event};
use crate::loading::CheckedEntry;
use crate::model::{Entry, Library, Millis, Variables};
use crate::playback::AutoInput;
use crate::source::Problem;
use serde_json::{Value as Json, json};
use std::sync::Arc;

/// Lengths are measured no further than this.
const HORIZON: Millis = Millis(24.0 * 3_600_000.0);

/// A session that has been played to its end, or as far as it goes with this input. The entry must not be broken.
pub(crate) fn played_through(
    library: &Arc<Library>,
    entry: &Arc<Entry>,
    auto_input: Option<AutoInput>,
) -> Result<Driver, Problem> {
    let checked = CheckedEntry::without_assets(library, entry);
    let session = Session::without_lua(SessionSetup::new(checked, 0, Variables::default()))?;
    let mut driver = Driver::new(session.without_sounds(), auto_input);
    driver.advance(HORIZON, &mut ignore_event)?;
    Ok(driver)
}

/// Each entry's id, kind and length, as `list` gives them to a game.
pub(crate) fn listed_entries(library: &Arc<Library>) -> Vec<Json> {
    let broken = library.broken_entries();
    let length_of = |entry: &Arc<Entry>| {
        let driver = played_through(library, entry, None).ok()?;
        (!driver.session().is_playing()).then(|| driver.session().now().whole())
    };

    // A script's cutscene may take the file's own name, and then the id means the cutscene.
    let startable =
        library.entries().filter(|entry| library.get(&entry.id).is_some_and(|meant| Arc::ptr_eq(meant, entry)));
    let describe = |entry: &Arc<Entry>| {
        let length = if broken.contains(entry) { None } else { length_of(entry) };
        json!({ "id": entry.id, "kind": entry.kind.name(), "lengthMs": length })
    };
    startable.map(describe).collect()
}
