//! What a game can ask of the player, and take back from it.

use crate::content::project;
use crate::drivers::{Game, PLAYER, SMALL, Served, corner, frame};
use crate::support::Trace;
use serde_json::{Value, json};

fn some_of(object: &Value, keys: &str) -> Value {
    keys.split(' ').map(|key| object[key].clone()).collect()
}

#[test]
fn the_status_follows_a_dialogue_through_its_menu_and_its_cutscene() {
    let project = project();
    let mut player = Served::offscreen(&project, SMALL);
    assert_eq!(some_of(&player.status(), "playing waiting line"), json!([false, null, null]));

    let status = player.start("gate").step(250).status();
    assert_eq!(some_of(&status, "playing paused id t waiting"), json!([true, false, "gate", 250, "confirm"]));
    assert_eq!(some_of(&status["line"], "speaker plain typed"), json!(["Страж", "Кто идёт?", 9]));

    player.tell("confirm").ask("key", json!({ "name": "down", "down": true }));
    assert_eq!(some_of(&player.status(), "waiting options focus"), json!(["choice", ["Никто", "Гонец", "Друг"], 1]));

    player.ask("choose", json!({ "index": 1 }));
    let status = player.tell("pause").status();
    assert_eq!(some_of(&status, "paused id ids waiting"), json!([true, "intro", ["gate", "intro"], null]));
}

#[test]
fn the_list_is_the_command_lines_and_unload_takes_from_it() {
    let project = project();
    let mut player = Served::offscreen(&project, SMALL);
    let listed = Trace::parse(&project.run("list scene.json talk.json --json").succeeds().stdout).0;
    assert_eq!(listed[0], json!({ "id": "intro", "kind": "cutscene", "lengthMs": 2700 }));
    assert_eq!(player.ask("list", json!({}))["entries"], json!(listed));

    assert_eq!(
        player.start("intro").ask("unload", json!({ "path": "./scene.json" }))["ids"],
        json!(["intro", "still"])
    );
    assert_eq!(player.ask("list", json!({}))["entries"].as_array().unwrap().len(), 1);
    assert!(player.refused("unload", json!({ "path": "scene.json" })).contains("scene.json"));
    assert_eq!(corner(&project, player.step(600).tell("trim")), [0, 255, 0, 255]);
}

#[test]
fn load_gives_the_warnings_that_check_does_and_an_unknown_field_is_listed() {
    let project = project();
    project.json(
        "slip.json",
        json!({ "id": "slip", "imageSegments": [{ "color": "#123", "endMs": 50, "fadeInMss": 1 }] }),
    );
    let mut player = Served::offscreen(&project, SMALL);
    let found = Trace::parse(&project.run("check slip.json --json").stdout).0;
    assert!(!found.is_empty());
    assert_eq!(player.load("slip.json")["warnings"], json!(found));

    assert_eq!(player.ask("start", json!({ "id": "slip", "atMS": 2 }))["ignored"], json!(["atMS"]));
    assert_eq!(player.status().get("ignored"), None);
}

#[test]
fn a_thumbnail_is_the_frame_of_its_moment_and_leaves_what_plays_alone() {
    let project = project();
    project.write("scene.lua", "_G['первая'] = function() cutscene.set('seen', true) end function ready() end");
    let mut player = Served::offscreen(&project, "--size 320x180");
    let told = player.start("gate").events();

    player.ask("thumbnail", json!({ "id": "intro", "ms": 900, "width": 320, "height": 180, "path": "small.raw" }));
    assert_eq!((player.events(), &player.status()["id"]), (told, &json!("gate")));
    assert_eq!(player.ask("variables", json!({}))["variables"], json!({}));

    assert!(frame(&project, player.start("intro").step(900)) == project.read("small.raw"));
    let onto_art = json!({ "id": "intro", "width": 8, "height": 8, "path": "green.png" });
    assert!(player.refused("thumbnail", onto_art).contains("green.png"));
}

#[test]
fn no_input_counts_while_paused_nor_a_key_that_went_down_before_the_start() {
    let project = project();
    let mut player = Served::offscreen(&project, SMALL);
    let enter = |down| json!({ "name": "enter", "down": down });
    player.ask("key", enter(true));
    player.start("still").ask("key", enter(true));
    player.ask("key", enter(false));

    player.tell("pause");
    for down in [true, false] {
        player.ask("key", enter(down));
        player.ask("pointer", json!({ "x": 5, "y": 5, "down": down }));
    }
    assert_eq!(player.tell("resume").step(10).status()["playing"], true);
    player.ask("key", enter(true));
    assert_eq!(player.status()["playing"], false);
}

