//! The choice menu under a real mouse and real keys, and under the pointer that a game passes on.

use crate::content::project;
use crate::drivers::{Served, frame};
use crate::support::{Frame, GREEN, Project, Screen, is_near};
use serde_json::json;

const SIZE: [u32; 2] = [640, 360];
const PLAY: &str = "talk.json scene.json --world green.png --size 640x360";
/// A menu takes nothing from a person at first.
const SEE_THE_MENU: &str = "sleep 0.3";

/// The middle row of each box over a green world, from the top.
fn boxes(frame: &Frame) -> Vec<u32> {
    let rows: Vec<_> = (0..SIZE[1]).filter(|y| !is_near(frame.at(SIZE[0] / 2 + 70, *y), GREEN)).collect();
    rows.chunk_by(|one, next| one + 1 == *next).map(|rows| rows[rows.len() / 2]).collect()
}

/// Goes on from the dialogue's first line, and gives the row of each option.
fn open_the_menu(screen: &Screen) -> Vec<u32> {
    screen.wait_to_show("the first frame", |shown| is_near(shown.at(5, 5), GREEN));
    screen.xdotool("key space");
    let rows = boxes(&screen.wait_to_show("the menu", |shown| boxes(shown).len() >= 3));
    screen.xdotool(SEE_THE_MENU);
    rows
}

/// What is chosen by the xdotool commands that `act` makes from the options' rows.
fn chosen_by(act: impl Fn(&[u32]) -> String) -> u64 {
    let (project, screen) = (project(), Screen::new(SIZE));
    let window = screen.play(&project, PLAY);
    screen.xdotool(&act(&open_the_menu(&screen)));
    window.wait_for_events("chosen", 1).only("chosen")["index"].as_u64().unwrap()
}

#[test]
fn a_click_takes_the_option_under_it_and_one_elsewhere_takes_none() {
    assert_eq!(chosen_by(|rows| format!("mousemove 10 10 click 1 mousemove 320 {} click 1", rows[1])), 1);
}

#[test]
fn the_arrows_move_round_the_menu_and_enter_chooses() {
    assert_eq!(chosen_by(|_| "key Down Up Up Return".into()), 2);
}

#[test]
fn enter_takes_the_option_that_the_mouse_is_over() {
    assert_eq!(chosen_by(|rows| format!("mousemove 320 {} key Return", rows[2])), 2);
}

#[test]
fn a_digit_chooses_and_one_past_the_last_option_does_nothing() {
    assert_eq!(chosen_by(|_| "key 9 2".into()), 1);
}

#[test]
fn keys_carry_a_dialogue_through_its_cutscene_to_its_end() {
    let (project, screen) = (project(), Screen::new(SIZE));
    let window = screen.play(&project, PLAY);
    open_the_menu(&screen);
    for (key, lines) in [("3", 2), ("Return", 3)] {
        screen.xdotool(&format!("key {key}"));
        window.wait_for_events("line", lines);
    }
    screen.xdotool("key Return");
    assert_eq!(window.finish().fields("finished", "id"), ["still", "gate"]);
}

#[test]
fn offscreen_the_games_pointer_chooses_where_the_frame_shows_the_option() {
    let project = project();
    let mut player = Served::offscreen(&project, "--size 640x360");
    let rgba = frame(&project, player.start("gate").tell("confirm"));
    let is_clear = |x, y| rgba[((y * SIZE[0] + x) * 4 + 3) as usize] == 0;
    let rows = boxes(&Frame::painted(SIZE, |x, y| if is_clear(x, y) { GREEN } else { [0; 3] }));
    for down in [true, false] {
        player.ask("pointer", json!({ "x": 320, "y": rows[2], "down": down }));
    }
    assert_eq!(player.events().only("chosen")["index"], 2);
}

#[test]
fn offscreen_the_games_keys_move_round_the_menu_and_enter_closes_the_backlog_before_it_chooses() {
    let project = project();
    let mut player = Served::offscreen(&project, "--size 640x360");
    player.start("gate");
    for name in ["enter", "down", "up", "up", "backlog", "down", "backlog", "enter", "up", "enter"] {
        for down in [true, false] {
            player.ask("key", json!({ "name": name, "down": down }));
        }
    }
    assert_eq!(player.events().only("chosen")["index"], 1);
}

