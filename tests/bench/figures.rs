//! The figures of docs/performance.md that need no other player: `cargo bench`. Words after `--` choose parts, and
//! `CUTSCENE_BIN` another executable.

#[path = "../stage/large_arc.rs"]
mod large_arc;

use serde_json::{Value, json};
use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

const DEMO: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/assets/demo/demo.json");

fn main() {
    let chosen: Vec<_> = std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    let folder = tempfile::tempdir().unwrap();
    for (name, part) in [
        ("hand-over", hand_over as fn(&Path)),
        ("area", area),
        ("length", length),
        ("entrance", entrance),
        ("story", story),
        ("arc", arc),
    ] {
        if chosen.is_empty() || chosen.iter().any(|word| word == name) {
            println!("{name}");
            part(folder.path());
        }
    }
}

fn cutscene(folder: &Path, arguments: &str) -> Command {
    let mut command = Command::new(std::env::var("CUTSCENE_BIN").unwrap_or(env!("CARGO_BIN_EXE_cutscene").into()));
    command.args(arguments.split(' ')).current_dir(folder);
    command
}

fn median(samples: impl Iterator<Item = f64>) -> f64 {
    let mut samples: Vec<_> = samples.collect();
    samples.sort_by(f64::total_cmp);
    samples[samples.len() / 2]
}

fn millis(work: impl FnOnce()) -> f64 {
    let began = Instant::now();
    work();
    began.elapsed().as_secs_f64() * 1000.0
}

/// From launch to exit, the median of five.
fn run_time(folder: &Path, arguments: &str) -> f64 {
    median((0..5).map(|_| {
        millis(|| assert!(cutscene(folder, arguments).stdout(Stdio::null()).status().unwrap().success(), "{arguments}"))
    }))
}

fn bench(command: &mut Command) -> Value {
    serde_json::from_slice(&command.output().unwrap().stdout).unwrap()
}

/// Both ways draw the same 180 frames of the demo's five-layer pan, sixty a second.
fn hand_over(folder: &Path) {
    let drawing =
        median((0..3).map(|_| bench(cutscene(folder, "bench --json --to 3000").arg(DEMO))["p50_ms"].as_f64().unwrap()));
    let shared = tempfile::tempdir_in("/dev/shm").or_else(|_| tempfile::tempdir()).unwrap();
    let mut player =
        cutscene(folder, "serve --offscreen --mute").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let (mut input, mut output) = (player.stdin.take().unwrap(), BufReader::new(player.stdout.take().unwrap()).lines());
    let mut ask = |command: Value| {
        input.write_all(format!("{command}\n").as_bytes()).unwrap();
        let reply = output.find(|line| line.as_ref().unwrap().starts_with("{\"reply\"")).unwrap().unwrap();
        assert!(reply.contains("\"ok\":true"), "{reply}");
    };
    ask(json!({ "command": "load", "path": DEMO }));
    let both = median((0..540).map(|frame| {
        if frame % 180 == 0 {
            ask(json!({ "command": "start", "id": "demo" }));
        }
        let took = millis(|| {
            [
                json!({ "command": "step", "ms": 1000.0 / 60.0 }),
                json!({ "command": "frame", "path": shared.path().join("frame") }),
            ]
            .into_iter()
            .for_each(&mut ask)
        });
        std::thread::sleep(Duration::from_secs_f64((1000.0 / 60.0 - took).max(0.0) / 1000.0));
        took
    }));
    ask(json!({ "command": "quit" }));
    player.wait().unwrap();
    println!("  drawing alone {drawing:.2} ms; step and frame {both:.2} ms: {:+.0}%", (both / drawing - 1.0) * 100.0);
}

fn area(folder: &Path) {
    for size in ["640x360", "1280x720", "1920x1080"] {
        let figures = bench(cutscene(folder, &format!("bench --json --to 3000 --size {size}")).arg(DEMO));
        println!("  {size}: p50 {} ms, textures {} MB", figures["p50_ms"], figures["peak_texture_mb"]);
    }
}

fn picture(path: &Path, width: u32, height: u32) {
    image::RgbImage::from_fn(width, height, |x, y| image::Rgb([x as u8, y as u8, (x ^ y) as u8])).save(path).unwrap();
}

