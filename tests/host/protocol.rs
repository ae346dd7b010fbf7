//! Each command of `cutscene serve`, offscreen, where the test owns the clock.

use crate::content::project;
use crate::drivers::{SMALL, Served, corner};
use crate::support::{Project, RED, Running, Trace, wait_until};
use serde_json::{Value, json};
use std::fs;
use std::io::Write;
use std::os::unix::fs::MetadataExt;

#[test]
fn ready_comes_first_and_each_reply_follows_the_events_that_it_caused() {
    let project = project();
    let mut player = Running::start(&mut project.command("serve --offscreen"));
    let commands = [
        json!({ "request": 7, "command": "load", "path": "scene.json" }),
        json!({ "request": 3, "command": "start", "id": "still" }),
        json!({ "command": "stop" }),
    ];
    commands.iter().for_each(|command| writeln!(player.child.stdin.as_ref().unwrap(), "{command}").unwrap());
    let lines = Trace::parse(&player.finish().succeeds().stdout).0;
    assert_eq!(lines[0], json!({ "event": "ready", "protocol": 1, "version": env!("CARGO_PKG_VERSION") }));
    let order: Value = lines.iter().map(|line| line.get("event").unwrap_or(&line["reply"]).clone()).collect();
    assert_eq!(order, json!(["ready", 7, "started", "fade_in_complete", "line", 3, "finished", null]));
}

#[test]
fn loading_a_file_again_replaces_it_and_a_failed_load_changes_nothing() {
    let project = project();
    let mut player = Served::offscreen(&project, SMALL);
    project.json("scene.json", json!([{ "id": "one", "durationMs": 10 }, { "id": "two", "durationMs": 10 }]));
    assert_eq!(player.ask("load", json!({ "path": "./scene.json" }))["ids"], json!(["one", "two"]));
    assert!(player.refused("start", json!({ "id": "intro" })).contains("intro"));
    project.write("scene.json", "{").json("clash.json", json!([{ "id": "three" }, { "id": "two" }]));
    assert!(player.refused("load", json!({ "path": "scene.json" })).contains("scene.json"));
    assert!(player.refused("load", json!({ "path": "clash.json" })).contains("two"));
    player.refused("start", json!({ "id": "three" }));
    assert_eq!(player.start("two").step(10).events().times("finished"), [10]);
}

#[test]
fn a_folder_loads_as_all_its_files_and_can_be_loaded_again() {
    let project = project();
    let mut player = Served::offscreen(&project, SMALL);
    project.json("more/a.json", json!({ "id": "one" })).json("more/b.json", json!({ "id": "two" }));
    assert_eq!(player.ask("load", json!({ "path": "more" }))["ids"], json!(["one", "two"]));
    project.json("more/b.json", json!({ "id": "three" }));
    assert_eq!(player.ask("load", json!({ "path": "more" }))["ids"], json!(["one", "three"]));
    assert!(player.refused("start", json!({ "id": "two" })).contains("two"));
}

#[test]
fn preload_plays_nothing_and_the_first_frame_after_it_has_the_picture() {
    let project = project();
    let mut player = Served::offscreen(&project, SMALL);
    player.ask("preload", json!({ "id": "still" }));
    assert!(player.refused("preload", json!({ "id": "nope" })).contains("nope"));
    assert_eq!(player.events().0.len(), 0);
    assert_eq!(corner(&project, player.start("still")), [0, 255, 0, 255]);
}

#[test]
fn start_ends_what_was_playing_and_a_pause_and_restarts_the_time() {
    let project = project();
    let mut player = Served::offscreen(&project, SMALL);
    let events = player.start("intro").step(300).tell("pause").start("intro").step(500).events();
    assert_eq!(
        events.outline(),
        ["0 started", "300 finished skipped", "0 started", "500 fade_in_complete", "500 line"]
    );
}

#[test]
fn fractions_of_a_step_add_up_and_an_event_due_exactly_then_fires() {
    let project = project();
    let mut player = Served::offscreen(&project, SMALL);
    assert_eq!(player.start("intro").step(499.25).step(0.5).events().outline(), ["0 started"]);
    assert_eq!(player.step(0.25).events().times("line"), [500]);
}

