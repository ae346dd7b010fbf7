//! The header with a player that has a window: its own, or a child of the game's.

use crate::content::{green_size, project};
use crate::drivers::Game;
use crate::support::{BLACK, BLUE, Frame, GREEN, Project, RED, Screen, is_near, wait_for, wait_until};
use serde_json::json;

/// A game with a blue window of 320x180, and that window's id.
fn embedding(screen: &Screen, project: &Project, write_id: impl Fn(u64) -> String) -> (Game, u64) {
    let mut game = Game::on(screen, project);
    let window = game.call(json!(["openWindow", 320, 180])).as_u64().unwrap();
    (game.with_player(&["--parent", &write_id(window)]), window)
}

fn focus(screen: &Screen) -> u64 {
    let focus = screen.start(std::process::Command::new("xdotool").args(["getwindowfocus", "-f"])).finish();
    focus.text().trim().parse().unwrap_or_default()
}

#[test]
fn its_own_window_shows_only_while_something_plays() {
    let (project, screen) = (project(), Screen::new([640, 360]));
    let mut game = Game::on(&screen, &project).with_player(&["--size", "320x180"]);
    game.does(json!(["preload", "still"]));
    for _ in 0..2 {
        screen.capture().assert_plain(BLACK);
        game.does(json!(["startCutscene", "still"]));
        screen.wait_to_show("the cutscene", |shown| green_size(shown) == Some([320, 180]));
        game.does(json!(["confirm"])).play_to_the_end();
        screen.wait_to_show("the window to go", |shown| shown.count(|pixel| pixel != BLACK) == 0);
    }
    assert_eq!(game.callbacks(), ["started", "finished still", "started", "finished still"]);
}

#[test]
fn a_window_keeps_its_own_time_and_refuses_the_offscreen_calls() {
    let (project, screen) = (project(), Screen::new([640, 360]));
    let mut game = Game::on(&screen, &project).with_player(&["--size", "320x180"]);
    assert!(game.does(json!(["startCutscene", "still"])).call(json!(["frame"])).is_null());
    game.blames("--offscreen").fails(json!(["setPointer", 1, 1, true]), "--offscreen").does(json!(["stop"]));
    game.does(json!(["startCutscene", "intro"]));
    wait_until("the end", || !game.update(0));
    assert_eq!(game.callbacks()[2..], ["started", "opened ready", "line первая", "finished intro"]);
    assert_eq!(game.events().times("finished")[1], 2700);
}

#[test]
fn a_window_takes_a_new_size_and_a_picture_of_the_world() {
    let (project, screen) = (project(), Screen::new([640, 360]));
    project.plain("world.png", RED);
    let mut game = Game::on(&screen, &project).with_player(&["--size", "320x180"]);
    game.does(json!(["setWorld", "world.png"])).does(json!(["startDialogue", "gate"]));
    screen.wait_to_show("the world", |shown| is_near(shown.at(10, 10), RED));
    game.does(json!(["startCutscene", "still"])).does(json!(["resize", 480, 300]));
    screen.wait_to_show("the new size", |shown| green_size(shown) == Some([480, 300]));
}

#[test]
fn closing_the_window_stops_the_cutscene_and_keeps_the_player() {
    let (project, mut screen) = (project(), Screen::new([640, 360]));
    screen.manage_windows();
    let mut game = Game::on(&screen, &project).with_player(&["--size", "320x180"]);
    game.does(json!(["startCutscene", "still"]));
    screen.wait_to_show("the cutscene", |shown| green_size(shown).is_some());
    screen.xdotool(&format!("search --onlyvisible --all --pid {} --name .* windowactivate --sync", game.player_pid()));
    screen.xdotool("key alt+F4");
    game.play_to_the_end();
    assert_eq!(game.events().only("finished")["skipped"], true);
    game.does(json!(["startCutscene", "still"]));
}