/// Slide shows of different files, ten a second.
fn length(folder: &Path) {
    picture(&folder.join("0.png"), 1920, 1080);
    (1..500).for_each(|index| std::fs::hard_link(folder.join("0.png"), folder.join(format!("{index}.png"))).unwrap());
    for count in [50, 500] {
        let layers: Vec<_> = (0..count)
            .map(|index| json!({ "path": format!("{index}.png"), "startMs": index * 100, "endMs": index * 100 + 100 }))
            .collect();
        std::fs::write(folder.join("slides.json"), json!({ "id": "slides", "imageSegments": layers }).to_string())
            .unwrap();
        let figures = bench(&mut cutscene(folder, "bench --json slides.json"));
        println!("  {count} pictures: textures {} MB, p50 {} ms", figures["peak_texture_mb"], figures["p50_ms"]);
    }
}

/// A large layer, zoomed so that it needs every pixel, enters three seconds into a pan.
fn entrance(folder: &Path) {
    picture(&folder.join("pan.png"), 1920, 1080);
    picture(&folder.join("large.png"), 4096, 4096);
    let layers = json!([
        { "path": "pan.png", "endMs": 4000, "from": { "centerX": 0.4, "scale": 1.25 }, "to": { "centerX": 0.6, "scale": 1.25 } },
        { "path": "large.png", "startMs": 3000, "endMs": 4000, "from": { "scale": 3.2 }, "to": { "scale": 3.2 } },
    ]);
    std::fs::write(folder.join("pan.json"), json!({ "id": "pan", "imageSegments": layers }).to_string()).unwrap();
    let worst =
        median((0..3).map(|_| bench(&mut cutscene(folder, "bench --json pan.json"))["worst_ms"].as_f64().unwrap()));
    println!("  the longest frame {worst:.1} ms");
}

/// Every fifth node is a choice between two ways, which an assignment and a condition join again.
fn story(folder: &Path) {
    let times = [5000, 50_000].map(|count| {
        let node = |index: usize| {
            let branches = |steps: &[usize]| steps.iter().map(|step| json!({ "targetNodeId": format!("n{}", index + step) })).collect::<Vec<_>>();
            let lines = json!([{ "speaker": "Айгуль", "text": format!("Это реплика номер {index}, и она не очень длинная.") }]);
            let mut node = match index % 5 {
                _ if index == count => json!({ "nodeType": "end" }),
                0 => json!({ "nodeType": if index == 0 { "start" } else { "event" }, "branches": branches(&[1]) }),
                1 => json!({ "nodeType": "dialogue", "dialogueLines": lines, "choices": [{ "label": "Да" }, { "label": "Нет" }], "branches": branches(&[1, 2]) }),
                2 => json!({ "nodeType": "setVariable", "assignments": [{ "variableId": "lit", "operation": "toggle" }], "branches": branches(&[1]) }),
                3 => json!({ "nodeType": "condition", "conditionArms": [{ "expression": "lit" }], "branches": branches(&[1, 2]) }),
                _ => json!({ "nodeType": "dialogue", "dialogueLines": lines, "branches": branches(&[1]) }),
            };
            node["id"] = format!("n{index}").into();
            node
        };
        let story = json!({ "variables": [{ "id": "lit", "default": false }], "episodes": [{ "id": "one", "nodes": (0..=count).map(node).collect::<Vec<_>>() }] });
        std::fs::write(folder.join("story.json"), story.to_string()).unwrap();
        run_time(folder, "check --strict story.json")
    });
    println!("  5,000 nodes {:.0} ms; 50,000 nodes {:.0} ms: {:.1} times", times[0], times[1], times[1] / times[0]);
}

fn arc(folder: &Path) {
    let time = |seed| {
        std::fs::write(folder.join("arc.json"), large_arc::large_arc(seed).to_string()).unwrap();
        run_time(folder, "trace --complete arc.json")
    };
    let times: Vec<_> = (0..10).map(time).collect();
    let first_frame = median(
        (0..5).map(|_| bench(cutscene(folder, "bench --json --to 1").arg(DEMO))["first_frame_ms"].as_f64().unwrap()),
    );
    let slowest = times.iter().copied().fold(0.0, f64::max);
    println!(
        "  ten arcs filled and mended: median {:.0} ms, slowest {slowest:.0} ms; the demo's first frame {first_frame:.0} ms",
        median(times.into_iter())
    );
}
