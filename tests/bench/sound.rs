//! Mixing and resampling, beside ffmpeg on the same files.

use crate::measure::{cost_of, cutscene, median, write_json};
use serde_json::{Value, json};
use std::f64::consts::TAU;
use std::path::Path;
use std::process::Command;

fn ffmpeg(folder: &Path, arguments: &str) -> Command {
    let mut command = Command::new("ffmpeg");
    command.args(["-v", "error", "-y"]).args(arguments.split_whitespace()).current_dir(folder);
    command
}

fn run(mut command: Command) {
    assert!(command.status().unwrap().success(), "{command:?}");
}

fn write_scene(folder: &Path, names: &[String], ms: u32) {
    let audio: Value = names.iter().map(|name| json!({ "path": name })).collect();
    write_json(&folder.join("scene.json"), &json!({ "id": "a", "durationMs": ms, "audio": audio }));
}

/// The processor time for eight stereo files of two minutes at 44.1 kHz.
pub fn mixing(folder: &Path) {
    for ending in ["wav", "ogg", "mp3", "flac"] {
        let names: Vec<_> = (0..8).map(|number| format!("{number}.{ending}")).collect();
        let noise = |seed| format!("-f lavfi -i anoisesrc=d=120:r=44100:a=0.1:c=pink:seed={seed}");
        run(ffmpeg(folder, &format!("{} {} -filter_complex amerge {}", noise(1), noise(2), names[0])));
        for name in &names[1..] {
            std::fs::copy(folder.join(&names[0]), folder.join(name)).unwrap();
        }
        write_scene(folder, &names, 120_000);

        let inputs: String = names.iter().map(|name| format!("-i {name} ")).collect();
        let resampled: String = (0..8).map(|number| format!("[{number}]aresample=48000[r{number}];")).collect();
        let mixed: String = (0..8).map(|number| format!("[r{number}]")).collect();
        let theirs = ffmpeg(folder, &format!("{inputs} -filter_complex {resampled}{mixed}amix=8:normalize=0 out.wav"));
        let ours = cutscene(folder, "render scene.json -o out.wav");

        let [ours, theirs] = [ours, theirs].map(|command| median((0..3).map(|_| cost_of(&command, None).seconds)));
        println!("  {ending}: {ours:.2} s; ffmpeg {theirs:.2} s; {:.2} times", ours / theirs);
    }
}

/// The loudest false tone, and the change of level, when a pure tone is brought to 48 kHz.
pub fn false_tones(folder: &Path) {
    write_scene(folder, &["tone.wav".into()], 2000);
    let cases = [
        (44_100, 1000),
        (44_100, 15_000),
        (44_100, 19_000),
        (22_050, 7010),
        (8000, 3000),
        (96_000, 5000),
        (96_000, 26_000),
    ];
    for (rate, hertz) in cases {
        run(ffmpeg(
            folder,
            &format!("-f lavfi -i aevalsrc=0.8*sin(2*PI*{hertz}*t):s={rate}:d=2 -c:a pcm_f32le tone.wav"),
        ));
        run(cutscene(folder, "render scene.json -o ours.wav"));
        run(ffmpeg(folder, "-i tone.wav -ar 48000 theirs.wav"));
        let [ours, theirs] = ["ours.wav", "theirs.wav"].map(|name| describe(&folder.join(name), hertz));
        println!("  {hertz} Hz at {rate}: {ours}; ffmpeg {theirs}");
    }
}

/// Sixteen bits show nothing fainter than this, in decibels.
const FLOOR: f64 = -110.0;

/// A tenth of a second holds a whole number of periods of every tone that can arise, so it needs no window.
fn describe(file: &Path, hertz: usize) -> String {
    let mut reader = hound::WavReader::open(file).unwrap();
    let channels = usize::from(reader.spec().channels);
    let first_channel = reader.samples::<i16>().step_by(channels).map(|sample| f64::from(sample.unwrap()) / 32_767.0);
    let samples: Vec<_> = first_channel.skip(48_000).take(4800).collect();

    let decibels = |hertz: usize| {
        let angle = |index: usize| TAU * (hertz * index) as f64 / 48_000.0;
        let part =
            |wave: fn(f64) -> f64| samples.iter().enumerate().map(|(at, sample)| sample * wave(angle(at))).sum::<f64>();
        20.0 * (part(f64::sin).hypot(part(f64::cos)) / 2400.0 / 0.8).log10()
    };
    let worst = (10..24_000).step_by(10).filter(|other| *other != hertz).map(decibels).fold(FLOOR, f64::max);
    if hertz < 24_000 { format!("{worst:.0} dB, level {:+.2} dB", decibels(hertz)) } else { format!("{worst:.0} dB") }
}
