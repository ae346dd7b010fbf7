//! Ambience, keys, ducking, loop points and levels, from JSON and from Lua.

use super::{HIGH, LOW, assert_levels, nested, notes, scored, write_three_notes};
use crate::support::Project;
use serde_json::{Value, json};

fn by_lua(code: &str) -> Project {
    let lines =
        json!([{ "text": "a", "luaCallback": "first", "durationMs": 2000 }, { "text": "b", "luaCallback": "second" }]);
    let project = scored(500, json!([]), lines);
    project.write("scene.lua", format!("function second() end\nfunction first() {code} end"));
    project
}

#[test]
fn ambiences_loop_beside_each_other_and_outlast_a_skip() {
    let audio = json!([
        { "path": "low.wav", "channel": "ambience" },
        { "path": "high.wav", "channel": "ambience", "startMs": 3000 },
    ]);
    let mix = nested(json!({ "durationMs": 4000, "audio": audio })).mix("scene.json --id outer --skip-at 1000");
    assert_levels(&mix, LOW, &[(800, 1.0), (3000, 1.0)]);
    assert_levels(&mix, HIGH, &[(800, 0.0), (1100, 1.0), (3000, 1.0)]);
}

#[test]
fn keys_count_from_the_sounds_start_and_have_easings() {
    let keys = json!([
        { "atMs": 1000, "volume": 1 },
        { "atMs": 2000, "volume": 0.2 },
        { "atMs": 3000, "volume": 0.7, "easing": "hold" },
    ]);
    let project = scored(4000, json!([{ "path": "low.wav", "startMs": 500, "volume": 3, "keys": keys }]), json!([]));
    assert_levels(&project.mix("scene.json"), LOW, &[(700, 1.0), (2000, 0.6), (3400, 0.2), (3600, 0.7)]);
}

#[test]
fn a_skip_takes_keys_to_where_the_story_is() {
    let keys = json!([{ "atMs": 8000, "volume": 1 }, { "atMs": 9000, "volume": 0.3 }]);
    let audio = json!([{ "path": "low.wav", "channel": "music", "keys": keys }]);
    let mix = nested(json!({ "durationMs": 10_000, "audio": audio })).mix("scene.json --id outer --skip-at 1000");
    assert_levels(&mix, LOW, &[(900, 1.0), (1500, 0.3), (4000, 0.3)]);
}

#[test]
fn music_ducks_under_voices_and_stays_down_between_them() {
    let lines = json!([
        { "text": "a", "voice": "v.wav", "startMs": 1000, "durationMs": 500 },
        { "text": "b", "voice": "v.wav" },
    ]);
    let audio = json!([{ "path": "low.wav", "channel": "music", "duck": 0.3 }, { "path": "other.wav" }]);
    let project = scored(500, audio, lines);
    let mix = project.tone("v.wav", HIGH, 500).tone("other.wav", 700, 4000).mix("scene.json");
    assert_levels(&mix, LOW, &[(950, 1.0), (1200, 0.3), (1600, 0.3), (1950, 0.3), (2525, 1.0)]);
    assert_levels(&mix, 700, &[(1300, 1.0)]);
    assert_levels(&project.mix("scene.json --setting voiceVolume=0"), LOW, &[(1300, 1.0)]);
}

#[test]
fn loop_points_come_from_the_content_or_else_from_the_files_tags() {
    let cases = [
        ("a.wav", "", json!({ "loopStartMs": 1000 }), [300, 500, 700, 500, 700]),
        ("a.wav", "", json!({ "loopEndMs": 2000 }), [300, 500, 300, 500, 300]),
        ("a.wav", "", json!({ "loopStartMs": 9000 }), [300, 500, 700, 300, 500]),
        ("a.ogg", "-metadata LOOPSTART=44100 -metadata LOOPLENGTH=44100", json!({}), [300, 500, 500, 500, 500]),
        ("a.ogg", "-metadata LOOPSTART=44100", json!({ "loopStartMs": 2000 }), [300, 500, 700, 700, 700]),
        ("a.ogg", "-metadata LOOPSTART=44100", json!({ "loop": false }), [300, 500, 700, 0, 0]),
        ("a.flac", "-metadata loop_start=44100 -metadata LoopEnd=88200", json!({}), [300, 500, 500, 500, 500]),
        ("a.mp3", "-metadata LOOPSTART=88200", json!({}), [300, 500, 700, 700, 700]),
        ("a.opus", "-metadata LOOPSTART=48000", json!({}), [300, 500, 700, 500, 700]),
    ];
    for (path, tags, mut sound, expected) in cases {
        sound["path"] = path.into();
        sound["channel"] = "music".into();
        let project = Project::with(json!({ "id": "a", "durationMs": 5000, "audio": [sound] }));
        write_three_notes(&project, path, tags);
        assert_eq!(notes(&project.mix("scene.json"), 5), expected, "{path} {tags} {sound}");
    }
}

