//! `cutscene.hpp` driving the real player offscreen.

use crate::content::project;
use crate::drivers::{Game, PLAYER};
use crate::processes;
use crate::support::{BLUE, RED, Running};
use serde_json::json;
use std::process::Command;

#[test]
fn the_four_callbacks_run_in_order_and_only_where_one_is_named() {
    let project = project();
    let mut game = Game::offscreen(&project);
    game.does(json!(["preload", "intro"])).does(json!(["startCutscene", "intro"]));
    assert!(game.update(2699.5));
    assert!(!game.update(0.5));
    assert_eq!(game.callbacks(), ["started", "opened ready", "line первая", "finished intro"]);
    assert_eq!(game.events(), project.trace("scene.json"));
}

#[test]
fn a_timed_callback_reaches_the_game_as_a_lines_does() {
    let project = project();
    project.json("timed.json", json!({ "id": "timed", "events": [{ "atMs": 500, "luaCallback": "thunder" }] }));
    let mut game = Game::offscreen(&project);
    game.does(json!(["loadCutsceneDatabase", "timed.json"])).does(json!(["startCutscene", "timed"]));
    assert!(!game.update(500));
    assert_eq!(game.callbacks(), ["started", "line thunder", "finished timed"]);
}

#[test]
fn callbacks_wait_for_update_and_so_does_the_end_of_playing() {
    let project = project();
    let mut game = Game::offscreen(&project);
    assert_eq!(game.call(json!(["isPlaying"])), false);
    game.does(json!(["startCutscene", "intro"])).does(json!(["stop"])).does(json!(["isPlaying"]));
    assert_eq!((game.callbacks().len(), game.events().0.len()), (0, 0));
    assert!(!game.update(0));
    assert_eq!(game.callbacks(), ["started", "finished intro"]);
}

#[test]
fn a_callback_can_remove_itself_and_start_the_next_cutscene() {
    let project = project();
    let mut game = Game::offscreen(&project);
    game.does(json!(["chain", "still", true])).does(json!(["startCutscene", "intro"]));
    assert!(game.update(5000));
    assert_eq!(game.callbacks()[3..], ["finished intro, idle", "started"]);
    game.does(json!(["confirm"])).play_to_the_end();
    assert_eq!(game.events().fields("finished", "id"), ["intro", "still"]);
}

#[test]
fn an_empty_cutscene_that_restarts_itself_does_not_hold_the_game() {
    let project = project();
    project.json("empty.json", json!({ "cutscenes": [{ "id": "empty" }] }));
    let mut game = Game::offscreen(&project);
    game.does(json!(["loadCutsceneDatabase", "empty.json"])).does(json!(["chain", "empty", false]));
    assert!(game.does(json!(["startCutscene", "empty"])).update(16));
}

#[test]
fn starting_over_a_cutscene_finishes_it_while_the_new_one_plays() {
    let project = project();
    let mut game = Game::offscreen(&project);
    assert!(game.does(json!(["startCutscene", "intro"])).does(json!(["startCutscene", "still"])).update(0));
    assert_eq!(game.callbacks(), ["started", "finished intro", "started"]);
}

#[test]
fn in_a_dialogue_the_four_callbacks_are_for_its_cutscene_alone() {
    let project = project();
    let mut game = Game::offscreen(&project);
    game.does(json!(["startDialogue", "gate"])).does(json!(["confirm"])).does(json!(["choose", 1]));
    assert!(game.update(3000));
    assert!(!game.does(json!(["confirm"])).update(0));
    assert_eq!(game.callbacks(), ["started", "opened ready", "line первая", "finished intro"]);
    assert_eq!(game.events().fields("finished", "id"), ["intro", "gate"]);
}

#[test]
fn a_game_can_read_options_params_and_variables() {
    let project = project();
    let script = "function asked() cutscene.set('gold', 7)
        cutscene.signal('won', { rare = true, tags = { 'a', '🗝' } }) end";
    project.write("talk.lua", script);
    let mut game = Game::offscreen(&project);
    game.does(json!(["readFields"])).does(json!(["startDialogue", "gate"]));
    game.does(json!(["confirm"])).does(json!(["choose", 0])).update(0);
    assert_eq!(game.callbacks(), ["rare 🗝", "option Никто", "option Гонец", "option Друг", "gold is 7"]);
}

#[test]
fn escape_skips_only_once_it_has_been_held_for_a_second() {
    let (project, escape) = (project(), |down| json!(["setKey", 3, down]));
    let mut game = Game::offscreen(&project);
    assert!(game.does(json!(["startCutscene", "still"])).does(escape(true)).update(999));
    assert!(game.does(escape(false)).does(escape(true)).update(999));
    assert!(!game.update(1));
}

#[test]
fn pause_seek_skip_and_the_pointer_reach_the_player() {
    let project = project();
    let mut game = Game::offscreen(&project);
    assert!(game.does(json!(["startCutscene", "intro"])).does(json!(["pause"])).update(9000));
    game.does(json!(["resume"])).does(json!(["seek", 1000])).does(json!(["skipCutscene"])).update(200);
    assert_eq!(game.events().outline().last().unwrap(), "1200 finished skipped");
    game.does(json!(["startCutscene", "still"])).does(json!(["setPointer", 5, 5, true]));
    assert!(game.update(10));
    assert!(!game.does(json!(["setPointer", 5, 5, false])).update(10));
}

#[test]
fn variables_come_back_as_they_were_set() {
    let project = project();
    let mut game = Game::offscreen(&project);
    let long = "я".repeat(400_000);
    for value in [json!(true), json!(-0.1), json!(100_000), json!(1e300), json!("\"a\\\n\u{1}ё🗝"), json!(long)] {
        game.does(json!(["setVariable", "ключ", value]));
        assert_eq!(game.call(json!(["getVariable", "ключ"])), value);
    }
    assert_eq!(game.call(json!(["getVariable", "unknown"])), json!(null));
}

