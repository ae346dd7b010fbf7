//! Sound files as programs really leave them.

use crate::support::{Audio, Project, Running};
use serde_json::json;
use std::process::Command;

fn sounding(name: &str) -> Project {
    Project::with(json!({ "id": "a", "durationMs": 1000, "audio": [{ "path": name }] }))
}

/// What ffmpeg writes to a pipe, for the channels that these expressions give.
fn piped(channels: &str, format: &str) -> Vec<u8> {
    let source = format!("aevalsrc={channels}:s=44100:d=2");
    let mut ffmpeg = Command::new("ffmpeg");
    Running::start(ffmpeg.args(["-v", "error", "-f", "lavfi", "-i", &source, "-f", format, "-"]))
        .finish()
        .succeeds()
        .stdout
}

fn sine() -> String {
    format!("{}*sin(2*PI*440*t)", Audio::TONE)
}

#[test]
fn a_half_written_sound_of_any_kind_is_an_error_before_anything_plays() {
    for name in ["a.wav", "a.ogg", "a.opus", "a.flac", "a.mp3"] {
        let project = sounding(name);
        let whole = project.tone(name, 440, 20_000).read(name);
        project.write(name, &whole[..whole.len() * 2 / 3]);
        project.run("render scene.json -o mix.wav").exits_with(1).says(&[name, "half-written"]);
        assert!(project.run("check scene.json").exits_with(1).text().contains("half-written"), "{name}");
    }
}

#[test]
fn a_sound_that_was_written_to_a_pipe_is_whole_though_its_header_has_no_length() {
    for format in ["wav", "flac", "mp3", "ogg", "opus"] {
        let project = sounding("sound.bin");
        project.write("sound.bin", piped(&sine(), format)).run("check scene.json").succeeds();
        project.mix("scene.json").assert_level(440, 200..800, 1.0);
    }
}

#[test]
fn speech_in_the_centre_of_a_surround_mix_is_heard() {
    for format in ["wav", "flac", "ogg", "opus"] {
        let project = sounding("sound.bin");
        project.write("sound.bin", piped(&format!("0|0|{}|0|0|0", sine()), format));
        project.mix("scene.json").assert_level(440, 200..800, 0.7);
    }
}

#[test]
fn an_impossible_sample_rate_is_an_error_and_no_panic() {
    let project = sounding("a.wav");
    let mut wav = project.tone("a.wav", 440, 500).read("a.wav");
    for rate in [0_u32, 1, 4_000_000_007] {
        wav[24..28].copy_from_slice(&rate.to_le_bytes());
        project.write("a.wav", &wav).run("render scene.json -o mix.wav").exits_with(1).says(&["a.wav"]);
    }
}

#[test]
fn an_unsupported_codec_is_named_and_not_called_damaged() {
    let cases = [
        ("a.m4a", "", "AAC"),
        ("a.aac", "", "AAC"),
        ("a.aac", "-write_id3v2 1", "AAC"),
        ("a.dts", "-strict -2", "DTS"),
        ("a.opus", "-mapping_family 255", "channel mapping"),
        ("a.wav", "-c:a ac3 -ac 6", "AC-3"),
        ("a.wav", "-c:a adpcm_ms -ar 96000", "ADPCM"),
        ("a.wma", "", "WMA"),
        ("a.mp2", "-b:a 128k", "MP2"),
        ("a.ac3", "", "AC-3"),
        ("a.aiff", "", "AIFF"),
        ("a.webm", "", "WebM"),
        ("a.ogg", "-c:a libspeex -ar 16000", "Speex"),
        ("a.wav", "-c:a gsm_ms -ar 8000", "GSM"),
        ("a.wav", "-c:a libmp3lame", "MP3 in a WAV"),
    ];
    for (name, options, codec) in cases {
        let project = sounding(name);
        let outcome = project.synthesise(name, "sin(2000*t)", 44_100, 300, options).run("render scene.json -o mix.wav");
        let said = outcome.exits_with(1).says(&[name, codec, "not supported", "Opus"]).stderr;
        assert!(!said.contains("damaged"), "{said}");
    }
}

#[test]
fn a_stretch_that_is_lost_in_the_middle_is_an_error_in_check_and_in_an_export() {
    for name in ["a.ogg", "a.opus", "a.flac"] {
        let project = Project::with(json!({ "id": "a", "durationMs": 20_000, "audio": [{ "path": name }] }));
        let mut bytes = project.synthesise(name, "random(0)", 44_100, 20_000, "").read(name);
        let third = bytes.len() / 3;
        bytes[third..third + third / 10].fill(0x55);

        project.write(name, bytes).run("render scene.json -o mix.wav").exits_with(1).says(&[name, "damaged"]);
        assert!(project.run("check scene.json").exits_with(1).text().contains("is lost"), "{name}");
    }
}

#[test]
fn a_sample_that_is_no_number_silences_nothing_else() {
    let audio = json!([{ "path": "bad.wav" }, { "path": "good.wav" }]);
    let project = Project::with(json!({ "id": "a", "durationMs": 1000, "audio": audio }));
    project.synthesise("bad.wav", "sqrt(-1)", 44_100, 1000, "-c:a pcm_f32le").tone("good.wav", 440, 1000);
    project.mix("scene.json").assert_level(440, 200..800, 1.0);
}
