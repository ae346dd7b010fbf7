//! Sound on a real device.

use super::{FORMATS, HIGH, LOW, levels, scored};
use crate::support::{Project, Pulse, Running, Screen, wait_for, wait_until};
use serde_json::json;
use std::io::Write;

#[test]
fn every_format_is_heard_from_a_real_device_at_the_volume_asked_for() {
    let audio = FORMATS.map(|(path, _)| json!({ "path": path, "loop": true, "volume": 0.7 }));
    let project =
        Project::with(json!({ "id": "a", "audio": audio, "lines": [{ "text": "a", "waitForConfirm": true }] }));
    for (path, hertz) in FORMATS {
        project.tone(path, hertz, 2000);
    }
    let (screen, pulse) = (Screen::new([320, 180]), Pulse::new());
    let player = screen.start(pulse.connect(&mut project.command("play scene.json --size 320x180 --volume 0.5")));
    for (path, hertz) in FORMATS {
        let heard = wait_for(path, || {
            Some(pulse.heard()).filter(|heard| levels(heard, hertz).filter(|level| *level > 0.3).count() > 10)
        });
        assert!(levels(&heard, hertz).all(|level| level < 0.45), "{path} is too loud");
    }
    assert!(!player.stderr().contains("without sound"), "{}", player.stderr());
}

#[test]
fn a_muted_player_is_silent() {
    let project = scored(4000, json!([{ "path": "low.wav" }]), json!([]));
    let (screen, pulse) = (Screen::new([320, 180]), Pulse::new());
    let mut play = project.command("play scene.json --size 320x180 --mute --to 1500");
    screen.start(pulse.connect(&mut play)).finish().succeeds();
    assert!(pulse.heard().samples.iter().all(|sample| *sample == 0.0));
}

#[test]
fn with_no_audio_device_the_player_says_one_line_and_plays_on() {
    let (screen, project) = (Screen::new([320, 180]), Project::new());
    let lines = json!([{ "text": "a", "waitForConfirm": true }]);
    project
        .tone("a.wav", LOW, 100)
        .json("scene.json", json!({ "id": "a", "audio": [{ "path": "a.wav" }], "lines": lines }));
    let mut window = screen.play(&project, "scene.json --size 320x180");
    wait_for("the warning", || window.process.stderr().find("no audio device"));
    window.wait_for_events("line", 1);
    screen.xdotool("key Return");
    let stderr = window.process.finish().succeeds().stderr;
    assert_eq!(stderr.lines().count(), 1, "{stderr}");
}

/// A cutscene that waits for a confirm while `low.wav` loops, and then for another in which `high.wav` is said.
fn waiting(audio: serde_json::Value) -> Project {
    let lines =
        json!([{ "text": "a", "waitForConfirm": true }, { "text": "b", "voice": "high.wav", "waitForConfirm": true }]);
    scored(2000, audio, lines)
}

fn tell(player: &mut Running, command: serde_json::Value) {
    writeln!(player.child.stdin.as_mut().unwrap(), "{command}").unwrap();
}

fn serve(screen: &Screen, project: &Project, pulse: &Pulse) -> Running {
    let mut player = screen.start(pulse.connect(&mut project.command("serve --size 320x180")));
    tell(&mut player, json!({ "command": "load", "path": "scene.json" }));
    tell(&mut player, json!({ "command": "start", "id": "a" }));
    player
}

/// Waits until the last half second has a pitch at about this level all through.
fn wait_to_hear(pulse: &Pulse, hertz: u32, level: f64) {
    wait_until(&format!("{hertz} Hz at {level}"), || {
        let heard: Vec<_> = levels(&pulse.heard(), hertz).collect();
        heard.len() >= 10 && heard[heard.len() - 10..].iter().all(|heard| (heard - level).abs() < 0.06)
    });
}

#[test]
fn sound_comes_when_a_device_does_and_again_after_it_has_gone() {
    let project = waiting(json!([{ "path": "low.wav", "channel": "ambience" }]));
    let (screen, mut pulse) = (Screen::new([320, 180]), Pulse::new());
    pulse.stop();
    let player = serve(&screen, &project, &pulse);
    wait_for("the warning", || player.stderr().find("no audio device"));

    for _ in 0..2 {
        pulse.start();
        wait_to_hear(&pulse, LOW, 1.0);
        pulse.stop();
    }
    assert_eq!(player.stderr().lines().count(), 1, "{}", player.stderr());
}

#[test]
fn a_silent_stream_is_closed_and_opened_again_for_the_next_sound() {
    let project = waiting(json!([]));
    let (screen, pulse) = (Screen::new([320, 180]), Pulse::new());
    let mut player = serve(&screen, &project, &pulse);
    wait_until("a stream", || !pulse.streams().is_empty());
    wait_until("the stream to close", || pulse.streams().is_empty());

    tell(&mut player, json!({ "command": "confirm" }));
    wait_until("the voice", || levels(&pulse.heard(), HIGH).filter(|level| *level > 0.9).count() > 10);
}

#[test]
fn ducking_levels_and_pauses_are_heard_live() {
    let project = waiting(json!([{ "path": "low.wav", "channel": "music", "duck": 0.5 }]));
    project.tone("high.wav", HIGH, 200_000);
    let (screen, pulse) = (Screen::new([320, 180]), Pulse::new());
    let mut player = serve(&screen, &project, &pulse);
    wait_to_hear(&pulse, LOW, 1.0);

    let steps = [
        (json!({ "command": "settings", "musicVolume": 0.6 }), 0.6),
        (json!({ "command": "confirm" }), 0.3),
        (json!({ "command": "pause" }), 0.0),
        (json!({ "command": "resume" }), 0.3),
    ];
    for (command, level) in steps {
        tell(&mut player, command);
        wait_to_hear(&pulse, LOW, level);
    }
}

#[test]
fn restored_music_goes_on_from_its_place_and_a_sound_that_is_over_is_not_heard_again() {
    let project = waiting(json!([{ "path": "tune.wav", "channel": "music" }, { "path": "low.wav" }]));
    project.synthesise("tune.wav", &format!("sin(2*PI*if(lt(t,20),{LOW},{HIGH})*t)"), 8000, 200_000, "");
    let library = cutscene::Library::load([project.path("scene.json")]).unwrap();
    let mut run = library.play("a", 0).unwrap();
    run.advance(std::time::Duration::from_secs(21)).unwrap();

    let (screen, pulse) = (Screen::new([320, 180]), Pulse::new());
    let mut player = screen.start(pulse.connect(&mut project.command("serve --size 320x180")));
    tell(&mut player, json!({ "command": "load", "path": "scene.json" }));
    tell(&mut player, json!({ "command": "restore", "state": run.save().unwrap() }));
    wait_to_hear(&pulse, HIGH, 1.0);
    assert!(levels(&pulse.heard(), LOW).all(|level| level < 0.2));
}
