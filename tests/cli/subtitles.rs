//! The subtitle box, measured from rendered frames. The picture is pure green, so all else is the box or its text.

use crate::support::{BLUE, Frame, GREEN, Project, RED, Rgb, is_near};
use serde_json::{Value, json};
use std::ops::Range;

const SENTENCE: &str = "Поезд идёт вдоль озера, и горы темнеют. ";

/// Each line lasts a second.
fn themed(theme: Value, mut lines: Value) -> Project {
    lines.as_array_mut().unwrap().iter_mut().for_each(|line| line["durationMs"] = json!(1000));
    let cutscene = json!({ "id": "a", "imageSegments": [{ "path": "green.png", "endMs": 1 }], "lines": lines });
    let project = Project::with(json!({ "theme": theme, "cutscenes": [cutscene] }));
    project.plain("green.png", GREEN);
    project
}

fn saying(texts: &[&str]) -> Project {
    themed(json!({}), texts.iter().map(|text| json!({ "text": text })).collect())
}

/// A frame of each line, at 720p.
fn frames<const N: usize>(project: &Project) -> [Frame; N] {
    project.film("scene.json --fps 1", [1280, 720]).try_into().ok().expect("a frame for each line")
}

fn is_ink(pixel: Rgb) -> bool {
    pixel[2] > 150
}

fn ink(frame: &Frame) -> [Range<u32>; 2] {
    frame.bounds(is_ink).expect("some text")
}

fn panel(frame: &Frame) -> [Range<u32>; 2] {
    frame.bounds(|[_, green, _]| green < 100).expect("a box")
}

/// The height of each band of text, from the top.
fn rows(frame: &Frame) -> Vec<usize> {
    let [width, height] = frame.size();
    let inked: Vec<_> = (0..height).map(|y| (0..width).any(|x| is_ink(frame.at(x, y)))).collect();
    inked.split(|inked| !inked).map(<[_]>::len).filter(|height| *height > 0).collect()
}

#[track_caller]
fn assert_text_is_inside_its_box(frame: &Frame) {
    for ((ink, panel), side) in ink(frame).into_iter().zip(panel(frame)).zip(frame.size()) {
        assert!(
            0 < panel.start && panel.start < ink.start && ink.end < panel.end && panel.end < side,
            "{ink:?} {panel:?}"
        );
    }
}

#[test]
fn text_is_near_white_and_centred_on_a_dark_translucent_box() {
    let [frame] = frames(&saying(&["НННН НННН"]));
    let ([columns, _], [box_columns, box_rows]) = (ink(&frame), panel(&frame));
    assert!((columns.start + columns.end).abs_diff(1280) <= 4, "{columns:?}");
    assert!(frame.count(|pixel| pixel.iter().all(|channel| *channel > 230)) > 300);
    let [red, green, _] = frame.at(box_columns.start + 8, box_rows.start.midpoint(box_rows.end));
    assert!(red < 30 && (40..100).contains(&green), "the picture shows through dimly");
    assert_text_is_inside_its_box(&frame);
}

#[test]
fn three_rows_and_a_name_stay_in_the_lower_third() {
    let [frame] = frames(&themed(json!({}), json!([{ "speaker": "Аида", "text": "Н\nН\nН" }])));
    assert_eq!(rows(&frame).len(), 3);
    assert!(panel(&frame)[1].start >= 480);
}

#[test]
fn the_name_bar_shows_only_where_there_is_a_speaker() {
    let [narrated, spoken] =
        frames(&themed(json!({}), json!([{ "text": "Да." }, { "speaker": "Аида", "text": "Да." }])));
    let name = |frame: &Frame| frame.bounds(|[red, _, blue]| red > 250 && blue < 150);
    assert_eq!(name(&narrated), None);
    assert!(name(&spoken).unwrap()[1].end <= panel(&narrated)[1].start);
}

#[test]
fn the_box_scales_with_the_window() {
    let project = saying(&[SENTENCE]);
    let [small, large] =
        ["640x360", "1920x1080"].map(|size| panel(&project.frame(&format!("scene.json --at 0 --size {size}"))));
    for (small, large) in small.into_iter().zip(large) {
        assert!((3 * small.len()).abs_diff(large.len()) <= 9, "{small:?} {large:?}");
    }
}

#[test]
fn long_text_and_an_endless_word_stay_in_the_box_on_any_screen() {
    let project = saying(&[&SENTENCE.repeat(3), &"Щ".repeat(90)]);
    for size in [[1280, 720], [405, 720], [1720, 360]] {
        for frame in project.film("scene.json --fps 1", size) {
            assert_text_is_inside_its_box(&frame);
            assert!(rows(&frame).len() > 1);
        }
    }
}

