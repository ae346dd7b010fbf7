//! Sound, in the WAV mix and on a real device. Each clip has a pitch of its own, by which it is told from the rest.

mod channels;
mod device;
mod ends;
mod fidelity;
mod mixing;

use crate::support::{Audio, Project};
use serde_json::{Value, json};

const LOW: u32 = 400;
const HIGH: u32 = 1000;
const FORMATS: [(&str, u32); 5] = [("a.opus", 1100), ("a.ogg", 300), ("a.wav", 500), ("a.mp3", 700), ("a.flac", 900)];

/// Four seconds long, beside `low.wav` and `high.wav` of `clip_ms` each.
fn scored(clip_ms: u32, audio: Value, lines: Value) -> Project {
    let project = Project::with(json!({ "id": "a", "durationMs": 4000, "audio": audio, "lines": lines }));
    project.tone("low.wav", LOW, clip_ms).tone("high.wav", HIGH, clip_ms);
    project
}

/// The level of a pitch in each twentieth of a second.
fn levels(audio: &Audio, hertz: u32) -> impl Iterator<Item = f64> {
    (0..audio.ms() / 50).map(move |slice| audio.level(hertz, slice * 50..slice * 50 + 50))
}

/// A second each of 300, 500 and 700 Hz.
fn write_three_notes(project: &Project, name: &str, options: &str) {
    project.synthesise(name, "sin(2*PI*(300+200*floor(t))*t)", 44_100, 3000, options);
}

/// Which of the three notes each of the first seconds has.
fn notes(mix: &Audio, seconds: usize) -> Vec<u32> {
    let note = |second: usize| {
        let level = |hertz: &u32| mix.level(*hertz, second * 1000 + 300..second * 1000 + 700);
        [300, 500, 700].into_iter().find(|hertz| level(hertz) > 0.4).unwrap_or(0)
    };
    (0..seconds).map(note).collect()
}

/// The level of a pitch around each of these moments.
#[track_caller]
fn assert_levels(mix: &Audio, hertz: u32, expected: &[(usize, f64)]) {
    for (at, level) in expected {
        mix.assert_level(hertz, at - 25..at + 25, *level);
    }
}

/// `scene.json`, a dialogue that plays a cutscene and then goes on for four seconds. It has `low.wav` and `high.wav`.
fn nested(mut cutscene: Value) -> Project {
    cutscene["id"] = "inner".into();
    let nodes = json!([
        { "id": "a", "type": "CutsceneStart", "cutsceneId": "inner", "next": "b" },
        { "id": "b", "type": "Line", "text": "after", "durationMs": 4000 },
    ]);
    let project = Project::with(json!({ "dialogues": [{ "id": "outer", "nodes": nodes }], "cutscenes": [cutscene] }));
    project.tone("low.wav", LOW, 500).tone("high.wav", HIGH, 500);
    project
}
