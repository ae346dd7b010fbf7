//! What stories and scripts look like.

use crate::content::*;
use crate::support::{BLACK, BLUE, Frame, GREEN, Project, RED, Rgb, WHITE, is_near};
use serde_json::json;

/// Ten frames a second, at a quarter of the stage's size. A line lasts ten of them.
fn film(project: &Project, file: &str) -> Vec<Frame> {
    project.film(&format!("{file} --fps 10"), [320, 180])
}

fn paint_portrait(project: &Project, name: &str, [red, green, blue]: Rgb) {
    project.picture(name, [120, 480], |_, _| [red, green, blue, 255]);
}

/// The colour of whoever stands at a position, above the subtitles.
fn at(frame: &Frame, position: u32) -> Rgb {
    frame.at(32 * (2 * position - 1), 80)
}

#[test]
fn portraits_enter_move_change_expression_and_leave() {
    let project = cutscene("*BG: sky | *ANN, 1 | a | *ANN, 5 | b | *ANN, happy | c | *ANN, leave | d");
    project.plain("BG/sky.png", BLUE);
    paint_portrait(&project, "Characters/ANN/default.png", RED);
    paint_portrait(&project, "Characters/ANN/happy.png", GREEN);
    let frames = film(&project, "scene.cues");
    for (frame, left, right) in [(5, RED, BLUE), (15, BLUE, RED), (25, BLUE, GREEN), (35, BLUE, BLUE)] {
        assert!(is_near(at(&frames[frame], 1), left) && is_near(at(&frames[frame], 5), right), "frame {frame}");
    }
    let [columns, _] = frames[11].bounds(|pixel| pixel == RED).unwrap();
    assert!(columns.start > 48 && columns.end < 272, "it jumps to {columns:?}, and does not glide");
}

#[test]
fn a_template_sets_the_stage_and_whoever_listens_is_dimmed() {
    let lines = json!([{ "speaker": "alice", "text": "a" }, { "speaker": "bob", "text": "b" }, { "text": "c" }]);
    let fields = json!({
        "sceneTemplateId": "inn", "slotAssignments": { "left": "alice", "right": "bob" }, "dialogueLines": lines,
    });
    let mut content = saga(&[episode("one", &[node("talk", "dialogue", &["z"], fields), end("z")])]);
    content["sceneTemplates"] = json!([{ "id": "inn", "background": "inn.png", "slots": { "left": 2, "right": 4 } }]);
    content["characters"] = json!([{ "id": "alice", "image": "red.png" }, { "id": "bob", "image": "red.png" }]);
    let project = Project::with(content);
    paint_portrait(project.plain("inn.png", BLUE), "red.png", RED);
    let frames = film(&project, "scene.json");
    let lit = |frame: usize| [2, 4].map(|position| at(&frames[frame], position)[0] > 240);
    assert_eq!([lit(5), lit(15), lit(25)], [[true, false], [false, true], [true, true]]);
    assert!(at(&frames[5], 4)[0] > 100 && is_near(at(&frames[5], 3), BLUE));
}

#[test]
fn a_title_card_shows_over_the_first_lines_and_goes_by_itself() {
    let project = cutscene("*BG: sky | *TITLE: Night | *SUBTITLE: One | *WAIT: 5");
    let frames = film(project.plain("sky.png", BLUE), "scene.cues");
    let [_, rows] = frames[10].bounds(|pixel| !is_near(pixel, BLUE)).unwrap();
    assert!(rows.end < 90 && frames[10].count(|pixel| pixel[0] > 150) > 10);
    frames[45].assert_plain(BLUE);
}

#[test]
fn each_effect_passes_and_leaves_the_picture_as_it_was() {
    let effects = ["fade_black", "fade_white", "flash", "shake"].map(|name| format!("*EFFECT: {name}, 1 | *WAIT: 1.5"));
    let project = cutscene(&format!("*BG: sky | {}", effects.join(" | ")));
    project.picture("sky.png", [320, 180], |x, _| [0, 0, (x % 16 * 16) as u8, 255]);
    let frames = film(&project, "scene.cues");
    [(5, BLACK), (20, WHITE), (30, WHITE)].iter().for_each(|(frame, colour)| frames[*frame].assert_plain(*colour));
    [27, 42, 57].iter().for_each(|frame| frames[*frame].assert_like(&frames[12], 1));
    assert!(frames[46] != frames[12]);
}

