//! Mistakes in layers, and their limits.

use super::{frame, layers};
use crate::support::{Project, RED};
use serde_json::{Value, json};

/// The severity, the code and the message of the one thing that `check` finds wrong with how a layer is written.
#[track_caller]
fn finding(layer: Value) -> String {
    let output = layers(json!([layer])).run("check --json scene.json").text();
    let findings = output.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
    let is_of_writing = |finding: &Value| finding["severity"] == "error" || finding["code"] == "unknown-key";

    let [only] = &findings.filter(is_of_writing).collect::<Vec<_>>()[..] else { panic!("{output}") };
    assert!(only["line"].is_number(), "{only}");
    ["severity", "code", "message"].map(|field| only[field].as_str().unwrap()).join(" ")
}

#[track_caller]
fn assert_finds(layer: Value, words: &[&str]) {
    let finding = finding(layer);
    assert!(words.iter().all(|word| finding.contains(word)), "{finding}");
}

#[test]
fn a_key_in_the_wrong_place_is_told_where_it_belongs() {
    assert_finds(json!({ "path": "dot.png", "keys": [{ "atMs": 0, "x": 5 }] }), &["warning", "`x`", "\"place\""]);
    assert_finds(json!({ "path": "dot.png", "parallax": 0.5 }), &["warning", "`parallax`", "\"place\""]);
    assert_finds(json!({ "color": "#fff", "x": 5 }), &["warning", "move it into"]);
    assert_finds(json!({ "path": "dot.png", "place": {}, "to": { "scale": 2 } }), &["warning", "`to`", "keys"]);
    assert_finds(json!({ "color": "#fff", "enter": { "wipe": "up" } }), &["warning", "`enter`", "fadeInMs"]);
    assert_finds(json!({ "color": "#fff", "keys": [{ "atMs": 0, "opacty": 1 }] }), &["warning", "`opacity`"]);
}

#[test]
fn a_picture_with_a_colour_beside_it_still_shows() {
    let layer = json!({ "path": "red.png", "color": "#00f" });
    frame(layers(json!([layer])).plain("red.png", RED), 0).assert_plain(RED);
    assert_finds(json!({ "path": "dot.png", "color": "#00f" }), &["warning", "`color`", "two layers"]);
}

#[test]
fn a_bad_value_is_an_error_with_its_cure() {
    let white = |key: &str, value: Value| json!({ "color": "#fff", "fadeInMs": 100, key: value });
    assert_finds(json!({ "place": {} }), &["error missing-key", "`particles`"]);
    assert_finds(white("keys", json!([{ "x": 1 }])), &["error missing-key", "`atMs`"]);
    assert_finds(white("sway", json!({ "x": 1 })), &["error missing-key", "`periodMs`"]);
    assert_finds(white("sway", json!({ "periodMs": 0 })), &["error bad-value", "`periodMs`"]);
    assert_finds(white("easing", json!([2, 0, 1, 1])), &["error bad-value", "from 0 to 1"]);
    assert_finds(white("easing", json!("EaseOutBounse")), &["error bad-value", "`EaseOutBounce`"]);
    assert_finds(white("blend", json!("overlay")), &["error bad-value", "`multiply`"]);
    assert_finds(white("enter", json!({ "softness": 1 })), &["error missing-key", "`wipe`"]);
    assert_finds(white("enter", json!({ "mask": "none.png" })), &["error missing-asset"]);
    assert_finds(white("mask", json!("none.png")), &["error missing-asset"]);
    assert_finds(json!({ "particles": { "preset": "hail" } }), &["error bad-value", "`rain`"]);
    assert_finds(json!({ "layers": [{ "color": "#fff", "startMs": 1500 }] }), &["error", "group's start"]);
}

fn nested(depth: usize) -> Value {
    (0..depth).fold(json!({ "color": "#f00" }), |inner, _| json!({ "layers": [inner], "saturation": 1.0001 }))
}

#[test]
fn depth_keys_and_particles_play_up_to_their_limits_and_are_refused_past_them() {
    let keyed = |count| json!({ "color": "#f00", "keys": vec![json!({ "atMs": 0, "opacity": 1 }); count] });
    let snow = |count| json!({ "particles": { "preset": "snow", "count": count } });
    frame(&layers(json!([snow(10_000), keyed(10_000), nested(16)])), 0).assert_plain(RED);

    assert_finds(nested(17), &["error limit", "16"]);
    assert_finds(keyed(10_001), &["error limit", "10000"]);
    assert_finds(snow(10_001), &["error limit", "10000"]);
    assert_finds(json!({ "layers": vec![snow(10_000); 11] }), &["error limit", "100000"]);
}

#[test]
fn a_file_that_has_the_games_own_data_under_these_names_still_plays() {
    let own = json!({ "camera": "main", "canvas": "hud", "letterbox": true, "events": ["boss_seen", { "flag": 1 }] });
    let mut content = json!({ "id": "a", "imageSegments": [{ "path": "red.png", "endMs": 9, "opacity": 255 }] });
    content.as_object_mut().unwrap().extend(own.as_object().unwrap().clone());
    let project = Project::with(content);
    frame(project.plain("red.png", RED), 0).assert_plain(RED);

    let said = project.run("check scene.json").succeeds().text();
    assert!(said.matches("is ignored").count() == 4 && said.contains("of 255, write 1"), "{said}");
}

#[test]
fn a_games_own_cameras_are_not_taken_for_cutscenes() {
    let project = Project::with(json!({ "id": "a", "lines": [{ "text": "Hello" }] }));
    project.json("levels.json", json!([{ "id": "cave", "camera": "follow", "canvas": "wide" }]));
    project.run("check .").succeeds();
}
