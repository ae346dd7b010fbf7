//! Transitions between backgrounds, and portraits that are shown without speaking.

use crate::content::*;
use crate::support::{BLACK, BLUE, Frame, GREEN, Project, RED, is_near};
use serde_json::{Value, json};

const SIZE: &str = "--size 320x180 --no-subtitles";

fn painted(project: Project) -> Project {
    project.plain("red.png", RED).plain("green.png", GREEN).plain("blue.png", BLUE);
    project.picture("masks/top.png", [32, 18], |_, y| if y < 9 { [255; 4] } else { [0, 0, 0, 255] });
    project
}

/// Red gives way to green from one second on, at ten frames a second.
fn film(transition: &str) -> Vec<Frame> {
    let project = cutscene(&format!("*BG: red | *WAIT: 1 | *TRANSITION: {transition} | *BG: green | *WAIT: 3"));
    painted(project).film("scene.cues --fps 10", [320, 180])
}

fn events(actions: &[(&str, Value)]) -> Value {
    let actions: Value = actions.iter().map(|(name, params)| json!({ "eventType": name, "params": params })).collect();
    json!({ "eventActions": actions })
}

#[test]
fn a_background_dissolves_fades_through_black_or_cuts() {
    film("dissolve, 2")[20].assert_plain([128, 128, 0]);
    film("cut, 2")[10].assert_plain(GREEN);

    let frames = film("Fade,2");
    for (frame, colour) in [(10, RED), (15, [128, 0, 0]), (20, BLACK), (25, [0, 128, 0]), (30, GREEN)] {
        frames[frame].assert_plain(colour);
    }
}

#[test]
fn a_wipe_or_a_mask_uncovers_the_new_background() {
    for (name, first, last) in [
        ("right", [10, 90], [310, 90]),
        ("up", [160, 170], [160, 10]),
        ("iris", [160, 90], [5, 5]),
        ("masks\\top", [160, 10], [160, 170]),
    ] {
        let frames = film(&format!("{name}, 2"));
        frames[10].assert_plain(RED);
        assert!(is_near(frames[20].at(first[0], first[1]), GREEN), "{name}");
        assert!(is_near(frames[20].at(last[0], last[1]), RED), "{name}");
        frames[30].assert_plain(GREEN);
    }
}

#[test]
fn a_wipe_takes_a_background_away_too() {
    let project = painted(cutscene("*BG: red | *TRANSITION: right, 2 | *BG: none"));
    let frame = project.frame(&format!("scene.cues --at 1000 --world blue.png {SIZE}"));
    assert!(is_near(frame.at(10, 90), BLUE) && is_near(frame.at(310, 90), RED));
}

#[test]
fn a_missing_mask_is_a_warning_and_a_dissolve_and_a_damaged_one_is_refused_before_the_start() {
    film("clouds.png, 2")[20].assert_plain([128, 128, 0]);

    let project = cutscene("a | *TRANSITION: clouds.png");
    assert!(project.run("trace scene.cues").succeeds().stderr.contains("cannot find `clouds.png`"));
    let outcome = project.write("clouds.png", "no picture").run("render scene.cues --at 0 -o a.png");
    assert!(outcome.code == Some(1) && outcome.stderr.contains("clouds.png"));
}

#[test]
fn what_shows_waits_for_a_transition_and_what_is_heard_does_not() {
    let project =
        cutscene("*TRANSITION: fade, 2 | *BG: a | *BELL: 1 | *WAIT: 0.5 | one | *BG: a | two | *BG: b | *BG: none");
    let trace = project.trace("scene.cues");
    assert_eq!(trace.times("signal"), [0, 0]);
    assert_eq!(trace.times("line"), [2000, 3000]);
    assert_eq!(trace.times("finished"), [8000, 8000]);
}

#[test]
fn a_transition_holds_through_later_cutscenes_and_lasts_half_a_second_by_default() {
    let project = script(
        "*TRANSITION: iris | *CUTSCENE | *BG: a | one | *END_CUTSCENE | *CUTSCENE | *BG: b | two | *END_CUTSCENE",
    );
    assert_eq!(project.trace("scene.cues").times("line"), [500, 2000]);
}

#[test]
fn a_skip_neither_waits_for_a_transition_nor_leaves_one_running() {
    for rest in ["", "*BG: red | two | *BG: green |"] {
        let project = painted(cutscene(&format!("*TRANSITION: fade, 9 | *BG: green | one | {rest} {}", menu(&["a"]))));
        assert_eq!(project.trace("scene.cues --skip-at 100").times("choices"), [100]);
        project.frame(&format!("scene.cues --skip-at 100 --at 200 {SIZE}")).assert_plain(GREEN);
    }
}

#[test]
fn a_save_resumes_at_once_and_keeps_its_transition() {
    for name in ["down", "masks/top.png"] {
        let project = painted(cutscene(&format!("*TRANSITION: {name}, 2 | *BG: red | {} | *BG: green", menu(&["a"]))));
        project.trace("scene.cues --save save.json");

        let trace = project.trace("scene.cues --save save.json");
        assert_eq!(trace.times("choices"), [0]);
        let half_way = trace.times("finished")[0] - 1000;
        let frame = project.frame(&format!("scene.cues --save save.json --at {half_way} {SIZE}"));
        assert!(is_near(frame.at(160, 10), GREEN) && is_near(frame.at(160, 170), RED), "{name}");
    }
}

