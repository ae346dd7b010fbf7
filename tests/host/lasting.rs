//! What a game's player keeps from one moment or run to the next: saves, pages, variables and stuck scripts.

use crate::content::project;
use crate::drivers::{Served, frame};
use crate::support::{GREEN, Project, RED};
use serde_json::{Value, json};
use std::fs;

const MENU: &str = "*ACTION_CHOICE\n*CHOICE: a\n*END_CHOICE\n*CHOICE: b\n*END_CHOICE\n*END_ACTION_CHOICE\n";
const RUNAWAY: &str = "string.find(('a'):rep(200), ('a-'):rep(40) .. 'b')";

/// Offscreen, with the project's folder loaded.
fn serving(project: &Project, arguments: &str) -> Served {
    let mut player = Served::new(&mut project.command(&format!("serve --offscreen --size 320x180 {arguments}")));
    player.ask("load", json!({ "path": "." }));
    player
}

fn script(body: &str) -> Project {
    let project = Project::new();
    project.write("story.cues", format!("*CUTSCENE\n{body}*END_CUTSCENE"));
    project
}

fn warnings(player: &Served) -> Vec<Value> {
    player.events().fields("warning", "message")
}

#[test]
fn a_replay_writes_no_save_and_the_next_new_menu_does() {
    let project = script(&MENU.repeat(4));
    let mut player = serving(&project, "--save slot.save");
    player.start("story");
    for _ in 0..2 {
        player.step(100).ask("choose", json!({ "index": 0 }));
    }

    fs::remove_file(project.path("slot.save")).unwrap();
    for ms in [150, 0, 200] {
        player.ask("seek", json!({ "ms": ms }));
    }
    assert!(!project.path("slot.save").exists());

    player.step(100).ask("choose", json!({ "index": 0 }));
    assert!(project.path("slot.save").exists());
}

#[test]
fn a_save_that_fails_is_a_warning_and_the_story_goes_on() {
    let project = script(&format!("Раз.\n{MENU}Два.\n{MENU}"));
    let mut player = serving(&project, "--save saves/slot.save");
    player.start("story");
    project.write("saves", "a file where the folder should be");

    player.tell("confirm").step(100).ask("choose", json!({ "index": 0 }));
    assert!(warnings(&player)[0].as_str().unwrap().contains("slot.save"));
    assert_eq!(player.events().fields("line", "text"), ["Раз.", "Два."]);

    // Nor does it keep the story from starting again.
    player.start("story");
    fs::remove_file(project.path("saves")).unwrap();
    player.tell("confirm");
    assert!(project.path("saves/slot.save").exists());
}

#[test]
fn a_frame_is_not_written_over_a_file_in_use() {
    let project = project();
    let mut player = Served::offscreen(&project, "--size 64x36");
    fs::hard_link(project.path("green.png"), project.path("twin.raw")).unwrap();
    project.plain("world.png", RED);
    project.write("scene.lua", "local count = 3").write("3", "");
    player.ask("load", json!({ "path": "scene.json" }));
    player.ask("frame", json!({ "path": "3" }));
    player.ask("world", json!({ "path": "world.png" }));

    for name in ["green.png", "twin.raw", "./talk.json", "world.png"] {
        let before = project.read(name);
        assert!(player.refused("frame", json!({ "path": name })).contains("will not write over"));
        assert!(project.read(name) == before, "{name}");
    }
}

#[test]
fn a_seek_shows_the_page_that_was_shown_then() {
    let words: Vec<_> = (0..150).map(|number| format!("слово{number}")).collect();
    let project = script(&format!("{}\n", words.join(" ")));
    let mut player = serving(&project, "");

    let first_page = frame(&project, player.start("story").step(500));
    let second_page = frame(&project, player.step(100).tell("confirm").step(400));
    assert!(first_page != second_page);

    player.step(500).tell("confirm").step(500);
    for (ms, page) in [(1000, &second_page), (500, &first_page), (1000, &second_page)] {
        player.ask("seek", json!({ "ms": ms }));
        assert!(frame(&project, &mut player) == *page, "at {ms}");
    }
}

#[test]
fn a_picture_that_was_mended_before_a_start_is_not_warned_of() {
    let project = project();
    let mut player = Served::offscreen(&project, "--size 64x36");
    player.start("still").tell("stop");
    project.write("green.png", "half");
    player.ask("load", json!({ "path": "scene.json" }));

    project.plain("green.png", GREEN);
    frame(&project, player.start("still"));
    assert_eq!(warnings(&player), [""; 0]);
}

