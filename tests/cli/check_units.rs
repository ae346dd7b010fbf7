//! `check` on numbers in the wrong unit.

use crate::check::{assert_finds, assert_finds_in, assert_sound, findings, layers, project};
use crate::support::Project;
use serde_json::{Value, json};

const UNITS: &str = "warning units";

/// A layer over a picture that lasts three seconds.
fn on_top(mut layer: Value) -> Value {
    layer.as_object_mut().unwrap().entry("endMs").or_insert(3000.into());
    layers(json!([{ "endMs": 3000 }, layer]))
}

fn placed(path: &str, place: Value) -> Value {
    on_top(json!({ "path": path, "place": place }))
}

fn cutscene_with(key: &str, value: Value) -> Value {
    let mut cutscene = placed("half.png", json!({}));
    cutscene[key] = value;
    cutscene
}

fn script_findings(cue: &str) -> Vec<String> {
    let project = Project::new();
    project.write("a.cues", format!("*CUTSCENE: a\n{cue}\nHello.\n*END_CUTSCENE\n"));
    findings(&project, "a.cues").iter().map(|found| format!("{} {}", found["code"], found["message"])).collect()
}

#[test]
fn seconds_in_a_key_of_milliseconds_get_the_number_that_was_meant() {
    assert_finds(layers(json!([{ "endMs": 5 }])), UNITS, "write 5000");
    assert_finds(layers(json!([{ "endMs": 45, "to": { "scale": 1.2 } }])), UNITS, "write 45000");
    assert_finds(layers(json!([{ "startMs": 2, "endMs": 3000 }])), UNITS, "write 2000");
    assert_finds(layers(json!([{ "fadeInMs": 0.5 }])), UNITS, "write 500");
    assert_finds(layers(json!([{ "keys": [{ "atMs": 0, "scale": 1 }, { "atMs": 2.5, "scale": 2 }] }])), UNITS, "2500");
    assert_finds(layers(json!([{ "sway": { "periodMs": 4, "opacity": 0.1 } }])), UNITS, "write 4000");

    assert_finds(cutscene_with("endFadeOutMs", json!(1)), UNITS, "write 1000");
    assert_finds(cutscene_with("lines", json!([{ "text": "Hello there.", "durationMs": 3 }])), UNITS, "write 3000");
    assert_finds(cutscene_with("events", json!([{ "atMs": 1.1, "signal": "door" }])), UNITS, "write 1100");
}

#[test]
fn a_percentage_gets_its_share_and_no_advice_that_follows_from_it() {
    assert_finds(layers(json!([{ "from": { "centerX": 50, "scale": 1.2 }, "to": {} }])), UNITS, "write 0.5");
    assert_finds(layers(json!([{ "from": { "centerY": 540 } }])), UNITS, "not in pixels");
    assert_finds(layers(json!([{ "from": { "scale": 120 } }])), UNITS, "write 1.2");
    assert_finds(layers(json!([{ "keys": [{ "atMs": 0, "scale": 1 }, { "atMs": 900, "scale": 150 }] }])), UNITS, "1.5");
    assert_finds(placed("a.png", json!({ "scale": 80 })), UNITS, "write 0.8");
    assert_finds(placed("half.png", json!({ "anchorY": 100 })), UNITS, "write 1");
    assert_finds(cutscene_with("camera", json!({ "zoom": 130 })), UNITS, "write 1.3");
    assert_finds(layers(json!([{ "opacity": 80 }])), "warning bad-value", "write 0.8");
}

#[test]
fn a_slip_in_one_layer_leaves_the_advice_on_another() {
    let content = layers(json!([{ "path": "tiny.png" }, { "path": "half.png", "from": { "scale": 120 } }]));
    let codes: Vec<_> = findings(&project(content), "scene.json").iter().map(|found| found["code"].clone()).collect();
    assert_eq!(codes, ["enlarged", "units"]);
}

