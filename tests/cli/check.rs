//! `check`, and the project that `new` makes.

use crate::support::{Project, on_terminal};
use serde_json::{Value, json};

/// `a.png` and `b.png` are opaque, `half.png` half so, and `clear.png` not at all; `wide.png` is a panorama.
/// None is a flat colour, which may be enlarged.
pub fn project(content: Value) -> Project {
    let project = Project::with(content);
    let striped = |alpha| move |x: u32, _| [9 + (x % 2) as u8 * 40, 9, 9, alpha];
    for (name, alpha) in [("a.png", 255), ("b.png", 255), ("half.png", 128), ("clear.png", 0)] {
        project.picture(name, [1280, 720], striped(alpha));
    }
    project.picture("wide.png", [1280, 360], striped(255)).picture("tiny.png", [32, 18], striped(255));
    project
}

/// A layer shows `a.png` for the first second, unless it says otherwise.
pub fn layers(mut layers: Value) -> Value {
    for layer in layers.as_array_mut().unwrap().iter_mut().filter_map(Value::as_object_mut) {
        layer.entry("path").or_insert("a.png".into());
        layer.entry("endMs").or_insert(1000.into());
    }
    json!({ "id": "scene", "imageSegments": layers })
}

pub fn findings(project: &Project, arguments: &str) -> Vec<Value> {
    let text = project.run(&format!("check --json {arguments}")).text();
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

/// The only finding is of this kind, has a place and a cure, and holds the phrase.
#[track_caller]
pub fn assert_finds_in(project: &Project, kind: &str, phrase: &str) {
    let all = findings(project, "scene.json");
    let [found] = &all[..] else { panic!("not one finding: {all:#?}") };
    let [severity, code, message] = ["severity", "code", "message"].map(|key| found[key].as_str().unwrap());
    assert_eq!(format!("{severity} {code}"), kind, "{found}");
    assert!(message.contains(phrase) && message.contains("; "), "{found}");
    assert!(found["file"] == "scene.json" && found["line"].is_u64() && found["column"].is_u64(), "{found}");
}

#[track_caller]
pub fn assert_finds(content: Value, kind: &str, phrase: &str) {
    assert_finds_in(&project(content), kind, phrase);
}

#[track_caller]
pub fn assert_sound(content: Value) {
    assert_eq!(project(content).run("check --strict scene.json").text(), "nothing wrong in 1 file\n");
}

#[test]
fn a_missing_or_repeated_id_is_an_error() {
    assert_finds(json!({ "lines": [{ "text": "a" }] }), "error missing-key", "`id`");
    assert_finds(json!([{ "id": "a" }, { "id": "a" }]), "error repeated-id", "`a`");
}

#[test]
fn an_impossible_time_is_an_error() {
    assert_finds(layers(json!([{ "startMs": 1000 }])), "error bad-value", "`endMs`");
    assert_finds(layers(json!([{ "fadeInMs": -5 }])), "error bad-value", "`fadeInMs`");
}

#[test]
fn an_unknown_easing_or_key_comes_with_the_nearest_known_one() {
    assert_finds(layers(json!([{ "easing": "EaseInOutSign" }])), "error bad-value", "EaseInOutSine");
    assert_finds(layers(json!([{ "fadInMs": 5 }])), "warning unknown-key", "fadeInMs");
}

#[test]
fn a_missing_or_half_written_asset_is_an_error() {
    assert_finds(layers(json!([{ "path": "wide.jpg" }])), "error missing-asset", "wide.png");
    let project = project(layers(json!([{}])));
    let whole = project.read("a.png");
    assert_finds_in(project.write("a.png", &whole[..whole.len() / 2]), "error unreadable-asset", "a.png");
    project.json("scene.json", json!({ "id": "a", "audio": [{ "path": "a.wav" }] })).tone("a.wav", 440, 2000);
    assert_finds_in(project.write("a.wav", &project.read("a.wav")[..9000]), "error unreadable-asset", "a.wav");
}

#[test]
fn a_cancelled_pan_comes_with_the_least_scale_that_frees_it() {
    let pan = |scale: f64| {
        layers(json!([{ "from": { "centerX": 0.35, "scale": scale }, "to": { "centerX": 0.6, "scale": scale } }]))
    };
    assert_finds(pan(1.0), "warning cancelled-pan", "1.43");
    assert_sound(pan(1.43));
}

#[test]
fn a_pan_that_is_cancelled_one_way_only_says_which() {
    let pan = |y: f64| layers(json!([{ "path": "wide.png", "from": {}, "to": { "centerX": 0.7, "centerY": y } }]));
    assert_sound(pan(0.5));
    assert_finds(pan(0.6), "warning cancelled-pan", "the vertical part of this pan has no effect");
}

#[test]
fn a_scale_below_one_another_shape_and_soft_art_are_warnings() {
    assert_finds(layers(json!([{ "from": { "scale": 0.8 } }])), "warning small-scale", "0.8");
    assert_finds(layers(json!([{ "width": 900, "height": 900 }])), "warning other-shape", "1280 x 720");
    assert_finds(layers(json!([{ "path": "tiny.png" }])), "warning enlarged", "640 x 360");
    assert_sound(layers(json!([{ "width": 1920, "height": 1080, "to": { "scale": 2 } }])));
}

#[test]
fn a_layer_that_is_covered_or_clear_is_never_seen() {
    assert_finds(layers(json!([{}, { "path": "b.png" }])), "warning unseen-layer", "opaque layers");
    assert_finds(layers(json!([{}, { "path": "clear.png" }])), "warning unseen-layer", "transparent");
    assert_sound(layers(json!([{}, { "path": "half.png" }])));
    assert_sound(layers(json!([{}, { "path": "b.png", "fadeInMs": 500 }])));
}

#[test]
fn a_stretch_with_no_layer_is_a_warning() {
    assert_finds(layers(json!([{}, { "startMs": 1200, "endMs": 2000 }])), "warning gap", "from 1000 to 1200 ms");
}

fn cross_fade(lower: Value) -> Value {
    layers(json!([lower, { "path": "b.png", "startMs": 500, "endMs": 2000, "fadeInMs": 500 }]))
}

#[test]
fn a_cross_fade_dips_unless_the_lower_layer_stays_opaque() {
    assert_finds(cross_fade(json!({ "fadeOutMs": 500 })), "warning dip", "keep the lower layer opaque");
    assert_sound(cross_fade(json!({})));
}

#[test]
fn a_cross_fade_dips_if_the_lower_layer_ends_too_soon() {
    assert_finds(cross_fade(json!({ "endMs": 700 })), "warning dip", "1000");
}

#[test]
fn a_finding_about_a_layer_shows_the_line_that_names_its_picture() {
    let text = project(cross_fade(json!({ "fadeOutMs": 500 }))).run("check scene.json").text();
    assert!(text.contains(r#""path": "a.png""#), "{text}");
}

#[test]
fn a_fade_through_black_is_taken_as_meant() {
    assert_sound(cross_fade(json!({ "endMs": 500, "fadeOutMs": 200 })));
}

#[test]
fn a_line_that_is_too_fast_too_long_or_cannot_be_drawn_is_a_warning() {
    let saying = |line| json!({ "id": "a", "lines": [line] });
    assert_finds(saying(json!({ "text": "Much too quick.", "durationMs": 300 })), "warning fast-line", "1500 ms");
    assert_finds(saying(json!({ "text": "word ".repeat(200) })), "warning long-line", "pages");
    assert_finds(saying(json!({ "text": "猫" })), "warning missing-glyph", "猫");
}

#[test]
fn a_callback_is_missed_only_where_there_is_a_script() {
    let content = json!({ "id": "a", "lines": [{ "text": "a", "luaCallback": "ring_bel" }] });
    assert_sound(content.clone());
    let project = project(content);
    assert_finds_in(project.write("scene.lua", "function ring_bell() end"), "warning missing-callback", "`ring_bell`");
}

#[test]
fn all_findings_come_at_once_in_the_order_of_the_file() {
    let project = project(json!({}));
    let rows = [
        r#"{ "id": "сцена", "imageSegments": ["#,
        r#"  { "path": "lost.png", "endMs": 1000 },"#,
        r#"  { "path": "half.png", "endMs": 1000, "easing": "?","#,
        r#"    "from": { "scale": 0.5 } } ] }"#,
    ];
    let found = findings(project.write("scene.json", rows.join("\n")), "scene.json");
    let places: Vec<_> = found.iter().map(|each| json!([each["code"], each["line"], each["column"]])).collect();
    assert_eq!(json!(places), json!([["missing-asset", 2, 13], ["bad-value", 3, 50], ["small-scale", 4, 13]]));
    let keys: Vec<_> = found[0].as_object().unwrap().keys().collect();
    assert_eq!(keys, ["severity", "code", "file", "line", "column", "message"]);
    let outcome = project.run("check scene.json").exits_with(1);
    assert!(outcome.text().contains(rows[1]) && outcome.text().ends_with("2 errors and 1 warning\n"));
    assert_eq!(outcome.stderr, "");
}

#[test]
fn warnings_fail_only_under_strict() {
    let project = project(layers(json!([{ "path": "tiny.png" }])));
    project.run("check scene.json").succeeds();
    project.run("check scene.json --strict").exits_with(1);
    project.run("check scene.json --strict --size 64x36").succeeds();
}

#[test]
fn a_folder_is_one_library_and_its_other_json_is_left_alone() {
    let (project, node) = (Project::new(), json!({ "id": "a", "type": "CutsceneStart", "cutsceneId": "shot" }));
    project.json("game/talk.json", json!({ "dialogues": [{ "id": "talk", "nodes": [node] }] }));
    project.json("game/deep/shot.json", json!({ "id": "shot" })).json("game/settings.json", json!({ "volume": 1 }));
    assert!(project.run("check game").succeeds().text().ends_with("nothing wrong in 2 files\n"));
    project.json("game/twin.json", json!({ "id": "shot" })).write("game/broken.json", "{ \"cutscenes\": [");
    let codes: Vec<_> = findings(&project, "game").iter().map(|each| each["code"].clone()).collect();
    assert_eq!(codes, ["json", "repeated-id"]);
}

#[test]
fn findings_are_coloured_on_a_terminal_only() {
    let project = project(layers(json!([{ "path": "lost.png" }])));
    let shown = |no_colour: &str| {
        let mut check = project.command("check scene.json");
        check.env("NO_COLOR", no_colour).env("TERM", "xterm");
        on_terminal(check).1
    };
    assert!(shown("").contains("\x1b[31merror"));
    assert!(shown("1").starts_with("error: "));
    assert!(project.run("check scene.json").text().starts_with("error: "));
}

#[test]
fn the_demo_passes_strictly() {
    let mut check = Project::new().command("check --strict assets/demo");
    let outcome = crate::support::Running::start(check.current_dir(env!("CARGO_MANIFEST_DIR"))).finish();
    assert!(outcome.text().contains("nothing wrong"), "{}", outcome.text());
    outcome.succeeds();
}

#[test]
fn a_new_project_passes_strictly_and_runs_its_script() {
    let project = Project::new();
    project.run("new film").succeeds().says(&["--watch"]);
    project.run("check --strict film").succeeds();
    let trace = project.trace("film/cutscenes.json");
    assert_eq!(trace.only("signal")["name"], "bell_rang");
    assert!(trace.all("warning").is_empty());
}

#[test]
fn a_schema_is_not_named_as_passed_over() {
    let project = Project::new();
    project.run("new film").succeeds();
    assert_eq!(project.run("check film").text(), "nothing wrong in 1 file\n");
}

#[test]
fn new_refuses_a_folder_that_is_not_empty() {
    let project = Project::new();
    project.write("film/notes.txt", "mine").run("new film").exits_with(1).says(&["not an empty folder"]);
    assert_eq!(project.names_in("film"), ["notes.txt"]);
}
