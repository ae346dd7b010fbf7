//! Lines, effects, callbacks and signals at a time, in a layered cutscene.

use crate::support::{BLACK, BLUE, Frame, Project, RED};
use serde_json::{Value, json};

fn storm() -> Project {
    let project = Project::with(json!({
        "id": "storm",
        "lines": [
            { "text": "1", "startMs": 700, "durationMs": 500 },
            { "text": "2", "startMs": 1500, "durationMs": 100 },
        ],
        "events": [
            { "atMs": 2000, "signal": "door", "params": { "open": true } },
            { "atMs": 1000, "luaCallback": "thunder" },
            { "atMs": 1000, "signal": "rain" },
        ],
    }));
    project.write("scene.lua", "function thunder(call) cutscene.set('heard', call.time) end");
    project
}

/// Two seconds of blue, at ten frames a second.
fn film_of(events: Value, options: &str) -> Vec<Frame> {
    let layer = json!({ "path": "blue.png", "endMs": 2000 });
    let project = Project::with(json!({ "id": "a", "imageSegments": [layer], "events": events, "endFadeOutMs": 1000 }));
    project.plain("blue.png", BLUE).film(&format!("scene.json --fps 10 {options}"), [32, 18])
}

/// The code and the message of each of `check`'s findings, but for the gap of a cutscene that has no layers.
fn findings(project: &Project) -> Vec<String> {
    let output = project.run("check scene.json --json").text();
    let findings = output.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
    findings
        .filter(|finding| finding["code"] != "gap")
        .map(|each| format!("{} {}", each["code"], each["message"]))
        .collect()
}

#[test]
fn lines_and_events_come_at_their_times_and_the_last_ends_the_content() {
    let trace = storm().trace("scene.json");
    let expected =
        ["700 line", "1000 call", "1000 variable", "1000 signal", "1500 line", "2000 signal", "2000 finished"];
    assert_eq!(trace.outline()[2..], expected);
    assert_eq!(*trace.only("call"), json!({ "event": "call", "t": 1000, "callback": "thunder" }));
    assert_eq!(trace.fields("signal", "params"), [json!({}), json!({ "open": true })]);
    assert_eq!(trace.only("variable")["value"], 1000);
}

#[test]
fn a_skip_delivers_what_remains_in_order_of_time() {
    let trace = storm().trace("scene.json --skip-at 100");
    let expected = ["line", "call", "variable", "signal", "line", "signal", "finished"];
    assert_eq!(trace.outline()[2..], expected.map(|name| format!("100 {name} skipped")));
}

#[test]
fn events_keep_to_the_clock_through_the_opening_and_a_waiting_line() {
    let project = Project::with(json!({
        "id": "a", "fadeInMs": 400,
        "lines": [{ "text": "1", "startMs": 100, "waitForConfirm": true }, { "text": "2", "startMs": 5000 }],
        "events": [{ "atMs": 200, "signal": "a" }, { "atMs": 600, "signal": "b" }],
    }));
    let trace = project.trace("scene.json");
    assert_eq!(trace.times("signal"), [200, 600]);
    assert_eq!(trace.times("line"), [400, 5000]);
}

#[test]
fn the_box_is_hidden_between_lines_on_screen_and_in_subtitle_files() {
    let project = storm();
    let frames = project.film("scene.json --fps 10", [320, 180]);
    frames[5].assert_plain(BLACK);
    assert!(frames[10] != frames[5]);
    frames[14].assert_plain(BLACK);

    project.run("render scene.json -o a.srt").succeeds();
    let expected = "1\n00:00:00,700 --> 00:00:01,200\n1\n\n2\n00:00:01,500 --> 00:00:01,600\n2\n\n";
    assert_eq!(String::from_utf8(project.read("a.srt")).unwrap(), expected);
}

#[test]
fn an_effect_has_its_length_strength_and_colour() {
    let flash = json!({ "atMs": 200, "effect": "flash", "color": "#f00", "strength": 0.5, "durationMs": 200 });
    let fade = json!({ "atMs": 1000, "effect": "fade_white", "color": "#f00", "strength": 10 });
    let frames = film_of(json!([flash, fade]), "");
    for (frame, colour) in [(1, BLUE), (2, [128, 0, 128]), (4, BLUE), (11, RED), (14, RED), (15, BLUE)] {
        frames[frame].assert_plain(colour);
    }
}

#[test]
fn a_skip_drops_the_effects_that_are_under_way_or_to_come() {
    let events = json!([{ "atMs": 0, "effect": "flash", "durationMs": 2000 }, { "atMs": 600, "effect": "fade_white" }]);
    assert!(film_of(events, "--skip-at 500")[5..] == film_of(json!([]), "--skip-at 500")[5..]);
}

#[test]
fn the_last_picture_holds_until_the_last_event() {
    film_of(json!([{ "atMs": 3000, "signal": "late" }]), "")[29].assert_plain(BLUE);
}

#[test]
fn check_finds_missing_callbacks_late_lines_and_effects_that_are_never_seen() {
    let project = storm();
    assert_eq!(findings(&project), [""; 0]);

    let lines = json!([{ "text": "1", "durationMs": 1200 }, { "text": "2", "startMs": 900, "durationMs": 100 }]);
    let events = json!([{ "atMs": 0, "luaCallback": "thundr" }, { "atMs": 2000, "effect": "shake" }]);
    let found = findings(project.json("scene.json", json!({ "id": "a", "lines": lines, "events": events })));
    assert_eq!(found.len(), 3, "{found:?}");
    for words in [["late-line", "until 1200 ms"], ["missing-callback", "`thunder`"], ["unseen-effect", "2500 ms"]] {
        assert!(found.iter().any(|finding| words.iter().all(|word| finding.contains(word))), "{words:?} in {found:?}");
    }
}

#[test]
fn a_malformed_event_is_an_error_that_says_what_to_write() {
    for (event, words) in [
        (json!({ "signal": "a" }), "`atMs` is missing"),
        (json!({ "atMs": 0 }), "does nothing"),
        (json!({ "atMs": 0, "signal": " " }), "`signal` is missing"),
        (json!({ "atMs": 0, "effect": "shake", "signal": "a" }), "an event of its own"),
        (json!({ "atMs": 0, "effect": "shaek" }), "did you mean `shake`"),
        (json!({ "atMs": 0, "effect": "shake", "strength": 11 }), "from 0 to 10"),
    ] {
        let outcome = Project::with(json!({ "id": "a", "events": [event] })).run("trace scene.json");
        assert!(outcome.code == Some(1) && outcome.stderr.contains(words), "{}", outcome.stderr);
    }
}

#[test]
fn a_games_own_events_in_a_folder_are_not_content() {
    let project = Project::with(json!({ "id": "a", "events": [{ "atMs": 5, "signal": "go" }] }));
    project.json("quest.json", json!({ "id": "quest", "events": [{ "on": "enter" }] }));
    project.json("table.json", json!({ "cutscenes": [{ "id": "boss", "event": "won" }] }));
    let listed = project.run("list .").succeeds().text();
    assert!(!listed.contains("quest") && !listed.contains("boss"), "{listed}");
    assert_eq!(project.trace(".").times("signal"), [5]);
}
