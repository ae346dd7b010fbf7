//! Sounds, music and voices together.

use super::{FORMATS, HIGH, LOW, levels, scored};
use crate::support::Project;
use serde_json::{Value, json};

#[test]
fn each_format_is_heard_at_its_pitch_and_time() {
    for (path, hertz) in FORMATS {
        let project =
            Project::with(json!({ "id": "a", "durationMs": 2000, "audio": [{ "path": path, "startMs": 500 }] }));
        let mix = project.tone(path, hertz, 1000).mix("scene.json");
        assert_eq!(mix.ms(), 2000);
        mix.assert_level(hertz, 0..500, 0.0);
        mix.assert_level(hertz, 550..1450, 1.0);
        mix.assert_level(hertz, 1600..2000, 0.0);
    }
}

#[test]
fn each_format_loops_as_music() {
    for (path, hertz) in FORMATS {
        let audio = json!([{ "path": path, "channel": "music", "loop": true }]);
        let project = Project::with(json!({ "id": "a", "durationMs": 3000, "audio": audio }));
        let mix = project.tone(path, hertz, 500).mix("scene.json");
        let sounding = levels(&mix, hertz).filter(|level| *level > 0.8).count();
        assert!(sounding >= 48, "{path} sounds in {sounding} slices of 60");
    }
}

#[test]
fn resampling_adds_no_clicks() {
    for (path, _) in FORMATS {
        let project = Project::with(json!({ "id": "a", "durationMs": 1000, "audio": [{ "path": path }] }));
        let mix = project.tone(path, LOW, 2000).mix("scene.json --from 100 --to 900");
        let sharpest = mix.samples.windows(3).map(|at| (at[0] - 2.0 * at[1] + at[2]).abs()).fold(0.0, f64::max);
        assert!(sharpest < 0.004, "{path} bends by {sharpest}");
    }
}

#[test]
fn music_loops_unless_told_not_to_and_a_sound_only_when_told_to() {
    for (music, sound, expected) in [(Value::Null, Value::Null, 1.0), (json!(false), json!(true), 0.0)] {
        let audio =
            json!([{ "path": "low.wav", "channel": "music", "loop": music }, { "path": "high.wav", "loop": sound }]);
        let mix = scored(500, audio, json!([])).mix("scene.json");
        mix.assert_level(LOW, 3100..3400, expected);
        mix.assert_level(HIGH, 3100..3400, 1.0 - expected);
    }
}

#[test]
fn sounds_play_together_each_with_its_volume_and_fade() {
    let audio = json!([{ "path": "low.wav", "volume": 0.5 }, { "path": "high.wav", "fadeInMs": 2000 }]);
    let mix = scored(4000, audio, json!([])).mix("scene.json");
    mix.assert_level(LOW, 0..3000, 0.5);
    mix.assert_level(HIGH, 400..600, 0.25);
    mix.assert_level(HIGH, 2000..3000, 1.0);
}

#[test]
fn new_music_cross_fades_with_the_old() {
    let second = json!({ "path": "high.wav", "channel": "music", "startMs": 1000, "fadeInMs": 1000 });
    let mix = scored(4000, json!([{ "path": "low.wav", "channel": "music" }, second]), json!([])).mix("scene.json");
    for (ms, new) in [(500..1000, 0.0), (1450..1550, 0.5), (2000..3000, 1.0)] {
        mix.assert_level(HIGH, ms.clone(), new);
        mix.assert_level(LOW, ms, 1.0 - new);
    }
}

#[test]
fn all_sound_fades_out_at_the_end() {
    let mix = scored(5000, json!([{ "path": "low.wav" }]), json!([])).mix("scene.json");
    mix.assert_level(LOW, 3000..3500, 1.0);
    mix.assert_level(LOW, 3995..4000, 0.0);
}

#[test]
fn a_voice_stretches_an_untimed_line_but_not_a_timed_one() {
    let lines = json!([
        { "text": "a", "voice": "low.wav" },
        { "text": "b", "voice": "low.wav", "durationMs": 300 },
        { "text": "c", "voice": "missing.wav" },
        { "text": "d" },
    ]);
    assert_eq!(scored(2500, json!([]), lines).trace("scene.json").times("line"), [0, 2500, 2800, 4300]);
}

#[test]
fn a_new_voice_cuts_off_the_one_before() {
    let lines = json!([{ "text": "a", "voice": "low.wav", "durationMs": 1000 }, { "text": "b", "voice": "high.wav" }]);
    let mix = scored(2500, json!([]), lines).mix("scene.json");
    mix.assert_level(LOW, 0..1000, 1.0);
    mix.assert_level(LOW, 1100..2000, 0.0);
    mix.assert_level(HIGH, 1000..3500, 1.0);
}

#[test]
fn a_skip_stops_sounds_and_passes_over_later_ones_but_starts_music() {
    let audio = json!([
        { "path": "low.wav" },
        { "path": "./low.wav", "startMs": 2000 },
        { "path": "high.wav", "startMs": 3000, "channel": "music" },
    ]);
    let project = scored(4000, json!([]), json!([]));
    project.json("scene.json", json!({ "id": "a", "durationMs": 4000, "endFadeOutMs": 1000, "audio": audio }));
    let trace = project.trace("scene.json --skip-at 1000");
    let played = trace.all("audio").into_iter().filter(|event| event["action"] == "play");
    assert_eq!(played.map(|event| &event["path"]).collect::<Vec<_>>(), ["low.wav", "high.wav"]);
    let mix = project.mix("scene.json --skip-at 1000");
    mix.assert_level(LOW, 1100..1800, 0.0);
    mix.assert_level(HIGH, 1100..1800, 1.0);
}

#[test]
fn a_range_of_the_mix_is_that_part_of_the_whole() {
    let project = scored(700, json!([{ "path": "low.wav", "channel": "music", "fadeInMs": 3000 }]), json!([]));
    let (whole, part) = (project.mix("scene.json"), project.mix("scene.json --from 1250 --to 2000"));
    assert!(part.samples == whole.samples[1250 * 48..2000 * 48]);
}

#[test]
fn parts_of_a_mix_of_every_format_join_exactly_wherever_they_are_cut() {
    let keys = json!([{ "atMs": 0, "volume": 0.2 }, { "atMs": 3000, "volume": 0.6, "easing": "hold" }]);
    let audio = FORMATS.map(|(path, _)| json!({ "path": path, "loopStartMs": 333, "duck": 0.4, "keys": keys }));
    let lines = json!([{ "text": "a", "voice": "low.wav", "startMs": 1001 }]);
    let project = scored(700, json!(audio), lines);
    for (path, hertz) in FORMATS {
        project.tone(path, hertz, 1777);
    }

    let whole = project.mix("scene.json").samples;
    let mut rng = fastrand::Rng::with_seed(1);
    for from in (0..8).map(|_| rng.usize(..3900)).chain([1750, 1900]) {
        let part = project.mix(&format!("scene.json --from {from} --to {}", from + 99)).samples;
        assert!(part == whole[from * 48..(from + 99) * 48], "from {from} ms");
    }
}
