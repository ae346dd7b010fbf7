//! The frames of a moving picture are saved again, added and removed.

use super::*;
use crate::support::{Patch, animated};
use std::fs;

/// It soon comes to its last frame, and stays there.
fn held(path: &str) -> Value {
    json!({ "id": "scene", "imageSegments": [{ "path": path, "fps": 100, "hold": true, "endMs": AGES }] })
}

#[track_caller]
pub fn shows_alone(screen: &Screen, colour: Rgb) {
    screen.wait_to_show(&format!("{colour:?} with no error"), |frame| frame.center() == colour && !has_error(frame));
}

#[test]
fn a_numbered_frame_is_saved_again_added_and_removed() {
    let (screen, project) = desk(held("f/%02d.png"));
    paint(&project, "f/01.png", RED);
    paint(&project, "f/02.png", GREEN);
    let _window = watch(&screen, &project);
    shows_alone(&screen, GREEN);

    paint(&project, "f/02.png", WHITE);
    shows_alone(&screen, WHITE);
    paint(&project, "f/03.png", BLUE);
    shows_alone(&screen, BLUE);
    fs::remove_file(project.path("f/03.png")).unwrap();
    shows_alone(&screen, WHITE);
}

#[test]
fn a_gap_or_a_frame_of_another_size_is_an_error_until_it_is_mended() {
    let (screen, project) = desk(held("f/%d.png"));
    for (name, colour) in [("f/0.png", RED), ("f/1.png", GREEN), ("f/2.png", BLUE)] {
        paint(&project, name, colour);
    }
    let window = watch(&screen, &project);
    shows_alone(&screen, BLUE);

    fs::remove_file(project.path("f/1.png")).unwrap();
    window.wait_to_say("lacks the frame `f/1.png`");
    assert_eq!(screen.wait_to_show("the error", has_error).center(), BLUE);
    paint(&project, "f/1.png", GREEN);
    shows_alone(&screen, BLUE);

    project.plain("f/1.png", GREEN);
    window.wait_to_say("`f/1.png` is 32 x 18");
    screen.wait_to_show("the error", has_error);
    paint(&project, "f/1.png", GREEN);
    shows_alone(&screen, BLUE);
}

#[test]
fn a_still_picture_that_is_deleted_from_among_frames_is_missed_and_comes_back() {
    let layers = [layer("%d.png", 0, AGES), layer("green.png", 0, AGES)];
    let (screen, project) = desk(json!({ "id": "scene", "imageSegments": layers }));
    paint(&project, "0.png", RED);
    paint(&project, "1.png", RED);
    let _window = watch(&screen, &project);

    fs::remove_file(project.path("green.png")).unwrap();
    assert_eq!(screen.wait_to_show("the error", has_error).center(), GREEN);
    paint(&project, "green.png", BLUE);
    shows_alone(&screen, BLUE);
}

#[test]
fn a_still_picture_is_saved_as_an_animated_one_and_then_with_more_frames() {
    let (screen, project) = desk(held("red.png"));
    let _window = watch(&screen, &project);
    for colours in [&[RED, GREEN][..], &[RED, GREEN, BLUE], &[WHITE]] {
        let patches: Vec<_> = colours.iter().map(|colour| Patch::plain([320, 180], *colour, 10)).collect();
        project.write("red.png", animated("red.png", &patches));
        shows_alone(&screen, *colours.last().unwrap());
    }
}

#[test]
fn a_window_wakes_for_each_frame_of_a_loop() {
    let layer = json!({ "path": "f/%d.png", "fps": 3, "endMs": AGES });
    let (screen, project) = desk(json!({ "id": "scene", "imageSegments": [layer] }));
    for (name, colour) in [("f/0.png", RED), ("f/1.png", GREEN), ("f/2.png", BLUE)] {
        paint(&project, name, colour);
    }
    let _window = screen.play(&project, "scene.json --size 640x360");
    for colour in [GREEN, BLUE, RED].repeat(2) {
        shows(&screen, colour);
    }
}
