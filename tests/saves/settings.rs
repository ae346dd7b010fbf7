//! What each setting does to the picture and to the controls.

use crate::runs::{line, load, play, read, step};
use crate::story::content::{cutscene, menu};
use crate::support::Project;
use cutscene::{Json, Run};
use serde_json::json;

/// How many pixels are not clear.
fn ink(run: &mut Run) -> usize {
    run.render(640, 360).unwrap().chunks(4).filter(|pixel| pixel[3] > 0).count()
}

fn ink_with(run: &mut Run, name: &str, value: impl Into<Json>) -> usize {
    run.set_setting(name, value).unwrap();
    ink(run)
}

fn talk(mut line: Json) -> Project {
    line["id"] = "line".into();
    line["type"] = "Line".into();
    line["text"] = "Вот мы и дома.".into();
    Project::with(json!({ "theme": { "layout": "subtitle" }, "dialogues": [{ "id": "talk", "nodes": [line] }] }))
}

#[test]
fn the_text_grows_and_its_box_clears_at_once() {
    let mut run = play(&talk(json!({})));
    let usual = ink(&mut run);
    assert!(ink_with(&mut run, "textScale", 2) > 2 * usual);
    assert_eq!(ink_with(&mut run, "textScale", 1), usual);
    assert!((1..usual / 2).contains(&ink_with(&mut run, "boxOpacity", 0)));
    assert_eq!(ink_with(&mut run, "boxOpacity", Json::Null), usual);
}

#[test]
fn without_subtitles_a_timed_line_is_hidden_and_one_that_waits_is_not() {
    assert_eq!(ink_with(&mut play(&talk(json!({ "durationMs": 900 }))), "subtitles", false), 0);
    assert!(ink_with(&mut play(&talk(json!({}))), "subtitles", false) > 0);
}

#[test]
fn what_the_game_draws_itself_is_hidden_and_still_in_the_status() {
    let project = cutscene(&format!("Well? | {}", menu(&["Left", "Right"])));
    let mut run = play(&project);
    read(&mut run, 1);
    step(&mut run, 1000);

    let colours = |run: &mut Run, hidden: Json| {
        run.set_setting("hide", hidden).unwrap();
        run.render(640, 360)
            .unwrap()
            .as_chunks::<4>()
            .0
            .iter()
            .copied()
            .collect::<std::collections::BTreeSet<_>>()
            .len()
    };
    assert!(colours(&mut run, json!(["text"])) > 1 && colours(&mut run, json!(["menus"])) > 1);
    assert_eq!(colours(&mut run, json!(["text", "menus"])), 1);
    assert_eq!((line(&run), &run.status()["options"]), (json!("Well?"), &json!(["Left", "Right"])));
}

#[test]
fn calm_takes_away_flashes_and_shakes_and_leaves_fades() {
    for (effect, is_taken_away) in [("flash", true), ("shake", true), ("fade_white", false)] {
        let project = cutscene(&format!("*BG: a.png | *WAIT: 1 | *EFFECT: {effect}, 1 | *WAIT: 2"));
        project.picture("a.png", [32, 18], |x, y| [8 * x as u8, 14 * y as u8, 0, 255]);
        let mut run = play(&project);
        step(&mut run, 900);
        let still = run.render(160, 90).unwrap();

        step(&mut run, 310);
        assert!(run.render(160, 90).unwrap() != still, "{effect}");
        run.set_setting("calm", true).unwrap();
        assert_eq!(run.render(160, 90).unwrap() == still, is_taken_away, "{effect}");
    }
}

#[test]
fn the_speed_of_typing_wins_over_the_themes() {
    let project = Project::with(json!({ "id": "a", "theme": { "typeSpeed": 10 },
        "lines": [{ "text": "ааааааааааааааааааааааааа", "waitForConfirm": true }] }));
    for (speed, typed) in [(Json::Null, 5..=6), (json!(30), 15..=16), (json!(0), 25..=25)] {
        let mut library = load(&project);
        library.set_setting("typeSpeed", speed).unwrap();
        let mut run = library.play("a", 0).unwrap();
        step(&mut run, 510);
        assert!(typed.contains(&run.status()["line"]["typed"].as_u64().unwrap()), "{}", run.status());
    }
}

#[test]
fn a_press_skips_at_once_and_a_hold_shows_its_ring_and_its_words() {
    let project = talk(json!({}));
    let mut run = play(&project);
    run.set_setting("hide", "text").unwrap();
    run.set_key("escape", true).unwrap();
    step(&mut run, 500);
    assert_eq!(run.status()["hold"], 0.5);

    let ring = ink(&mut run);
    assert!(ring > 0 && ink_with(&mut run, "skipPrompt", "Держите B") > ring);
    assert_eq!(ink_with(&mut run, "hide", "text,skip"), 0);

    let mut run = play(&project);
    run.set_setting("skip", "press").unwrap();
    run.set_key("escape", true).unwrap();
    assert_eq!(step(&mut run, 0).only("finished")["skipped"], true);
}

#[test]
fn a_bad_setting_says_what_would_do_and_changes_nothing() {
    let project = talk(json!({}));
    let mut library = load(&project);
    let before = library.settings();
    let cases = [
        ("textScale", json!(3), "0.5 to 2"),
        ("textscael", json!(1), "textScale"),
        ("skip", json!("tap"), "`hold` or `press`"),
        ("hide", json!(["hud"]), "`menus`"),
        ("calm", json!(1), "true or false"),
        ("skipPrompt", json!("я".repeat(201)), "200"),
        ("language", json!("xx"), "xx"),
    ];
    for (name, value, cure) in cases {
        let error = library.set_setting(name, value).unwrap_err().to_string();
        assert!(error.contains(cure), "{error}");
    }
    assert_eq!(library.settings(), before);
}