#[test]
fn a_number_that_is_refused_gets_the_hint_too() {
    const ERROR: &str = "error bad-value";

    assert_finds(layers(json!([{ "saturation": 40 }])), ERROR, "write 0.4");
    assert_finds(layers(json!([{ "opacity": "50%" }])), ERROR, "write 0.5");
    assert_finds(layers(json!([{ "fadeInMs": "2s" }])), ERROR, "write 2000");
    assert_finds(layers(json!([{ "sway": { "periodMs": 0.5, "opacity": 0.1 } }])), ERROR, "write 500");
    assert_finds(on_top(json!({ "startMs": 2000, "endMs": 5 })), ERROR, "write 5000");

    let loud = project(cutscene_with("audio", json!([{ "path": "a.wav", "volume": 80 }])));
    assert_finds_in(loud.tone("a.wav", 440, 100), ERROR, "write 0.8");
    loud.run("play scene.json --volume 50").exits_with(2).says(&["write 0.5"]);
}

#[test]
fn honest_short_times_and_large_scales_are_left_alone() {
    let cut = json!([{ "atMs": 0, "opacity": 0, "easing": "Hold" }, { "atMs": 1, "opacity": 1 }]);
    assert_sound(on_top(json!({ "path": "half.png", "endMs": 40, "fadeOutMs": 20 })));
    assert_sound(on_top(json!({ "path": "half.png", "keys": cut })));
    assert_sound(on_top(json!({ "path": "tiny.png", "place": { "scale": 64 }, "smooth": false, "opacity": 0.5 })));
    assert_sound(cutscene_with("events", json!([{ "atMs": 16.7, "effect": "flash", "durationMs": 40 }])));
    assert_sound(json!({ "id": "a", "imageSegments": [{ "path": "a.png", "endMs": 1 }], "lines": [{ "text": "a" }] }));

    let strip = project(placed("strip.png", json!({ "scaleX": 960 })));
    strip.picture("strip.png", [2, 64], |_, y| [y as u8 * 4, 0, 0, 255]).run("check --strict scene.json").succeeds();

    let click = project(cutscene_with("audio", json!([{ "path": "a.wav", "fadeInMs": 5 }])));
    click.tone("a.wav", 440, 100).run("check --strict scene.json").succeeds();
}

#[test]
fn milliseconds_in_a_script_get_their_seconds() {
    let slips = [
        ("*WAIT: 500", "units", "write 0.5"),
        ("*EFFECT: flash, 80", "units", "write 0.08"),
        ("*BGM: none, 2000", "units", "write 2"),
        ("*TRANSITION: fade, 800", "near-miss", "write 0.8"),
        ("*WAIT: 90000", "bad-value", "write 90"),
        ("*WAIT: 500ms", "bad-value", "write 0.5"),
    ];
    for (cue, code, hint) in slips {
        let found = script_findings(cue);
        assert!(found.len() == 1 && found[0].contains(code) && found[0].contains(hint), "{found:?}");
    }
    assert_eq!(script_findings("*WAIT: 30\n*WAIT: 120\n*EFFECT: fade_black, 10"), [""; 0]);
}

#[test]
fn milliseconds_in_a_graph_get_their_seconds() {
    let wait = json!({ "id": "b", "type": "wait", "parameters": { "duration": 1500 } });
    let nodes = json!([{ "id": "a", "type": "entry" }, wait, { "id": "c", "type": "exit" }]);
    let connections = json!([{ "from_node": "a", "to_node": "b" }, { "from_node": "b", "to_node": "c" }]);
    assert_finds(json!({ "nodes": nodes, "connections": connections }), UNITS, "write 1.5");
}

#[test]
fn an_odd_number_plays_as_it_is_written_and_without_a_word() {
    let outcome = project(layers(json!([{ "endMs": 5 }]))).run("trace scene.json").succeeds();
    assert_eq!(outcome.stderr, "");
}

#[test]
fn a_flat_colour_may_be_enlarged() {
    let project = project(layers(json!([{ "path": "flat.png" }])));
    project.plain("flat.png", [200, 30, 30]).run("check --strict scene.json").succeeds();

    project.picture("flat.png", [32, 18], |x, y| [200, 30, 30, if [x, y] == [31, 17] { 0 } else { 255 }]);
    assert_finds_in(&project, "warning enlarged", "40.0 times");
}