#[test]
fn show_stages_a_portrait_and_keeps_the_speaker() {
    let project = cutscene("*BOB, 4 | *SHOW: ANN, 2, happy | a | *show: ann, leave | b");
    project.picture("Characters/ANN/happy.png", [120, 480], |_, _| [255, 0, 0, 255]);
    assert_eq!(project.trace("scene.cues").fields("line", "speaker"), ["BOB", "BOB"]);

    let frames = project.film("scene.cues --fps 2", [320, 180]);
    assert!(is_near(frames[1].at(96, 80), [158, 0, 0]), "she does not listen");
    assert!(is_near(frames[3].at(96, 80), BLACK));
}

#[test]
fn both_cues_reach_the_game_as_signals() {
    let trace = cutscene("*TRANSITION: fade, 1 | *Show: ANN, 2").trace("scene.cues");
    assert_eq!(trace.fields("signal", "name"), ["TRANSITION", "Show"]);
    assert_eq!(trace.fields("signal", "params"), [json!({ "value": "fade, 1" }), json!({ "value": "ANN, 2" })]);
}

#[test]
fn a_cue_that_does_not_fit_is_only_a_signal() {
    let cues =
        ["TRANSITION:", "TRANSITION: swirl, 1", "TRANSITION: fade, slow", "SHOW:", "SHOW: map, big", "SHOW: map, 9"];
    for cue in cues {
        let project = painted(cutscene(&format!("*{cue} | *BG: red | a")));
        project.run("check scene.cues --strict").succeeds();
        let trace = project.trace("scene.cues");
        assert_eq!((trace.times("signal"), trace.times("line")), (vec![0], vec![0]), "{cue}");
    }
}

#[test]
fn check_names_the_cause_where_a_cue_just_fails_to_fit() {
    for (cue, words) in [
        ("*TRANSITION: disolve", "did you mean `dissolve`"),
        ("*TRANSITION: wipeleft, 1", "did you mean `left`"),
        ("*TRANSITION: fade 1.5", "fade, 1`"),
        ("*TRANSITION: fade, 0,5", "write 0.5"),
        ("*TRANSITION: fade, 500", "from 0 to 60"),
        ("*TRANSITON: fade", "did you mean `TRANSITION`"),
        ("*ANN | *SHOW: ANN, 6", "outside 1 to 5"),
        ("*ANN | *SHOW: ANN", "no position"),
    ] {
        let said = cutscene(cue).run("check scene.cues").succeeds().text();
        assert!(said.contains(words) && said.contains("as a signal"), "{said}");
    }
}

#[test]
fn check_names_the_cause_where_a_storys_event_just_fails_to_fit() {
    let actions = [("transition", json!({ "type": "fade" })), ("show", json!({ "character": "alise", "position": 2 }))];
    let mut content = saga(&[episode("one", &[node("do", "event", &["z"], events(&actions)), end("z")])]);
    content["characters"] = json!([{ "id": "alice" }]);

    let said = Project::with(content).run("check scene.json").succeeds().text();
    assert!(said.contains(r#""name": "fade""#) && said.contains("did you mean `alice`"), "{said}");
}

#[test]
fn a_story_has_both_as_events() {
    let actions = [
        ("transition", json!({ "name": "right", "duration": "2" })),
        ("show", json!({ "character": "alice", "position": "far", "emotion": "glad" })),
        ("show", json!({ "character": "the map", "position": 2 })),
        ("transition", json!({ "name": ["the game's"] })),
        ("transition", json!(7)),
    ];
    let talk = |id, next| {
        node(id, "dialogue", &[next], json!({ "sceneTemplateId": "inn", "dialogueLines": [{ "text": id }] }))
    };
    let mut content = saga(&[episode(
        "one",
        &[node("do", "event", &["a"], events(&actions)), talk("a", "b"), talk("b", "z"), end("z")],
    )]);
    content["sceneTemplates"] = json!([{ "id": "inn", "background": "green.png", "slots": { "far": 5 } }]);
    content["characters"] = json!([{ "id": "alice", "expressions": { "glad": "glad.png" } }]);
    let project = painted(Project::with(content));
    project.picture("glad.png", [120, 480], |_, _| [255, 0, 0, 255]);

    project.run("check scene.json --strict").succeeds();
    let trace = project.trace("scene.json");
    assert_eq!(trace.fields("signal", "params"), actions.map(|(_, params)| params));
    assert_eq!(trace.times("line"), [2000, 3000]);

    let frame = project.frame(&format!("scene.json --at 1000 {SIZE}"));
    assert!(is_near(frame.at(10, 90), GREEN) && is_near(frame.at(240, 90), BLACK) && is_near(frame.at(288, 90), RED));
}

#[test]
fn no_position_cuts_a_portrait_off() {
    let project = cutscene("*ANN, 1 | *WAIT: 1 | *ANN, 5 | *WAIT: 1");
    project.picture("Characters/ANN/default.png", [400, 480], |_, _| [255, 0, 0, 255]);
    let frames = project.film("scene.cues --fps 2", [320, 180]);
    let columns = |frame: usize| frames[frame].bounds(|pixel| pixel == RED).unwrap()[0].clone();
    assert_eq!([columns(1), columns(3)], [0..100, 220..320]);
}