#[test]
fn a_text_from_the_game_equals_the_same_text_in_a_file() {
    let project = script("*VAR: месяц_й = ''\n*IF: месяц_й == 'Май'\nДа.\n*END_IF\n");
    let mut player = serving(&project, "");
    player.ask("set", json!({ "name": "месяц_и\u{306}", "value": "Маи\u{306}" }));
    assert_eq!(player.start("story").events().fields("line", "text"), ["Да."]);
}

#[test]
fn a_story_whose_variable_another_left_as_another_type_starts_afresh_with_a_warning() {
    let project = Project::new();
    for (id, default) in [("number", "7"), ("flag", "false"), ("text", "'никто'")] {
        project.write(&format!("{id}.cues"), format!("*VAR: met = {default}\n*CUTSCENE\n{{met}}\n*END_CUTSCENE"));
    }
    let mut player = serving(&project, "");
    for id in ["number", "flag", "text", "number"] {
        player.start(id).tell("confirm");
    }
    assert_eq!(player.events().fields("line", "text"), ["7", "false", "никто", "7"]);
    assert_eq!(warnings(&player).len(), 3);
    assert!(warnings(&player)[0].as_str().unwrap().contains("flag.cues:1"));

    // A value that no story could have left is the game's mistake.
    fs::remove_file(project.path("text.cues")).unwrap();
    player.ask("load", json!({ "path": "." }));
    player.ask("set", json!({ "name": "met", "value": "seven" }));
    assert!(player.refused("start", json!({ "id": "flag" })).contains("`met`"));
}

/// The priorities of the player's Lua threads, where 0 is the usual one and 5 that for idle time.
fn lua_thread_policies(player: &Served) -> Vec<String> {
    const POLICY_FIELD: usize = 40;
    let threads = fs::read_dir(format!("/proc/{}/task", player.process.child.id())).unwrap();
    let states = threads.filter_map(|thread| fs::read_to_string(thread.ok()?.path().join("stat")).ok());
    let running = states.filter(|state| state.contains("(lua) R"));
    running.map(|state| state.split(' ').nth(POLICY_FIELD).unwrap().into()).collect()
}

#[test]
fn a_call_that_never_ends_is_made_once_and_yields_to_the_game_until_its_code_is_edited() {
    let project = Project::with(json!({ "id": "a", "lines": [{ "text": "…", "luaCallback": "spin" }] }));
    project.write("scene.lua", "require 'module'").write("module.lua", format!("function spin() {RUNAWAY} end"));
    let mut player = serving(&project, "");
    player.start("a").tell("stop").start("a").step(10).ask("seek", json!({ "ms": 0 }));
    player.ask("load", json!({ "path": "." }));
    player.start("a");

    let has = |warning: &Value, words| warning.as_str().unwrap().contains(words);
    let told = warnings(&player);
    assert!(has(&told[0], "did not return") && told[1..].iter().all(|later| has(later, "hung earlier")), "{told:?}");
    crate::support::wait_until("one idle thread", || lua_thread_policies(&player) == ["5"]);

    project.write("module.lua", "function spin() cutscene.signal('mended') end");
    assert_eq!(player.start("a").events().fields("signal", "name"), ["mended"]);
}

#[test]
fn a_top_level_that_never_ends_is_run_once() {
    let project = Project::with(json!({ "id": "a", "durationMs": 100 }));
    project.write("scene.lua", RUNAWAY);
    let mut player = serving(&project, "");
    assert!(player.refused("start", json!({ "id": "a" })).contains("did not return"));
    assert!(player.refused("start", json!({ "id": "a" })).contains("hung earlier"));
}

#[test]
fn so_is_a_script_whose_finaliser_never_ends() {
    let project = Project::with(json!({ "id": "a", "durationMs": 100 }));
    project.write("scene.lua", format!("kept = setmetatable({{}}, {{ __gc = function() {RUNAWAY} end }})"));
    let mut player = serving(&project, "");
    player.start("a").start("a");
    assert!(player.refused("start", json!({ "id": "a" })).contains("hung earlier"));
    crate::support::wait_until("one idle thread", || lua_thread_policies(&player) == ["5"]);
}
