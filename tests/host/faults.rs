//! One side misbehaves, and the other comes to no harm.

use crate::content::project;
use crate::drivers::{Game, PLAYER, Served};
use crate::processes::{children, is_running, signal, status};
use crate::support::{GREEN, Project, RED, Running, Screen, is_near, wait_until};
use serde_json::{Value, json};
use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

const READY: &str = r#"echo '{"event":"ready","protocol":1}'"#;
const STARTS: &str =
    r#"read line; echo '{"event":"started","t":0,"id":"a","kind":"cutscene"}'; echo '{"reply":1,"ok":true}'"#;

/// A game that has a shell script for a player: `sh serve` runs the file of that name.
fn with_stand_in(project: &Project, script: &[&str]) -> Game {
    project.write("serve", script.join("\n"));
    let mut game = Game::new(project);
    game.create("sh", &[]);
    game
}

/// A real player with a timeout short enough to wait for. A loaded machine may need several tries to start within it.
fn impatient(mut game: Game, arguments: &[&str]) -> Game {
    let steps = [
        json!(["create", PLAYER, arguments, 3000]),
        json!(["loadCutsceneDatabase", "scene.json"]),
        json!(["startCutscene", "still"]),
    ];
    wait_until("a prompt start", || steps.iter().all(|step| game.call(step.clone()) == true));
    game
}

#[test]
fn a_line_that_is_no_command_gets_an_error_and_changes_nothing() {
    let project = project();
    let mut player = Served::offscreen(&project, "");
    player.start("intro").step(100);
    let (deep, long) = ("[".repeat(100_000), "x".repeat(3 << 20));
    for line in [b"", &b"step"[..], b"\xff\xfe", b"[]", b"{}", br#"{"command": 5}"#, deep.as_bytes(), long.as_bytes()] {
        let reply = player.send(line);
        assert_eq!((&reply["reply"], &reply["ok"]), (&Value::Null, &json!(false)));
    }
    let mistakes = [
        ("stpe", json!({}), "step"),
        ("start", json!({}), "`id`"),
        ("start", json!({ "id": "intor" }), "intro"),
        ("step", json!({ "ms": -1 }), "`ms`"),
        ("step", json!({ "ms": 1e300 }), "`ms`"),
        ("seek", json!({ "ms": "soon" }), "`ms`"),
        ("choose", json!({ "index": 0.5 }), "`index`"),
        ("set", json!({ "name": "a", "value": [] }), "`value`"),
        ("pointer", json!({ "x": 1, "down": true }), "`y`"),
        ("key", json!({ "name": "entre", "down": true }), "`enter`"),
        ("resize", json!({ "width": 0, "height": 9 }), "`width`"),
        ("resize", json!({ "width": 9, "height": 1e9 }), "`height`"),
    ];
    for (command, fields, word) in mistakes {
        let error = player.refused(command, fields);
        assert!(error.contains(word), "{command}: {error}");
    }
    assert_eq!(player.step(9000).events(), project.trace("scene.json"));
}

