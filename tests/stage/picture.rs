//! What a stage looks like.

use crate::content::*;
use crate::support::{BLACK, BLUE, Frame, GREEN, Project, RED, Rgb, WHITE, is_near};
use serde_json::{Value, json};
use std::ops::Range;

const SIZE: [u32; 2] = [640, 360];

/// Stripes 20 wide and 40 high, from left to right.
fn stripes(project: &Project, name: &str, colours: &[Rgb]) {
    project.picture(name, [20 * colours.len() as u32, 40], |x, _| {
        let [red, green, blue] = colours[x as usize / 20];
        [red, green, blue, 255]
    });
}

/// A black stage of the window's size, on which Ann at 100,300 and Bob at 500,300 have these fields too.
fn staged(expression: &str, ann: Value, bob: Value) -> Project {
    let project = tree(expression);
    let mut content: Value = serde_json::from_slice(&project.read("scene.json")).unwrap();
    content["cast"]["stage"] = json!({ "width": 640, "height": 360, "background": "black.png" });
    content["cast"]["icons"] = json!({ "idea": "green.png" });
    for (id, fields) in [("ann", ann), ("bob", bob)] {
        content["cast"]["actors"][id].as_object_mut().unwrap().extend(fields.as_object().unwrap().clone());
    }
    for (name, colour) in [("red.png", RED), ("green.png", GREEN), ("blue.png", BLUE)] {
        stripes(&project, name, &[colour]);
    }
    stripes(&project, "sheet.png", &[RED, GREEN]);
    project.plain("black.png", BLACK).json("scene.json", content);
    project
}

fn image(name: &str) -> Value {
    json!({ "image": format!("{name}.png") })
}

fn film(project: &Project, fps: u32) -> Vec<Frame> {
    project.film(&format!("scene.json --fps {fps}"), SIZE)
}

fn place(frame: &Frame, colour: Rgb) -> Option<[Range<u32>; 2]> {
    frame.bounds(|pixel| is_near(pixel, colour))
}

#[test]
fn a_cast_in_another_folder_finds_the_art_beside_it() {
    let project = tree("wait(100)");
    let mut content: Value = serde_json::from_slice(&project.read("scene.json")).unwrap();
    content["cast"] = json!("troupe/cast.json");
    let cast = json!({ "actors": { "ann": { "x": 200, "y": 600, "image": "red.png" } } });
    stripes(project.json("scene.json", content).json("troupe/cast.json", cast), "troupe/red.png", &[RED]);
    assert_eq!(place(&film(&project, 1)[0], RED), Some([95..105, 280..300]));
}

#[test]
fn a_sprite_stands_on_its_feet_at_its_own_size_times_its_scale() {
    let frames = film(&staged("ann:go_to(300, 300)", image("red"), json!({ "image": "blue.png", "scale": 2 })), 1);
    assert_eq!(place(&frames[0], RED), Some([90..110, 260..300]));
    assert_eq!(place(&frames[1], RED), Some([190..210, 260..300]));
    assert_eq!(place(&frames[1], BLUE), Some([480..520, 220..300]));
}

#[test]
fn the_stage_is_fitted_whole_into_a_window_of_another_shape() {
    let project = staged("wait(100)", image("red"), image("blue"));
    let frame = project.plain("black.png", GREEN).frame("scene.json --at 0 --size 320x400");
    assert_eq!((place(&frame, GREEN), frame.at(50, 250)), (Some([0..320, 110..290]), RED));
}

#[test]
fn art_is_mirrored_once_its_actor_walks_left() {
    let frames = film(&staged("sequence(wait(500), ann:go_to(50, 300), wait(500))", image("sheet"), image("blue")), 1);
    assert_eq!([frames[0].at(90, 280), frames[0].at(110, 280)], [RED, GREEN]);
    assert_eq!([frames[1].at(40, 280), frames[1].at(60, 280)], [GREEN, RED]);
}

#[test]
fn the_lower_actor_is_in_front() {
    let bob = json!({ "image": "blue.png", "x": 100, "y": 310 });
    let frames = film(&staged("sequence(ann:go_to(100, 320), wait(1000))", image("red"), bob), 1);
    assert_eq!([frames[0].at(100, 290), frames[1].at(100, 290)], [BLUE, RED]);
}