#[test]
fn the_same_music_plays_on_and_glides_to_its_new_volume() {
    let again = json!({ "path": "a.wav", "channel": "music", "startMs": 1000, "volume": 0.5, "fadeInMs": 1000 });
    let project = scored(10, json!([{ "path": "a.wav", "channel": "music" }, again]), json!([]));
    write_three_notes(&project, "a.wav", "");
    let mix = project.mix("scene.json");
    assert_eq!(notes(&mix, 4), [300, 500, 700, 300]);
    assert_levels(&mix, 500, &[(1500, 0.75)]);
    assert_levels(&mix, 700, &[(2500, 0.5)]);
}

#[test]
fn music_that_has_ended_gives_no_cross_fade_and_can_start_again() {
    let once = |path, start| json!({ "path": path, "channel": "music", "loop": false, "startMs": start });
    let project = scored(500, json!([once("low.wav", 0), once("high.wav", 1000), once("high.wav", 2000)]), json!([]));
    assert_levels(&project.mix("scene.json"), HIGH, &[(1050, 1.0), (1800, 0.0), (2050, 1.0)]);
}

#[test]
fn each_channel_has_its_level_in_an_export() {
    let audio = json!([
        { "path": "low.wav", "channel": "music" },
        { "path": "a.wav", "channel": "ambience" },
        { "path": "b.wav" },
    ]);
    let project = scored(1000, audio, json!([{ "text": "a", "voice": "high.wav" }]));
    project.tone("a.wav", 600, 1000).tone("b.wav", 800, 1000);
    let settings = "musicVolume=0.2 --setting ambienceVolume=0.4 --setting soundVolume=0.6 --setting voiceVolume=0.8";
    let mix = project.mix(&format!("scene.json --setting {settings}"));
    for (hertz, level) in [(LOW, 0.2), (600, 0.4), (800, 0.6), (HIGH, 0.8)] {
        mix.assert_level(hertz, 100..900, level);
    }

    project.run("render scene.json -o a.wav --setting musicVolume=2").exits_with(2).says(&["from 0 to 1"]);
    project.run("render scene.json -o a.wav --setting musicVolum=1").exits_with(2).says(&["musicVolume"]);
}

#[test]
fn an_audio_event_tells_a_game_how_to_mix() {
    let audio = json!([
        { "path": "low.wav", "channel": "music", "volume": 0.5, "fadeInMs": 200 },
        { "path": "high.wav", "channel": "music", "startMs": 1000, "endMs": 3000, "fadeOutMs": 500, "loop": false },
    ]);
    let trace = scored(4000, audio, json!([])).trace("scene.json");
    let told = |event: &Value| json!(["t", "action", "path", "volume", "loop", "fadeMs"].map(|field| &event[field]));
    let expected = json!([
        [0, "play", "low.wav", 0.5, true, 200],
        [1000, "play", "high.wav", 1, false, 600],
        [2500, "stop", "high.wav", 1, false, 500],
    ]);
    assert_eq!(trace.all("audio").into_iter().map(told).collect::<Value>(), expected);
}

