//! `save` and `restore` across processes, and the `--save` file beside them.

use crate::content::project;
use crate::drivers::{Game, SMALL, Served, frame};
use crate::support::{Project, Screen, wait_until};
use serde_json::{Value, json};

/// It is 900 ms into `intro`, which `gate` has started.
fn in_mid_cutscene(project: &Project) -> Served {
    let mut player = Served::offscreen(project, "--size 320x180 --set gold=5");
    player.start("gate").step(100).tell("confirm").ask("choose", json!({ "index": 1 }));
    player.step(900);
    player
}

#[test]
fn another_process_stops_what_it_plays_and_goes_on_from_the_saved_moment() {
    let project = project();
    let mut first = in_mid_cutscene(&project);
    let state = first.save();
    let told_before = first.events().0.len();

    let mut second = Served::offscreen(&project, "--size 320x180 --set other=1");
    second.start("still").tell("pause").ask("restore", json!({ "state": state }));
    let events = second.events();
    assert_eq!(events.outline()[3..], ["0 finished skipped", "1000 started", "1000 started"]);
    assert_eq!(events.fields("started", "restored"), [Value::Null, json!(true), json!(true)]);
    assert_eq!(second.ask("variables", json!({}))["variables"], json!({ "gold": 5 }));
    assert!(frame(&project, &mut second) == frame(&project, &mut first));

    for player in [&mut first, &mut second] {
        player.step(5000).tell("confirm");
    }
    assert_eq!(second.events().0[events.0.len()..], first.events().0[told_before..]);
}

#[test]
fn a_refused_state_changes_nothing() {
    let project = project();
    let mut player = in_mid_cutscene(&project);
    let state = player.save();
    let told = player.events();

    player.refused("restore", json!({ "state": state.as_str().unwrap()[..60] }));
    player.ask("unload", json!({ "path": "talk.json" }));
    assert!(player.refused("restore", json!({ "state": state })).contains("gate"));
    assert_eq!((&player.status()["t"], player.events()), (&json!(1000), told));
}

#[test]
fn a_state_of_nothing_playing_stops_what_plays_and_brings_back_the_variables() {
    let project = project();
    let state = Served::offscreen(&project, "--set key=true").save();
    let mut player = in_mid_cutscene(&project);
    player.ask("restore", json!({ "state": state }));
    assert_eq!(player.events().fields("finished", "id"), ["intro", "gate"]);
    assert_eq!(player.ask("variables", json!({}))["variables"], json!({ "key": true }));
}

#[test]
fn a_window_shows_and_plays_what_is_restored() {
    let project = project();
    let state = in_mid_cutscene(&project).save();
    let screen = Screen::new([320, 180]);
    let mut game = Game::on(&screen, &project).with_player(&["--size", "320x180"]);
    game.does(json!(["restoreState", state])).does(json!(["isPlaying"]));

    wait_until("the last line", || game.update(0) && game.events().all("line").len() == 2);
    assert_eq!(game.callbacks(), ["started", "finished intro"]);
    game.does(json!(["setKey", 2, true])).play_to_the_end();
}

#[test]
fn the_header_saves_and_restores_and_repeats_no_callback() {
    let project = project();
    let mut game = Game::offscreen(&project);
    game.does(json!(["startCutscene", "intro"])).update(900);
    let state = game.call(json!(["saveState"]));

    let mut later = Game::offscreen(&project);
    later.fails(json!(["restoreState", "x"]), "not a state").does(json!(["restoreState", state]));
    assert!(later.update(1799) && !later.update(1));
    assert_eq!(later.callbacks(), ["started", "finished intro"]);
}

#[test]
fn the_save_file_is_resumed_once_and_a_warning_tells_what_is_not_saved() {
    let project = project();
    let menu = "*ACTION_CHOICE\n*CHOICE: Да\n*END_CHOICE\n*END_ACTION_CHOICE";
    project.write("tale.cues", format!("*CUTSCENE: one\nFirst.\n{menu}\n*END_CUTSCENE"));
    project.trace("tale.cues --save tale.save");

    let mut player = Served::offscreen(&project, &format!("{SMALL} --save tale.save"));
    player.load("tale.cues");
    assert_eq!(player.start("tale").status()["waiting"], "choice");
    assert_eq!(player.start("tale").status()["waiting"], "confirm");
    assert_eq!(player.events().all("warning").len(), 0);
    assert!(player.start("intro").events().only("warning")["message"].as_str().unwrap().contains("not being saved"));
}
