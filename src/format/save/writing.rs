//! Writing a save file.

use super::version::VERSION;
use crate::model::{Channel, LoopPoints, Transition};
use crate::playback::{Bookmark, SavedLine, SavedMenu, SavedPlace, SavedPortrait, SavedRun, SavedSound};
use crate::source::{Asset, Problem, files};
use serde_json::{Value, json};
use std::path::Path;

pub(crate) fn write(path: &Path, bookmark: &Bookmark) -> Result<(), Problem> {
    // The dice are written as text, since many readers of JSON round a number this large.
    let dice = format!("{:#018x}", bookmark.dice.0);
    let runs: Vec<_> = bookmark.runs.iter().map(run_to_json).collect();

    let (music, loops): (Vec<_>, Vec<_>) =
        bookmark.sounds.iter().partition(|saved| saved.sound.channel == Channel::Music);

    let mut save = json!({
        "version": VERSION,
        "dice": dice,
        "variables": bookmark.variables.to_json(),
        "music": music.first().map(|music| sound_to_json(music)),
        "runs": runs,
    });
    if !loops.is_empty() {
        save["loops"] = loops.into_iter().map(sound_to_json).collect();
    }
    files::write(path, format!("{save:#}\n").as_bytes())
}

/// What is as usual is left out.
fn sound_to_json(SavedSound { sound, ends_with_run }: &SavedSound) -> Value {
    let mut json =
        json!({ "path": written_name(&sound.clip), "volume": sound.volume.resting, "loop": sound.looping.is_some() });
    if sound.channel != Channel::Music {
        json["channel"] = sound.channel.name().into();
    }
    if sound.duck != 1.0 {
        json["duck"] = sound.duck.into();
    }
    if let Some(run) = ends_with_run {
        json["endsWithRun"] = (*run).into();
    }

    let LoopPoints { start, end } = sound.looping.unwrap_or_default();
    for (key, time) in [("loopStartMs", start), ("loopEndMs", end), ("endMs", sound.end), ("fadeOutMs", sound.fade_out)]
    {
        if let Some(time) = time {
            json[key] = time.0.into();
        }
    }
    json
}

fn run_to_json(run: &SavedRun) -> Value {
    let used: Vec<_> = run.used.iter().map(menu_to_json).collect();
    let portraits: Vec<_> = run.portraits.iter().map(portrait_to_json).collect();
    let line = run.prompt.as_ref().map(line_to_json);

    let mut json = json!({
        "id": run.id,
        "place": place_to_json(&run.place),
        "used": used,
        "background": run.background.as_ref().map(written_name),
        "image": run.image.as_ref().map(written_name),
        "portraits": portraits,
        "speaker": run.speaker,
        "line": line,
    });
    if !run.hidden_values.is_empty() {
        json["hidden"] = run.hidden_values.to_json();
    }
    if let Some(voice) = &run.next_voice {
        json["voice"] = written_name(voice).into();
    }
    if let Some(transition) = &run.transition {
        json["transition"] = transition_to_json(transition);
    }
    json
}

fn transition_to_json(transition: &Transition) -> Value {
    let key = if transition.mask().is_some() { "mask" } else { "name" };
    json!({ key: transition.style.name(), "durationMs": transition.length.0 })
}

/// A value may look like a tag, so a line that has values or tags is also told as it was written, with them apart.
fn line_to_json(SavedLine { speaker, text }: &SavedLine) -> Value {
    let text = text.source();
    let mut json = json!({ "speaker": speaker, "text": text.with_tags() });
    if text.markup.written() != text.plain() {
        json["written"] = text.markup.written().into();
        json["values"] = text.values().collect();
    }
    json
}

fn menu_to_json(menu: &SavedMenu) -> Value {
    json!({ "menu": place_to_json(&menu.place), "labels": menu.labels })
}

fn portrait_to_json(portrait: &SavedPortrait) -> Value {
    json!({ "actor": portrait.actor_id, "position": portrait.position, "expression": portrait.expression })
}

fn place_to_json(place: &SavedPlace) -> Value {
    let SavedPlace { part, node, names, rank, alike_count, .. } = place;
    json!({ "part": part, "node": node, "names": names, "nth": rank, "among": alike_count })
}

fn written_name(asset: &Asset) -> &str {
    &asset.written
}
