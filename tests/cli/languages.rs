//! Playing and checking in a language.

use crate::support::{BLUE, GREEN, Project, RED, Trace, is_near};
use serde_json::{Value, json};

pub const SCRIPT: &str = "*VAR: name = \"Ян\"\n*CUTSCENE: station\n*TITLE: Вокзал\n*ИНГА\nПоезд ушёл, {name}.\n\
    *ACTION_CHOICE\n*CHOICE: Остаться\n*END_CHOICE\n*CHOICE: Уйти\n*END_CHOICE\n*END_ACTION_CHOICE\n\
    Прощай.\n*END_CUTSCENE\n";
pub const ENGLISH: [(&str, &str); 4] =
    [("ИНГА", "Inga"), ("Поезд ушёл, {name}.", "The train is gone, {name}."), ("Остаться", "Stay"), ("Уйти", "Leave")];

/// Entries without a context.
pub fn catalogue(words: &[(&str, &str)]) -> String {
    words.iter().map(|(source, translation)| format!("msgid {source:?}\nmsgstr {translation:?}\n\n")).collect()
}

fn game() -> Project {
    let project = Project::new();
    project.write("game/script.cues", SCRIPT).write("game/lang/en.po", catalogue(&ENGLISH));
    project
}

fn findings(project: &Project, arguments: &str) -> Vec<Value> {
    Trace::parse(&project.run(&format!("check --json {arguments}")).stdout).0
}

#[test]
fn events_carry_the_translation_and_the_source_where_there_is_none() {
    let trace = game().trace("game --lang en");
    assert_eq!(trace.fields("line", "speaker"), ["Inga", "Inga"]);
    assert_eq!(trace.fields("line", "text"), ["The train is gone, Ян.", "Прощай."]);
    assert_eq!(trace.only("choices")["options"], json!(["Stay", "Leave"]));
    assert_eq!(trace.only("chosen")["label"], "Stay");
}

#[test]
fn a_context_comes_first_and_a_fuzzy_entry_is_passed_over() {
    let project = game();
    let own = "msgctxt \"station | ИНГА\"\nmsgid \"Поезд ушёл, {name}.\"\nmsgstr \"Gone.\"\n\n";
    let fuzzy = "#, fuzzy\nmsgid \"Прощай.\"\nmsgstr \"Bye.\"\n";
    project.write("game/lang/en.po", catalogue(&ENGLISH) + own + fuzzy);
    assert_eq!(project.trace("game --lang en").fields("line", "text"), ["Gone.", "Прощай."]);
}

#[test]
fn a_region_falls_back_to_its_language_however_it_is_spelt() {
    let project = game();
    project.write("game/lang/en_GB.po", catalogue(&[("Прощай.", "Cheerio."), ("Уйти", "")]));
    for name in ["en-GB", "EN_gb", "en_GB.UTF-8"] {
        let trace = project.trace(&format!("game --lang {name}"));
        assert_eq!(trace.fields("line", "text"), ["The train is gone, Ян.", "Cheerio."]);
    }
    assert_eq!(project.trace("game --lang en-US").fields("line", "text")[1], "Прощай.");
    project.run("trace game --lang e").exits_with(1).says(&["no language `e`", "en_GB"]);
}

#[test]
fn a_save_is_the_same_in_every_language_and_opens_in_any() {
    let project = game();
    project.trace("game --save ru.save");
    project.trace("game --save en.save --lang en");
    assert_eq!(project.read("ru.save"), project.read("en.save"));

    let in_play = project.frame("game --lang en --size 320x180 --confirm-after 9000 --at 17000");
    let restored = project.frame("game --lang en --size 320x180 --confirm-after 9000 --at 8000 --save ru.save");
    restored.assert_like(&in_play, 2);
}

