//! What the player does beside the game, and what it leaves undone.

use crate::content::project;
use crate::drivers::{Game, SMALL, Served, frame};
use crate::processes;
use crate::support::{wait_for, wait_until};
use serde_json::{Value, json};

#[test]
fn an_unchanged_frame_is_not_written_again_to_the_same_file() {
    let project = project();
    let mut player = Served::offscreen(&project, SMALL);
    player.start("still");
    let mut has_changed = |path, if_changed| {
        player.step(100).ask("frame", json!({ "path": path, "ifChanged": if_changed }))["changed"] == true
    };

    assert!(has_changed("a.raw", true));
    let marked = vec![7; project.read("a.raw").len()];
    project.write("a.raw", &marked);
    assert!(!has_changed("a.raw", true) && project.read("a.raw") == marked);
    assert!(!has_changed("a.raw", false) && project.read("a.raw") != marked);

    assert!(has_changed("b.raw", true));
    std::fs::remove_file(project.path("a.raw")).unwrap();
    assert!(has_changed("a.raw", true));
}

#[test]
fn draw_answers_at_once_and_tells_when_its_frame_is_there() {
    let project = project();
    let mut player = Served::offscreen(&project, SMALL);
    player.start("still");
    for (count, is_new) in [(1, true), (2, false)] {
        player.ask("draw", json!({ "path": "drawn.raw", "ifChanged": true }));
        assert_eq!(player.wait_for_event("drawn", count)["changed"], is_new);
    }
    player.ask("draw", json!({ "path": "other.raw", "ifChanged": true }));
    assert!(player.wait_for_event("drawn", 3)["changed"] == false && !project.path("other.raw").exists());

    assert!(frame(&project, &mut player) == project.read("drawn.raw"));

    player.ask("draw", json!({ "path": "no/folder.raw" }));
    assert!(player.wait_for_event("drawn", 4)["error"].as_str().unwrap().contains("folder.raw"));
}

#[test]
fn only_a_game_that_preloads_without_waiting_is_told_of_it_and_of_its_failure() {
    let project = project();
    let mut player = Served::offscreen(&project, SMALL);
    player.ask("preload", json!({ "id": "intro" }));
    for id in ["nope", "still"] {
        player.ask("preload", json!({ "id": id, "async": true }));
    }
    assert_eq!(player.wait_for_event("preloaded", 2), json!({ "event": "preloaded", "t": 0, "id": "still" }));
    assert!(player.events().0[0]["error"].as_str().unwrap().contains("nope"));
}

/// Asks as a game would, until the picture comes.
fn wait_for_latest(game: &mut Game, described: &str) {
    wait_until(described, || game.call(json!(["latestFrame"])) == described);
}

#[test]
fn the_latest_frame_catches_up_with_the_time_and_the_size_and_then_stays_unchanged() {
    let project = project();
    let mut game = Game::offscreen(&project);
    game.does(json!(["startCutscene", "intro"])).update(80);
    wait_for_latest(&mut game, "64x36 0 0 0 51 .. 0 0 0 51");

    game.update(80);
    for [width, height] in [[320, 180], [48, 27]] {
        game.does(json!(["resize", width, height]));
        wait_for_latest(&mut game, &format!("{width}x{height} 0 0 0 102 .. 0 0 0 102"));
    }
    for _ in 0..5 {
        game.update(0);
        assert_eq!(game.call(json!(["hasLatestFrameChanged"])), false);
    }
    assert_eq!(game.events().all("drawn").len(), 0);
}

#[test]
fn the_last_picture_of_an_earlier_cutscene_never_flashes_up() {
    let project = project();
    let mut game = Game::offscreen(&project);
    game.does(json!(["startCutscene", "still"])).update(0);
    wait_for_latest(&mut game, "64x36 0 255 0 255 .. 0 255 0 255");

    game.does(json!(["stop"])).update(0);
    game.does(json!(["startCutscene", "intro"])).update(80);
    let first = wait_for("a frame", || Some(game.call(json!(["latestFrame"]))).filter(Value::is_string));
    assert_eq!(first, "64x36 0 0 0 51 .. 0 0 0 51");
}

#[test]
fn neither_the_latest_frame_nor_a_preload_waits_for_a_player_that_stands_still() {
    let project = project();
    let mut game = Game::offscreen(&project);
    game.does(json!(["startCutscene", "intro"])).update(80);
    wait_for_latest(&mut game, "64x36 0 0 0 51 .. 0 0 0 51");

    processes::signal(game.player_pid(), libc::SIGSTOP);
    game.does(json!(["preloadAsync", "still"]));
    for _ in 0..3 {
        assert_eq!(game.call(json!(["latestFrame"])), "64x36 0 0 0 51 .. 0 0 0 51");
    }

    processes::signal(game.player_pid(), libc::SIGCONT);
    wait_until("the preload", || game.update(0) && game.events().fields("preloaded", "id") == ["still"]);
}

#[test]
fn a_frames_file_stays_open_only_if_the_game_asks() {
    let project = project();
    let mut player = Served::offscreen(&project, SMALL);
    for keeps_open in [false, true, false] {
        player.ask("frame", json!({ "path": "a.raw", "keepOpen": keeps_open }));
        let files = processes::open_files(player.process.child.id());
        assert_eq!(files.iter().any(|file| file.ends_with("a.raw")), keeps_open);
    }
}