#[test]
fn offscreen_a_key_that_is_held_acts_once_in_each_run() {
    let project = project();
    let mut player = Served::offscreen(&project, "--size 640x360");
    for _ in 0..2 {
        player.start("gate");
        (0..3).for_each(|_| drop(player.ask("key", json!({ "name": "enter", "down": true }))));
    }
    assert_eq!((player.events().all("choices").len(), player.events().all("chosen").len()), (2, 0));
}

/// `long.cues`: a line, and then a menu of so many options.
fn with_long_menu(count: usize) -> Project {
    let options: String = (0..count).map(|index| format!("*CHOICE: Option {index}\n*END_CHOICE\n")).collect();
    let project = project();
    project.write(
        "long.cues",
        format!("*CUTSCENE: ask\nWell?\n*ACTION_CHOICE\n{options}*END_ACTION_CHOICE\n*END_CUTSCENE"),
    );
    project
}

/// What is chosen of 30 options by these xdotool commands. `TOP`, `LAST` and `ARROW` stand for the rows of the first
/// and the last button on screen, and of the arrow under them.
fn chosen_from_long_menu(commands: &str) -> u64 {
    let project = with_long_menu(30);
    let screen = Screen::new(SIZE);
    let window = screen.play(&project, "long.cues --world green.png --size 640x360");
    let rows = open_the_menu(&screen);

    let last = rows[rows.len() - 2];
    let shown = screen.capture();
    let gap = (last..).find(|y| is_near(shown.at(305, *y), GREEN)).unwrap();
    let arrow = (gap..).find(|y| !is_near(shown.at(320, *y), GREEN)).unwrap() + 4;

    let commands = commands.replace("TOP", &rows[0].to_string()).replace("LAST", &last.to_string());
    screen.xdotool(&commands.replace("ARROW", &arrow.to_string()));
    window.wait_for_events("chosen", 1).only("chosen")["index"].as_u64().unwrap()
}

#[test]
fn the_wheel_reaches_both_ends_of_a_long_menu_and_a_click_takes_what_has_come_under_the_pointer() {
    // winit takes the press and the release of xdotool's wheel for a notch each.
    assert!((3..=6).contains(&chosen_from_long_menu("mousemove 320 TOP click --repeat 3 --delay 5 5 click 1")));
    assert_eq!(chosen_from_long_menu("click --repeat 40 --delay 5 5 mousemove 320 LAST click 1"), 29);
    assert_eq!(chosen_from_long_menu("click --repeat 9 --delay 5 5 click --repeat 12 --delay 5 4 key Return"), 0);
}

#[test]
fn the_arrow_and_the_keys_reach_the_end_and_pointing_does_not_scroll() {
    assert_eq!(
        chosen_from_long_menu("mousemove 320 ARROW click --repeat 9 --delay 5 1 mousemove 320 LAST click 1"),
        29
    );
    assert_eq!(chosen_from_long_menu("key Up mousemove 320 TOP sleep 0.1 mousemove 320 LAST click 1"), 29);
}

#[test]
fn hurrying_through_a_line_chooses_nothing() {
    let project = with_long_menu(3);
    let screen = Screen::new(SIZE);
    let window = screen.play(&project, "long.cues --world green.png --size 640x360");
    screen.wait_to_show("the first frame", |shown| is_near(shown.at(5, 5), GREEN));

    screen.xdotool("key --delay 0 Return Return 1");
    window.wait_for_events("choices", 1);
    screen.xdotool(&format!("{SEE_THE_MENU} key 3"));
    assert_eq!(window.finish().only("chosen")["index"], 2);
}

#[test]
fn a_game_may_load_a_theme_before_or_after_its_content() {
    let project = with_long_menu(2);
    project.json("red.json", json!({ "theme": { "boxColor": "#f00" } }));
    for paths in [["long.cues", "red.json"], ["red.json", "long.cues"]] {
        let mut player = Served::offscreen(&project, "--size 640x360");
        for path in paths {
            player.ask("load", json!({ "path": path }));
        }
        let rgba = frame(&project, player.start("long"));
        assert!(rgba.chunks(4).filter(|pixel| *pixel == [255, 0, 0, 255]).count() > 10_000);
    }
}
