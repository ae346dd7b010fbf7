//! When things happen in a layered cutscene.

use crate::support::Project;
use serde_json::{Value, json};

/// Lines at 1000 and 4000, closing fades from 8000, and the end at 9000.
fn lecture() -> Value {
    json!({
        "id": "lecture", "durationMs": 8000, "onFadeInCallback": "revealed",
        "fadeOutMs": 400, "fadeInMs": 600, "endFadeOutMs": 700, "endFadeInMs": 300,
        "lines": [
            { "speaker": "Аида", "text": "Добрый день.", "durationMs": 3000, "luaCallback": "greeted" },
            { "text": "Все садятся.", "durationMs": 2500 },
        ],
    })
}

fn lecture_with(key: &str, value: Value) -> Project {
    let mut cutscene = lecture();
    cutscene[key] = value;
    Project::with(cutscene)
}

fn lines(lines: Value) -> Project {
    Project::with(json!({ "id": "talk", "lines": lines }))
}

#[test]
fn a_cutscene_opens_speaks_and_closes() {
    let expected = [
        json!({ "event": "started", "t": 0, "id": "lecture", "kind": "cutscene" }),
        json!({ "event": "fade_in_complete", "t": 1000, "id": "lecture", "callback": "revealed" }),
        json!({ "event": "line", "t": 1000, "speaker": "Аида", "text": "Добрый день.", "callback": "greeted",
                "plain": "Добрый день." }),
        json!({ "event": "line", "t": 4000, "speaker": "", "text": "Все садятся.", "callback": "",
                "plain": "Все садятся." }),
        json!({ "event": "finished", "t": 9000, "id": "lecture", "skipped": false, "variables": {} }),
    ];
    assert_eq!(Project::with(lecture()).trace("scene.json").0, expected);
}

#[test]
fn an_id_alone_is_a_cutscene_of_no_length() {
    let trace = Project::with(json!({ "id": "bare" })).trace("scene.json");
    assert_eq!(trace.outline(), ["0 started", "0 fade_in_complete", "0 finished"]);
}

#[test]
fn a_layer_that_ends_late_lengthens_the_cutscene() {
    let project = lecture_with("imageSegments", json!([{ "path": "a.png", "startMs": 100, "endMs": 12_000 }]));
    assert_eq!(project.trace("scene.json").times("finished"), [13_000]);
}

#[test]
fn lines_that_outlast_the_content_put_off_the_closing_fades() {
    assert_eq!(lecture_with("durationMs", json!(2000)).trace("scene.json").times("finished"), [7500]);
}

#[test]
fn an_untimed_line_lasts_by_its_characters_and_at_least_a_second_and_a_half() {
    let trace = lines(json!([{ "text": "Да." }, { "text": "ж".repeat(35), "durationMs": 0 }])).trace("scene.json");
    assert_eq!(trace.times("line"), [0, 1500]);
    assert_eq!(trace.times("finished"), [1500 + 2059]);
}

#[test]
fn a_waiting_line_ignores_its_duration_and_ends_on_a_confirm() {
    let project = lines(json!([{ "text": "a", "waitForConfirm": true, "durationMs": 50 }, { "text": "b" }]));
    assert_eq!(project.trace("scene.json").times("line"), [0, 1000]);
    assert_eq!(project.trace("scene.json --confirm-after 7000").times("line"), [0, 7000]);
}

#[test]
fn a_skip_fires_what_is_left_at_once_and_then_closes() {
    let trace = Project::with(lecture()).trace("scene.json --skip-at 200");
    let passed_over = ["200 fade_in_complete skipped", "200 line skipped", "200 line skipped"];
    assert_eq!(trace.outline()[1..4], passed_over);
    assert_eq!(trace.outline()[4..], ["1200 finished skipped"]);
}

#[test]
fn a_skip_comes_after_the_events_due_at_its_time() {
    let trace = Project::with(lecture()).trace("scene.json --skip-at 1000");
    assert_eq!(
        trace.outline()[1..],
        ["1000 fade_in_complete", "1000 line", "1000 line skipped", "2000 finished skipped"]
    );
}

#[test]
fn a_skip_during_the_closing_fades_does_nothing() {
    let project = Project::with(lecture());
    assert_eq!(project.trace("scene.json --skip-at 8200"), project.trace("scene.json"));
}

#[test]
fn a_cutscene_that_is_not_skippable_refuses_the_gesture() {
    let project = lecture_with("skippable", json!(false));
    assert_eq!(project.trace("scene.json --skip-at 2000"), project.trace("scene.json"));
}

#[test]
fn a_range_includes_its_start_and_excludes_its_end() {
    let trace = Project::with(lecture()).trace("scene.json --from 1000 --to 4000");
    assert_eq!(trace.outline(), ["1000 fade_in_complete", "1000 line"]);
}

#[test]
fn a_file_may_be_a_database_an_array_or_one_cutscene() {
    let expected = Project::with(lecture()).trace("scene.json");
    for content in [json!({ "cutscenes": [lecture()] }), json!([lecture()])] {
        assert_eq!(Project::with(content).trace("scene.json"), expected);
    }
}

#[test]
fn the_first_cutscene_plays_unless_an_id_names_another_from_any_file() {
    let project = Project::with(json!([lecture(), { "id": "second" }]));
    project.json("more.json", json!({ "id": "third" }));
    assert_eq!(project.trace("scene.json more.json").only("started")["id"], "lecture");
    assert_eq!(project.trace("scene.json more.json --id third").only("started")["id"], "third");
}

#[test]
fn list_gives_each_id_with_its_kind_and_length() {
    let listing = Project::with(json!([lecture(), { "id": "b", "durationMs": 250 }])).run("list scene.json").succeeds();
    let words = listing.text().split_whitespace().collect::<Vec<_>>().join(" ");
    assert_eq!(words, "lecture cutscene 9000 ms b cutscene 250 ms");
}

#[test]
fn the_demo_runs_from_any_folder_without_a_warning() {
    let project = Project::new();
    assert_eq!(project.run("trace").succeeds().stderr, "");
    let trace = project.trace("");
    assert_eq!(trace.fields("warning", "message"), [""; 0]);
    assert!(trace.fields("audio", "channel").contains(&json!("music")));
    assert!(trace.all("line").len() > 3 && trace.times("finished")[0] > 20_000);
}