#[test]
fn a_child_window_covers_its_parent_and_follows_its_size() {
    let (project, screen) = (project(), Screen::new([640, 360]));
    let (mut game, window) = embedding(&screen, &project, |id| format!("{id:#x}"));
    assert_eq!(screen.capture().at(10, 10), BLUE);
    game.does(json!(["startCutscene", "still"]));
    screen.wait_to_show("the cutscene", |shown| green_size(shown) == Some([320, 180]));
    for size @ [width, height] in [[600, 340], [200, 240]] {
        screen.xdotool(&format!("windowsize {window} {width} {height}"));
        // A child that stayed large would be clipped to the same size, but its subtitle would be out of sight.
        let has_subtitle = |shown: &Frame| (0..height).any(|y| !is_near(shown.at(width / 2, y), GREEN));
        screen.wait_to_show("the new size", |shown| green_size(shown) == Some(size) && has_subtitle(shown));
    }
    game.does(json!(["stop"]));
    screen.wait_to_show("the game again", |shown| shown.count(|pixel| pixel == BLUE) == 200 * 240);
}

#[test]
fn a_child_window_takes_the_keys_each_time_and_hands_them_back() {
    let (project, screen) = (project(), Screen::new([640, 360]));
    let (mut game, window) = embedding(&screen, &project, |id| id.to_string());
    // Away from the window, where only the focus can bring it keys.
    screen.xdotool("mousemove 600 300");
    let game_has_focus = || focus(&screen) == window;
    for _ in 0..2 {
        game.does(json!(["startCutscene", "still"]));
        wait_until("the child to have the focus", || !game_has_focus());
        screen.wait_to_show("the cutscene", |shown| green_size(shown).is_some());
        screen.xdotool("key Return");
        game.play_to_the_end();
        wait_until("the game to have the focus", game_has_focus);
    }
    assert_eq!(game.events().fields("finished", "skipped"), [false, false]);
}

#[test]
fn a_click_in_a_child_window_confirms() {
    let (project, screen) = (project(), Screen::new([640, 360]));
    let (mut game, _) = embedding(&screen, &project, |id| id.to_string());
    game.does(json!(["startCutscene", "still"]));
    screen.wait_to_show("the cutscene", |shown| green_size(shown).is_some());
    screen.xdotool("mousemove 50 50 click 1");
    game.play_to_the_end();
    assert_eq!(game.events().only("finished")["skipped"], false);
}

#[test]
fn a_child_window_can_leave_the_keys_and_the_mouse_to_the_game_which_passes_them_on() {
    let (project, screen) = (project(), Screen::new([640, 360]));
    let mut game = Game::on(&screen, &project);
    let window = game.call(json!(["openWindow", 320, 180])).to_string();
    let mut game = game.with_player(&["--parent", &window, "--leave-input"]);
    game.does(json!(["startCutscene", "still"]));
    screen.wait_to_show("the cutscene", |shown| green_size(shown).is_some());

    screen.xdotool("mousemove 50 50 click 1 sleep 0.3 key Return");
    wait_until("the game to get the key", || game.call(json!(["keysPressed"])) == 1);
    assert_eq!(game.call(json!(["status"]))["playing"], true);
    game.does(json!(["setPointer", 50, 50, true])).does(json!(["setPointer", 50, 50, false])).play_to_the_end();
}

#[test]
fn a_child_window_has_the_keys_again_after_a_return_by_the_task_bar() {
    let (project, mut screen) = (project(), Screen::new([640, 360]));
    screen.manage_windows();
    let mut other = Game::on(&screen, &project);
    let others_window = other.call(json!(["openWindow", 50, 50]));
    let (mut game, window) = embedding(&screen, &project, |id| id.to_string());
    screen.xdotool("mousemove 600 340");

    let ways_out = [format!("windowactivate {others_window}"), format!("windowminimize {window}")];
    for way_out in ways_out.iter().cycle().take(6) {
        game.does(json!(["startCutscene", "still"]));
        screen.wait_to_show("the cutscene", |shown| green_size(shown).is_some());
        let child = wait_for("the child's focus", || Some(focus(&screen)).filter(|focus| *focus != window));

        screen.xdotool(way_out);
        wait_until("the other window's focus", || others_window == focus(&screen));
        screen.xdotool(&format!("windowactivate {window}"));
        wait_until("the child's focus again", || focus(&screen) == child);
        screen.xdotool("key Return");
        game.play_to_the_end();
    }
    assert_eq!(game.call(json!(["keysPressed"])), 0);
}
