//! How long the player holds a game up.

use crate::measure::{PAN, Served, bench, cutscene, median};
use serde_json::json;
use std::fs;
use std::path::Path;
use std::process::Command;

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

/// Four seconds of a five-layer pan at 1080p, through the header.
pub fn latest_frame(folder: &Path) {
    let game = folder.join("frames");
    let mut compiler = Command::new("g++");
    compiler.args(["-std=c++17", "-O2", "-Ihost", "tests/bench/frames.cpp", "-o"]).arg(&game).current_dir(ROOT);
    assert!(compiler.status().unwrap().success());

    let player = cutscene(folder, "serve");
    for method in ["frame", "latestFrame"] {
        let figures = bench(Command::new(&game).arg(player.get_program()).args([PAN, "homecoming", method]));
        println!("  {method}: {figures}");
    }
}

/// A script of `count` lines, each with a voice of its own.
fn write_voiced(folder: &Path, name: &str, count: usize) -> String {
    let mut lines = String::new();
    for index in 0..count {
        let voice = format!("{name}-{index}.ogg");
        fs::copy(Path::new(ROOT).join("assets/demo/bell.ogg"), folder.join(&voice)).unwrap();
        lines += &format!("*VOICE: {voice}\nРеплика {index}.\n");
    }
    fs::write(folder.join(format!("{name}.cues")), format!("*CUTSCENE: {name}\n{lines}*END_CUTSCENE\n")).unwrap();
    format!("{name}.cues")
}

pub fn loads(folder: &Path) {
    let paths: Vec<_> = (0..100).map(|index| write_voiced(folder, &format!("s{index}"), 20)).collect();
    let mut player = Served::start(folder);
    let times: Vec<_> = paths.iter().map(|path| player.time(json!({ "command": "load", "path": path }))).collect();
    let [first, last] = [&times[..10], &times[90..]].map(|ten| median(ten.iter().copied()));
    let total: f64 = times.iter().sum();
    println!("  100 loads of 20 voices: {total:.0} ms; one of the first ten {first:.1} ms, of the last {last:.1} ms");

    for count in [30, 3000] {
        let id = format!("story{count}");
        let load = player.time(json!({ "command": "load", "path": write_voiced(folder, &id, count) }));
        let starts: Vec<_> = (0..9).map(|_| player.time(json!({ "command": "start", "id": id }))).collect();
        println!(
            "  {count} voices: load {load:.0} ms, first start {:.1} ms, median {:.1} ms",
            starts[0],
            median(starts.clone())
        );
    }
}

/// A line every three seconds, each with an assignment and a call of Lua.
pub fn states(folder: &Path) {
    let line = |index| format!("*SET: n += 1\n*CALL: note\nЭто реплика номер {index}, и она не очень длинная.\n");
    let scene = |scene| {
        format!(
            "*CUTSCENE: s{scene}\n{}*END_CUTSCENE\n",
            (scene * 100..scene * 100 + 100).map(line).collect::<String>()
        )
    };
    fs::write(folder.join("long.cues"), format!("*VAR: n = 0\n{}", (0..121).map(scene).collect::<String>())).unwrap();
    fs::write(folder.join("long.lua"), "seen = {} function note(call) seen[#seen + 1] = call.time end").unwrap();

    let load = json!({ "command": "load", "path": "long.cues" });
    let mut player = Served::start(folder);
    player.ask(load.clone());
    player.ask(json!({ "command": "start", "id": "long" }));

    for (name, line_count) in [("an hour", 1200), ("ten hours", 10_800)] {
        for _ in 0..line_count {
            player.ask(json!({ "command": "step", "ms": 3000 }));
            player.ask(json!({ "command": "confirm" }));
        }
        let save = median((0..5).map(|_| player.time(json!({ "command": "save" }))));
        let state = player.ask(json!({ "command": "save" }))["state"].take();

        let restore = median((0..5).map(|_| {
            let mut later = Served::start(folder);
            later.ask(load.clone());
            later.time(json!({ "command": "restore", "state": state }))
        }));
        println!(
            "  after {name}: {} KB, save {save:.0} ms, restore {restore:.0} ms",
            state.as_str().unwrap().len() / 1000
        );
    }
}
