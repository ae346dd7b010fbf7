//! What the player says, and how it exits, when the content, the command line or the machine is at fault.

use crate::support::{GREEN, Project, RED, Running, Screen};
use serde_json::{Value, json};
use std::process::Stdio;

const RENDER: &str = "render scene.json --at 0 --size 32x18 -o out.png";

fn with_layer(layer: Value) -> Project {
    Project::with(json!({ "id": "a", "imageSegments": [layer] }))
}

fn showing(path: &str) -> Project {
    with_layer(json!({ "path": path, "endMs": 1000 }))
}

#[test]
fn broken_json_is_shown_at_its_line_and_column() {
    let project = Project::new();
    project.write("scene.json", "{\n  \"id\": \"щи\" \"lines\": []\n}");
    let outcome = project.run("trace scene.json").exits_with(1).says(&["error", "scene.json:2:", "\"id\": \"щи\""]);
    assert_eq!(outcome.text(), "");
}

#[test]
fn a_file_that_is_absent_empty_binary_or_bottomless_is_an_error_that_names_it() {
    let project = Project::new();
    project.write("empty.json", "").write("other.json", r#"{ "name": 1 }"#).write("deep.json", "[".repeat(100_000));
    project.write("folder.json/a", "").plain("picture.png", RED);
    for file in ["absent.json", "empty.json", "other.json", "deep.json", "folder.json", "picture.png"] {
        project.run(&format!("trace {file}")).exits_with(1).says(&["error", file]);
    }
}

#[test]
fn a_file_cut_off_anywhere_is_an_error_and_no_panic() {
    let whole = r#"{"cutscenes":[{"id":"я\u0416","durationMs":1e3,/* a */"skippable":true}]}"#.as_bytes();
    let project = Project::new();
    for length in 0..whole.len() {
        project.write("scene.json", &whole[..length]).run("trace scene.json").exits_with(1).says(&["scene.json"]);
    }
    assert_eq!(project.write("scene.json", whole).trace("scene.json").times("finished"), [1000]);
}

#[test]
fn comments_trailing_commas_and_windows_encodings_load() {
    let text = "// a note\r\n{ \"id\": \"Маяк\", }\r\n";
    let utf16 = format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let windows_1251 = b"{ \"id\": \"\xcc\xe0\xff\xea\" }".to_vec();
    for bytes in [format!("\u{feff}{text}").into_bytes(), utf16, windows_1251] {
        assert_eq!(Project::new().write("scene.json", bytes).trace("scene.json").only("started")["id"], "Маяк");
    }
}

#[test]
fn a_wrong_value_is_an_error_at_its_place() {
    for (key, value, phrase) in [
        ("easing", json!("EaseInSin"), "EaseInSine"),
        ("startMs", json!(1000), "endMs"),
        ("fadeInMs", json!(-1), "fadeInMs"),
        ("endMs", json!(1e30), "endMs"),
        ("from", json!([1]), "from"),
    ] {
        let mut layer = json!({ "path": "a.png", "endMs": 1000 });
        layer[key] = value;
        with_layer(layer).run("trace scene.json").exits_with(1).says(&["error", "scene.json:", phrase]);
    }
}

#[test]
fn an_unknown_key_is_a_warning_with_the_nearest_known_one() {
    let project = Project::with(json!({ "id": "a", "duratoinMs": 5 }));
    project.run("trace scene.json").succeeds().says(&["warning", "scene.json:3:3", "durationMs"]);
}

#[test]
fn an_unknown_id_lists_the_known_ones() {
    let project = Project::with(json!([{ "id": "intro" }, { "id": "ending" }]));
    project.run("trace scene.json --id outro").exits_with(1).says(&["outro", "intro", "ending"]);
}

#[test]
fn a_missing_or_repeated_id_is_an_error() {
    Project::with(json!({ "cutscenes": [{ "durationMs": 5 }] })).run("trace scene.json").exits_with(1).says(&["`id`"]);
    let twice = Project::with(json!([{ "id": "twin" }, { "id": "twin" }]));
    twice.run("trace scene.json").exits_with(1).says(&["twin"]);
}

#[test]
fn a_broken_cutscene_does_not_block_its_neighbour() {
    let project = Project::with(json!([{ "id": "broken", "durationMs": -1 }, { "id": "sound" }]));
    project.run("trace scene.json").exits_with(1);
    assert_eq!(project.run("trace scene.json --id sound").succeeds().stderr, "");
}

#[test]
fn a_missing_picture_fails_a_render_but_not_a_trace() {
    let project = showing("lake.png");
    project.plain("lake.jpg", RED).run(RENDER).exits_with(1).says(&["lake.png", "scene.json:5:", "lake.jpg"]);
    assert!(!project.path("out.png").exists());
    assert_eq!(project.trace("scene.json").times("finished"), [1000]);
}

#[test]
fn a_damaged_picture_sound_or_font_is_an_error_that_names_it() {
    let project = showing("a.png");
    let whole = std::fs::read(project.picture("a.png", [99, 99], |x, y| [(x * y) as u8; 4]).path("a.png")).unwrap();
    project.write("a.ttf", "no font").run(&format!("{RENDER} --font a.ttf")).exits_with(1).says(&["a.ttf"]);
    for bytes in [&b"no picture"[..], &whole[..whole.len() / 2]] {
        project.write("a.png", bytes).run(RENDER).exits_with(1).says(&["a.png"]);
    }
    project.json("scene.json", json!({ "id": "a", "durationMs": 100, "audio": [{ "path": "a.ogg" }] }));
    project.write("a.ogg", "no sound").run("render scene.json -o out.wav").exits_with(1).says(&["a.ogg"]);
}

#[test]
fn an_asset_is_sought_from_the_file_s_folder_upwards_unless_a_root_is_given() {
    let project = Project::new();
    let cutscene = json!({ "id": "a", "imageSegments": [{ "path": "art/a.png", "endMs": 1000 }] });
    project.json("game/data/talk/scene.json", cutscene).plain("game/art/a.png", GREEN).plain("art/a.png", RED);
    project.frame("game/data/talk/scene.json --at 0 --size 32x18").assert_plain(GREEN);
    project.frame("game/data/talk/scene.json --at 0 --size 32x18 --root .").assert_plain(RED);
}

#[test]
fn a_path_typed_on_windows_is_found_with_a_warning() {
    showing("Art\\Lake.PNG").plain("art/lake.png", RED).run(RENDER).succeeds().says(&["warning", "art/lake.png"]);
}

#[test]
fn a_run_of_more_than_an_hour_needs_an_end() {
    let project = Project::with(json!({ "id": "a", "durationMs": 4_000_000 }));
    project.run("trace scene.json").exits_with(1).says(&["hour", "--to"]);
    assert_eq!(project.trace("scene.json --to 5000000").times("finished"), [4_000_000]);
}

#[test]
fn bad_usage_exits_with_2() {
    let project = Project::new();
    for line in [
        "",
        "dance",
        "trace --colour",
        "trace --fps 0",
        "trace --from 9 --to 3",
        "trace --set gold",
        "play --volume 2",
        "render --at 0",
        "render -o out.xyz",
        "render --at 0 -o a.png --size 0x5",
        "render --at 0 -o a.png --aspect 1:0",
        "render --at nan -o a.png",
    ] {
        let outcome = project.run(line).exits_with(2);
        assert!(outcome.stdout.is_empty() && !outcome.stderr.is_empty(), "{line}");
    }
}

#[test]
fn help_names_the_commands_and_the_exit_codes() {
    let help = Project::new().run("--help").succeeds().text();
    assert!(["play", "render", "trace", "list", "Exit codes"].iter().all(|word| help.contains(word)), "{help}");
}

#[test]
fn a_failed_write_exits_with_1() {
    let project = Project::new();
    project.write("file", "").run("render --at 0 --size 32x18 -o file/a.png").exits_with(1).says(&["file"]);
    let full = |_| std::fs::File::options().write(true).open("/dev/full").unwrap().into();
    Running::start_with(&mut project.command("trace"), full).finish().exits_with(1).says(&["stdout"]);
}

#[test]
fn a_closed_stdout_ends_the_program_quietly() {
    let project = Project::new();
    for line in ["trace", "list", "render --size 64x36 -o -"] {
        let closed = |_| Stdio::from(std::io::pipe().unwrap().1);
        assert_eq!(Running::start_with(&mut project.command(line), closed).finish().succeeds().stderr, "");
    }
}

#[test]
fn no_display_exits_with_3_and_says_what_to_do() {
    Project::new().run("play").exits_with(3).says(&["cannot open a window", "cutscene render"]);
}

#[test]
fn no_gpu_exits_with_3_and_says_what_to_install_but_does_not_hinder_a_trace() {
    let (screen, project) = (Screen::new([64, 36]), Project::new());
    let run = |line| {
        let drivers = ["VK_ICD_FILENAMES", "VK_DRIVER_FILES"].map(|name| (name, "/nonexistent"));
        screen.start(project.command(line).envs(drivers).env("WGPU_BACKEND", "vulkan")).finish()
    };
    for line in ["play", "render --at 0 -o a.png"] {
        run(line).exits_with(3).says(&["no GPU", "mesa-vulkan-drivers"]);
    }
    run("trace").succeeds();
}

#[test]
fn a_colour_is_hexadecimal_digits_alone() {
    for colour in ["+12345", "#+1234567"] {
        let project = Project::with(json!({ "id": "a", "theme": { "boxColor": colour } }));
        project.run("trace scene.json").exits_with(1).says(&["`boxColor` should be a colour"]);
    }
}

#[test]
fn a_speed_that_is_too_low_is_told_the_least() {
    let parameters = json!({ "character": "a", "target_x": 0, "target_y": 0, "speed": 0.0005 });
    let nodes = json!([{ "id": "in", "type": "entry" }, { "id": "go", "type": "move", "parameters": parameters }]);
    Project::with(json!({ "nodes": nodes })).run("trace scene.json").exits_with(1).says(&["use 0.001 or more"]);
}