#[test]
fn an_actor_idles_walks_and_gestures_frame_by_frame_and_may_hold_the_last() {
    let animations = json!({
        "idle": { "sheet": "blue.png" },
        "walk": { "sheet": "green.png" },
        "wave": { "sheet": "sheet.png", "frames": 2, "fps": 1 },
        "fall": { "sheet": "sheet.png", "frames": 2, "fps": 1, "hold": true },
    });
    let steps =
        "ann:gesture('wave', 3000), wait(1000), ann:gesture('fall'), wait(1000), ann:go_to(101, 300), wait(1000)";
    let frames = film(&staged(&format!("sequence({steps})"), json!({ "animations": animations }), image("red")), 1);
    let colours: Vec<_> = frames.iter().map(|frame| frame.at(100, 280)).collect();
    assert_eq!(colours, [RED, GREEN, RED, BLUE, RED, GREEN, GREEN, GREEN, BLUE]);
}

#[test]
fn an_icon_is_over_its_actors_head_until_it_is_taken_away() {
    let steps = "sequence(ann:icon('idea'), wait(1000), ann:icon(nil), wait(1000))";
    let frames = film(&staged(steps, image("red"), image("blue")), 1);
    assert_eq!([place(&frames[0], GREEN), place(&frames[1], GREEN)], [Some([90..110, 220..260]), None]);
}

/// How many pixels of text lie in these columns, above the sprites.
fn lettering(frame: &Frame, columns: Range<u32>) -> usize {
    let is_white = |pixel: Rgb| pixel.iter().zip(WHITE).all(|(own, white)| white - own < 100);
    columns.flat_map(|x| (0..260).map(move |y| (x, y))).filter(|(x, y)| is_white(frame.at(*x, *y))).count()
}

#[test]
fn an_animation_or_an_icon_without_art_shows_its_name() {
    let steps = "sequence(wait(1000), ann:gesture('somersault'), ann:icon('wonderment'), wait(1000))";
    let frames = film(&staged(steps, image("red"), image("blue")), 1);
    assert_eq!(frames.iter().map(|frame| lettering(frame, 0..200) > 20).collect::<Vec<_>>(), [false, true, true]);
}

#[test]
fn a_stand_in_shows_its_name_and_where_it_faces() {
    let figure = |ann| staged("wait(100)", ann, image("blue")).frame("scene.json --at 0 --size 640x360");
    let [right, left, other] = [json!({}), json!({ "facing": 180 }), json!({ "name": "Zed" })].map(figure);
    let columns = |frame: &Frame| frame.bounds(|pixel| pixel[0] > 60).unwrap()[0].clone();
    assert!(columns(&right).end > 140 && columns(&right).start > 60, "{:?}", columns(&right));
    assert!(columns(&left).start < 60 && columns(&left).end < 140, "{:?}", columns(&left));
    assert!(right != other);
}

#[test]
fn lines_said_at_once_each_show_by_their_speaker_and_do_not_cover_each_other() {
    let talk = "parallel(ann:say('Hello there', 2000), bob:say('Hello there', 1000))";
    let apart = film(&staged(talk, image("red"), image("blue")), 1);
    let sides = |frame| [0..320, 320..640].map(|columns| lettering(frame, columns) > 20);
    assert_eq!([sides(&apart[0]), sides(&apart[1])], [[true, true], [true, false]]);
    let close = film(&staged(talk, image("red"), json!({ "image": "blue.png", "x": 100 })), 1);
    assert!(lettering(&close[0], 0..640) * 10 > lettering(&close[1], 0..640) * 17);
}

#[test]
fn no_frame_of_a_sheet_takes_colour_from_its_neighbour() {
    let animations = json!({ "idle": { "sheet": "three.png", "frames": 3, "fps": 1 } });
    for (width, scale, facing) in [(300, 0.31, 0), (300, 0.1, 180), (300, 0.013, 0), (300, 0.8, 180), (100, 3.0, 0)] {
        let ann = json!({ "animations": animations, "scale": scale, "facing": facing, "x": 200 });
        let project = staged("wait(3000)", ann, image("black"));
        project.picture("three.png", [width, 100], |x, _| {
            let [red, green, blue] = [RED, GREEN, BLUE][(x * 3 / width) as usize];
            [red, green, blue, 255]
        });

        for (frame, own) in film(&project, 1).iter().zip([RED, GREEN, BLUE]) {
            assert!(frame.count(|pixel| is_near(pixel, own)) > 0, "{own:?} is lost at scale {scale}");
            assert_eq!(frame.count(|pixel| pixel != BLACK && !is_near(pixel, own)), 0, "{own:?} at scale {scale}");
        }
    }
}
