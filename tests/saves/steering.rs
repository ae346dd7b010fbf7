//! Listing, starting part of the way in, variables and unchanged frames.

use crate::runs::{line, load, play, read, restore, step};
use crate::story::content::cutscene;
use crate::support::Project;
use cutscene::{Json, Start};
use serde_json::json;
use std::time::Duration;

fn film() -> Project {
    let lines =
        json!([{ "text": "A", "durationMs": 1000 }, { "text": "<i>B</i>", "durationMs": 1000, "speeker": "Ян" }]);
    Project::with(json!({ "id": "film", "lines": lines }))
}

#[test]
fn the_list_has_a_length_only_where_no_input_decides_it_and_the_warnings_have_places() {
    let project = film();
    project.json("talk.json", json!({ "id": "talk", "lines": [{ "text": "A", "waitForConfirm": true }] }));
    let library = load(&project);

    let lengths: Json = library.list().iter().map(|entry| json!([entry["id"], entry["lengthMs"]])).collect();
    assert_eq!(lengths, json!([["film", 2000], ["talk", null]]));
    let [warning] = &library.warnings()[..] else { panic!("{:?}", library.warnings()) };
    assert!(warning["code"] == "unknown-key" && warning["line"].as_u64() > Some(1), "{warning}");
}

#[test]
fn a_start_part_of_the_way_in_reports_nothing_that_it_passed() {
    let mut start = Start::default();
    start.at = Duration::from_millis(1500);
    start.skippable = Some(false);
    start.variables = json!({ "gold": 3 });

    let project = film();
    let mut run = load(&project).start("film", &start).unwrap();
    assert_eq!(step(&mut run, 0).all("line").len(), 0);
    let status = run.status();
    assert_eq!(json!([status["t"], status["skippable"], status["line"]["plain"]]), json!([1500, false, "B"]));

    let (mut run, _) = restore(&project, &run.save().unwrap());
    run.set_key("escape", true).unwrap();
    assert_eq!(run.status()["skippable"], false);
    assert_eq!(step(&mut run, 5000).only("finished")["variables"], json!({ "gold": 3 }));
}

#[test]
fn variables_are_set_removed_and_kept_by_a_state_with_nothing_playing() {
    let project = cutscene("One. | Золота {gold}.");
    let mut run = play(&project);
    for (name, value) in [("gold", json!(4)), ("key", json!(true)), ("key", Json::Null)] {
        run.set_variable(name, value).unwrap();
    }
    assert!(run.set_variable("bag", json!([])).is_err());
    read(&mut run, 1);
    assert_eq!(line(&run), "Золота 4.");

    run.stop();
    let (run, events) = restore(&project, &run.save().unwrap());
    assert_eq!((run.is_playing(), events.0.len(), run.variables()), (false, 0, json!({ "gold": 4 })));
}

#[test]
fn an_unchanged_frame_is_not_given_again() {
    let mut run = play(&film());
    let mut is_drawn_after = |ms, width| {
        step(&mut run, ms);
        run.render_if_changed(width, 90).unwrap().is_some()
    };
    let drawn = [(400, 160), (100, 160), (0, 161), (1000, 161), (1, 161)].map(|(ms, width)| is_drawn_after(ms, width));
    assert_eq!(drawn, [true, false, true, true, false]);
}

#[test]
fn the_backlog_does_not_outlast_its_run() {
    let mut run = play(&film());
    run.set_key("backlog", true).unwrap();
    step(&mut run, 5000);
    for is_down in [false, true] {
        run.set_key("backlog", is_down).unwrap();
        assert!(run.render(64, 36).unwrap().iter().all(|byte| *byte == 0));
    }
}
