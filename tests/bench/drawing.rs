//! What frames cost.

use crate::measure::{DEMO, PAN, Served, bench, bench_figure, cutscene, median, millis, write_json, write_picture};
use serde_json::json;
use std::path::Path;
use std::time::Duration;

const FRAME_MS: f64 = 1000.0 / 60.0;

/// Both ways draw the same 180 frames of a five-layer pan, sixty a second.
pub fn hand_over(folder: &Path) {
    let drawing = bench_figure(cutscene(folder, "bench --json --to 3000").arg(PAN), "p50_ms", 3);

    let shared = tempfile::tempdir_in("/dev/shm").or_else(|_| tempfile::tempdir()).unwrap();
    let mut player = Served::start(folder);
    player.ask(json!({ "command": "load", "path": PAN }));
    let mut costs = Vec::new();
    for frame in 0..540 {
        if frame % 180 == 0 {
            player.ask(json!({ "command": "start", "id": "homecoming" }));
        }
        let cost = millis(|| {
            player.ask(json!({ "command": "step", "ms": FRAME_MS }));
            player.ask(json!({ "command": "frame", "path": shared.path().join("frame") }));
        });
        std::thread::sleep(Duration::from_secs_f64((FRAME_MS - cost).max(0.0) / 1000.0));
        costs.push(cost);
    }

    let both = median(costs);
    println!("  drawing alone {drawing:.2} ms; step and frame {both:.2} ms: {:+.0}%", (both / drawing - 1.0) * 100.0);
}

pub fn area(folder: &Path) {
    for size in ["640x360", "1280x720", "1920x1080"] {
        let figures = bench(cutscene(folder, &format!("bench --json --to 3000 --size {size}")).arg(PAN));
        println!("  {size}: p50 {} ms, textures {} MB", figures["p50_ms"], figures["peak_texture_mb"]);
    }
}

/// Slide shows of different files, ten a second.
pub fn length(folder: &Path) {
    write_picture(&folder.join("0.png"), 1920, 1080);
    for index in 1..500 {
        std::fs::hard_link(folder.join("0.png"), folder.join(format!("{index}.png"))).unwrap();
    }

    let slide = |index| json!({ "path": format!("{index}.png"), "startMs": index * 100, "endMs": index * 100 + 100 });
    for count in [50, 500] {
        let layers: Vec<_> = (0..count).map(slide).collect();
        write_json(&folder.join("slides.json"), &json!({ "id": "slides", "imageSegments": layers }));
        let figures = bench(&mut cutscene(folder, "bench --json slides.json"));
        println!("  {count} pictures: textures {} MB, p50 {} ms", figures["peak_texture_mb"], figures["p50_ms"]);
    }
}

/// A large layer, zoomed so that it needs every pixel, enters three seconds into a pan.
pub fn entrance(folder: &Path) {
    write_picture(&folder.join("pan.png"), 1920, 1080);
    write_picture(&folder.join("large.png"), 4096, 4096);
    let panned_to = |x| json!({ "centerX": x, "scale": 1.25 });
    let layers = json!([
        { "path": "pan.png", "endMs": 4000, "from": panned_to(0.4), "to": panned_to(0.6) },
        { "path": "large.png", "startMs": 3000, "endMs": 4000, "from": { "scale": 3.2 }, "to": { "scale": 3.2 } },
    ]);
    write_json(&folder.join("pan.json"), &json!({ "id": "pan", "imageSegments": layers }));

    let worst = bench_figure(&mut cutscene(folder, "bench --json pan.json"), "worst_ms", 3);
    println!("  the longest frame {worst:.1} ms");
}

/// Half-clear discs that move and turn over a pan.
pub fn sprites(folder: &Path) {
    write_picture(&folder.join("pan.png"), 1920, 1080);
    let alpha = |x: u32, y: u32| if x.abs_diff(64).pow(2) + y.abs_diff(64).pow(2) < 3600 { 200 } else { 0 };
    let disc = image::RgbaImage::from_fn(128, 128, |x, y| [x as u8, y as u8, 90, alpha(x, y)].into());
    disc.save(folder.join("disc.png")).unwrap();

    let sprite = |index: u32| {
        let x = index * 97 % 1000;
        let keys = json!([{ "atMs": 0, "x": x, "rotation": index }, { "atMs": 3000, "x": x + 200, "rotation": 400 }]);
        json!({ "path": "disc.png", "endMs": 3000, "place": { "y": index * 173 % 720 }, "keys": keys })
    };
    for count in [40, 400] {
        let mut layers = vec![json!({ "path": "pan.png", "endMs": 3000, "to": { "scale": 1.2 } })];
        layers.extend((0..count).map(sprite));
        let canvas = json!({ "width": 1280, "height": 720 });
        write_json(&folder.join("discs.json"), &json!({ "id": "discs", "canvas": canvas, "imageSegments": layers }));

        let frame = bench_figure(&mut cutscene(folder, "bench --json discs.json"), "p50_ms", 3);
        println!("  {count} sprites: p50 {frame:.1} ms");
    }
}

pub fn demo(folder: &Path) {
    let figures = bench(cutscene(folder, "bench --json").arg(DEMO));
    println!("  {figures}");
}
