//! What becomes of a file's samples: rates, codecs, ends and the seams of loops.

use crate::support::{Audio, Project};
use serde_json::json;
use std::f64::consts::TAU;

fn playing(path: &str, ms: u32, is_looped: bool) -> Project {
    Project::with(json!({ "id": "a", "durationMs": ms, "audio": [{ "path": path, "loop": is_looped }] }))
}

/// How loud all else is beside one pitch, in decibels. No false tone can be louder than that.
fn all_but(hertz: u32, samples: &[f64]) -> f64 {
    let angles = || (0..).map(|index| TAU * f64::from(hertz) * f64::from(index) / 48_000.0);
    let part = |wave: fn(f64) -> f64| {
        2.0 * samples.iter().zip(angles()).map(|(sample, angle)| sample * wave(angle)).sum::<f64>()
            / samples.len() as f64
    };
    let [sine, cosine] = [f64::sin, f64::cos].map(part);

    let rest = samples.iter().zip(angles()).map(|(sample, angle)| sample - sine * angle.sin() - cosine * angle.cos());
    let power = rest.map(|sample| sample * sample).sum::<f64>() / samples.len() as f64;
    10.0 * (power / (Audio::TONE.powi(2) / 2.0)).log10()
}

/// The time of the last sample that is not silence.
fn end_ms(mix: &Audio) -> f64 {
    mix.samples.iter().rposition(|sample| *sample != 0.0).unwrap() as f64 / 48.0
}

#[test]
fn any_rate_is_converted_with_no_false_tones_and_at_its_level() {
    for (rate, hertz) in
        [(44_100, 15_000), (44_101, 1000), (22_050, 8000), (8000, 3000), (96_000, 5000), (768_000, 15_000)]
    {
        let project = playing("a.wav", 2000, false);
        let mix = project.synthesise("a.wav", &format!("sin(2*PI*{hertz}*t)"), rate, 2000, "").mix("scene.json");
        assert!(all_but(hertz, &mix.samples[24_000..72_000]) < -70.0, "{rate}");
        assert!((20.0 * mix.level(hertz, 500..1500).log10()).abs() < 0.5, "{rate}");
    }
}

#[test]
fn what_is_too_high_for_the_mix_is_not_folded_down() {
    let project = playing("a.wav", 1000, false);
    let mix = project.synthesise("a.wav", "sin(2*PI*25000*t)", 96_000, 1000, "").mix("scene.json");
    assert!(mix.samples[4800..40_000].iter().all(|sample| sample.abs() < 1e-4));
}

const CODECS: [(&str, &str); 12] = [
    ("a.wav", "-c:a pcm_s24le"),
    ("a.wav", "-c:a pcm_f32le"),
    ("a.wav", "-c:a pcm_mulaw"),
    ("a.flac", ""),
    ("a.mp3", "-q:a 0"),
    ("a.mp3", "-q:a 0 -ar 48000"),
    ("a.mp3", "-q:a 0 -ar 22050"),
    ("a.ogg", "-q:a 8"),
    ("a.ogg", "-c:a libopus -b:a 128k"),
    ("a.opus", "-b:a 128k -frame_duration 60"),
    ("a.opus", "-b:a 128k -frame_duration 5"),
    ("a.ogg", "-c:a flac"),
];

#[test]
fn every_codec_begins_and_ends_on_time() {
    for ((path, options), ms) in CODECS.into_iter().flat_map(|codec| [(codec, 260), (codec, 2340)]) {
        let project = playing(path, 3000, false);
        let mix = project.synthesise(path, "sin(2*PI*440*t)", 44_100, ms, options).mix("scene.json");
        assert!((end_ms(&mix) - f64::from(ms)).abs() < 0.2, "{path} {options} ends at {}", end_ms(&mix));

        let error = |index: usize| mix.samples[index] - Audio::TONE * (TAU * 440.0 * index as f64 / 48_000.0).sin();
        assert!((2400..9600).all(|index| error(index).abs() < 0.02), "{path} {options} is out of step");
    }
}

