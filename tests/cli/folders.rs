//! A content folder that holds the rest of a game's data too.

use crate::support::Project;
use serde_json::{Value, json};

/// `game/` has the cutscene `intro`, and comes to `a.json` first.
fn with_other_file(bytes: impl AsRef<[u8]>) -> Project {
    let project = Project::new();
    project.json("game/scenes.json", json!({ "cutscenes": [{ "id": "intro", "lines": [{ "text": "Да" }] }] }));
    project.write("game/a.json", bytes);
    project
}

#[track_caller]
fn assert_passed_over(bytes: &[u8]) {
    let shown = String::from_utf8_lossy(&bytes[..bytes.len().min(200)]);
    let project = with_other_file(bytes);
    let told = project.run("check game").text();
    assert!(told.contains("not plainly content: `game/a.json`") && told.ends_with("wrong in 1 file\n"), "{shown}");

    let outcome = project.run("trace game").succeeds();
    assert!(outcome.text().contains("Да") && outcome.stderr.is_empty(), "{shown}");
}

#[test]
fn a_games_own_data_is_passed_over() {
    for data in [
        json!([{ "id": "sword" }]),
        json!({ "id": "sword", "weight": 3 }),
        json!([{ "id": "intro", "file": "intro.ogg" }]),
        json!([{ "id": "haste", "durationMs": 500, "speed": 2 }]),
        json!({ "id": "well", "lines": [[0, 0], [1, 1]] }),
        json!({ "id": "ru", "lines": { "hello": "Привет" } }),
        json!({ "id": "options", "audio": { "volume": 0.5 } }),
        json!({ "nodes": [{ "name": "Fireball", "cost": 2 }] }),
        json!({ "nodes": [{ "id": "fire", "type": "active" }, { "id": "ice", "type": "move" }], "connections": [] }),
        json!({ "cutscenes": "Ролики", "dialogues": "Диалоги", "episodes": "Эпизоды", "arc": "Дуга" }),
        json!({ "name": "Cave", "cutscenes": ["intro"], "instances": [{ "prefab": "bat" }] }),
        json!({ "name": "Cave", "cutscenes": [{ "id": "intro", "trigger": "enter" }] }),
        json!({ "dialogues": [{ "id": "intro", "text": "Привет" }] }),
        json!({ "episodes": [{ "id": "intro", "price": 5 }] }),
        json!({ "name": "Cave", "cutscenes": [{ "id": "intro", "trigger": "door", "skippable": false }] }),
        json!({ "name": "Cave", "cutscenes": [{ "id": "intro" }] }),
        json!([{ "id": "guard", "script": "guard.lua" }, { "id": "cave", "theme": "dark" }]),
        json!([{ "id": "haste", "durationMs": 5000 }, { "id": "poison", "durationMs": 3000, "damage": 2 }]),
        json!({ "nodes": [{ "id": 1, "type": "entry" }, { "id": 2, "type": "boss" }], "edges": [[1, 2]] }),
        json!({ "episodes": [{ "id": "one", "nodes": [{ "x": 1, "y": 2 }] }] }),
        json!({ "instances": [{ "event": "wind" }] }),
        json!({ "arc": "Act 1", "events": ["a"] }),
        json!({ "id": "unlisted", "nodes": [{ "id": "start", "nodeType": "start" }] }),
    ] {
        assert_passed_over(data.to_string().as_bytes());
    }
}

#[test]
fn what_is_no_json_and_does_not_look_like_content_is_passed_over() {
    let huge = format!("{{\"tiles\": [{}0]}}", "0,".repeat(33 << 20));
    let lines = "{\"id\": 1, \"cutscenes\": [\"intro\"]}\n{\"id\": 2}\n";
    let locale = "{menu: 'Menu', cutscenes: {skip: 'Skip'}}";
    for other in ["", " \n", lines, locale, "{nodes: [{name: 'Fireball', cost: 0x2}]}", "\0\u{1}\u{2}", &huge] {
        assert_passed_over(other.as_bytes());
    }
}

