//! `serve --watch`: a saved file shows inside the running game.

use crate::content::project;
use crate::drivers::{Served, corner};
use crate::support::{RED, wait_until};
use serde_json::json;

#[test]
fn a_saved_picture_shows_at_the_same_moment_and_no_event_is_told_twice() {
    let project = project();
    let mut player = Served::offscreen(&project, "--size 64x36 --watch");
    assert_eq!(corner(&project, player.start("intro").step(600)), [0, 255, 0, 255]);

    project.plain("green.png", RED);
    let files = player.wait_for_event("reloaded", 1)["files"].to_string();
    assert!(files.contains("green.png"), "{files}");
    assert_eq!(corner(&project, &mut player), [255, 0, 0, 255]);
    assert_eq!((player.events().all("line").len(), &player.status()["t"]), (1, &json!(600)));
}

#[test]
fn a_broken_save_is_a_warning_and_the_next_good_one_serves_later_starts_too() {
    let project = project();
    let mut player = Served::offscreen(&project, "--size 64x36 --watch");
    let whole = String::from_utf8(project.read("talk.json")).unwrap();
    player.start("gate");

    project.write("talk.json", &whole[..whole.len() / 2]);
    assert!(player.wait_for_event("warning", 1)["message"].as_str().unwrap().contains("talk.json"));
    assert_eq!(player.status()["line"]["text"], "Кто идёт?");

    project.write("talk.json", whole.replace("Кто идёт?", "Стой!"));
    wait_until("the new line", || player.status()["line"]["text"] == "Стой!");
    assert_eq!(player.tell("stop").start("gate").status()["line"]["text"], "Стой!");
}

#[test]
fn a_restored_story_is_reloaded_where_it_stands() {
    let project = project();
    let mut player = Served::offscreen(&project, "--size 64x36 --watch");
    let state = player.start("intro").step(600).save();
    player.ask("restore", json!({ "state": state }));

    project.plain("green.png", RED);
    player.wait_for_event("reloaded", 1);
    assert_eq!((corner(&project, &mut player), &player.status()["t"]), ([255, 0, 0, 255], &json!(600)));
}

#[test]
fn the_line_of_a_restored_script_can_be_corrected_in_place() {
    let project = project();
    let script = |word| format!("*VAR: g = 0\n*CUTSCENE: one\n*SET: g += 1\nA\n{word}\nD\n*END_CUTSCENE");
    project.write("tale.cues", script("Helo"));
    let mut player = Served::offscreen(&project, "--size 64x36 --watch");
    player.load("tale.cues");
    let state = player.start("tale").tell("confirm").save();
    player.ask("restore", json!({ "state": state }));

    project.write("tale.cues", script("Hello"));
    wait_until("the new line", || player.status()["line"]["text"] == "Hello");
    assert_eq!(player.ask("get", json!({ "name": "g" }))["value"], 1);
}