#[test]
fn a_game_that_stops_reading_freezes_no_window_and_costs_bounded_memory() {
    const SIGNALS: usize = 4000;
    const SIGNAL_BYTES: usize = 50_000;
    let (project, screen) = (project(), Screen::new([320, 180]));
    let line = json!({ "text": "…", "durationMs": 1, "luaCallback": "shout" });
    let picture = json!({ "path": "red.png", "startMs": SIGNALS + 100, "endMs": 3_000_000 });
    project.plain("red.png", RED);
    project.json("loud.json", json!({ "id": "loud", "lines": vec![line; SIGNALS], "imageSegments": [picture] }));
    project.write("loud.lua", format!("function shout() cutscene.signal('a', {{ ('x'):rep({SIGNAL_BYTES}) }}) end"));
    let mut command = project.command("serve --size 320x180");
    // A first, empty run leaves the screen's DISPLAY in the command.
    screen.start(&mut command).finish().succeeds();
    let mut player = Running::start_with(&mut command, |_| Stdio::piped());
    let mut commands = player.child.stdin.take().unwrap();
    let mut send = |command: Value| writeln!(commands, "{command}").unwrap();
    let pid = player.child.id();
    let resident = || status(pid, "VmRSS").unwrap().trim_end_matches(" kB").parse::<usize>().unwrap() * 1024;

    send(json!({ "command": "load", "path": "loud.json" }));
    send(json!({ "command": "load", "path": "scene.json" }));
    send(json!({ "command": "start", "id": "still" }));
    screen.wait_to_show("a first picture", |shown| is_near(shown.at(5, 5), GREEN));
    let before = resident();
    send(json!({ "command": "start", "id": "loud" }));
    screen.wait_to_show("the picture after the flood", |shown| is_near(shown.at(5, 5), RED));
    let grown = resident().saturating_sub(before);
    assert!(grown < SIGNALS * SIGNAL_BYTES / 2, "it grew by {grown} bytes");

    send(json!({ "command": "stop" }));
    let lines = BufReader::new(player.child.stdout.take().unwrap()).lines().map(Result::unwrap);
    let ends_it = |line: &str| line.contains(r#""event":"finished""#) && line.contains(r#""id":"loud""#);
    assert!(lines.take_while(|line| !ends_it(line)).any(|line| line.contains("events were dropped")));
}

#[test]
fn a_game_that_is_killed_leaves_no_player_behind() {
    let (project, screen) = (project(), Screen::new([320, 180]));
    for mode in ["offscreen", "window", "child"] {
        let mut game = Game::on(&screen, &project);
        let parent = game.call(json!(["openWindow", 320, 180])).to_string();
        let mut game = game.with_player(&match mode {
            "offscreen" => vec!["--offscreen"],
            "window" => vec!["--size", "320x180"],
            _ => vec!["--parent", &parent],
        });
        let player = game.does(json!(["startCutscene", "still"])).player_pid();
        assert!(is_running(player));
        game.process.child.kill().unwrap();
        wait_until(&format!("the {mode} player to end"), || !is_running(player));
        assert!(!game.process.stderr().contains("panicked"), "{}", game.process.stderr());
    }
}

#[test]
fn a_missing_player_fails_every_call_with_its_name() {
    let project = project();
    let mut game = Game::new(&project);
    assert!(!game.create("bin/absent", &["--offscreen"]));
    game.blames("bin/absent").fails(json!(["startCutscene", "intro"]), "bin/absent");
    assert!(!game.update(16) && game.call(json!(["frame"])).is_null());
    assert!(game.callbacks().is_empty() && children(game.pid()).is_empty());
}

#[test]
fn a_player_that_cannot_start_says_why() {
    let project = project();
    let mut game = Game::new(&project);
    for (arguments, why) in [(&["--no-such-flag"][..], "bad arguments"), (&[], "no display")] {
        assert!(!game.create(PLAYER, arguments));
        game.blames(why);
    }
}

#[test]
fn a_parent_window_that_does_not_exist_is_an_error() {
    let (project, screen) = (project(), Screen::new([320, 180]));
    let mut game = Game::on(&screen, &project);
    assert!(!game.create(PLAYER, &["--parent", "0x1234567"]));
    assert!(game.process.stderr().contains("no such window") && !game.process.stderr().contains("panicked"));
}

#[test]
fn a_player_that_dies_finishes_every_run_and_raises_no_signal() {
    let project = project();
    let mut game = Game::offscreen(&project);
    game.does(json!(["startDialogue", "gate"])).does(json!(["confirm"])).does(json!(["choose", 2])).update(16);
    let player = game.player_pid();
    signal(player, libc::SIGKILL);
    wait_until("the player to die", || !is_running(player));
    game.fails(json!(["confirm"]), "signal 9").fails(json!(["isAlive"]), "signal 9");
    assert!(!game.update(16));
    assert_eq!(game.callbacks(), ["started", "finished still"]);
    assert_eq!(game.events().fields("finished", "id"), ["still", "gate"]);
    assert!(game.events().fields("finished", "error").iter().all(Value::is_string));
    assert!(children(game.pid()).is_empty());
}

#[test]
fn update_alone_notices_that_a_windowed_player_has_died() {
    let (project, screen) = (project(), Screen::new([320, 180]));
    let mut game = Game::on(&screen, &project).with_player(&["--size", "320x180"]);
    signal(game.does(json!(["startCutscene", "still"])).player_pid(), libc::SIGKILL);
    game.play_to_the_end();
    assert_eq!(game.blames("signal 9").callbacks(), ["started", "finished still"]);
}

#[test]
fn a_death_is_reported_in_a_game_that_ignores_its_children() {
    let project = project();
    let mut game = Game::offscreen(&project);
    signal(game.does(json!(["ignoreChildren"])).does(json!(["startCutscene", "still"])).player_pid(), libc::SIGKILL);
    game.play_to_the_end();
    game.blames("ended");
}

#[test]
fn a_frozen_player_is_given_up_even_with_the_pipe_full() {
    let project = project();
    let mut game = impatient(Game::new(&project), &["--offscreen"]);
    signal(game.player_pid(), libc::SIGSTOP);
    game.fails(json!(["setVariable", "long", "x".repeat(900_000)]), "did not answer within 3000 ms");
    assert!(!game.update(16) && children(game.pid()).is_empty());
    assert_eq!(game.callbacks(), ["started", "finished still"]);
}

#[test]
fn update_never_waits_for_a_frozen_window_and_in_the_end_gives_it_up() {
    let (project, screen) = (project(), Screen::new([320, 180]));
    let mut game = impatient(Game::on(&screen, &project), &["--size", "320x180"]);
    signal(game.player_pid(), libc::SIGSTOP);
    assert!(game.update(16), "had it waited, it would have given up");
    game.play_to_the_end();
    assert_eq!(game.blames("did not answer").callbacks(), ["started", "finished still"]);
}

#[test]
fn a_frozen_player_does_not_hold_up_the_games_exit() {
    let project = project();
    let mut game = Game::offscreen(&project);
    let player = game.player_pid();
    signal(player, libc::SIGSTOP);
    game.process.finish().succeeds();
    assert!(!is_running(player));
}

#[test]
fn a_program_that_never_says_ready_is_given_up() {
    let project = Project::new();
    project.write("serve", "exec sleep 600");
    let mut game = Game::new(&project);
    game.fails(json!(["create", "sh", [], 200]), "did not answer");
    assert!(children(game.pid()).is_empty());
}

#[test]
fn a_player_of_another_protocol_is_refused() {
    let project = Project::new();
    with_stand_in(&project, &[&READY.replace('1', "2"), "read line"]).fails(json!(["isAlive"]), "protocol 2");
}

#[test]
fn stray_output_is_passed_over_and_escapes_are_read() {
    let project = Project::new();
    let noise = format!(r#"printf '%s\n' 'driver says hello' '{{"ok":' '"\u12' '{}'"#, "[".repeat(5000));
    let event = r#"printf '%s\r\n' '{ "event": "signal", "name": "\u044f\ud83d\udddd\/\t", "params": [1e3, {}] }'"#;
    let mut game = with_stand_in(&project, &[&noise, READY, &noise, event, STARTS, "exec cat >/dev/null"]);
    game.does(json!(["startCutscene", "a"])).update(0);
    assert_eq!(game.events().0[0], json!({ "event": "signal", "name": "я🗝/\t", "params": [1000, {}] }));
}

#[test]
fn a_frame_that_was_promised_but_not_written_is_an_error() {
    let project = Project::new();
    let promise = r#"read line; echo '{"reply":1,"ok":true,"width":64,"height":64}'; read line"#;
    let mut game = with_stand_in(&project, &[READY, promise]);
    assert!(game.call(json!(["frame"])).is_null());
    game.blames("cannot map");
}

#[test]
fn a_player_that_cannot_reach_the_nameless_frame_file_gets_a_named_one_that_is_removed() {
    let project = Project::new();
    let refuses = r#"read line; echo '{"reply":1,"ok":false,"error":"denied"}'"#;
    let writes = r#"read line; path=${line#*:\"}; path=${path%%\"*}; printf %s "$path" >path; printf ABCD >"$path""#;
    let replies = r#"echo '{"reply":2,"ok":true,"width":1,"height":1}'; read line"#;
    let mut game = with_stand_in(&project, &[READY, refuses, writes, replies]);
    assert_eq!(game.call(json!(["frame"])), "1x1 65 66 67 68 .. 65 66 67 68");
    let file = std::fs::read_to_string(project.path("path")).unwrap();
    assert!(file.contains("/cutscene-") && std::fs::exists(&file).unwrap());
    game.does(json!(["destroy"]));
    assert!(!std::fs::exists(&file).unwrap());
}
