//! Lines that are typed out.

use crate::support::{Frame, Project};
use serde_json::{Value, json};

/// At ten letters a second.
fn typing(lines: Value) -> Project {
    Project::with(json!({ "id": "a", "theme": { "typeSpeed": 10 }, "lines": lines }))
}

/// A frame for each letter's time.
fn film(lines: Value) -> Vec<Frame> {
    typing(lines).film("scene.json --fps 10", [640, 360])
}

fn ink(frame: &Frame) -> usize {
    frame.count(|[.., blue]| blue > 150)
}

/// How many letters each frame shows, where the frame at 100 ms shows one.
fn letters(film: &[Frame]) -> Vec<usize> {
    film.iter().map(|frame| ink(frame) / ink(&film[1])).collect()
}

#[test]
fn letters_come_at_the_themes_rate_but_for_pauses_and_speeds() {
    let film = film(json!([{ "text": "НН<pause=200>Н<speed=0.5>Н</speed><speed=2>НН</speed>", "durationMs": 1000 }]));
    assert_eq!(letters(&film), [0, 1, 2, 2, 2, 3, 3, 4, 6, 6]);
}

#[test]
fn nothing_moves_as_it_appears_and_a_letter_comes_with_its_mark() {
    let film = film(json!([{ "text": " Ы\u{301}Ы\u{301}\nЫ\u{301}", "durationMs": 600 }]));
    let whole = film.last().unwrap();
    for frame in &film {
        assert!(frame.0.pixels().zip(whole.0.pixels()).all(|(pixel, last)| pixel[2] < 150 || last[2] >= 150));
    }
    assert_eq!(film.iter().map(|frame| 3 * ink(frame) / ink(whole)).collect::<Vec<_>>(), [0, 0, 1, 2, 2, 3]);
}

#[test]
fn the_time_to_read_and_automatic_input_count_from_the_last_letter() {
    let lines = json!([{ "text": "Десять букв" }, { "text": "Да<pause=300>", "waitForConfirm": true }, { "text": "" }]);
    assert_eq!(typing(lines).trace("scene.json").times("line"), [0, 1100 + 1500, 2600 + 500 + 1000]);
}

#[test]
fn each_page_is_typed_and_then_stays_to_be_read() {
    let text = ["Н"; 8].join("\n");
    let film = film(json!([{ "text": text, "durationMs": 2100 }]));
    assert_eq!(letters(&film), [0, 1, 1, 2, 2, 3, 3, 4, 4, 4, 4, 0, 1, 1, 2, 2, 3, 3, 4, 4, 4]);
}

#[test]
fn check_finds_a_line_that_ends_before_it_is_typed() {
    let project = typing(json!([{ "text": "Да<pause=900>!", "durationMs": 1000 }]));
    assert!(project.run("check --json scene.json").text().contains("before it is typed, which takes 1200 ms"));
}