#[test]
fn lua_gets_the_sources_words() {
    let project =
        Project::with(json!({ "id": "a", "lines": [{ "speaker": "ИНГА", "text": "Уйти", "luaCallback": "f" }] }));
    project.write("scene.lua", "function f(line) cutscene.set('said', line.speaker .. line.text) end");
    project.write("lang/en.po", catalogue(&ENGLISH));
    let trace = project.trace("scene.json --lang en");
    assert_eq!(trace.only("variable")["value"], "ИНГАУйти");
    assert_eq!(trace.only("line")["speaker"], "Inga");
}

#[test]
fn a_language_replaces_pictures_and_single_frames() {
    let project = Project::new();
    let layer = json!({ "path": "f%d.png", "endMs": 1000, "fps": 2 });
    let still = json!({ "path": "art/sign.png", "startMs": 1000, "endMs": 1500 });
    project.json("game/act/scene.json", json!({ "id": "a", "imageSegments": [layer, still] }));
    project.plain("game/act/f0.png", RED).plain("game/act/f1.png", RED).plain("game/art/sign.png", RED);
    project.plain("game/lang/en/act/f1.png", GREEN).plain("game/lang/en/art/sign.png", BLUE);

    let colours = |language: &str| {
        let film = project.film(&format!("game --fps 2 --to 1500 {language}"), [32, 18]);
        film.iter().map(|frame| frame.center()).collect::<Vec<_>>()
    };
    assert_eq!(colours("--lang en"), [RED, GREEN, BLUE]);
    assert_eq!(colours(""), [RED; 3]);
}

#[test]
fn a_picture_is_replaced_by_where_it_lies_and_not_by_a_namesake() {
    let project = Project::new();
    let layer = |path, start: u32| json!({ "path": path, "startMs": start, "endMs": start + 500 });
    let layers = [layer("../art/a.png", 0), layer("b.png", 500), layer("c.png", 1000)];
    project.json("game/act/scene.json", json!({ "id": "a", "imageSegments": layers }));
    for name in ["art/a.png", "act/b.png", "b.png", "act/c.png"] {
        project.plain(&format!("game/{name}"), RED);
    }
    for name in ["art/a.png", "b.png", "c.png"] {
        project.plain(&format!("game/lang/en/{name}"), GREEN);
    }

    let film = project.film("game --lang en --fps 2", [32, 18]);
    assert_eq!(film.iter().map(|frame| frame.center()).collect::<Vec<_>>(), [GREEN, RED, GREEN]);
}

#[test]
fn check_finds_a_title_that_its_translation_makes_wider_than_the_canvas() {
    let project =
        Project::with(json!({ "id": "a", "imageSegments": [{ "text": "Маяк", "textSize": 120, "endMs": 900 }] }));
    project.write("lang/de.po", catalogue(&[("Маяк", "Der Leuchtturm am Ende der ganzen weiten Welt")]));
    let found = findings(&project, "scene.json");
    assert!(found.len() == 1 && found[0]["code"] == "long-line" && found[0]["file"] == "lang/de.po", "{found:?}");
}

#[test]
fn a_nearer_catalogue_hides_only_what_it_translates() {
    let project = game();
    project.json("game/dlc/a.json", json!({ "id": "dlc", "lines": [{ "text": "Уйти" }, { "text": "Остаться" }] }));
    project.write("game/dlc/lang/en.po", catalogue(&[("Уйти", "Go")]));
    assert_eq!(project.trace("game --id dlc --lang en").fields("line", "text"), ["Go", "Stay"]);
}

#[test]
fn a_languages_voice_is_heard_and_times_its_line() {
    let lines = json!([{ "text": "Да", "voice": "a.wav" }, { "text": "Нет", "voice": "b.wav" }]);
    let project = Project::with(json!({ "id": "a", "lines": lines }));
    project.tone("a.wav", 440, 500).tone("b.wav", 440, 500).tone("lang/en/a.wav", 1000, 2000);
    assert_eq!(project.trace("scene.json --lang en").times("line"), [0, 2000]);
    project.mix("scene.json --lang en").assert_level(440, 100..400, 0.0);

    let found = findings(&project, "scene.json");
    let missing: Vec<_> = found.iter().filter(|finding| finding["code"] == "missing-voice").collect();
    assert!(matches!(missing[..], [only] if only["message"].as_str().unwrap().contains("b.wav")), "{found:?}");
}

