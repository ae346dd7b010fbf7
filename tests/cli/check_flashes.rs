//! `check --flashes`.

use crate::check::findings;
use crate::support::{Project, Running};
use serde_json::{Value, json};

/// A white layer whose tint swaps between two colours every so many milliseconds, for two seconds.
fn strobe([one, other]: [&str; 2], ms: u32) -> Value {
    let key = |at, tint| json!({ "atMs": at, "tint": tint, "easing": "Hold" });
    json!({ "color": "#fff", "endMs": 2000, "loop": true, "keys": [key(0, one), key(ms, other), key(2 * ms, one)] })
}

fn fast_strobe_with(fields: Value) -> Value {
    let mut layer = strobe(["#000", "#fff"], 100);
    layer.as_object_mut().unwrap().extend(fields.as_object().unwrap().clone());
    layer
}

fn over_grey(layers: &[Value]) -> Value {
    let grey = [json!({ "color": "#808080", "endMs": 2000 })];
    json!({ "id": "a", "imageSegments": ([&grey, layers].concat()) })
}

fn flashes_in(project: &Project) -> Vec<Value> {
    findings(project, "--flashes scene.json").into_iter().filter(|found| found["code"] == "flashes").collect()
}

fn flashes(content: Value) -> bool {
    !flashes_in(&Project::with(content)).is_empty()
}

/// The line of the file that a finding points at.
fn line_of(project: &Project, found: &Value) -> String {
    let text = String::from_utf8(project.read("scene.json")).unwrap();
    text.lines().nth(found["line"].as_u64().unwrap() as usize - 1).unwrap().into()
}

#[test]
fn each_stretch_is_told_once_with_its_time_and_its_layer() {
    let later = fast_strobe_with(json!({ "color": "#eee", "startMs": 60_000, "endMs": 61_000 }));
    let project = Project::with(over_grey(&[fast_strobe_with(json!({})), later]));

    let found = flashes_in(&project);
    let [first, second] = &found[..] else { panic!("{found:#?}") };
    assert!(first["message"].as_str().unwrap().starts_with("from 100 ms to 2000 ms"), "{first}");
    assert!(second["message"].as_str().unwrap().starts_with("from 60100 ms"), "{second}");
    assert!(line_of(&project, first).contains("#fff") && line_of(&project, second).contains("#eee"));
}

#[test]
fn slow_faint_or_small_flashing_passes() {
    assert!(!flashes(over_grey(&[strobe(["#000", "#fff"], 200)])));
    assert!(!flashes(over_grey(&[strobe(["#707070", "#808080"], 100)])));
    assert!(!flashes(over_grey(&[fast_strobe_with(json!({ "width": 128, "height": 128 }))])));
    assert!(flashes(over_grey(&[fast_strobe_with(json!({ "width": 136, "height": 136 }))])));
}

#[test]
fn red_flashes_count_though_the_brightness_holds() {
    let found = flashes_in(&Project::with(over_grey(&[strobe(["#a00000", "#505050"], 100)])));
    assert!(found[0]["message"].as_str().unwrap().contains("flashes red"), "{found:?}");
}

#[test]
fn effects_are_drawn_and_blamed() {
    let flash = |index| json!({ "atMs": 100 + index * 200, "effect": "flash", "durationMs": 150 });
    let project = Project::with(json!({ "id": "a", "durationMs": 1500, "events": Vec::from_iter((0..6).map(flash)) }));
    assert!(line_of(&project, &flashes_in(&project)[0]).contains("\"atMs\": 100"));
}

#[test]
fn a_fine_pattern_that_inverts_is_not_averaged_away() {
    let project = Project::with(over_grey(&[json!({ "path": "%d.png", "fps": 10, "endMs": 1200, "place": {} })]));
    for frame in 0..2 {
        let chequer = |x, y| if (x + y + frame) % 2 == 0 { [0, 0, 0, 255] } else { [255; 4] };
        project.picture(&format!("{frame}.png"), [300, 200], chequer);
    }
    assert_eq!(flashes_in(&project).len(), 1);
}

#[test]
fn what_loops_behind_a_waiting_line_is_seen() {
    let lines = json!([{ "text": "Well?", "waitForConfirm": true }]);
    assert!(flashes(
        json!({ "id": "a", "imageSegments": [fast_strobe_with(json!({ "endMs": 200 }))], "lines": lines })
    ));
}

#[test]
fn a_layer_that_allows_flashes_hides_no_others() {
    let allowed = fast_strobe_with(json!({ "allow": ["flashes"] }));
    assert!(!flashes(over_grey(std::slice::from_ref(&allowed))));
    assert!(flashes(over_grey(&[fast_strobe_with(json!({})), allowed])));
    assert!(!flashes(json!({ "id": "a", "imageSegments": [fast_strobe_with(json!({}))], "allow": ["flashes"] })));
}

#[test]
fn the_search_of_a_very_long_cutscene_ends_and_says_so() {
    let project = Project::with(json!({ "id": "a", "imageSegments": [{ "color": "#123", "endMs": 86_400_000 }] }));
    let found = findings(&project, "--flashes scene.json");
    assert!(found.len() == 1 && found[0]["message"].as_str().unwrap().contains("first 10 minutes"), "{found:?}");
}

#[test]
fn only_the_flag_needs_a_gpu() {
    let project = Project::with(json!({ "id": "a", "imageSegments": [fast_strobe_with(json!({}))] }));
    let without_gpu = |line| {
        let drivers = ["VK_ICD_FILENAMES", "VK_DRIVER_FILES"].map(|name| (name, "/nonexistent"));
        Running::start(project.command(line).envs(drivers).env("WGPU_BACKEND", "vulkan")).finish()
    };

    without_gpu("check --strict scene.json").succeeds();
    assert!(without_gpu("check --flashes --json scene.json").exits_with(3).text().contains("no-gpu"));
}