#[test]
fn a_broken_file_that_looks_like_content_fails_check_while_the_rest_plays() {
    let huge = format!("{{\"cutscenes\": [{}]}}", " ".repeat(65 << 20));
    let unmarked_utf16 = "{\"cutscenes\": [{}]}".replace("", "\0");
    for broken in [
        r#"{"cutscenes": [{"id": "b""#,
        r#"{"id": "b", "lines": [{"text": "Нет"} {"text": "Да"}]}"#,
        r#"{"id": "b", "Image_Segments" : [{"path": "#,
        r#"{"nodes": [{"id": "a", "type": "entry"} {"#,
        r#"{"episodes": ["one.json" "two.json"]}"#,
        &unmarked_utf16,
        &huge,
    ] {
        let project = with_other_file(broken);
        assert!(project.run("check game").exits_with(1).text().contains("a.json"));
        assert!(project.run("trace game").succeeds().says(&["warning", "a.json"]).text().contains("Да"));
    }
}

#[test]
fn a_broken_file_is_an_error_where_it_is_named_or_nothing_else_loads() {
    let project = with_other_file(r#"{"cutscenes": ["#);
    project.run("trace game/scenes.json game/a.json").exits_with(1).says(&["error", "a.json"]);
    std::fs::remove_file(project.path("game/scenes.json")).unwrap();
    project.run("trace game").exits_with(1).says(&["error", "a.json"]);
}

#[test]
fn content_counts_however_little_or_misspelt_it_is() {
    let listed = |content: &Value| with_other_file(content.to_string()).run("check game").text();
    for content in [
        json!({ "cutscenes": { "id": "intro" } }),
        json!({ "cutscenes": [{ "id": "intro", "imageSegmnts": [], "note": "" }] }),
        json!({ "id": "intro", "durationMs": 100 }),
        json!({ "id": "intro", "lines": [{ "waitForConfirm": true }] }),
        json!({ "id": "intro", "comment": "", "durationMs": 100, "audio": [{ "path": "a.wav" }] }),
        json!({ "version": 1, "cutscenes": [{ "id": "other" }, { "id": "intro", "durationMs": 100 }] }),
        json!({ "ID": "intro", "lines": { "Text": "Нет" }, "note": "" }),
        json!([{ "id": "intro", "image_segments": [], "note": "" }]),
        json!({ "dialogues": [{ "id": "intro", "nodes": [{ "id": "end", "type": "End" }] }] }),
        json!({ "id": "intro", "episodes": [{ "id": "one", "nodes": [] }] }),
        json!({ "id": "intro", "nodes": [{ "id": "a", "type": "entry" }] }),
        json!({ "id": "intro", "nodes": [{ "id": "a", "type": "wait", "parameters": {} }] }),
        json!({ "arc": "intro", "instances": [{ "id": "a", "event": "meet" }] }),
    ] {
        assert!(listed(&content).contains("`intro` is used twice"), "{content}: {}", listed(&content));
    }
}

#[test]
fn a_file_that_is_named_need_not_be_plainly_content() {
    assert_eq!(with_other_file(r#"[{"id": "sword"}]"#).trace("game/a.json").only("started")["id"], "sword");
}

#[test]
fn notes_with_stars_for_bullets_are_no_cue_script() {
    let project = with_other_file("");
    project.write("game/notes.txt", "* cutscene: intro needs music\n* Include, at last, fonts\n");
    project.run("check --strict game").succeeds();
}

#[test]
fn a_part_of_one_named_file_may_be_named_too() {
    let project = Project::with(json!({ "id": "saga", "episodes": ["one.json"] }));
    project.json("one.json", json!({ "id": "one", "nodes": [{ "id": "start", "nodeType": "start" }] }));
    project.run("check one.json scene.json").succeeds();
}
