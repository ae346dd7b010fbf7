//! Scenes among everything else: served, watched, exported, and started by stories and dialogues.

use crate::content::*;
use crate::support::{BLUE, GREEN, Project, RED, Running, Screen, Trace, is_near};
use serde_json::{Value, json};
use std::io::Write;

/// The events of `serve` after it has started `scene` and obeyed these.
fn served(project: &Project, commands: &[Value]) -> Trace {
    let mut player = Running::start(&mut project.command("serve --offscreen --size 320x180"));
    let start = [json!({ "command": "load", "path": "scene.json" }), json!({ "command": "start", "id": "scene" })];
    start.iter().chain(commands).for_each(|line| writeln!(player.child.stdin.as_ref().unwrap(), "{line}").unwrap());
    let trace = Trace::parse(&player.finish().succeeds().stdout);
    assert!(trace.0.iter().all(|line| line["ok"] != false), "{trace:?}");
    trace
}

fn timed(command: &str, ms: u32) -> Value {
    json!({ "command": command, "ms": ms })
}

#[test]
fn seeking_either_way_shows_what_playing_to_that_moment_does() {
    let project = tree("sequence(ann:icon('x'), ann:go_to(bob), ann:icon(), bob:say('Hello', 3000))");
    let frame = |path| json!({ "command": "frame", "path": path });
    let [early, late] = [1500, 5000];
    let forwards = [timed("step", early), frame("early"), timed("seek", late), frame("sought-late")];
    let backwards = [timed("seek", early), frame("sought-early"), timed("step", late - early), frame("late")];
    served(&project, &[forwards, backwards].concat());
    assert!(
        project.read("early") == project.read("sought-early") && project.read("late") == project.read("sought-late")
    );
    assert!(project.read("early") != project.read("late"));
}

#[test]
fn a_served_skip_passes_waiting_lines_and_leaves_actors_at_their_goals() {
    let nodes = [say("a", "ann", "One", 0.0), say("b", "bob", "Two", 0.0), walk("c", "ann", [900, 300])];
    let project = Project::with(graph(&nodes, "in>a>c>out in>b>c"));
    let trace = served(&project, &[timed("step", 400), json!({ "command": "skip" })]);
    assert_eq!(actions(&trace).last().unwrap(), "400 end move ann 900,300");
    assert_eq!(trace.only("finished")["skipped"], true);
}

#[test]
fn each_confirm_ends_one_waiting_line_the_oldest_first() {
    let project = Project::with(graph(&[say("a", "ann", "One", 0.0), say("b", "bob", "Two", 0.0)], "in>a>out in>b"));
    let turn = [timed("step", 100), json!({ "command": "confirm" })];
    let trace = served(&project, &[turn.clone(), turn].concat());
    assert_eq!(actions(&trace)[2..], ["100 end dialogue ann 100,300", "200 end dialogue bob 500,300"]);
}

#[test]
fn a_dialogue_and_a_story_each_start_a_scene_and_go_on_after_it() {
    let project = tree("ann:go_to(300, 300)");
    let talk = json!([
        { "id": "a", "type": "CutsceneStart", "cutsceneId": "scene", "next": "b" },
        { "id": "b", "type": "Line", "text": "After" },
    ]);
    let start = json!([{ "eventType": "play_cutscene", "params": { "id": "scene" } }]);
    let story = json!([
        { "id": "s", "nodeType": "start", "branches": [{ "targetNodeId": "a" }] },
        { "id": "a", "nodeType": "event", "eventActions": start, "branches": [{ "targetNodeId": "b" }] },
        { "id": "b", "nodeType": "dialogue", "dialogueLines": [{ "text": "After" }] },
    ]);
    project.json("talk.json", json!({ "dialogues": [{ "id": "talk", "nodes": talk }] }));
    project.json("story.json", json!({ "episodes": [{ "id": "one", "nodes": story }] }));
    for file in ["talk.json", "story.json"] {
        assert_eq!(project.trace(&format!("{file} scene.json")).times("line"), [2000], "{file}");
        let skipped = project.trace(&format!("{file} scene.json --skip-at 500"));
        assert_eq!((skipped.times("line"), &actions(&skipped)[1][..]), (vec![500], "500 end move ann 300,300"));
    }
}

#[test]
fn subtitle_files_have_overlapping_lines_in_order_and_a_stopped_one_ends_early() {
    let project = tree("sequence(race(ann:say('One', 9000), sequence(wait(500), bob:say('Two', 1000))), wait(2000))");
    project.run("render scene.json -o out.srt").succeeds();
    let expected = "1\n00:00:00,000 --> 00:00:01,500\nAnn: One\n\n2\n00:00:00,500 --> 00:00:01,500\nBob: Two\n\n";
    assert_eq!(String::from_utf8(project.read("out.srt")).unwrap(), expected);
}

#[test]
fn two_actors_who_say_the_same_words_at_once_keep_their_own_times() {
    let project = tree("parallel(ann:say('Hey', 1000), bob:say('Hey', 3000))");
    project.run("render scene.json -o out.srt").succeeds();
    let expected = "1\n00:00:00,000 --> 00:00:01,000\nAnn: Hey\n\n2\n00:00:00,000 --> 00:00:03,000\nBob: Hey\n\n";
    assert_eq!(String::from_utf8(project.read("out.srt")).unwrap(), expected);
}

#[test]
fn saving_the_cast_or_a_tree_under_watch_changes_the_picture() {
    let (screen, project) = (Screen::new([640, 360]), tree("wait(1e6)"));
    let mut content: Value = serde_json::from_slice(&project.read("scene.json")).unwrap();
    content["cast"] = Value::Null;
    let cast = |image| {
        let ann =
            json!({ "x": 640, "y": 450, "scale": 10, "image": image, "animations": { "go": { "sheet": "b.png" } } });
        json!({ "actors": { "ann": ann, "bob": { "x": 0, "y": 0 } } })
    };
    project.plain("r.png", RED).plain("g.png", GREEN).plain("b.png", BLUE);
    project.json("scene.json", content).json("cast.json", cast("r.png"));
    let _window = screen.play(&project, "scene.json --watch --size 640x360");
    let shows = |colour| screen.wait_to_show(&format!("{colour:?}"), |frame| is_near(frame.at(320, 130), colour));
    shows(RED);
    project.json("cast.json", cast("g.png"));
    shows(GREEN);
    project.write("scene.lua", script("ann:gesture('go', 1e6)"));
    shows(BLUE);
}

#[test]
fn both_samples_pass_a_strict_check_and_play_without_a_warning() {
    let project = Project::new();
    for (name, least_beats) in [("meeting", 0), ("parcel", 4)] {
        let file = format!("{}/assets/samples/stage/{name}.json", env!("CARGO_MANIFEST_DIR"));
        let run = |line| Running::start(project.command(line).arg(&file)).finish().succeeds();
        run("check --strict");
        let trace = Trace::parse(&run("trace").stdout);
        assert!(trace.all("warning").is_empty() && trace.all("beat").len() >= least_beats && length(&trace) > 0);
    }
}
