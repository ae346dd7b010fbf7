//! `"allow"`, which silences warnings that are meant.

use crate::check::{assert_finds, assert_sound, findings, layers, project};
use serde_json::json;

#[test]
fn a_layer_its_group_or_its_cutscene_may_allow_a_warning() {
    assert_sound(layers(json!([{ "path": "tiny.png", "allow": ["enlarged"] }])));
    assert_sound(layers(json!([{ "path": "tiny.png", "Allow": "Enlarged" }])));

    let tiny = json!({ "path": "tiny.png", "endMs": 1000 });
    assert_sound(json!({ "id": "a", "imageSegments": [{ "layers": [tiny], "endMs": 1000, "allow": ["enlarged"] }] }));
    assert_sound(json!({ "id": "a", "imageSegments": [tiny], "allow": ["enlarged"] }));
}

#[test]
fn it_holds_only_there_and_only_for_its_codes() {
    let allowed = json!({ "path": "tiny.png", "allow": ["enlarged"] });
    let after = json!({ "path": "tiny.png", "startMs": 1000, "endMs": 2000 });
    assert_finds(layers(json!([allowed, after])), "warning enlarged", "40.0 times");
    assert_finds(layers(json!([{ "path": "tiny.png", "allow": ["dip"] }])), "warning enlarged", "40.0 times");
}

#[test]
fn a_line_of_a_cutscene_or_a_dialogue_may_allow_one_in_every_language() {
    let line = json!({ "text": "Far too much to read.", "durationMs": 200, "allow": ["fast-line"] });
    let mut node = line.clone();
    node["id"] = "first".into();
    node["type"] = "Line".into();

    let content =
        json!({ "cutscenes": [{ "id": "a", "lines": [line] }], "dialogues": [{ "id": "b", "nodes": [node] }] });
    let project = project(content);
    project.write("lang/de.po", "msgid \"Far too much to read.\"\nmsgstr \"Viel zu viel zu lesen.\"\n");
    assert_eq!(findings(&project, "scene.json"), [json!(null); 0]);
}

#[test]
fn what_is_allowed_is_not_told_while_playing_either() {
    let sloppy = |allow| project(layers(json!([{ "path": "A.PNG", "note": "mine", "allow": allow }])));
    sloppy(json!([])).run("trace scene.json").succeeds().says(&["`note`", "`A.PNG`"]);
    assert_eq!(sloppy(json!(["unknown-key", "inexact-path"])).run("trace scene.json").succeeds().stderr, "");
}

#[test]
fn allowed_warnings_leave_room_for_the_others() {
    let mut lines = vec![json!({ "text": "a", "note": 1, "allow": ["unknown-key"] }); 500];
    lines.push(json!({ "text": "a", "last": 1 }));
    assert_finds(json!({ "id": "a", "lines": lines }), "warning unknown-key", "`last`");
}

#[test]
fn an_error_cannot_be_allowed() {
    assert_finds(layers(json!([{ "path": "no.png", "allow": ["missing-asset"] }])), "error missing-asset", "no.png");
}

#[test]
fn an_unknown_code_comes_with_the_nearest_one() {
    assert_finds(layers(json!([{ "allow": ["enlargd"] }])), "warning unknown-id", "did you mean `enlarged`?");
    assert_finds(layers(json!([{ "allow": true }])), "warning unknown-key", "[\"enlarged\"]");
}