#[test]
fn steps_move_nothing_between_pause_and_resume() {
    let project = project();
    let mut player = Served::offscreen(&project, SMALL);
    assert_eq!(player.start("intro").tell("pause").step(9000).tell("resume").step(499).events().0.len(), 1);
    assert_eq!(player.step(1).events().times("line"), [500]);
}

#[test]
fn skip_passes_the_remaining_lines_and_plays_the_closing_fades() {
    let project = project();
    let mut player = Served::offscreen(&project, SMALL);
    let events = player.start("intro").step(600).tell("skip").step(1000).events();
    assert_eq!(events.outline()[3..], ["600 line skipped", "800 finished skipped"]);
}

#[test]
fn stop_finishes_at_once_with_no_further_lines() {
    let project = project();
    let mut player = Served::offscreen(&project, SMALL);
    assert_eq!(player.start("intro").step(600).tell("stop").events().outline()[3..], ["600 finished skipped"]);
    assert_eq!(corner(&project, &mut player), [0; 4]);
}

#[test]
fn confirm_ends_a_waiting_line_but_not_a_timed_one() {
    let project = project();
    let mut player = Served::offscreen(&project, SMALL);
    player.start("intro").step(600).tell("confirm").step(9000).start("still").step(9000).tell("confirm");
    assert_eq!(player.events().times("finished"), [2700, 9000]);
}

#[test]
fn choose_needs_a_menu_and_one_of_its_options() {
    let project = project();
    let mut player = Served::offscreen(&project, SMALL);
    player.refused("choose", json!({ "index": 0 }));
    player.start("gate").refused("choose", json!({ "index": 0 }));
    player.tell("confirm").tell("confirm").refused("choose", json!({ "index": 3 }));
    player.ask("choose", json!({ "index": 2 }));
    assert_eq!(player.events().only("chosen")["label"], "Друг");
}

#[test]
fn seek_tells_the_events_on_the_way_forwards_and_none_on_the_way_back() {
    let project = project();
    let mut player = Served::offscreen(&project, SMALL);
    player.start("intro").ask("seek", json!({ "ms": 1600 }));
    player.ask("seek", json!({ "ms": 80 }));
    assert_eq!(player.events().times("line"), [500, 1500]);
    assert_eq!(corner(&project, &mut player), [0, 0, 0, 51]);
    assert_eq!(player.step(420).events().times("line"), [500, 1500, 500]);
}

#[test]
fn seeking_back_out_of_a_nested_cutscene_finishes_it() {
    let project = project();
    let mut player = Served::offscreen(&project, SMALL);
    player.start("gate").step(100).tell("confirm").ask("choose", json!({ "index": 1 }));
    player.step(100).ask("seek", json!({ "ms": 50 }));
    assert_eq!(player.events().fields("finished", "id"), ["intro"]);
}

#[test]
fn variables_outlive_a_run_and_an_unknown_one_is_null() {
    let project = project();
    let mut player = Served::offscreen(&project, "--set gold=5");
    player.ask("set", json!({ "name": "before", "value": "да" }));
    player.start("still").ask("set", json!({ "name": "during", "value": true }));
    let finished = player.tell("confirm").start("still").tell("stop").events().fields("finished", "variables");
    assert_eq!(finished[1], json!({ "gold": 5, "before": "да", "during": true }));
    assert_eq!(player.ask("get", json!({ "name": "during" }))["value"], true);
    assert_eq!(player.ask("get", json!({ "name": "never" })).get("value"), Some(&Value::Null));
}

#[test]
fn the_pointer_confirms_with_a_click_and_skips_with_a_hold_of_one_second() {
    let project = project();
    let mut player = Served::offscreen(&project, SMALL);
    let pointer = |down| json!({ "x": 5, "y": 5, "down": down });
    player.start("still").ask("pointer", pointer(true));
    player.step(999).ask("pointer", pointer(false));
    player.start("still").ask("pointer", pointer(true));
    let events = player.step(500).step(500).events();
    assert_eq!(
        (events.times("finished"), events.fields("finished", "skipped")),
        (vec![999, 1000], vec![json!(false), json!(true)])
    );
}