#[test]
fn a_refused_call_says_why_and_the_player_goes_on() {
    let project = project();
    let mut game = Game::offscreen(&project);
    game.fails(json!(["loadDatabase", "absent.json"]), "absent.json").fails(json!(["startCutscene", "nope"]), "nope");
    game.fails(json!(["setBytes", "name"]), "UTF-8").fails(json!(["setWorld", "absent.png"]), "absent.png");
    game.fails(json!(["setVolume", -1]), "level").does(json!(["setVolume", 0.5]));
    assert_eq!(game.call(json!(["isPlaying"])), false);
    assert_eq!(game.call(json!(["loadDatabase", "scene.json"])), "intro still");
}

#[test]
fn frames_are_premultiplied_top_row_first_and_follow_a_resize() {
    let project = project();
    let mut game = Game::offscreen(&project);
    project.picture("green.png", [64, 36], |_, y| if y < 18 { [255, 0, 0, 255] } else { [0, 0, 255, 255] });
    game.does(json!(["startCutscene", "intro"])).update(80);
    assert_eq!(game.call(json!(["frame"])), "64x36 0 0 0 51 .. 0 0 0 51");
    game.update(500);
    let opaque = |[red, green, blue]: [u8; 3]| format!("{red} {green} {blue} 255");
    for [width, height] in [[320, 180], [48, 27]] {
        game.does(json!(["resize", width, height]));
        assert_eq!(game.call(json!(["frame"])), format!("{width}x{height} {} .. {}", opaque(RED), opaque(BLUE)));
    }
    game.update(5000);
    assert_eq!(game.call(json!(["frame"])), "48x27 0 0 0 0 .. 0 0 0 0");
}

#[test]
fn the_frame_file_has_no_name_that_could_outlive_the_game() {
    let project = project();
    let mut game = Game::offscreen(&project);
    assert!(game.does(json!(["startCutscene", "intro"])).call(json!(["frame"])).is_string());
    let files = processes::open_files(game.pid());
    let file = files.iter().find_map(|file| file.to_str().filter(|file| file.contains("/cutscene-"))).unwrap();
    assert!(!std::fs::exists(file.trim_end_matches(" (deleted)")).unwrap(), "{file}");
}

#[test]
fn numbers_survive_a_locale_with_a_decimal_comma() {
    let project = project();
    project.write("ascii", "<code_set_name> ASCII\nCHARMAP\n<U0000>..<U007F> \\x00\nEND CHARMAP\n");
    project.write("numbers", "LC_NUMERIC\ndecimal_point \",\"\nthousands_sep \".\"\ngrouping 3\nEND LC_NUMERIC\n");
    let mut localedef = Command::new("localedef");
    // It complains of the categories that are left out, and writes this one.
    Running::start(localedef.args(["-c", "-f", "./ascii", "-i", "./numbers", "./comma"]).current_dir(project.path("")))
        .finish();
    let mut game = Game::offscreen(&project);
    assert_eq!(game.call(json!(["useLocale", "comma"])), "0,500000");
    game.does(json!(["setVariable", "price", 12345.25]));
    assert_eq!(game.call(json!(["getVariable", "price"])), 12345.25);
    assert!(game.does(json!(["startCutscene", "intro"])).update(2699.75));
    assert!(!game.update(0.25));
}

#[test]
fn paths_and_arguments_reach_the_player_untouched_by_any_shell() {
    let project = project();
    let (executable, text) = (project.path("моя игра; $(x)"), "a \"b\" 'c' $HOME * \\");
    std::os::unix::fs::symlink(PLAYER, &executable).unwrap();
    let mut game = Game::new(&project);
    assert!(game.create(executable.to_str().unwrap(), &["--offscreen", "--set", &format!("name={text}")]));
    assert_eq!(game.call(json!(["getVariable", "name"])), text);
}

#[test]
fn the_player_inherits_no_file_of_the_games_and_changes_none_of_its_signals() {
    let project = project();
    project.write("save.dat", "");
    let mut game = Game::new(&project);
    game.does(json!(["openFile", "save.dat"]));
    let signals = |game: &Game| ["SigIgn", "SigCgt", "SigBlk"].map(|field| processes::status(game.pid(), field));
    let before = signals(&game);
    let game = game.with_player(&["--offscreen"]);
    let holds_it = |pid| processes::open_files(pid).iter().any(|file| file.ends_with("save.dat"));
    assert!(holds_it(game.pid()) && !holds_it(game.player_pid()));
    assert_eq!(signals(&game), before);
}

#[test]
fn destroying_the_player_leaves_no_process_and_no_descriptor() {
    let project = project();
    let mut game = Game::new(&project);
    game.does(json!(["destroy"]));
    let before = processes::open_files(game.pid());
    let mut game = game.with_player(&["--offscreen"]);
    game.does(json!(["startCutscene", "intro"])).call(json!(["frame"]));
    game.does(json!(["destroy"]));
    assert_eq!((processes::children(game.pid()), processes::open_files(game.pid())), (vec![], before));
}

#[test]
fn quitting_finishes_what_was_playing_and_refuses_what_follows() {
    let project = project();
    let mut game = Game::offscreen(&project);
    assert!(!game.does(json!(["startCutscene", "intro"])).does(json!(["quit"])).update(16));
    assert_eq!(game.callbacks(), ["started", "finished intro"]);
    game.fails(json!(["startCutscene", "intro"]), "quit");
    assert!(processes::children(game.pid()).is_empty());
}
