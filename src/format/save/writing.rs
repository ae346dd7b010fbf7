//! Writing a save file.

use super::version::VERSION;
use crate::model::Sound;
use crate::playback::{Bookmark, SavedPlace, SavedRun};
use crate::source::{Asset, Problem, files};
use serde_json::{Value, json};
use std::path::Path;

pub(crate) fn write(path: &Path, bookmark: &Bookmark) -> Result<(), Problem> {
    // The dice are written as text, since many readers of JSON round a number this large.
    let dice = format!("{:#018x}", bookmark.dice.0);
    let runs: Vec<_> = bookmark.runs.iter().map(run_to_json).collect();

    let save = json!({
        "version": VERSION,
        "dice": dice,
        "variables": bookmark.variables.to_json(),
        "music": bookmark.music.as_ref().map(music_to_json),
        "runs": runs,
    });
    files::write(path, format!("{save:#}\n").as_bytes())
}

fn music_to_json(music: &Sound) -> Value {
    json!({ "path": written_name(&music.clip), "volume": music.volume, "loop": music.looped })
}

fn run_to_json(run: &SavedRun) -> Value {
    let used: Vec<_> =
        run.used.iter().map(|(menu, labels)| json!({ "menu": place_to_json(menu), "labels": labels })).collect();
    let portraits: Vec<_> = run
        .portraits
        .iter()
        .map(|(actor, position, expression)| json!({ "actor": actor, "position": position, "expression": expression }))
        .collect();
    let line = run.prompt.as_ref().map(|(speaker, text)| json!({ "speaker": speaker, "text": text }));

    json!({
        "id": run.id,
        "place": place_to_json(&run.spot),
        "used": used,
        "background": run.background.as_ref().map(written_name),
        "image": run.image.as_ref().map(written_name),
        "portraits": portraits,
        "speaker": run.speaker,
        "line": line,
    })
}

fn place_to_json(place: &SavedPlace) -> Value {
    json!({ "part": place.part, "node": place.node, "names": place.names, "nth": place.nth, "among": place.among })
}

fn written_name(asset: &Asset) -> &str {
    &asset.written
}