#[test]
fn lua_has_ambience_and_every_option() {
    let project = by_lua(
        "cutscene.play_ambience('low.wav', { keys = { { at_ms = 1000, volume = 0.5 }, { at_ms = 0, volume = 1 } } })
         cutscene.play_ambience('high.wav', { end_ms = 3000, fade_out_ms = 500 })
         cutscene.play_music('a.wav', { loop_start_ms = 1000, loop_end_ms = 2000, duck = 0.5 })
         function second() cutscene.stop_ambience(1000, 'low.wav') end",
    );
    write_three_notes(&project, "a.wav", "");
    let mix = project.mix("scene.json");
    assert_levels(&mix, LOW, &[(500, 0.75), (1500, 0.5), (2500, 0.25), (3100, 0.0)]);
    assert_levels(&mix, HIGH, &[(2400, 1.0), (2750, 0.5), (3100, 0.0)]);
    assert_eq!(notes(&mix, 4), [300, 500, 500, 500]);
}

#[test]
fn a_bad_option_from_lua_is_a_warning_that_names_it() {
    let cases = [
        ("volume = -1", "`volume` should be from 0 to 10"),
        ("keys = { at_ms = 0, volume = 0 }", "`keys` should be a list"),
        ("end_ms = 0", "`end_ms` should be after"),
        ("duck = 0/0", "`duck` should be from 0 to 1"),
        ("keys = { 1 }", "`keys` should be a list"),
        ("loop_start_ms = 5, loop_end_ms = 5", "`loop_end_ms` should be after"),
        ("end_ms = -1", "end_ms cannot be negative"),
    ];
    for (options, expected) in cases {
        let trace = by_lua(&format!("cutscene.play_sound('low.wav', {{ {options} }})")).trace("scene.json");
        assert!(trace.only("warning")["message"].as_str().unwrap().contains(expected), "{trace:?}");
        assert!(trace.all("audio").is_empty());
    }
}

#[test]
fn too_great_a_volume_from_lua_is_lowered_with_a_warning() {
    let trace = by_lua("cutscene.play_sound('low.wav', { volume = 12 })").trace("scene.json");
    assert!(trace.only("warning")["message"].as_str().unwrap().contains("`volume`"), "{trace:?}");
    assert_eq!(trace.only("audio")["volume"], 10);
}

#[test]
fn a_bad_option_in_json_is_an_error_that_names_it() {
    let cases = [
        (json!({ "startMs": 500, "endMs": 500 }), "endMs"),
        (json!({ "duck": 30 }), "duck"),
        (json!({ "loopStartMs": 900, "loopEndMs": 800 }), "loopEndMs"),
        (json!({ "keys": [{ "volume": 1 }] }), "atMs"),
        (json!({ "keys": [{ "atMs": 0, "volume": -1 }] }), "volume"),
    ];
    for (mut sound, key) in cases {
        sound["path"] = "low.wav".into();
        scored(10, json!([sound]), json!([])).run("trace scene.json").exits_with(1).says(&["scene.json:", key]);
    }
}

#[test]
fn past_the_limit_of_loops_the_oldest_stops() {
    let trace = by_lua("for n = 1, 70 do cutscene.play_sound('low.wav', { loop = true }) end").trace("scene.json");
    assert_eq!(trace.fields("audio", "action").iter().filter(|action| *action == "stop").count(), 70 - 64);
}

#[test]
fn check_finds_a_cut_voice_a_sound_after_the_end_and_a_loop_past_its_file() {
    let findings = |audio: Value, lines: Value| {
        let output = scored(1000, audio, lines).run("check scene.json --json").succeeds().text();
        let codes = output.lines().map(|line| serde_json::from_str::<Value>(line).unwrap()["code"].clone());
        codes.filter(|code| code != "gap").collect::<Value>()
    };
    let line = |ms| json!([{ "text": "a", "voice": "low.wav", "durationMs": ms }]);
    assert_eq!(findings(json!([]), line(700)), json!(["cut-voice"]));
    assert_eq!(findings(json!([]), line(1000)), json!([]));

    let late = json!([{ "path": "low.wav", "startMs": 4500 }]);
    assert_eq!(findings(late.clone(), json!([])), json!(["unheard-sound"]));
    assert_eq!(findings(late.clone(), line(5000)), json!([]));
    assert_eq!(findings(late, json!([{ "text": "a", "waitForConfirm": true }])), json!([]));
    assert_eq!(findings(json!([{ "path": "low.wav", "loopStartMs": 44100 }]), json!([])), json!(["no-effect"]));
}
