//! The real window, on a private X screen.

use crate::support::{BLACK, BLUE, Frame, GREEN, Project, RED, Rgb, Screen, is_near, wait_until};
use serde_json::{Value, json};

const SIZE: [u32; 2] = [640, 360];
const SCENE: &str = "scene.json --size 640x360";
/// Far longer than any test waits, so only input can end it.
const AGES: u32 = 3_000_000;

/// A blue still under these lines.
fn still(lines: Value) -> Project {
    let project =
        Project::with(json!({ "id": "still", "imageSegments": [{ "path": "blue.png", "endMs": 1 }], "lines": lines }));
    project.plain("blue.png", BLUE);
    project
}

fn waiting(texts: &[&str]) -> Project {
    still(texts.iter().map(|text| json!({ "text": text, "waitForConfirm": true })).collect())
}

fn is_plain(frame: &Frame, colour: Rgb) -> bool {
    frame.count(|pixel| !is_near(pixel, colour)) == 0
}

/// How much of the skip ring has filled, in pixels of the speaker's colour near the top.
fn ring(frame: &Frame) -> usize {
    Frame::painted([SIZE[0], 80], |x, y| frame.at(x, y)).count(|[red, _, blue]| red > 200 && blue < 170)
}

#[test]
fn the_window_shows_what_render_draws() {
    let (screen, project) =
        (Screen::new(SIZE), still(json!([{ "speaker": "Аида", "text": "Да.", "durationMs": AGES }])));
    project.picture("blue.png", [64, 36], |x, y| [4 * x as u8, 7 * y as u8, 200, 255]);
    let expected = project.frame(&format!("{SCENE} --at 500"));
    let _window = screen.play(&project, SCENE);
    let last = |frame: &Frame| frame.at(SIZE[0] - 1, SIZE[1] - 1);
    screen.wait_to_show("the picture", |frame| is_near(last(frame), last(&expected)));
    screen.capture().assert_like(&expected, 2);
}

#[test]
fn a_click_enter_and_space_each_confirm_one_line() {
    let (screen, project) = (Screen::new(SIZE), waiting(&["one", "two", "three"]));
    let window = screen.play(&project, SCENE);
    for (shown, input) in (1..).zip(["click 1", "key Return", "key space"]) {
        assert_eq!(window.wait_for_events("line", shown).all("line").len(), shown);
        screen.xdotool(input);
    }
    assert_eq!(window.finish().only("finished")["skipped"], false);
}

#[test]
fn confirming_does_nothing_to_a_timed_line() {
    let (screen, project) = (Screen::new(SIZE), still(json!([{ "text": "a", "durationMs": AGES }, { "text": "b" }])));
    let window = screen.play(&project, SCENE);
    window.wait_for_events("line", 1);
    screen.xdotool("click 1 key Return keydown Escape");
    assert_eq!(window.finish().fields("line", "skipped"), [Value::Null, json!(true)]);
}

#[test]
fn holding_the_button_or_escape_skips() {
    for hold in ["mousedown 1", "keydown Escape"] {
        let (screen, project) = (Screen::new(SIZE), waiting(&["one", "two"]));
        let window = screen.play(&project, SCENE);
        window.wait_for_events("line", 1);
        screen.xdotool(hold);
        let finished = window.finish().only("finished").clone();
        assert!(finished["skipped"] == true && finished["t"].as_u64() >= Some(1000), "{hold}: {finished}");
    }
}

#[test]
fn a_ring_fills_during_a_hold_and_letting_go_cancels_it() {
    let (screen, project) = (Screen::new(SIZE), waiting(&["one"]));
    // A hold is over in a second, which a loaded machine may miss; the loop gives it another try.
    let window = screen.play(&project, &format!("{SCENE} --loop"));
    let ends = || window.events().all("finished").len();
    wait_until("a ring that grows, and goes when the key is let go", || {
        screen.wait_to_show("no ring", |frame| ring(frame) == 0);
        let before = ends();
        screen.xdotool("keydown Escape");
        let first = ring(&screen.wait_to_show("the ring", |frame| ring(frame) > 0 || ends() > before));
        screen.wait_to_show("more of the ring", |frame| ring(frame) > first + 20 || ends() > before);
        screen.xdotool("keyup Escape");
        screen.wait_to_show("the ring to go", |frame| ring(frame) == 0);
        ends() == before
    });
    let before = ends();
    screen.xdotool("sleep 1.2 key Return");
    assert_eq!(window.wait_for_events("finished", before + 1).all("finished")[before]["skipped"], false);
}

#[test]
fn a_hold_does_not_skip_a_cutscene_that_is_not_skippable() {
    let lines = json!([{ "text": "one", "waitForConfirm": true }]);
    let (screen, project) =
        (Screen::new(SIZE), Project::with(json!({ "id": "a", "skippable": false, "lines": lines })));
    let window = screen.play(&project, SCENE);
    window.wait_for_events("line", 1);
    screen.xdotool("keydown Escape sleep 1.5");
    assert_eq!(ring(&screen.capture()), 0);
    screen.xdotool("keyup Escape key Return");
    assert_eq!(window.finish().only("finished")["skipped"], false);
}