#[test]
fn an_image_shows_until_it_is_hidden() {
    let wait = json!({ "eventType": "wait", "params": { "duration": 1 } });
    let show = json!({ "eventType": "show_image", "params": { "image": "map.png" } });
    let actions = json!([show, wait, { "eventType": "hide_image" }, wait]);
    let project = story(&[node("do", "event", &["z"], json!({ "eventActions": actions })), end("z")]);
    let frames = film(project.plain("map.png", GREEN), "scene.json");
    frames[5].assert_plain(GREEN);
    frames[15].assert_plain(BLACK);
}

#[test]
fn missing_art_is_a_warning_and_a_stand_in_of_its_own_colour() {
    let project = cutscene("*BG: ward | *WAIT: 1 | *ANN, 2 | *BOB, 4 | *WAIT: 1");
    project.run("trace scene.cues").succeeds();
    let frames = film(&project, "scene.cues");
    assert!(!is_near(at(&frames[5], 3), BLACK));
    assert_eq!(at(&frames[15], 3), at(&frames[5], 3));
    let [ann, bob] = [2, 4].map(|position| at(&frames[15], position));
    assert!(!is_near(ann, bob) && !is_near(ann, at(&frames[5], 2)) && !is_near(bob, at(&frames[5], 4)));
}

/// Half way through the change from one image to another, over a blue background.
fn half_replaced(old: &str, new: &str) -> Frame {
    let wait = json!({ "eventType": "wait", "params": { "duration": 1 } });
    let show = |name| json!({ "eventType": "show_image", "params": { "image": name } });
    let actions = json!([show(old), wait, show(new), wait]);
    let project = story(&[node("do", "event", &["z"], json!({ "eventActions": actions })), end("z")]);
    paint_replacements(&project).frame("scene.json --at 1175 --size 320x180 --world blue.png")
}

fn paint_replacements(project: &Project) -> &Project {
    project.plain("red.png", RED).plain("green.png", GREEN).plain("blue.png", BLUE);
    project.picture("narrow.png", [8, 18], |_, _| [0, 255, 0, 255]);
    project.picture("low.png", [64, 18], |_, _| [0, 255, 0, 255]);
    project.picture("holed.png", [32, 18], |x, _| [0, 255, 0, if x < 10 { 0 } else { 255 }])
}

#[test]
fn a_replaced_image_fades_wherever_the_new_one_does_not_cover_it() {
    half_replaced("red.png", "green.png").assert_plain([128, 128, 0]);
    for new in ["narrow.png", "low.png", "holed.png"] {
        let frame = half_replaced("red.png", new);
        assert!(is_near(frame.at(5, 5), [128, 0, 128]), "beside {new} is {:?}", frame.at(5, 5));
        assert!(is_near(frame.center(), [128, 128, 0]), "{new} dips to {:?}", frame.center());
    }

    assert!(is_near(half_replaced("red.png", "missing.png").at(5, 5), [128, 0, 128]));
    let beside_narrow = half_replaced("missing.png", "narrow.png").at(95, 40);
    assert!(beside_narrow[2] > 128, "the card stays whole, as {beside_narrow:?}");
}

#[test]
fn a_replaced_background_fades_where_the_new_one_is_clear() {
    let frame_at = |old: &str, time: u32| {
        let project = cutscene(&format!("*BG: {old} | *WAIT: 1 | *BG: holed | *WAIT: 1"));
        paint_replacements(&project).frame(&format!("scene.cues --at {time} --size 320x180 --world blue.png"))
    };
    let half_way = frame_at("red", 1175);
    assert!(is_near(half_way.at(5, 5), [128, 0, 128]) && is_near(half_way.center(), [128, 128, 0]));
    frame_at("missing", 1349).assert_like(&frame_at("missing", 1350), 3);
}
