//! A game that is built with the header for Windows.

use crate::content::{green_size, project};
use crate::drivers::Game;
use crate::support::{BLUE, Project, wait_until};
use crate::wine::{PLAYER, SIZE, Wine};
use serde_json::json;

#[test]
fn offscreen_it_gets_the_events_of_linux_and_frames_and_can_save() {
    let (project, wine) = (project(), Wine::new());
    let mut game = wine.game(&project);
    game.add_player(&PLAYER, &["--offscreen", "--size", "64x36"]);

    game.does(json!(["startCutscene", "intro"])).update(80);
    for [width, height] in [[64, 36], [320, 180], [48, 27]] {
        game.does(json!(["resize", width, height]));
        let expected = format!("{width}x{height} 0 0 0 51 .. 0 0 0 51");
        assert_eq!(game.call(json!(["frame"])), expected);
        wait_until(&expected, || game.call(json!(["latestFrame"])) == expected);
        assert_eq!(game.call(json!(["thumbnail", "intro", 80, width, height])), expected);
    }

    let state = game.call(json!(["saveState"]));
    game.update(5000);
    assert_eq!(game.events(), project.trace("scene.json"));
    assert_eq!(game.callbacks(), ["started", "opened ready", "line первая", "finished intro"]);
    assert_eq!(game.does(json!(["restoreState", state])).call(json!(["status"]))["t"], 80);
}

#[test]
fn it_hears_the_log_of_a_player_that_works_in_another_folder() {
    let (project, wine) = (Project::new(), Wine::new());
    project.json("мои данные/a.json", json!({ "id": "a", "onFadeInCallback": "talk" }));
    project.write("мои данные/a.lua", "function talk() print('раз') end");

    let mut game = wine.game(&project);
    game.does(json!(["createIn", *PLAYER, "мои данные"])).does(json!(["loadCutsceneDatabase", "a.json"]));
    game.does(json!(["startCutscene", "a"])).does(json!(["quit"]));
    assert!(game.callbacks().contains(&"log раз".into()), "{:?}", game.callbacks());
}

/// A game with a blue window of 320x180 that has the keyboard, and that window's handle.
fn with_window(wine: &Wine, project: &Project) -> (Game, String) {
    let mut game = wine.game(project);
    let window = game.call(json!(["openWindow", 320, 180])).to_string();
    wine.screen.wait_to_show("the game", |shown| shown.at(10, 10) == BLUE);
    wine.screen.xdotool("mousemove 50 50 click 1");
    wait_until("the game to be in front", || game.call(json!(["isInFront"])) == true);
    (game, window)
}

/// Wine 8 shows no pixels of another process's child window, so only the window itself can be looked at.
#[track_caller]
fn wait_for_child(game: &mut Game, size: &str) {
    wait_until(&format!("a child of `{size}`"), || game.call(json!(["childSize"])) == size);
    // A window takes the focus as it next wakes.
    game.call(json!(["status"]));
}

#[test]
fn a_child_window_takes_the_keys_each_time_and_hands_them_back() {
    let (project, wine) = (project(), Wine::new());
    let (mut game, window) = with_window(&wine, &project);
    game.add_player(&PLAYER, &["--parent", &window]);

    for count in 1..=2 {
        game.does(json!(["startCutscene", "still"]));
        wait_for_child(&mut game, "320x180");
        wine.screen.xdotool("key Return");
        game.play_to_the_end();

        wait_for_child(&mut game, "");
        wine.screen.xdotool("key a");
        wait_until("the game to get a key", || game.call(json!(["keysPressed"])) == count);
    }
}

#[test]
fn a_child_window_can_leave_the_input_to_the_game() {
    let (project, wine) = (project(), Wine::new());
    let (mut game, window) = with_window(&wine, &project);
    game.add_player(&PLAYER, &["--parent", &window, "--leave-input"]);
    game.does(json!(["startCutscene", "still"]));
    wait_for_child(&mut game, "320x180");

    wine.screen.xdotool("click 1 key Return");
    wait_until("the game to get the key", || game.call(json!(["keysPressed"])) == 1);
    assert_eq!(game.call(json!(["status"]))["playing"], true);
    game.does(json!(["setKey", 2, true])).play_to_the_end();
}

#[test]
fn a_full_screen_player_leaves_the_game_in_front_until_it_shows() {
    let (project, wine) = (project(), Wine::new());
    let (mut game, _) = with_window(&wine, &project);
    game.add_player(&PLAYER, &["--fullscreen"]);
    assert_eq!(game.does(json!(["preload", "still"])).call(json!(["isInFront"])), true);

    game.does(json!(["startCutscene", "still"]));
    wine.screen.wait_to_show("the cutscene", |shown| green_size(shown) == Some(SIZE));
    wait_until("the player to be in front", || game.call(json!(["isInFront"])) == false);
}

#[test]
fn the_player_answers_and_plays_on_while_its_windows_menu_is_open() {
    let (project, wine) = (project(), Wine::new());
    let lines = json!([
        { "text": "a", "waitForConfirm": true },
        { "text": "b", "durationMs": 700 },
        { "text": "c", "waitForConfirm": true },
    ]);
    project.json(
        "long.json",
        json!({ "id": "long", "imageSegments": [{ "path": "green.png", "endMs": 1 }], "lines": lines }),
    );
    let mut game = wine.game(&project);
    game.add_player(&PLAYER, &["--size", "320x180"]);
    game.does(json!(["loadCutsceneDatabase", "long.json"])).does(json!(["startCutscene", "long"]));
    wine.screen.wait_to_show("the cutscene", |shown| green_size(shown).is_some());

    game.does(json!(["openPlayersMenu"]));
    wait_until("the menu", || game.call(json!(["isPlayersMenuOpen"])) == true);
    game.does(json!(["confirm"]));
    wait_until("the last line", || game.update(0) && game.events().all("line").len() == 3);
    game.does(json!(["isPlayersMenuOpen"]));
}
