//! Theme files and the panel, measured from rendered frames over black.

use crate::support::{BLACK, BLUE, Frame, GREEN, Project, RED, Rgb, Screen, WHITE, is_near};
use serde_json::{Value, json};
use std::ops::Range;

const HD: [u32; 2] = [1280, 720];
const CLEAR: &str = "#00000000";
const SENTENCE: &str = "The train runs along the lake, and the hills darken. ";
const MENU: &str = "*ACTION_CHOICE\n*CHOICE: Yes\n*END_CHOICE\n*CHOICE: No\n*END_CHOICE\n*END_ACTION_CHOICE";

fn script(id: &str, body: &str) -> String {
    format!("*CUTSCENE: {id}\n{body}\n*END_CUTSCENE\n")
}

/// `a.cues`, and a `theme.json` beside it.
fn themed(theme: Value, body: &str) -> Project {
    let project = Project::new();
    project.write("a.cues", script("one", body)).json("theme.json", json!({ "theme": theme }));
    project
}

fn boxed_in(colour: &str) -> Value {
    json!({ "theme": { "boxColor": colour } })
}

#[track_caller]
fn place_of(colour: Rgb, frame: &Frame) -> [Range<u32>; 2] {
    frame.bounds(|pixel| is_near(pixel, colour)).expect("something of the colour")
}

fn box_colour(frame: &Frame) -> Option<Rgb> {
    [RED, GREEN, BLUE].into_iter().find(|colour| frame.count(|pixel| is_near(pixel, *colour)) > 300)
}

#[test]
fn a_files_own_theme_comes_first_then_a_named_one_the_one_beside_it_and_a_folders() {
    let project = Project::new();
    let lines = json!([{ "text": "A line that is long enough." }]);
    project.json("game/own.json", json!({ "id": "own", "lines": lines, "theme": { "boxColor": "#00f" } }));
    project.json("game/bare.json", json!({ "id": "bare", "lines": lines }));
    project.write("game/deep/a.cues", script("deep", "Yes.")).write("game/sea/b.cues", script("sea", "Yes."));
    project.json("game/theme.json", boxed_in("#f00")).json("game/sea/theme.json", boxed_in("#0f0"));
    project.json("game/deep/lang/en/theme.json", boxed_in("#0f0")).json("night.json", boxed_in("#00f"));

    for (arguments, expected) in [
        ("game/own.json", Some(BLUE)),
        ("game/own.json game/sea/theme.json", Some(BLUE)),
        ("game/bare.json", Some(RED)),
        ("game/deep/a.cues", None),
        ("game --id deep", Some(RED)),
        ("game --id sea", Some(GREEN)),
        ("night.json game/sea/b.cues", Some(BLUE)),
        ("game/sea/theme.json game/theme.json game/sea/b.cues", Some(GREEN)),
    ] {
        assert_eq!(
            box_colour(&project.frame(&format!("{arguments} --at 500 --size 320x180"))),
            expected,
            "{arguments}"
        );
    }
    assert!(!project.run("list game").succeeds().text().contains("theme"));
    assert!(!project.run("check game/theme.json").succeeds().text().contains("passed over"));
}

