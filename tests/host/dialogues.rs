//! Dialogue files, and the runs nested in them.

use crate::content::{dialogue, project};
use crate::drivers::Served;
use crate::support::{GREEN, Project};
use serde_json::{Value, json};

fn line(id: &str, next: Option<&str>) -> Value {
    let mut line = json!({ "id": id, "type": "Line", "text": id });
    if let Some(next) = next {
        line["next"] = next.into();
    }
    line
}

#[test]
fn a_cutscene_plays_in_mid_conversation_on_the_dialogues_clock() {
    let trace = project().trace("talk.json scene.json --choose 1");
    let expected = "0 started, 0 line, 1000 choices, 2000 chosen, 2000 started, 2500 fade_in_complete, 2500 line, \
                    3500 line, 4700 finished, 4700 line, 5700 finished";
    assert_eq!(trace.outline().join(", "), expected);
    assert_eq!(trace.fields("started", "kind"), ["dialogue", "cutscene"]);
    assert_eq!(trace.only("choices")["options"], json!(["Никто", "Гонец", "Друг"]));
    assert_eq!(trace.only("chosen")["label"], "Гонец");
    assert_eq!(trace.fields("finished", "variables"), [json!(null), json!({})]);
}

#[test]
fn a_choice_without_next_ends_the_dialogue() {
    let trace = project().trace("talk.json scene.json --choose 0");
    assert_eq!(trace.outline()[3..], ["2000 chosen", "2000 finished"]);
}

#[test]
fn a_dialogue_begins_at_start_and_follows_next_rather_than_the_files_order() {
    let nodes = [line("a", None), line("b", Some("a")), line("c", None)];
    let project = Project::with(json!({ "dialogues": [{ "id": "talk", "start": "b", "nodes": nodes }] }));
    assert_eq!(project.trace("scene.json").fields("line", "text"), ["b", "a"]);
}

#[test]
fn a_choice_can_lead_back_to_itself() {
    let menu =
        json!({ "id": "menu", "type": "Choice", "choices": [{ "text": "Bye" }, { "text": "Again", "next": "a" }] });
    let project = Project::with(dialogue(json!([menu, line("a", Some("menu"))])));
    assert_eq!(project.trace("scene.json --choose 1,1,0").fields("chosen", "index"), [1, 1, 0]);
}

#[test]
fn a_lines_callback_runs_the_files_script() {
    let project = project();
    project.write("talk.lua", "function asked(line) cutscene.set('who', line.speaker) end");
    assert_eq!(project.trace("talk.json scene.json").only("finished")["variables"], json!({ "who": "Страж" }));
}

#[test]
fn a_mistake_in_a_dialogue_is_told_with_its_place_before_anything_plays() {
    let mistakes = [
        (json!([line("hello", Some("helo"))]), "helo"),
        (json!([line("twin", None), line("twin", None)]), "twin"),
        (json!([{ "id": "a", "type": "Lime" }]), "Lime"),
        (json!([{ "id": "a", "type": "CutsceneStart", "cutsceneId": "absent" }]), "absent"),
        (json!([{ "id": "a", "type": "Choice", "choices": [] }]), "choice"),
    ];
    for (nodes, word) in mistakes {
        let outcome = Project::with(dialogue(nodes)).run("trace scene.json").exits_with(1).says(&["scene.json:", word]);
        assert_eq!(outcome.text(), "");
    }
}

#[test]
fn a_dialogue_may_be_loaded_before_its_cutscene() {
    let project = project();
    project.json("talk.json", dialogue(json!([{ "id": "a", "type": "CutsceneStart", "cutsceneId": "late" }])));
    project.json("late.json", json!({ "id": "late", "durationMs": 100 }));
    let mut player = Served::offscreen(&project, "");
    assert!(player.refused("start", json!({ "id": "gate" })).contains("late"));
    player.ask("load", json!({ "path": "late.json" }));
    assert_eq!(player.start("gate").step(100).events().fields("finished", "id"), ["late", "gate"]);
}

#[test]
fn a_skip_stops_at_a_choice_and_inside_a_cutscene_ends_only_that() {
    let project = project();
    let mut player = Served::offscreen(&project, "");
    assert_eq!(player.start("gate").tell("skip").events().outline().last().unwrap(), "0 choices");
    player.ask("choose", json!({ "index": 1 }));
    let events = player.step(600).tell("skip").step(9000).tell("confirm").events();
    assert_eq!(events.outline()[7..], ["600 line skipped", "800 finished skipped", "800 line", "9600 finished"]);
}

#[test]
fn stop_finishes_nested_runs_from_the_inside_out() {
    let project = project();
    let mut player = Served::offscreen(&project, "");
    player.start("gate").tell("confirm").ask("choose", json!({ "index": 1 }));
    let events = player.step(100).tell("stop").events();
    assert_eq!(events.outline()[5..], ["100 finished skipped", "100 finished skipped"]);
    assert_eq!(events.fields("finished", "id"), ["intro", "gate"]);
}

#[test]
fn a_dialogue_shows_over_the_world() {
    let frame = project().frame("talk.json scene.json --world green.png --size 320x180 --at 500");
    let [_, rows] = frame.bounds(|pixel| pixel != GREEN).expect("a subtitle");
    assert!(rows.start > 90, "{rows:?}");
}