#[test]
fn every_codec_loops_without_a_gap_or_a_click() {
    for (path, options) in CODECS {
        let project = playing(path, 3000, true);
        let mix = project.synthesise(path, "sin(2*PI*440*t)", 44_100, 500, options).mix("scene.json");
        assert!(mix.level(440, 200..2800) > 0.98, "{path} {options}");
        assert!(all_but(440, &mix.samples[9600..105_600]) < -30.0, "{path} {options}");
    }
}

#[test]
fn a_long_loop_is_as_seamless_as_a_short_one() {
    let project = playing("a.flac", 15_000, true);
    let mix = project.tone("a.flac", 440, 7000).mix("scene.json");
    assert!(all_but(440, &mix.samples[6000 * 48..14_500 * 48]) < -70.0);
}

#[test]
fn adpcm_plays() {
    for codec in ["adpcm_ima_wav", "adpcm_ms"] {
        let project = playing("a.wav", 2000, false);
        let mix =
            project.synthesise("a.wav", "sin(2*PI*440*t)", 44_100, 1000, &format!("-c:a {codec}")).mix("scene.json");
        mix.assert_level(440, 50..950, 1.0);
        assert!((1000.0..1050.0).contains(&end_ms(&mix)), "{codec} ends at {}", end_ms(&mix));
    }
}

#[test]
fn opus_for_speech_plays_as_opus_for_music_does() {
    for options in ["-application voip -b:a 12k", "-application voip -b:a 24k", "-ac 2 -b:a 32k"] {
        let project = playing("a.opus", 1000, false);
        let mix = project.synthesise("a.opus", "sin(2*PI*440*t)", 48_000, 1000, options).mix("scene.json");
        assert!(mix.level(440, 200..800) > 0.6 && all_but(440, &mix.samples[9600..38_400]) < -15.0, "{options}");
    }
}

#[test]
fn an_mp3_with_no_length_in_its_header_plays_whole_and_times_its_line() {
    let project = Project::with(json!({ "id": "a", "lines": [{ "text": "a", "voice": "a.mp3" }] }));
    project.synthesise("a.mp3", "if(lt(t,1),random(0)-0.5,sin(2*PI*440*t))", 44_100, 10_000, "-q:a 0 -write_xing 0");
    let mix = project.mix("scene.json");
    assert!((10_000..10_100).contains(&mix.ms()), "{}", mix.ms());
    mix.assert_level(440, 9000..9900, 1.0);
}

#[test]
fn oggs_that_were_joined_play_through() {
    let project = playing("both.ogg", 3000, false);
    project.tone("a.ogg", 300, 1000).tone("b.ogg", 500, 1500);
    let mix = project.write("both.ogg", [project.read("a.ogg"), project.read("b.ogg")].concat()).mix("scene.json");
    mix.assert_level(300, 50..950, 1.0);
    mix.assert_level(500, 1050..2450, 1.0);
    assert!((end_ms(&mix) - 2500.0).abs() < 0.2);
}

#[test]
fn mp3s_that_were_joined_play_past_the_length_in_the_first_header() {
    let project = playing("both.mp3", 3000, false);
    project.tone("a.mp3", 300, 1000).tone("b.mp3", 500, 1500);
    let mix = project.write("both.mp3", [project.read("a.mp3"), project.read("b.mp3")].concat()).mix("scene.json");
    assert!(mix.level(300, 50..950) > 0.9 && mix.level(500, 1150..2450) > 0.9);
}

#[test]
fn a_wav_that_was_written_to_a_pipe_loops_without_a_gap() {
    let project = playing("a.wav", 3000, true);
    let mix = project.synthesise("a.wav", "sin(2*PI*440*t)", 44_100, 1000, "-seekable 0").mix("scene.json");
    assert!(all_but(440, &mix.samples[9600..105_600]) < -70.0);
}
