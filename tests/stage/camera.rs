//! The stage's camera, in action graphs and in trees.

use crate::content::*;
use crate::support::{BLACK, BLUE, Frame, GREEN, Project, RED, Rgb, is_near};
use serde_json::{Value, json};
use std::ops::Range;

/// A green stage of 640 x 360, with a red Ann and a blue Bob who are 20 x 40 and stand 200 down.
fn dressed(project: Project) -> Project {
    let mut content: Value = serde_json::from_slice(&project.read("scene.json")).unwrap();
    content["cast"]["stage"] = json!({ "width": 640, "height": 360, "background": "green.png" });
    for (id, [red, green, blue]) in [("ann", RED), ("bob", BLUE)] {
        content["cast"]["actors"][id]["y"] = 200.into();
        content["cast"]["actors"][id]["image"] = format!("{id}.png").into();
        project.picture(&format!("{id}.png"), [20, 40], |_, _| [red, green, blue, 255]);
    }
    project.plain("green.png", GREEN).json("scene.json", content);
    project
}

fn at(project: &Project, ms: u32) -> Frame {
    project.frame(&format!("scene.json --at {ms} --size 640x360"))
}

fn place(frame: &Frame, colour: Rgb) -> Option<[Range<u32>; 2]> {
    frame.bounds(|pixel| is_near(pixel, colour))
}

fn camera(id: &str, parameters: Value) -> Value {
    node(id, "camera", parameters)
}

#[test]
fn a_node_goes_to_a_point_in_its_time_and_stays() {
    let close = camera("close", json!({ "target_x": 200, "target_y": 180, "zoom": 2, "duration": 1 }));
    let project = dressed(Project::with(graph(&[close, wait("hold", 1.0)], "in>close>hold>out")));
    assert_eq!(actions(&project.trace("scene.json"))[..2], ["0 start camera", "1000 end camera"]);

    assert_eq!(place(&at(&project, 0), RED), Some([90..110, 160..200]));
    let width_on_the_way = place(&at(&project, 500), RED).unwrap()[0].len();
    assert!((23..37).contains(&width_on_the_way), "{width_on_the_way}");
    assert_eq!(place(&at(&project, 1500), RED), Some([100..140, 140..220]));
}

#[test]
fn the_camera_follows_an_actor_until_its_next_move() {
    let steps = "sequence(camera(bob, 4), bob:go_to(300, 200), camera(300, 180), bob:go_to(250, 200), wait(500))";
    let project = dressed(tree(steps));
    for ms in [0, 700, 1900] {
        assert_eq!(place(&at(&project, ms), BLUE), Some([280..360, 108..268]), "at {ms}");
    }
    assert_eq!(place(&at(&project, 2700), BLUE), Some([80..160, 100..260]));
}

#[test]
fn the_closest_view_has_the_face_in_its_middle() {
    let project = dressed(tree("sequence(camera(bob, 10), wait(500))"));
    project.picture(
        "bob.png",
        [20, 100],
        |_, y| if (20..24).contains(&y) { [255, 0, 0, 255] } else { [0, 0, 255, 255] },
    );
    assert!(is_near(at(&project, 100).center(), RED));
}

#[test]
fn the_view_never_shows_past_the_stage() {
    let moves = "camera(-900, -900, 3, 500), camera(ann, 1.1, 500), race(camera(9000, 9000, 10, 900), wait(500))";
    let project = dressed(tree(&format!("parallel(ann:go_to(-100, 200), sequence({moves}, camera(nil, 1, 500)))")));
    for frame in project.film("scene.json --fps 10", [320, 240]) {
        assert_eq!(frame.bounds(|pixel| is_near(pixel, GREEN)), Some([0..320, 30..210]));
        assert_eq!(frame.count(|pixel| pixel == BLACK), 320 * 60);
    }
}

#[test]
fn a_move_that_is_stopped_or_taken_over_makes_no_jump() {
    let stopped = dressed(tree("sequence(race(camera(ann, 3, 2000), wait(1000)), wait(1000))"));
    let moving = dressed(tree("camera(ann, 3, 2000)"));
    assert!(at(&stopped, 1900) == at(&moving, 1000));

    let taken = dressed(tree("parallel(camera(ann, 3, 2000), sequence(wait(1000), camera(bob, 2, 1000)))"));
    assert!(at(&taken, 1000) == at(&moving, 1000));
    assert!(actions(&taken.trace("scene.json")).contains(&"1000 stopped camera".into()));
}

#[test]
fn a_skip_ends_the_moves_at_once() {
    let trace = tree("sequence(camera(ann, 2, 5000), camera(nil, 1, 5000))").trace("scene.json --skip-at 100");
    assert_eq!(length(&trace), 100);
}

#[test]
fn a_script_keeps_a_camera_of_its_own() {
    for own in [
        "function camera(ms) return wait(ms) end local function pause() return camera(700) end",
        "camera = camera or { ms = 700 } local function pause() return wait(camera.ms) end",
    ] {
        let project = tree("");
        project.write("scene.lua", format!("{own}\n{}", script("pause()")));
        assert_eq!(actions(&project.trace("scene.json")), ["0 start wait", "700 end wait"]);
    }
}

#[test]
fn a_module_can_use_the_word_as_it_loads() {
    let project = tree("require('shots').wide");
    project.write("shots.lua", "return { wide = camera(nil, 1, 300) }");
    assert_eq!(length(&project.trace("scene.json")), 300);
}

#[test]
fn a_wrong_move_is_refused() {
    refused(graph(&[camera("c", json!({ "zoom": 0.5 }))], "in>c>out"), "bad-value", "from 1 to 10");
    refused(graph(&[camera("c", json!({ "target_x": 5 }))], "in>c>out"), "missing-key", "target_y");
    finds(&tree("camera(ann, 800)"), "error", "lua", "zoom from 1 to 10");
    finds(&tree("camera('ann')"), "error", "lua", "camera(actor, zoom, ms)");
    finds(&tree("camera(ann, 2, -1)"), "error", "lua", "milliseconds");
}

#[test]
fn the_diagram_says_where_the_camera_goes() {
    let follow = camera("c", json!({ "character": "../ann", "zoom": 2, "duration": 1.5 }));
    let project = Project::with(graph(&[follow], "in>c>out"));
    project.run("graph scene.json -o scene.dot").exits_with(0);
    assert!(String::from_utf8(project.read("scene.dot")).unwrap().contains("follow Ann; zoom 2"));
}
