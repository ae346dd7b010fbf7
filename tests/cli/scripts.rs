//! Text that runs from the right, and the time that each script takes to read.

use crate::support::{BLUE, Frame, Project, RED, Rgb, is_near};
use serde_json::{Value, json};
use std::ops::Range;

const FONTS: [&str; 2] = [
    "/usr/share/fonts/truetype/noto/NotoSansHebrew-Regular.ttf",
    "/usr/share/fonts/truetype/noto/NotoNaskhArabic-Regular.ttf",
];

/// Each line lasts five seconds.
fn saying(mut theme: Value, texts: &[&str]) -> Project {
    theme["fonts"] = json!(FONTS);
    let lines: Vec<_> = texts.iter().map(|text| json!({ "text": text, "durationMs": 5000 })).collect();
    Project::with(json!({ "id": "a", "theme": theme, "lines": lines }))
}

fn frames<const N: usize>(theme: Value, texts: [&str; N]) -> [Frame; N] {
    saying(theme, &texts).film("scene.json --fps 0.2", [1280, 720]).try_into().ok().expect("a frame for each line")
}

fn is_white(pixel: Rgb) -> bool {
    pixel[2] > 150
}

fn is_red(pixel: Rgb) -> bool {
    is_near(pixel, RED)
}

fn columns(frame: &Frame, wanted: fn(Rgb) -> bool) -> Range<u32> {
    frame.bounds(wanted).unwrap()[0].clone()
}

#[test]
fn the_first_word_is_at_the_right_and_a_number_keeps_its_order() {
    let [words, number] = frames(json!({}), ["<color=#f00>שלום</color> עולם", "<color=#f00>ש 1</color>0000"]);
    assert!(columns(&words, is_white).end < columns(&words, is_red).start);
    assert!(columns(&number, is_red).start < columns(&number, is_white).start);
    assert!(columns(&number, is_red).end > columns(&number, is_white).end);
}

#[test]
fn brackets_are_mirrored() {
    let [from_the_right, from_the_left] = frames(json!({}), ["\u{200f}((", "))"]);
    from_the_right.assert_like(&from_the_left, 0);
}

#[test]
fn arabic_stays_joined_across_a_change_of_font() {
    let theme = json!({ "italicFonts": ["/usr/share/fonts/truetype/noto/NotoNaskhArabic-Bold.ttf"] });
    let [whole, parted, apart] = frames(theme, ["بببب", "ب<i>ب</i>ب<i>ب</i>", "ب\u{200c}ب\u{200c}ب\u{200c}ب"]);
    let width = |frame| columns(frame, is_white).len();
    assert!(width(&parted).abs_diff(width(&whole)) < 5 && width(&apart) > width(&whole) + 20);
}

#[test]
fn a_line_is_aligned_and_typed_from_the_right() {
    let project = saying(json!({ "align": "left", "typeSpeed": 2 }), &["שלום עולם"]);
    let [begun, whole] = [1100, 4900].map(|at| project.frame(&format!("scene.json --at {at} --size 1280x720")));
    let [begun, whole] = [begun, whole].map(|frame| columns(&frame, is_white));
    assert!(whole.start > 900 && begun.end == whole.end && begun.start > whole.start + 50, "{begun:?} {whole:?}");
}

#[test]
fn the_name_and_the_options_change_sides() {
    let menu = "*ACTION_CHOICE\n*CHOICE: <color=#00f>כן</color>\n*END_CHOICE\n*END_ACTION_CHOICE";
    let project = Project::new();
    project.write("a.cues", format!("*CUTSCENE: a\n*דן\nשלום\n{menu}\n*END_CUTSCENE\n"));
    project.json("theme.json", json!({ "theme": { "fonts": FONTS, "layout": "subtitle", "align": "left" } }));

    let frame = project.frame("a.cues --confirm-after 1000 --at 1500 --size 1280x720");
    assert!(columns(&frame, |pixel| is_near(pixel, BLUE)).start > 700);
    assert_eq!(frame.bounds(|[red, ..]| red > 150).map(|[columns, _]| columns.start > 400), Some(true));
}

#[test]
fn a_text_layer_is_aligned_to_the_right() {
    let layer = json!({ "text": "שלום", "fonts": FONTS, "align": "left", "width": 600, "endMs": 9 });
    let project =
        Project::with(json!({ "id": "a", "canvas": { "width": 640, "height": 360 }, "imageSegments": [layer] }));
    assert!((612..=620).contains(&columns(&project.frame("scene.json --at 0 --size 640x360"), is_white).end));
}

#[test]
fn chinese_and_japanese_take_twice_the_time() {
    let lines = ["я".repeat(34), "猫の".repeat(17), "я".into()].map(|text| json!({ "text": text }));
    assert_eq!(Project::with(json!({ "id": "a", "lines": lines })).trace("scene.json").times("line"), [0, 2000, 6000]);

    for (letter, is_too_fast) in [("я", false), ("猫", true)] {
        let project = Project::with(json!({ "id": "a", "lines": [{ "text": letter.repeat(15), "durationMs": 1000 }] }));
        assert_eq!(project.run("check scene.json").text().contains("too fast"), is_too_fast);
    }
}

#[test]
fn vowel_points_and_invisible_characters_take_no_time_and_a_flag_is_one_letter() {
    let lines = ["بَ".repeat(34), "a\u{ad}".repeat(34), "я".into()].map(|text| json!({ "text": text }));
    assert_eq!(Project::with(json!({ "id": "a", "lines": lines })).trace("scene.json").times("line"), [0, 2000, 4000]);

    let lines = json!([{ "text": "a\u{200f}🇯🇵🇰🇬" }, { "text": "" }]);
    let typed = Project::with(json!({ "id": "a", "theme": { "typeSpeed": 1 }, "lines": lines }));
    assert_eq!(typed.trace("scene.json").times("line"), [0, 3000 + 1500]);
}

#[test]
fn rows_of_very_tall_writing_keep_apart() {
    let words = "کیسے ہیں گنگنی";
    let text = format!("<color=#f00>{words}</color>\n{words}");
    let theme = json!({ "fonts": ["/usr/share/fonts/truetype/noto/NotoNastaliqUrdu-Regular.ttf"] });
    let project = Project::with(json!({ "id": "a", "theme": theme, "lines": [{ "text": text }] }));

    let frame = project.frame("scene.json --at 700");
    let [upper, lower] = [is_red, is_white].map(|wanted| frame.bounds(wanted).unwrap()[1].clone());
    assert!(upper.end <= lower.start + 1, "{upper:?} {lower:?}");
}
