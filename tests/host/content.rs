//! What the tests play.

use crate::support::{Frame, GREEN, Project, is_near};
use serde_json::{Value, json};

/// `scene.json` holds two green cutscenes and `talk.json` a dialogue.
///
/// `intro` is black at 400, has lines at 500 and 1500, closes at 2500 and ends at 2700. `still` waits for a confirm.
pub fn project() -> Project {
    let project = Project::with(json!({ "cutscenes": [intro(), still()] }));
    project.plain("green.png", GREEN).json("talk.json", dialogue(gate()));
    project
}

fn intro() -> Value {
    json!({
        "id": "intro", "fadeOutMs": 400, "fadeInMs": 100, "endFadeOutMs": 100, "endFadeInMs": 100,
        "onFadeInCallback": "ready",
        "imageSegments": [{ "path": "green.png", "startMs": 0, "endMs": 2500 }],
        "lines": [
            { "text": "Раз", "durationMs": 1000, "luaCallback": "первая" },
            { "text": "Два \"в\\кавычках\"\nи ниже", "durationMs": 1000 },
        ],
    })
}

fn still() -> Value {
    json!({
        "id": "still",
        "imageSegments": [{ "path": "green.png", "startMs": 0, "endMs": 1 }],
        "lines": [{ "text": "…", "waitForConfirm": true }],
    })
}

/// A line, then a choice between leaving, `intro` and `still`. A last line follows either cutscene.
fn gate() -> Value {
    json!([
        { "id": "ask", "type": "Line", "speaker": "Страж", "text": "Кто идёт?", "luaCallback": "asked",
          "next": "menu" },
        { "id": "menu", "type": "Choice", "choices": [
            { "text": "Никто" }, { "text": "Гонец", "next": "timed" }, { "text": "Друг", "next": "waiting" },
        ] },
        { "id": "timed", "type": "CutsceneStart", "cutsceneId": "intro", "next": "bye" },
        { "id": "waiting", "type": "CutsceneStart", "cutsceneId": "still", "next": "bye" },
        { "id": "bye", "type": "Line", "text": "Ступай.", "next": "end" },
        { "id": "end", "type": "End" },
    ])
}

/// A file with one dialogue, `gate`.
pub fn dialogue(nodes: Value) -> Value {
    json!({ "dialogues": [{ "id": "gate", "nodes": nodes }] })
}

/// The size at which a green cutscene shows, if one does.
pub fn green_size(screen: &Frame) -> Option<[u32; 2]> {
    screen.bounds(|pixel| is_near(pixel, GREEN)).map(|sides| sides.map(|side| side.end - side.start))
}
