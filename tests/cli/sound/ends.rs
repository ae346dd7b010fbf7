//! Sounds that end at a time, or with their cutscene.

use super::{HIGH, LOW, assert_levels, nested};
use serde_json::{Value, json};

fn music(mut options: Value) -> Value {
    options["path"] = "low.wav".into();
    options["channel"] = "music".into();
    json!([options])
}

#[test]
fn a_sound_is_silent_at_its_end_after_a_linear_fade() {
    let audio = json!([
        { "path": "low.wav", "channel": "ambience", "startMs": 500, "endMs": 3000, "fadeOutMs": 1000 },
        { "path": "high.wav", "loop": true, "endMs": 1000 },
    ]);
    let mix = nested(json!({ "durationMs": 4000, "audio": audio })).mix("scene.json --id outer");
    assert_levels(&mix, LOW, &[(1900, 1.0), (2250, 0.75), (2750, 0.25), (3050, 0.0)]);
    assert_levels(&mix, HIGH, &[(950, 1.0), (1050, 0.0)]);
}

#[test]
fn an_end_past_the_cutscenes_own_is_kept() {
    let audio = music(json!({ "endMs": 3000, "fadeOutMs": 1000 }));
    let mix = nested(json!({ "durationMs": 1000, "audio": audio })).mix("scene.json --id outer");
    assert_levels(&mix, LOW, &[(1900, 1.0), (2500, 0.5), (3050, 0.0)]);
}

#[test]
fn without_an_end_a_fade_leads_up_to_the_cutscenes_wherever_its_lines_put_that() {
    let lines = json!([{ "text": "a", "waitForConfirm": true }, { "text": "b" }, { "text": "c", "durationMs": 300 }]);
    let cutscene = json!({ "lines": lines, "endFadeOutMs": 200, "audio": music(json!({ "fadeOutMs": 1000 })) });
    let mix = nested(cutscene).mix("scene.json --id outer");
    assert_levels(&mix, LOW, &[(1950, 1.0), (2500, 0.5), (3050, 0.0)]);
}

#[test]
fn an_end_that_comes_with_no_notice_has_a_short_fade() {
    let audio = music(json!({ "fadeOutMs": 3000 }));
    let waiting = nested(json!({ "lines": [{ "text": "a", "waitForConfirm": true }], "audio": audio }));
    let skipped = nested(json!({ "durationMs": 9000, "audio": audio }));
    let timed = nested(json!({ "durationMs": 9000, "audio": music(json!({ "endMs": 8000, "fadeOutMs": 3000 })) }));

    for (project, options) in [(waiting, ""), (skipped, "--skip-at 1000"), (timed, "--skip-at 1000")] {
        let mix = project.mix(&format!("scene.json --id outer {options}"));
        assert_levels(&mix, LOW, &[(950, 1.0), (1200, 0.5), (1450, 0.0), (4000, 0.0)]);
    }
}

#[test]
fn what_a_skip_passes_over_from_start_to_end_is_never_heard() {
    let audio = music(json!({ "startMs": 2000, "endMs": 3000, "fadeOutMs": 500 }));
    let mix = nested(json!({ "durationMs": 4000, "audio": audio })).mix("scene.json --id outer --skip-at 1000");
    assert!(mix.samples.iter().all(|sample| *sample == 0.0));
}

#[test]
fn music_with_no_end_and_no_fade_outlasts_its_cutscene() {
    let mix = nested(json!({ "durationMs": 1000, "audio": music(json!({})) })).mix("scene.json --id outer");
    assert_levels(&mix, LOW, &[(4000, 1.0)]);
}

#[test]
fn a_skip_hastens_a_fade_that_has_begun() {
    let effect = json!([{ "path": "low.wav", "loop": true, "fadeOutMs": 6000 }]);
    for (audio, halfway) in [(music(json!({ "fadeOutMs": 6000 })), 0.25), (effect, 0.0)] {
        let mix = nested(json!({ "durationMs": 7000, "audio": audio })).mix("scene.json --id outer --skip-at 4000");
        assert_levels(&mix, LOW, &[(3950, 0.5), (4200, halfway), (4450, 0.0)]);
    }
}

#[test]
fn a_skip_that_steps_into_a_fade_and_out_of_it_plays_nothing() {
    let audio = music(json!({ "startMs": 3000, "endMs": 9000, "fadeOutMs": 3000 }));
    let cutscene = json!({ "durationMs": 20000, "lines": [{ "text": "a", "startMs": 6500 }], "audio": audio });
    let mix = nested(cutscene).mix("scene.json --id outer --skip-at 1000");
    assert!(mix.samples.iter().all(|sample| *sample == 0.0));
}

#[test]
fn music_that_is_fading_out_gives_way_to_the_next_or_comes_back_when_named() {
    let followed_by = |path| {
        let first = json!({ "path": "low.wav", "channel": "music", "fadeOutMs": 6000 });
        let audio = json!([first, { "path": path, "channel": "music", "startMs": 4000 }]);
        nested(json!({ "durationMs": 7000, "audio": audio })).mix("scene.json --id outer")
    };
    let other = followed_by("high.wav");
    assert_levels(&other, LOW, &[(3950, 0.5), (4300, 0.25), (4650, 0.0)]);
    assert_levels(&other, HIGH, &[(4300, 0.5), (4650, 1.0)]);
    assert_levels(&followed_by("./low.wav"), LOW, &[(3950, 0.5), (4300, 0.75), (4650, 1.0), (9000, 1.0)]);
}

#[test]
fn parts_add_up_to_the_whole_when_cut_just_before_an_end() {
    let project = nested(json!({ "durationMs": 4000, "audio": music(json!({ "endMs": 5000 })) }));
    let part = |span| project.mix(&format!("scene.json --id inner {span}")).samples;
    assert!([part("--to 3980"), part("--from 3980")].concat() == part(""));
}
