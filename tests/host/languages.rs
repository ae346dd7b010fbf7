//! A game that changes the language while something plays.

use crate::drivers::{Game, Served, frame};
use crate::support::Project;
use serde_json::{Value, json};

const LONG: &str = "A translation that takes a great deal longer to read than its source.";

fn project(content: Value) -> Project {
    let project = Project::with(content);
    project.write("lang/en.po", format!("msgid \"Раз.\"\nmsgstr \"{LONG}\"\n\nmsgid \"Два.\"\nmsgstr \"Two.\"\n"));
    project
}

fn playing(project: &Project, arguments: &str) -> Served {
    let mut player = Served::new(&mut project.command(&format!("serve --offscreen --size 320x180 {arguments}")));
    player.ask("load", json!({ "path": "scene.json" }));
    player.start("a");
    player
}

fn in_language<'a>(player: &'a mut Served, language: &str) -> &'a mut Served {
    assert_eq!(player.ask("settings", json!({ "language": language }))["settings"]["language"], language);
    player
}

#[test]
fn the_words_change_at_once_and_the_clock_does_not() {
    let line = json!({ "text": "Раз.", "luaCallback": "count" });
    let project = project(json!({ "id": "a", "lines": [line, { "text": "Два." }, line, { "text": "Два." }] }));
    project.write("scene.lua", "n = 0\nfunction count() n = n + 1 print('counted') cutscene.set('n', n) end");
    let mut player = playing(&project, "");
    let before = frame(&project, player.step(2000));

    let after = frame(&project, in_language(&mut player, "en"));
    assert!(after != before && after == frame(&project, playing(&project, "--lang en").step(5000)));
    assert!(frame(&project, in_language(&mut player, "")) == before);

    // Going back and on again keeps to the times that were.
    in_language(&mut player, "en").ask("seek", json!({ "ms": 1600 }));
    assert!(frame(&project, &mut player) == after);

    let events = player.step(20_000).events();
    assert_eq!(events.times("line"), [0, 1500, 3000, 7059]);
    assert_eq!(events.fields("line", "text"), ["Раз.", "Два.", LONG, "Two."]);
    assert_eq!(events.fields("variable", "value"), [1, 2]);
    assert_eq!(player.process.stderr().matches("counted").count(), 3, "twice in play, and once for the seek");
}

#[test]
fn a_confirm_keeps_its_meaning_though_the_translation_is_typed_for_longer() {
    let lines = ["Раз.", "Два.", "Три."].map(|text| json!({ "text": text, "waitForConfirm": true }));
    let project = project(json!({ "id": "a", "theme": { "typeSpeed": 10 }, "lines": lines }));
    let mut player = playing(&project, "");
    player.step(1000).tell("confirm").step(1000);
    assert_eq!(
        in_language(&mut player, "en").tell("confirm").events().fields("line", "text"),
        ["Раз.", "Два.", "Три."]
    );
}

#[test]
fn a_choice_stays_made_and_a_refused_language_changes_nothing() {
    let nodes = json!([
        { "id": "ask", "type": "Choice", "choices": [{ "text": "Два." }, { "text": "Раз.", "next": "again" }] },
        { "id": "again", "type": "Choice", "choices": [{ "text": "Два." }] },
    ]);
    let project = project(json!({ "dialogues": [{ "id": "a", "nodes": nodes }] }));
    project.write("lang/de.po", "msgid");
    let mut player = playing(&project, "");
    player.ask("choose", json!({ "index": 1 }));
    in_language(&mut player, "en");

    assert!(player.refused("settings", json!({ "language": "fr" })).contains("en"));
    assert!(player.refused("settings", json!({ "language": "de" })).contains("de.po:1"));
    assert_eq!(player.ask("settings", json!({}))["settings"]["language"], "en");
    player.ask("choose", json!({ "index": 0 }));
    assert_eq!(player.events().fields("chosen", "label"), ["Раз.", "Two."]);
}

#[test]
fn a_change_that_an_edit_on_disk_would_move_the_story_by_is_refused() {
    let line = |text| json!({ "text": text, "waitForConfirm": true });
    let project = project(json!({ "id": "a", "lines": [line("Раз."), line("Два.")] }));
    let mut player = playing(&project, "");
    player.ask("confirm", json!({}));

    project.json("scene.json", json!({ "id": "a", "lines": [line("Раз.")] }));
    assert!(player.refused("settings", json!({ "language": "en" })).contains("edited"));
    player.ask("confirm", json!({}));
    assert_eq!(player.events().all("finished").len(), 1);
}

#[test]
fn a_game_can_set_its_language_and_then_load_what_has_none() {
    let project = Project::with(json!({ "id": "logo", "durationMs": 5 }));
    let mut player = Served::new(&mut project.command("serve --offscreen --size 320x180"));
    in_language(&mut player, "en").ask("load", json!({ "path": "scene.json" }));
    assert_eq!(player.start("logo").events().all("started").len(), 1);
}

#[test]
fn the_header_changes_the_language() {
    let project = crate::content::project();
    project.write("lang/en.po", "");
    let mut game = Game::offscreen(&project);
    game.does(json!(["setSetting", "language", "en"])).fails(json!(["setSetting", "language", "fr"]), "fr");
    assert_eq!(game.call(json!(["settings"]))["language"], "en");
}