#[test]
fn a_games_own_theme_json_is_left_alone_and_a_faulty_one_is_told_of() {
    let project = themed(json!({}), "Yes.");
    for foreign in [r#"{ "theme": "dark" }"#, r##"{ "theme": { "primary": "#fff" } }"##, "[1, 2", r#"{ "a": 1 }"#] {
        project.write("theme.json", foreign).run("check --strict .").succeeds();
    }

    project
        .write("theme.json", r#"{ "theme": { "textColor": "white" }, "version": 2 }"#)
        .run("trace a.cues")
        .succeeds();
    project.write("theme.json", r#"{ "textSize": 40 }"#).run("trace a.cues").succeeds().says(&["not inside"]);
    project.write("theme.json", r#"{ "theme": { "textSize": "#).run("trace a.cues").exits_with(1).says(&["theme.json"]);
    project.json("theme.json", json!({ "theme": { "dim": 4 } })).run("trace .").exits_with(1).says(&["dim", "0 to 1"]);
    project.json("theme.json", json!({ "theme": { "boxImage": "no.png" } })).run("check theme.json").exits_with(1);
    project.run("trace theme.json").exits_with(1).says(&["is a theme"]);
}

#[test]
fn no_output_replaces_a_themes_art() {
    let project = themed(json!({ "boxImage": "box.png" }), "Yes.");
    project.plain("box.png", RED).run("render a.cues --at 0 -o box.png").exits_with(1).says(&["will not write over"]);
}

#[test]
fn watching_takes_up_a_theme_when_it_is_made_changed_and_removed() {
    let project = Project::new();
    project.write("game/a.cues", script("one", "Yes."));
    for content in ["game/a.cues", "game"] {
        let screen = Screen::new([640, 360]);
        let _window = screen.play(&project, &format!("{content} --watch --size 640x360"));
        screen.wait_to_show("the line", |frame| frame.count(|pixel| pixel[0] > 200) > 20);
        for (written, colour) in [("#00f", BLUE), ("#0f0", GREEN)] {
            project.json("game/theme.json", boxed_in(written));
            screen.wait_to_show(written, |frame| box_colour(frame) == Some(colour));
        }
        std::fs::remove_file(project.path("game/theme.json")).unwrap();
        screen.wait_to_show("the plain panel", |frame| box_colour(frame).is_none());
    }
}

#[test]
fn a_panel_has_the_size_that_it_is_given_whatever_is_said() {
    for (height, text_size) in [(json!(0.25), 12), (json!(180), 60)] {
        let theme = json!({ "boxColor": "#f00", "boxWidth": 0.5, "boxHeight": height, "textSize": text_size });
        let frames = themed(theme, &format!("No.\n{SENTENCE}")).film("a.cues --fps 1", HD);
        let [columns, rows] = place_of(RED, &frames[0]);
        assert!(columns.len().abs_diff(640) <= 2 && rows.len().abs_diff(180) <= 2, "{columns:?} {rows:?}");
        assert_eq!(place_of(RED, &frames[1]), [columns, rows]);
    }
}

#[test]
fn a_subtitle_is_as_wide_as_it_may_be_at_any_size_of_text() {
    for (share, text_size) in [(0.9, 10), (0.2, 96)] {
        let theme = json!({ "layout": "subtitle", "align": "left", "boxColor": "#f00",
            "boxWidth": share, "textSize": text_size });
        let [columns, _] = place_of(RED, &themed(theme, "I").frame("a.cues --at 500 --size 1280x720"));
        assert!((columns.len() as f64 - 1280.0 * share).abs() <= 2.0, "{columns:?}");
    }
}

#[test]
fn check_knows_how_much_each_layout_holds() {
    let is_too_long =
        |theme| themed(theme, &SENTENCE.repeat(3)).run("check --json a.cues").text().contains("long-line");
    assert!(!is_too_long(json!({})) && is_too_long(json!({ "boxHeight": 80 })));
    assert!(!is_too_long(json!({ "layout": "subtitle", "boxHeight": 80 })));
    assert!(is_too_long(json!({ "layout": "subtitle", "boxWidth": 0.3 })));
}

#[test]
fn art_has_no_seams_and_an_even_border_at_any_size() {
    let project = themed(json!({ "boxImage": "box.png", "slice": 12, "textColor": CLEAR, "speakerColor": CLEAR }), "I");
    let is_border = |x, y| !(12..24).contains(&x) || !(12..24).contains(&y);
    project.picture("box.png", [36, 36], |x, y| if is_border(x, y) { [0, 255, 0, 128] } else { [0, 0, 255, 128] });

    for [width, height] in [[333, 187], HD, [1001, 777], [487, 901]] {
        let frame = project.frame(&format!("a.cues --at 500 --size {width}x{height}"));
        let [outer, inner] = [[0, 128, 0], [0, 0, 128]].map(|colour| place_of(colour, &frame));
        let has = |[columns, rows]: &[Range<u32>; 2], x, y| columns.contains(&x) && rows.contains(&y);
        let expected = |x, y| match (has(&outer, x, y), has(&inner, x, y)) {
            (_, true) => [0, 0, 128],
            (true, false) => [0, 128, 0],
            (false, false) => BLACK,
        };
        frame.assert_like(&Frame::painted([width, height], expected), 3);
        assert_eq!(inner[0].start - outer[0].start, outer[1].end - inner[1].end);
    }
}

#[test]
fn options_and_names_have_their_art_and_a_menu_its_middle() {
    let theme = json!({ "nameImage": "r.png", "choiceImage": "g.png", "choiceFocusImage": "b.png", "choiceY": 0.3 });
    let project = themed(theme, &format!("*ANN\nWell?\n{MENU}"));
    project.plain("r.png", RED).plain("g.png", GREEN).plain("b.png", BLUE);

    let frame = project.frame("a.cues --at 1500 --size 1280x720");
    let [[_, first], [columns, second], [_, name]] = [BLUE, GREEN, RED].map(|colour| place_of(colour, &frame));
    assert!(first.end < second.start && second.end < name.start && columns.len() > 600);
    assert!((first.start + second.end).abs_diff(2 * 216) <= 2, "{first:?} {second:?}");
}

#[test]
fn a_speaker_has_a_colour_by_id_or_name_also_after_a_save() {
    let speakers = json!({ "ANN": "#f00", "robert": "#0f0" });
    let body = format!("*BOB\nYes.\n*CAT\nNo.\n*ANN\nWell?\n{MENU}");
    let project = themed(json!({ "speakers": speakers, "speakerColor": "#00f", "textSize": 60 }), &body);
    project.json("cast.json", json!({ "actors": { "ann": { "name": "Anna" }, "bob": { "name": "Robert" } } }));

    let has = |frame: &Frame, colour| frame.count(|pixel| is_near(pixel, colour)) > 100;
    let frames = project.film("a.cues --fps 1", HD);
    assert!(has(&frames[0], GREEN) && !has(&frames[1], GREEN) && !has(&frames[1], RED) && has(&frames[2], RED));

    project.trace("a.cues --save slot.save");
    assert!(has(&project.frame("a.cues --save slot.save --at 0 --size 1280x720"), RED));
}

#[test]
fn listeners_are_dimmed_as_the_theme_says() {
    for (dim, expected) in [(0.0, WHITE), (0.8, [51; 3])] {
        let project = themed(json!({ "dim": dim }), "*SHOW: BOB, 3\n*ANN, 1\nYes.");
        project.json("cast.json", json!({ "actors": { "bob": { "image": "bob.png" } } }));
        project.picture("bob.png", [100, 700], |_, _| [255; 4]);
        assert!(is_near(project.frame("a.cues --at 500 --size 320x180").center(), expected));
    }
}

#[test]
fn a_title_gives_way_to_a_menu_that_reaches_it() {
    for (count, is_shown) in [(2, true), (7, false)] {
        let options = "*CHOICE: Yes\n*END_CHOICE\n".repeat(count);
        let body = format!("*TITLE: <color=#f00>One</color>\n*ACTION_CHOICE\n{options}*END_ACTION_CHOICE");
        let frame = themed(json!({ "boxColor": CLEAR }), &body).frame("a.cues --at 500");
        assert_eq!(frame.count(|pixel| is_near(pixel, RED)) > 0, is_shown);
    }
}
