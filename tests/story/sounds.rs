//! Voices, ambience and fades in scripts and story graphs, and in their saves.

use crate::content::{ask, cutscene, end, menu, node, story};
use crate::support::{Project, Trace};
use serde_json::{Value, json};

const RAIN: u32 = 400;
const WIND: u32 = 700;
const VOICE: u32 = 1000;

fn with_sounds(project: Project) -> Project {
    project.tone("AMBIENCE/rain.wav", RAIN, 500).tone("wind.wav", WIND, 500).tone("VOICE/hello.opus", VOICE, 5000);
    project
}

/// Each `audio` event, like `0 play music wind 600`.
fn audio(trace: &Trace) -> Vec<String> {
    let words = |event: &Value| ["t", "action", "channel", "path", "fadeMs"].map(|field| event[field].to_string());
    trace.all("audio").into_iter().map(|event| words(event).join(" ").replace('"', "")).collect()
}

fn events(id: &str, next: &str, actions: &[(&str, Value)]) -> Value {
    let actions: Value = actions.iter().map(|(name, params)| json!({ "eventType": name, "params": params })).collect();
    node(id, "event", &[next], json!({ "eventActions": actions }))
}

#[test]
fn a_voice_belongs_to_the_next_line_that_is_said_and_stops_with_it() {
    let script = "*VOICE: hello | *WAIT: 1 | *ANN | One. | *IF: false | *VOICE: hello | *END_IF | Two.";
    let project = with_sounds(cutscene(script));
    let mix = project.mix("scene.cues");
    for (ms, level) in [(100..900, 0.0), (1100..1900, 1.0), (2100..2900, 0.0)] {
        mix.assert_level(VOICE, ms, level);
    }
    assert_eq!(project.trace("scene.cues").fields("signal", "name"), ["VOICE"]);
}

#[test]
fn ambience_in_a_script_works_as_music_does() {
    let script = "*BGM: wind | *AMBIENCE: rain, 2 | One. | *AMBIENCE: rain | Two. | *AMBIENCE: wind, 1.5 | Three. \
                  | *AMBIENCE: none | *BGM: off, 3 | Four.";
    let trace = with_sounds(cutscene(script)).trace("scene.cues");
    let expected = [
        "0 play music wind 0",
        "0 play ambience rain 2000",
        "1000 play ambience rain 600",
        "2000 stop ambience rain 1500",
        "2000 play ambience wind 1500",
        "3000 stop ambience wind 600",
        "3000 stop music wind 3000",
    ];
    assert_eq!(audio(&trace), expected);
    assert_eq!(trace.all("signal").len(), 4);
}

#[test]
fn a_fade_of_nothing_cuts_and_a_comma_may_be_part_of_a_name() {
    let project = with_sounds(cutscene("*BGM: Act 1, 2 | One. | *BGM: wind, 0 | Two. | *BGM: Act 1, 2, 3 | Three."));
    project.tone("Act 1, 2.wav", RAIN, 500);
    let expected = ["0 play music Act 1, 2 0", "1000 play music wind 0", "2000 play music Act 1, 2 3000"];
    assert_eq!(audio(&project.trace("scene.cues")), expected);

    let mix = project.mix("scene.cues");
    mix.assert_level(RAIN, 1030..1130, 0.0);
    mix.assert_level(WIND, 1030..1130, 1.0);
}

#[test]
fn a_fade_that_is_no_time_is_a_warning_and_the_music_plays() {
    let project = with_sounds(cutscene("*BGM: wind, slowly | One."));
    project.run("trace scene.cues").succeeds().says(&["scene.cues:2", "*BGM: wind, 2"]);
    assert_eq!(audio(&project.trace("scene.cues")), ["0 play music wind 0"]);
}

#[test]
fn a_name_that_has_no_file_stays_the_games_own_signal_and_only_check_tells() {
    let project = with_sounds(cutscene("*VOICE: vo_017 | *AMBIENCE: rian | One. | *VOICE: vo_017 | Two."));
    let outcome = project.run("trace scene.cues").succeeds();
    let trace = Trace::parse(&outcome.stdout);
    assert_eq!((trace.all("signal").len(), audio(&trace).len(), outcome.stderr.as_str()), (3, 0, ""));
    assert!(project.run("check scene.cues").succeeds().text().contains("cannot find the sound `rian`"));

    cutscene("*VOICE: later.ogg | One.").run("trace scene.cues").succeeds().says(&["later.ogg", "nothing is heard"]);
}

#[test]
fn story_events_have_ambience_and_every_option_and_stay_signals() {
    let rain = json!({ "sound": "AMBIENCE/rain", "fadeInMs": "500" });
    let music = json!({ "track": "VOICE/hello", "endMs": "1500", "fadeOutMs": 1000, "duck": 0.5 });
    let pause = ("wait", json!({ "duration": 1 }));
    let actions = [
        pause.clone(),
        ("play_ambience", rain),
        ("play_ambience", json!({ "track": "wind" })),
        ("play_ambience", json!({ "preset": 7 })),
        ("play_bgm", music),
        pause.clone(),
        ("stop_ambience", json!({ "sound": "wind", "fadeOutMs": 100 })),
        pause,
        ("stop_ambience", Value::Null),
    ];
    let trace = with_sounds(story(&[events("a", "b", &actions), end("b")])).trace("scene.json");
    let expected = [
        "1000 play ambience AMBIENCE/rain 500",
        "1000 play ambience wind 0",
        "1000 play music VOICE/hello 0",
        "1500 stop music VOICE/hello 1000",
        "2000 stop ambience wind 100",
        "3000 stop ambience AMBIENCE/rain 600",
    ];
    assert_eq!(audio(&trace), expected);
    assert_eq!(trace.all("signal").len(), 5);
}