#[test]
fn a_confirm_turns_the_page_of_a_long_line_before_it_ends_the_line() {
    let (screen, project) = (Screen::new(SIZE), waiting(&["WWWWWWWW\nW\nW\nW\ni", "next"]));
    let window = screen.play(&project, SCENE);
    let ink = |frame: &Frame| frame.count(|[_, green, blue]| green > 150 && blue > 200);
    screen.wait_to_show("the first page", |frame| ink(frame) > 100);
    screen.xdotool("key Return");
    screen.wait_to_show("the second page", |frame| ink(frame) < 20);
    assert_eq!(window.events().fields("line", "text").len(), 1);
    screen.xdotool("key Return");
    assert_eq!(window.wait_for_events("line", 2).fields("line", "text")[1], "next");
}

#[test]
fn the_picture_follows_the_size_of_the_window() {
    let (screen, project) = (Screen::new(SIZE), waiting(&["one"]));
    let window = screen.play(&project, "scene.json --size 320x180 --no-subtitles");
    let covers =
        |frame: &Frame, [width, height]: [u32; 2]| frame.bounds(|pixel| pixel == BLUE) == Some([0..width, 0..height]);
    screen.wait_to_show("a small picture", |frame| covers(frame, [320, 180]));
    for size in [[600, 200], [150, 350]] {
        window.resize(size);
        let frame = screen.wait_to_show("the new size", |frame| covers(frame, size));
        assert_eq!(frame.at(size[0] / 2, size[1] / 2), BLUE);
    }
}

#[test]
fn a_fixed_aspect_keeps_black_bars_through_a_resize() {
    let (screen, project) = (Screen::new(SIZE), waiting(&["one"]));
    let window = screen.play(&project, &format!("{SCENE} --aspect 1:1 --no-subtitles"));
    let frame =
        screen.wait_to_show("a square", |frame| frame.bounds(|pixel| pixel == BLUE) == Some([140..500, 0..360]));
    assert_eq!(frame.at(139, 180), BLACK);
    window.resize([200, 360]);
    screen.wait_to_show("a smaller square", |frame| frame.bounds(|pixel| pixel == BLUE) == Some([0..200, 80..280]));
}

#[test]
fn f11_switches_full_screen_on_and_off() {
    let (mut screen, project) = (Screen::new(SIZE), waiting(&["one"]));
    screen.manage_windows();
    let _window = screen.play(&project, "scene.json --size 320x180 --no-subtitles");
    let is_small = |frame: &Frame| frame.count(|pixel| pixel == BLUE) == 320 * 180;
    screen.wait_to_show("a small picture", is_small);
    screen.xdotool("key F11");
    screen.wait_to_show("a full screen", |frame| is_plain(frame, BLUE)).assert_plain(BLUE);
    screen.xdotool("key F11");
    screen.wait_to_show("a small picture again", is_small);
}

#[test]
fn alt_and_enter_switch_full_screen_and_leave_the_line() {
    let (mut screen, project) = (Screen::new(SIZE), waiting(&["one", "two", "three"]));
    screen.manage_windows();
    let window = screen.play(&project, "scene.json --size 320x180 --no-subtitles");
    let is_small = |frame: &Frame| frame.count(|pixel| pixel == BLUE) == 320 * 180;
    let has_gone_on = || window.events().all("line").len() > 1;
    screen.wait_to_show("a small picture", is_small);

    screen.xdotool("key alt+Return");
    screen.wait_to_show("a full screen", |frame| is_plain(frame, BLUE) || has_gone_on());
    screen.xdotool("key alt+KP_Enter");
    screen.wait_to_show("a small picture again", |frame| is_small(frame) || has_gone_on());
    assert_eq!(window.events().fields("line", "text"), ["one"]);
}

#[test]
fn closing_a_full_screen_window_finishes_the_run() {
    let (mut screen, project) = (Screen::new(SIZE), waiting(&["one"]));
    screen.manage_windows();
    let window = screen.play(&project, "scene.json --size 320x180 --no-subtitles --fullscreen");
    screen.wait_to_show("a full screen", |frame| is_plain(frame, BLUE));
    screen.xdotool("key alt+F4");
    assert_eq!(window.finish().only("finished")["id"], "still");
}

#[test]
fn a_loop_starts_again_at_the_end() {
    let layer = |path, start| json!({ "path": path, "startMs": start, "endMs": start + 400 });
    let project = Project::with(json!({ "id": "a", "imageSegments": [layer("red.png", 0), layer("green.png", 400)] }));
    project.plain("red.png", RED).plain("green.png", GREEN);
    let screen = Screen::new(SIZE);
    let window = screen.play(&project, &format!("{SCENE} --loop"));
    for colour in [GREEN, RED, GREEN] {
        screen.wait_to_show("the next picture", |frame| frame.center() == colour);
    }
    assert_eq!(window.wait_for_events("finished", 2).times("finished")[..2], [800, 800]);
}

#[test]
fn play_prints_the_events_that_trace_does() {
    let project = still(json!([{ "text": "a", "durationMs": 130 }, { "text": "b", "durationMs": 270 }]));
    let screen = Screen::new(SIZE);
    let played = screen.start(&mut project.command(&format!("play --events {SCENE}"))).finish().succeeds();
    assert_eq!(played.text(), project.run("trace scene.json").text());
}

#[test]
fn with_no_file_the_demo_plays_and_moves() {
    let (screen, project) = (Screen::new(SIZE), Project::new());
    let window = screen.play(&project, "--size 640x360 --loop");
    let first = screen.wait_to_show("a picture", |frame| frame.count(|pixel| !is_near(pixel, BLACK)) > 150_000);
    screen.wait_to_show("movement", |frame| *frame != first);
    assert_eq!(window.wait_for_events("line", 1).all("line")[0], project.trace("").all("line")[0]);
}