#[test]
fn text_too_long_for_three_rows_shrinks() {
    let [three, four] = frames(&saying(&["Н\nН\nН", "Н\nН\nН\nН"])).map(|frame| rows(&frame));
    assert_eq!((three.len(), four.len()), (3, 4));
    assert!(four[0] < three[0], "{four:?} {three:?}");
}

#[test]
fn text_too_long_to_shrink_is_paged_and_no_row_is_lost() {
    let text = (1..=10).map(|length| "Н".repeat(length) + "\n").collect::<String>();
    let film = saying(&[&text]).film("scene.json --fps 10", [640, 360]);
    let shares: Vec<_> =
        film.chunk_by(|one, other| one == other).map(|page| (page.len(), rows(&page[0]).len())).collect();
    assert_eq!(shares, [(4, 4), (4, 4), (2, 2)], "frames and rows of each page");
}

#[test]
fn pairs_are_kerned_and_a_stress_mark_sits_over_its_vowel() {
    let [kerned, apart, plain, stressed] =
        frames(&saying(&["AVAVAVAV", "AAAAVVVV", "НОН", "НО\u{301}Н"])).map(|frame| ink(&frame));
    assert!(kerned[0].len() + 3 < apart[0].len(), "{kerned:?} {apart:?}");
    assert_eq!(stressed[0], plain[0]);
    assert!(stressed[1].start + 3 < plain[1].start, "{stressed:?} {plain:?}");
}

#[test]
fn the_built_in_font_has_latin_greek_and_all_of_cyrillic() {
    let cyrillic: String = ('\u{400}'..='\u{4ff}').collect();
    let project = saying(&[&format!("«Ωμέγα» — №… façade {cyrillic}")]);
    assert_eq!(project.run("render scene.json --fps 4 --size 320x180 -o -").succeeds().stderr, "");
}

#[test]
fn a_missing_glyph_is_a_box_and_a_warning_that_names_it() {
    let project = saying(&["\u{10fffd}"]);
    project.run("render scene.json --at 0 -o a.png").succeeds().says(&["warning", "10FFFD"]);
    assert!(frames::<1>(&project)[0].count(is_ink) > 20);
}

#[test]
fn subtitles_can_be_turned_off() {
    saying(&[SENTENCE]).frame("scene.json --at 0 --size 320x180 --no-subtitles").assert_plain(GREEN);
}

#[test]
fn a_theme_sets_the_colours() {
    let theme = json!({ "textColor": "#00f", "speakerColor": "#ff00ff", "boxColor": "#ff0000ff" });
    let [frame] = frames(&themed(theme, json!([{ "speaker": "НННН", "text": "НННН" }])));
    let top = |colour| frame.bounds(|pixel| is_near(pixel, colour)).expect("each colour")[1].start;
    assert!(top(RED) < top([255, 0, 255]) && top([255, 0, 255]) < top(BLUE));
}

#[test]
fn a_theme_sets_the_size_of_text_and_the_shape_of_the_box() {
    let theme = json!({ "textSize": 60, "boxWidth": 0.5, "align": "left", "cornerRadius": 0 });
    let ([usual], [frame]) = (frames(&saying(&["Н"])), frames(&themed(theme, json!([{ "text": "Н" }]))));
    assert!(rows(&frame)[0].abs_diff(2 * rows(&usual)[0]) <= 2);
    let [columns, box_rows] = panel(&frame);
    assert_eq!(columns, 320..960);
    assert!(ink(&frame)[0].end < 480);
    assert!(frame.at(321, box_rows.start + 1)[1] < 100, "the corner is square");
}

#[test]
fn a_font_from_the_theme_or_the_command_line_comes_before_the_built_in_one() {
    // The built-in font with twice the units to the em, so that it draws at half the size.
    let mut font = std::fs::read(concat!(env!("CARGO_MANIFEST_DIR"), "/assets/fonts/NotoSans-Regular.ttf")).unwrap();
    let entry = font.windows(4).position(|tag| tag == b"head").unwrap();
    let units = u32::from_be_bytes(*font[entry + 8..].first_chunk().unwrap()) as usize + 18;
    font[units..units + 2].copy_from_slice(&2000_u16.to_be_bytes());
    let (plain, with_theme) = (saying(&["Н"]), themed(json!({ "fonts": ["small.ttf"] }), json!([{ "text": "Н" }])));
    let by_option = plain.write("small.ttf", &font).frame("scene.json --at 0 --font small.ttf");
    assert!((2 * rows(&by_option)[0]).abs_diff(rows(&plain.frame("scene.json --at 0"))[0]) <= 2);
    with_theme.write("small.ttf", &font).frame("scene.json --at 0").assert_like(&by_option, 0);
}