#[test]
fn a_language_replaces_the_theme_and_lends_its_fonts_to_any_other() {
    let project = game();
    let theme = |colour: &str| json!({ "theme": { "boxColor": colour, "speakers": { "ИНГА": "#00ff00" } } });
    project.json("game/theme.json", theme("#ff0000")).json("game/lang/en/theme.json", theme("#0000ff"));
    for content in ["game", "game/script.cues"] {
        let frame = project.frame(&format!("{content} --lang en --confirm-after 9000 --at 8000"));
        assert!(frame.count(|pixel| pixel == BLUE) > 10_000 && frame.count(|pixel| is_near(pixel, GREEN)) > 20);
    }

    project.json("game/own.json", json!({ "id": "a", "theme": { "textSize": 20 }, "lines": [{ "text": "Да" }] }));
    project.json("game/lang/en/theme.json", json!({ "theme": { "fonts": ["absent.ttf"] } }));
    project.run("render game/own.json --lang en --at 0 -o a.png").exits_with(1).says(&["absent.ttf"]);
    project.frame("game/own.json --at 0");
}

#[test]
fn check_covers_every_language_and_points_into_its_catalogue() {
    let project = game();
    let long = "word ".repeat(200);
    let faulty = [("Поезд ушёл, {name}.", "<b>Weg</b>, {nme}."), ("Уйти", "\u{e123}"), ("Прощай.", long.as_str())];
    let raw = catalogue(&faulty).replace("\\u{e123}", "\u{e123}");
    project.write("game/lang/de.po", raw + "#, fuzzy\nmsgid \"ИНГА\"\nmsgstr \"Inge\"\n");

    let codes_in = |file: &str, arguments: &str| {
        let found = findings(&project, arguments).into_iter().filter(|finding| finding["file"] == file);
        found.map(|finding| finding["code"].as_str().unwrap().to_owned()).collect::<Vec<_>>()
    };
    let differs = "translation-differs";
    let expected =
        ["untranslated", "near-miss", differs, differs, differs, "missing-glyph", "long-line", "stale-translation"];
    assert_eq!(codes_in("game/lang/de.po", "game"), expected);
    assert_eq!(codes_in("game/lang/en.po", "game"), ["untranslated"]);
    assert!(codes_in("game/lang/de.po", "game --lang en").is_empty());
    assert!(project.run("check game").text().contains("`de`: 3 translated, 2 untranslated, 1 stale"));
}

#[test]
fn a_cutscene_that_was_translated_by_copying_it_into_the_folder_of_languages_still_loads() {
    let project = game();
    project.json("game/lang/en/intro.json", json!({ "id": "intro_en", "lines": [{ "text": "Yes" }] }));
    assert_eq!(project.trace("game --id intro_en").fields("line", "text"), ["Yes"]);
}

#[test]
fn no_export_replaces_a_catalogue() {
    let project = game();
    std::os::unix::fs::symlink("game/lang/en.po", project.path("out.srt")).unwrap();
    project.run("render game -o out.srt").exits_with(1).says(&["will not write over"]);
    assert_eq!(project.read("game/lang/en.po"), catalogue(&ENGLISH).as_bytes());
}

#[test]
fn the_demo_is_in_english_anywhere() {
    let project = Project::new();
    let lines = project.trace("--lang en").fields("line", "plain");
    let is_russian = |line: &Value| line.as_str().unwrap().contains(|letter| ('а'..='я').contains(&letter));
    assert!(!lines.is_empty() && !lines.iter().any(is_russian), "{lines:?}");
    project.run("trace --lang de").exits_with(1).says(&["en"]);
}
