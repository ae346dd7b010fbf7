//! `--save`: resuming, outliving edits, and leaving alone what it cannot read.

use crate::content::*;
use crate::support::{BLUE, Project, RED, Trace, is_near};
use serde_json::{Value, json};

const SCRIPT: &str = "scene.cues --save save.json";
const STORY: &str = "scene.json --save save.json";

/// A copy of kept content and of its save, which a run would write over. Never change the kept files.
fn kept(file: &str, save: &str) -> Project {
    let project = Project::new();
    let read = |name| std::fs::read(format!("{}/tests/story/saves/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap();
    project.write(file, read(file)).write("save.json", read(save));
    project
}

fn warnings(trace: &Trace) -> String {
    Value::from(trace.fields("warning", "message")).to_string()
}

#[test]
fn a_version_1_save_of_a_story_resumes_with_its_variables_and_dice() {
    let trace = kept("ferry.json", "ferry.v1.save").trace("ferry.json --save save.json");
    assert_eq!(trace.fields("episode", "id"), ["river"]);
    assert_eq!(texts(&trace), ["3 coins, trust 1, 2 oars.", "Rain."]);
    assert_eq!(warnings(&trace), "[]");
}

#[test]
fn a_version_1_save_of_a_script_resumes_with_its_stage_music_and_used_options() {
    let project = kept("market.cues", "market.v1.save");
    project.plain("stalls.png", BLUE).picture("Characters/ANN/happy.png", [120, 480], |_, _| [255, 0, 0, 255]);
    let frame = project.frame("market.cues --save save.json --at 500 --size 320x180");
    assert!(is_near(frame.at(32, 80), RED) && is_near(frame.at(300, 20), BLUE));
    let trace = project.trace("market.cues --save save.json");
    assert_eq!(trace.only("choices")["options"], json!(["Apples", "Cheese"]));
    assert_eq!(trace.fields("audio", "path")[0], "fair");
    assert_eq!(texts(&trace), ["That makes 3."]);
}

#[test]
fn a_save_outlives_new_nodes_and_new_choices() {
    let project = story(&[say("hello", "menu"), ask("menu", &["a", "z"]), say("a", "z"), end("z")]);
    project.trace(STORY);
    let edited = [say("new", "menu"), say("a", "z"), say("b", "z"), ask("menu", &["b", "a"]), end("z")];
    let trace = project.json("scene.json", saga(&[episode("one", &edited)])).trace(STORY);
    assert_eq!((texts(&trace).concat(), warnings(&trace)), ("b".into(), "[]".into()));
}

#[test]
fn a_save_whose_place_is_gone_resumes_at_its_episodes_start_and_says_so() {
    let first = [set("pay", "out", &[change("gold", "set", "4")]), link("out", json!([{ "targetEpisodeId": "two" }]))];
    let with = |nodes: &[Value]| saga(&[episode("one", &first), episode("two", nodes)]);
    let project =
        Project::with(with(&[set("walk", "menu", &[change("steps", "set", "9")]), ask("menu", &["z"]), end("z")]));
    project.trace(STORY);
    let trace = project.json("scene.json", with(&[say("{gold} {steps}", "z"), end("z")])).trace(STORY);
    assert_eq!(texts(&trace), ["4 0"]);
    assert!(warnings(&trace).contains("start of `two`"));
}

#[test]
fn a_script_resumes_at_the_menu_with_its_labels_or_else_at_its_cutscenes_start() {
    let with =
        |labels| format!("*CUTSCENE: a | a | *END_CUTSCENE | *CUTSCENE: b | b | {} | *END_CUTSCENE", menu(labels));
    let project = script(&with(&["x", "y"]));
    project.trace(SCRIPT);
    rewrite(&project, &with(&["new", "x", "y"]));
    assert_eq!(said(&project, SCRIPT), ["new!"]);
    rewrite(&project, &with(&["other"]));
    let trace = project.trace(SCRIPT);
    assert_eq!(texts(&trace), ["b", "other!"]);
    assert!(warnings(&trace).contains("start of `b`"));
}

#[test]
fn of_two_menus_with_the_same_labels_the_saved_one_is_resumed_after_either_gains_an_option() {
    let with = |first, second| format!("*CUTSCENE | {} | between | {} | *END_CUTSCENE", menu(first), menu(second));
    let (plain, longer) = (&["yes", "no"][..], &["yes", "no", "maybe"][..]);
    for (until, lines) in [(500, 3), (9000, 1)] {
        for edited in [with(longer, plain), with(plain, longer)] {
            let project = script(&with(plain, plain));
            project.trace(&format!("{SCRIPT} --to {until}"));
            rewrite(&project, &edited);
            assert_eq!(said(&project, SCRIPT).len(), lines, "saved by {until} ms, and now {edited}");
        }
    }
}

#[test]
fn values_come_back_exactly_and_one_whose_type_has_changed_starts_afresh() {
    let with = |last| {
        let values = "*VAR: a_b = 0 | *VAR: AB = 0 | *VAR: t = '' | *SET: a_b = 1 / 3 | *SET: AB = 2 | *SET: t = ' 5 '";
        format!("*CUTSCENE | {values} | *VAR: last = {last} | {} | *END_CUTSCENE", menu(&["x"]))
    };
    let project = script(&with("'text'"));
    let unbroken = project.trace(SCRIPT);
    assert_eq!(last_variables(&project.trace(SCRIPT)), last_variables(&unbroken));
    rewrite(&project, &with("7"));
    let trace = project.trace(SCRIPT);
    assert_eq!(last_variables(&trace)["last"], 7);
    assert!(warnings(&trace).contains("`last`"));
}

#[test]
fn a_save_that_is_damaged_newer_or_anothers_is_refused_and_left_as_it_is() {
    let project = cutscene(&menu(&["x"]));
    project.trace(SCRIPT);
    let good = String::from_utf8(project.read("save.json")).unwrap();
    let cases = [
        (String::new(), "cannot be read"),
        (good[..good.len() / 2].into(), "cannot be read"),
        ("{}".into(), "cannot be read"),
        (good.replace("0x", "dice"), "cannot be read"),
        (good.replace("\"version\": 1", "\"version\": 2"), "newer"),
        (good.replace("\"scene\"", "\"other\""), "a save of `other`"),
    ];
    for (save, cause) in cases {
        project.write("save.json", &save).run(&format!("trace {SCRIPT}")).exits_with(1).says(&[cause, "save.json"]);
        assert_eq!(project.read("save.json"), save.as_bytes());
    }
    assert_eq!(project.names_in(""), ["save.json", "scene.cues"]);
}

#[test]
fn a_refused_save_is_told_with_the_key_at_fault() {
    let project = cutscene(&menu(&["x"]));
    project.trace(SCRIPT);
    let good: Value = serde_json::from_slice(&project.read("save.json")).unwrap();

    let cases = [
        ("/dice", json!("six"), "`dice` is not"),
        ("/dice", json!("+1f"), "`dice` is not"),
        ("/runs", json!([]), "`runs` is empty"),
        ("/runs", json!(null), "`runs` is empty"),
        ("/runs/0/used", json!([{ "labels": [] }]), "`menu` is missing"),
    ];
    for (pointer, value, cause) in cases {
        let mut save = good.clone();
        *save.pointer_mut(pointer).unwrap() = value;
        project.json("save.json", save).run(&format!("trace {SCRIPT}")).exits_with(1).says(&[cause, "save.json:"]);
    }
}
