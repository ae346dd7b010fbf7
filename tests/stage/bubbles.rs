//! Where bubbles go. They are blue here, and faces and icons are red and green, so that any overlap can be counted.

use crate::content::*;
use crate::support::{BLACK, BLUE, Frame, GREEN, Project, RED, is_near};
use serde_json::{Value, json};

const SIZE: [u32; 2] = [640, 360];
const WORDS: &str = "'A rather long thing to say'";

/// Ann and Bob are a red face of 40 x 30 on a black body, and stand at these points of a black stage.
fn staged(expression: &str, ann: [i32; 2], bob: [i32; 2]) -> Project {
    let project = tree(expression);
    let mut content: Value = serde_json::from_slice(&project.read("scene.json")).unwrap();
    let actor = |[x, y]: [i32; 2]| json!({ "x": x, "y": y, "image": "figure.png", "speed": 100 });
    content["cast"] = json!({
        "stage": { "width": 640, "height": 360, "background": "black.png" },
        "actors": { "ann": actor(ann), "bob": actor(bob) },
        "icons": { "idea": "icon.png" },
    });
    let blue = format!("#{:02x}{:02x}{:02x}", BLUE[0], BLUE[1], BLUE[2]);
    content["theme"] = json!({ "boxColor": blue, "textColor": blue, "speakerColor": blue });

    let opaque = |[red, green, blue]: [u8; 3]| [red, green, blue, 255];
    project.picture("figure.png", [40, 60], |_, y| opaque(if y < 30 { RED } else { BLACK }));
    project.picture("icon.png", [24, 24], |_, _| opaque(GREEN));
    project.plain("black.png", BLACK).json("scene.json", content);
    project
}

fn blue_count(frame: &Frame) -> usize {
    frame.count(|pixel| is_near(pixel, BLUE))
}

/// Gives the frames, having compared each with one that has no bubbles.
#[track_caller]
fn hides_nothing(project: &Project) -> Vec<Frame> {
    let frames = project.film("scene.json --fps 10", SIZE);
    let bare = project.film("scene.json --fps 10 --no-subtitles", SIZE);
    let shown = |frame: &Frame| frame.count(|pixel| is_near(pixel, RED) || is_near(pixel, GREEN));
    for (nth, (frame, bare)) in frames.iter().zip(&bare).enumerate() {
        assert_eq!(shown(frame), shown(bare), "in frame {nth}");
    }
    assert!(blue_count(&frames[0]) > 3000);
    frames
}

/// The furthest that the corner of the bubbles goes from one frame to the next.
fn longest_step(frames: &[Frame]) -> u32 {
    let corners: Vec<_> = frames.iter().filter_map(|frame| frame.bounds(|pixel| is_near(pixel, BLUE))).collect();
    let step = |pair: &[[std::ops::Range<u32>; 2]]| {
        pair[0][0].start.abs_diff(pair[1][0].start).max(pair[0][1].start.abs_diff(pair[1][1].start))
    };
    corners.windows(2).map(step).max().unwrap()
}

#[test]
fn a_bubble_has_a_tail_in_its_own_colour_that_narrows_towards_the_head() {
    let frame = staged("ann:say('Hello', 1000)", [300, 300], [600, 300]).frame("scene.json --at 0 --size 640x360");
    let width = |y| (0..640).filter(|x| is_near(frame.at(*x, y), BLUE)).count();
    assert!(width(225) > 30 && (3..9).contains(&width(231)) && width(235) < width(231), "{}", width(231));
    assert_eq!(width(240), 0);
}

#[test]
fn bubbles_keep_off_faces_icons_and_each_other_wherever_people_stand() {
    let mut random = fastrand::Rng::with_seed(3);
    let talk = format!("parallel(ann:icon('idea'), bob:icon('idea'), ann:say({WORDS}, 50), bob:say({WORDS}, 50))");
    let apart = blue_count(&hides_nothing(&staged(&talk, [150, 300], [500, 300]))[0]);

    for ann in [[20, 60], [620, 70], [320, 90], [20, 355], [320, 200], [620, 355]] {
        let bob = [ann[0] + random.i32(-70..70), ann[1] + random.i32(-70..70)];
        let frames = hides_nothing(&staged(&talk, ann, bob));
        assert!(blue_count(&frames[0]) * 100 > apart * 97, "at {ann:?} and {bob:?}");
    }
}

#[test]
fn a_bubble_holds_its_spot_while_someone_walks_by() {
    let steps = format!("parallel(ann:say({WORDS}, 4000), bob:go_to(520, 240))");
    assert_eq!(longest_step(&hides_nothing(&staged(&steps, [320, 300], [120, 240]))), 0);
}

#[test]
fn a_bubble_keeps_step_with_a_speaker_who_walks_past_someone() {
    let steps = format!("parallel(ann:say({WORDS}, 4000), ann:go_to(520, 300))");
    assert!(longest_step(&hides_nothing(&staged(&steps, [120, 300], [320, 240]))) <= 11);
}

#[test]
fn a_bubble_glides_away_from_a_walk_that_begins_later() {
    let steps = format!("parallel(ann:say({WORDS}, 3000), sequence(wait(500), bob:go_to(320, 240)))");
    let project = staged(&steps, [320, 300], [100, 240]);
    let frames = hides_nothing(&project);
    assert!((1..35).contains(&longest_step(&frames)), "{}", longest_step(&frames));
    assert!(project.frame("scene.json --at 700 --size 640x360") == frames[7]);
}

#[test]
fn bubbles_keep_off_faces_as_the_camera_closes_in_and_stay_when_it_looks_away() {
    let talk = format!("bob:icon('idea'), ann:say({WORDS}, 2000), bob:say('Yes', 2000)");
    hides_nothing(&staged(&format!("parallel({talk}, camera(ann, 3, 1500))"), [300, 300], [350, 260]));
    hides_nothing(&staged(&format!("parallel(camera(bob, 3), ann:say({WORDS}, 100))"), [50, 300], [500, 260]));
}