#[test]
fn the_fades_are_premultiplied_black_over_a_clear_world() {
    let project = project();
    let mut player = Served::offscreen(&project, SMALL);
    assert_eq!(corner(&project, &mut player), [0; 4]);
    player.start("intro");
    let pixels = [80, 340, 80, 2180].map(|ms| corner(&project, player.step(ms)));
    assert_eq!(pixels, [[0, 0, 0, 51], [0, 51, 0, 255], [0, 255, 0, 255], [0, 0, 0, 51]]);
}

#[test]
fn a_frame_is_written_in_place_and_its_length_follows_a_resize() {
    let project = project();
    let mut player = Served::offscreen(&project, SMALL);
    project.write("frame.raw", "");
    let original = fs::File::open(project.path("frame.raw")).unwrap();
    for [width, height] in [[101, 57], [33, 19]] {
        player.ask("resize", json!({ "width": width, "height": height }));
        let reply = player.ask("frame", json!({ "path": "frame.raw" }));
        assert_eq!([&reply["width"], &reply["height"]], [width, height]);
        assert_eq!(original.metadata().unwrap().size(), width * height * 4);
    }
    assert!(player.refused("frame", json!({ "path": "no/folder.raw" })).contains("folder.raw"));
}

#[test]
fn a_picture_that_changed_shows_after_its_file_is_loaded_again() {
    let project = project();
    let mut player = Served::offscreen(&project, SMALL);
    assert_eq!(corner(&project, player.start("still")), [0, 255, 0, 255]);
    project.plain("green.png", RED);
    player.tell("stop").ask("load", json!({ "path": "scene.json" }));
    assert_eq!(corner(&project, player.start("still")), [255, 0, 0, 255]);
}

#[test]
fn volume_takes_levels_from_zero_to_one() {
    let project = project();
    let mut player = Served::offscreen(&project, SMALL);
    for level in [0.0, 0.5, 1.0] {
        player.ask("volume", json!({ "level": level }));
    }
    assert!(player.refused("volume", json!({ "level": 1.5 })).contains("0 to 1"));
}

#[test]
fn commands_for_a_run_do_nothing_when_there_is_none() {
    let project = project();
    let mut player = Served::offscreen(&project, SMALL);
    player.tell("confirm").tell("skip").tell("resume").tell("stop").tell("pause").step(16);
    assert_eq!(player.start("intro").step(500).events().outline(), ["0 started", "500 fade_in_complete", "500 line"]);
}

#[test]
fn quit_replies_and_ends_the_player() {
    let project = project();
    let mut player = Served::offscreen(&project, SMALL);
    player.start("intro").tell("quit");
    wait_until("the player to end", || player.process.has_ended());
    player.process.finish().succeeds();
}

#[test]
fn each_load_sees_the_folder_and_the_cast_as_they_are_now() {
    let project = Project::new();
    project.write("first.cues", "*CUTSCENE\nДа.\n*END_CUTSCENE").json("cast.json", json!({ "actors": {} }));
    project.write("second.cues", "*CUTSCENE\n*INCLUDE: part\n*END_CUTSCENE");
    // Only the listing of a folder that has been still for a while is ever used again.
    let long_ago = std::time::SystemTime::now() - std::time::Duration::from_secs(60);
    std::fs::File::open(project.path("")).unwrap().set_modified(long_ago).unwrap();

    let mut served = Served::new(&mut project.command("serve --offscreen --size 8x8"));
    served.ask("load", json!({ "path": "first.cues" }));
    project.write("PART.cues", "*ANNA\nНет.").json("cast.json", json!({ "actors": { "anna": { "name": "Анна" } } }));
    served.ask("load", json!({ "path": "second.cues" }));
    assert_eq!(served.start("second").events().all("line")[0]["speaker"], "Анна");
}