#[test]
fn settings_change_all_together_or_not_at_all_and_the_command_line_has_them_too() {
    let project = project();
    let mut player =
        Served::offscreen(&project, "--setting calm=true --setting hide=text,skip --setting skipPrompt=12");
    player.refused("settings", json!({ "textScale": 2, "boxOpacity": 7 }));
    let settings = player.ask("settings", json!({ "skip": "press" }))["settings"].take();
    assert_eq!(
        some_of(&settings, "calm hide skipPrompt textScale skip"),
        json!([true, ["text", "skip"], "12", 1, "press"])
    );
    project.run("trace scene.json --setting textScale=9").exits_with(2).says(&["0.5 to 2"]);
}

#[test]
fn the_header_has_a_method_for_each_of_these() {
    let project = project();
    project.json("slip.json", json!({ "id": "slip", "durationMs": 5, "fadeInMss": 1 }));
    let mut game = Game::offscreen(&project);
    assert_eq!(game.call(json!(["versions"])), format!("{0} {0}", env!("CARGO_PKG_VERSION")));

    game.does(json!(["loadCutsceneDatabase", "slip.json"]));
    assert_eq!(game.call(json!(["loadWarnings"]))[0]["code"], "unknown-key");
    game.does(json!(["unload", "slip.json"])).does(json!(["trim"]));
    assert_eq!(game.call(json!(["list"])).as_array().unwrap().len(), 3);

    game.does(json!(["setVariable", "a", 1])).does(json!(["setVariable", "b", 2])).does(json!([
        "setVariable",
        "a",
        null
    ]));
    assert_eq!(game.call(json!(["variables"])), json!({ "b": 2 }));

    game.does(json!(["startWith", "intro", 1600, false]));
    assert_eq!(some_of(&game.call(json!(["status"])), "t skippable"), json!([1600, false]));
    assert_eq!(game.call(json!(["thumbnail", "intro", 80, 16, 9])), "16x9 0 0 0 51 .. 0 0 0 51");
    assert_eq!(game.call(json!(["thumbnail", "intro", 80, 8, 4])), "8x4 0 0 0 51 .. 0 0 0 51");
}

#[test]
fn the_header_passes_on_the_players_log_and_gives_it_a_folder_of_its_own() {
    let project = project();
    project.json("данные/a.json", json!({ "id": "a", "onFadeInCallback": "talk" }));
    project.write("данные/a.lua", "function talk() print('раз') for _ = 1, 5000 do print(('два'):rep(20)) end end");
    std::os::unix::fs::symlink(PLAYER, project.path("player")).unwrap();

    let mut game = Game::new(&project);
    game.fails(json!(["createIn", "./player", "absent"]), "absent").does(json!(["createIn", "./player", "данные"]));
    game.does(json!(["loadCutsceneDatabase", "a.json"])).does(json!(["startCutscene", "a"])).does(json!(["quit"]));

    let log: Vec<_> =
        game.callbacks().into_iter().filter(|line| line.contains("раз") || line.contains("два")).collect();
    assert_eq!((log[0].as_str(), log.len()), ("log раз", 5001));
    assert_eq!(game.process.stderr(), "");
}

#[test]
fn a_key_that_the_game_tells_of_in_every_frame_does_not_carry_over_into_the_next_run() {
    let project = project();
    let mut game = Game::offscreen(&project);
    game.does(json!(["chain", "still", true])).does(json!(["startCutscene", "still"])).update(16);
    for _ in 0..3 {
        assert!(game.does(json!(["setKey", 2, true])).update(16));
    }
    assert!(!game.does(json!(["setKey", 2, false])).does(json!(["setKey", 2, true])).update(16));
}

#[test]
fn the_header_refuses_a_setting_that_does_not_exist() {
    let project = project();
    let mut game = Game::offscreen(&project);
    game.fails(json!(["setSetting", "textscale", 2]), "textscale")
        .fails(json!(["setSetting", "command", "quit"]), "command");
    game.does(json!(["setSetting", "textScale", 2]));
}