#[test]
fn a_save_brings_back_loops_with_their_options_and_not_music_that_has_ended() {
    let keys = json!([{ "atMs": 0, "volume": 1 }, { "atMs": 100, "volume": 0.5 }]);
    let actions = [
        ("play_bgm", json!({ "track": "wind", "loop": false })),
        ("play_ambience", json!({ "sound": "AMBIENCE/rain", "keys": keys, "loopStartMs": 100, "duck": 0.2 })),
        ("play_sfx", json!({ "sound": "VOICE/hello", "loop": true })),
        ("play_sfx", json!({ "sound": "wind" })),
        ("wait", json!({ "duration": 1 })),
    ];
    let project = with_sounds(story(&[events("a", "b", &actions), ask("b", &["c"]), end("c")]));
    project.trace("scene.json --save slot --to 1500");
    let saved = project.read("slot");

    let resumed = project.trace("scene.json --save slot --to 500");
    assert_eq!(audio(&resumed), ["0 play ambience AMBIENCE/rain 0", "0 play sound VOICE/hello 0"]);
    assert_eq!(project.read("slot"), saved);
    project.mix("scene.json --save slot").assert_level(RAIN, 100..900, 0.5);
}

#[test]
fn a_scripts_ambience_comes_back_with_its_save_and_can_be_replaced() {
    let project = with_sounds(cutscene(&format!("*AMBIENCE: rain | {} | *AMBIENCE: wind | End.", menu(&["Go"]))));
    project.trace("scene.cues --save slot --to 500");
    let expected = ["0 play ambience rain 0", "2000 stop ambience rain 600", "2000 play ambience wind 600"];
    assert_eq!(audio(&project.trace("scene.cues --save slot")), expected);
}

#[test]
fn a_language_has_its_own_voice_and_check_misses_one() {
    let project = with_sounds(cutscene("*VOICE: hello | One. | *VOICE: wind | Two."));
    project.tone("lang/en/VOICE/hello.opus", RAIN, 900).run("strings scene.cues -o lang/en.po").succeeds();
    project.mix("scene.cues --lang en").assert_level(RAIN, 100..800, 1.0);
    assert!(project.run("check scene.cues").succeeds().text().contains("`en` has no voice `wind`"));
}

#[test]
fn a_stop_ends_both_sides_of_a_cross_fade() {
    let mix =
        with_sounds(cutscene("*BGM: wind | One. | *BGM: rain, 5 | Two. | *BGM: none, 0 | Three.")).mix("scene.cues");
    assert!(mix.samples[2020 * 48..].iter().all(|sample| *sample == 0.0));
}

#[test]
fn a_skip_past_several_tracks_cross_fades_to_the_last() {
    let script = format!("*BGM: wind | One. | *BGM: hello | Two. | *BGM: rain | Three. | {}", menu(&["Go"]));
    let mix = with_sounds(cutscene(&script)).mix("scene.cues --skip-at 500");
    mix.assert_level(RAIN, 775..825, 0.5);
}

#[test]
fn ambience_whose_params_do_not_fit_is_the_games_own() {
    let actions = [
        ("play_ambience", json!({ "sound": "wind.wav", "volume": 80 })),
        ("play_ambience", json!({ "sound": "wind.m4a" })),
        ("wait", json!({ "duration": 1 })),
    ];
    let project = with_sounds(story(&[events("a", "b", &actions), end("b")]));
    project.tone("wind.m4a", WIND, 100).mix("scene.json").assert_level(WIND, 100..900, 0.0);
    assert_eq!(project.trace("scene.json").all("signal").len(), 2);
    let said = project.run("check scene.json").succeeds().text();
    assert!(said.contains("`volume`") && said.contains("`wind.m4a`"), "{said}");
}

#[test]
fn check_tells_that_a_comma_makes_ambience_an_actor() {
    let said = with_sounds(cutscene("*AMBIENCE, rain | One.")).run("check scene.cues").succeeds().text();
    assert!(said.contains("*AMBIENCE: rain"), "{said}");
}

#[test]
fn a_save_keeps_the_voice_that_waits_for_its_line() {
    let project = with_sounds(cutscene(&format!("*VOICE: hello | {} | End.", menu(&["Go"]))));
    let whole = audio(&project.trace("scene.cues"));
    project.trace("scene.cues --save slot --to 500");
    assert_eq!((whole.len(), audio(&project.trace("scene.cues --save slot"))), (1, whole));
}

#[test]
fn a_saved_sound_still_ends_with_the_run_that_started_it() {
    let actions = [
        ("play_bgm", json!({ "track": "wind", "fadeOutMs": 300 })),
        ("play_cutscene", json!({ "id": "inner" })),
        ("wait", json!({ "duration": 2 })),
    ];
    let project = with_sounds(story(&[events("a", "b", &actions), end("b")]));
    project.write(
        "inner.cues",
        "*CUTSCENE: inner\n*ACTION_CHOICE\n*CHOICE: Go\n*END_CHOICE\n*END_ACTION_CHOICE\n*END_CUTSCENE",
    );
    let whole = audio(&project.trace("scene.json inner.cues"));
    project.trace("scene.json inner.cues --save slot --to 500");
    assert_eq!(audio(&project.trace("scene.json inner.cues --save slot")), whole);
}
