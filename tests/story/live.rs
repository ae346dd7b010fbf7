//! Stories in the real window, under `--watch`, and driven by a game.

use crate::content::*;
use crate::support::{BLUE, GREEN, Project, RED, Rgb, Running, Screen, Trace, WHITE, Window, is_near};
use serde_json::{Value, json};
use std::io::Write;

const SIZE: [u32; 2] = [640, 360];

/// A line on blue, then a menu; each option shows the background that it names, until a confirm.
fn colours(opening: &str, options: &[(&str, &str)]) -> String {
    let choice = |(label, art): &(&str, &str)| format!("*CHOICE: {label} | *BG: {art} | Done. | *END_CHOICE | ");
    let choices: String = options.iter().map(choice).collect();
    format!("*CUTSCENE | *BG: blue | {opening} | *ACTION_CHOICE | {choices}*END_ACTION_CHOICE | *END_CUTSCENE")
}

fn desk() -> (Screen, Project) {
    let project = script(&colours("Pick.", &[("a", "red"), ("b", "green")]));
    project.plain("red.png", RED).plain("green.png", GREEN).plain("blue.png", BLUE).plain("white.png", WHITE);
    (Screen::new(SIZE), project)
}

#[track_caller]
fn shows(screen: &Screen, colour: Rgb) {
    screen.wait_to_show(&format!("the colour {colour:?}"), |frame| is_near(frame.at(95, 40), colour));
}

/// Confirms the first line, and picks the second option.
#[track_caller]
fn pick_green(screen: &Screen, window: &Window) {
    shows(screen, BLUE);
    screen.xdotool("key Return");
    window.wait_for_events("choices", 1);
    // A menu takes nothing from a person at first.
    screen.xdotool("sleep 0.3 key 2");
    shows(screen, GREEN);
}

#[test]
fn the_wheel_opens_the_backlog_and_a_confirm_only_closes_it() {
    let (screen, project) = desk();
    let window = screen.play(&project, "scene.cues --size 640x360");
    pick_green(&screen, &window);
    screen.xdotool("click 4 click 4");
    screen.wait_to_show("the backlog", |frame| frame.at(20, 150)[1] < 128 && frame.count(|pixel| pixel[0] > 180) > 20);
    screen.xdotool("key Return");
    shows(&screen, GREEN);
    assert!(window.events().all("finished").is_empty());
    screen.xdotool("key Return");
    assert_eq!(window.finish().only("chosen")["label"], "b");
}

#[test]
fn a_reload_keeps_the_choice_when_options_and_lines_are_added_and_also_with_a_save() {
    for saving in ["", "--save save.json"] {
        let (screen, project) = desk();
        let window = screen.play(&project, &format!("scene.cues --watch --size 640x360 {saving}"));
        pick_green(&screen, &window);
        rewrite(&project, &colours("Pick.", &[("new", "red"), ("a", "red"), ("b", "white")]));
        shows(&screen, WHITE);
        rewrite(&project, &colours("Hello. | Again. | Pick.", &[("b", "green"), ("a", "red")]));
        shows(&screen, GREEN);
        assert_eq!(window.events().all("chosen").len(), 1);
    }
}

#[test]
fn a_save_that_fails_in_a_window_is_a_warning_and_the_story_goes_on() {
    for watching in ["", "--watch"] {
        let (screen, project) = desk();
        let window = screen.play(&project, &format!("scene.cues --size 640x360 --save saves/slot.save {watching}"));
        project.write("saves", "a file where the folder should be");
        pick_green(&screen, &window);
        window.wait_to_say("slot.save");
    }
}

/// The events of `serve`, told to start `scene.cues` and then these commands.
fn served(project: &Project, commands: &[Value]) -> Trace {
    let mut player = Running::start(&mut project.command("serve --offscreen --size 64x36 --save save.json"));
    let opening = [json!({ "command": "load", "path": "scene.cues" }), json!({ "command": "start", "id": "scene" })];
    for command in opening.iter().chain(commands) {
        writeln!(player.child.stdin.as_ref().unwrap(), "{command}").unwrap();
    }
    let trace = Trace::parse(&player.finish().succeeds().stdout);
    assert!(trace.0.iter().all(|line| line["ok"] != false), "{trace:#?}");
    trace
}

#[test]
fn a_game_drives_a_script_and_resumes_it_from_a_save() {
    let project = cutscene(&format!("{} | {}", menu(&["a", "b"]), menu(&["c", "d"])));
    let second = json!({ "command": "choose", "index": 1 });
    assert_eq!(texts(&served(&project, &[second.clone(), json!({ "command": "confirm" })])), ["b!"]);
    assert_eq!(texts(&served(&project, &[second])), ["d!"]);
}
