//! A 4K painting of twelve layers, beside the same twelve planes as PNG files.

use crate::measure::{Served, bench, cost_of, cutscene, median, millis, write_json};
use crate::support::{PaintedLayer, Painting};
use image::RgbaImage;
use serde_json::{Value, json};
use std::fs;
use std::path::Path;

const SIZE: [u32; 2] = [3840, 2160];
/// The left, top, width and height of each plane's paint: a sky, three bands, and eight figures.
const PLANES: [[u32; 4]; 12] = [
    [0, 0, 3840, 2160],
    [0, 700, 3840, 700],
    [0, 1100, 3840, 700],
    [0, 1600, 3840, 560],
    [200, 100, 900, 400],
    [2400, 150, 1100, 450],
    [300, 900, 600, 900],
    [1000, 1000, 500, 800],
    [1600, 800, 700, 1100],
    [2400, 1100, 400, 700],
    [2900, 900, 600, 1000],
    [1700, 200, 400, 400],
];
const SAVES: usize = 5;

/// A file that a save replaces, and what it holds in turn.
struct SavedFile {
    name: String,
    versions: [String; 2],
}

pub fn painting(folder: &Path) {
    let [first, second] =
        [0, 1].map(|version| (0..PLANES.len()).map(|index| plane(index, version)).collect::<Vec<_>>());
    let one_changed = [&first[..8], &second[8..9], &first[9..]].concat();
    for (name, planes) in [("first", &first), ("second", &second), ("one-changed", &one_changed)] {
        fs::write(folder.join(format!("{name}.psd")), as_painting(planes)).unwrap();
    }
    for (name, planes) in [("first", &first), ("second", &second)] {
        for (index, plane) in planes.iter().enumerate() {
            plane.save(folder.join(format!("{name}-{index}.png"))).unwrap();
        }
    }

    let painting = |later: &str| SavedFile { name: "a.psd".into(), versions: ["first.psd".into(), later.into()] };
    let export = |index| SavedFile {
        name: format!("{index}.png"),
        versions: ["first", "second"].map(|name| format!("{name}-{index}.png")),
    };
    let exports: Vec<_> = (0..PLANES.len()).map(export).collect();
    measure(folder, "PSD", |index| format!("a.psd#{index}"), &[painting("second.psd")], &[painting("one-changed.psd")]);
    measure(folder, "PNG", |index| format!("{index}.png"), &exports, &[export(8)]);
}

/// An oval, or for the sky all, with the grain of a brush.
fn plane(index: usize, version: u32) -> RgbaImage {
    let [left, top, width, height] = PLANES[index];
    let mut rng = fastrand::Rng::with_seed(index as u64);
    RgbaImage::from_fn(SIZE[0], SIZE[1], |x, y| {
        let from_middle =
            |at: u32, start: u32, side: u32| (f64::from(at) - f64::from(start)) / f64::from(side) * 2.0 - 1.0;
        if index > 0 && from_middle(x, left, width).powi(2) + from_middle(y, top, height).powi(2) > 1.0 {
            return [0; 4].into();
        }
        let grain = rng.u32(..6);
        [(x / 20 + grain) as u8, (y / 12 + grain) as u8, (index as u32 * 9 + version * 90 + grain) as u8, 255].into()
    })
}

/// Each layer is stored at the size of the canvas, which is the most that a reader has to go through.
fn as_painting(planes: &[RgbaImage]) -> Vec<u8> {
    let layer = |(index, plane): (usize, &RgbaImage)| PaintedLayer::new(&index.to_string(), [0, 0], plane.clone());
    Painting { merged: Some(planes[0].clone()), ..Painting::new(SIZE, planes.iter().enumerate().map(layer).collect()) }
        .bytes()
}

fn measure(folder: &Path, kind: &str, path_of: fn(usize) -> String, all: &[SavedFile], one: &[SavedFile]) {
    let layers =
        Value::from_iter((0..PLANES.len()).map(|index| json!({ "path": path_of(index), "endMs": 100, "place": {} })));
    let canvas = json!({ "width": SIZE[0], "height": SIZE[1] });
    write_json(&folder.join("scene.json"), &json!({ "id": "scene", "canvas": canvas, "imageSegments": layers }));

    for size in ["1920x1080", "3840x2160"] {
        let [all_saved, one_saved] = [all, one].map(|files| {
            save(folder, all, 0);
            time_to_screen(folder, size, files)
        });
        let mut command = cutscene(folder, &format!("bench scene.json --json --size {size}"));
        let textures = bench(&mut command)["peak_texture_mb"].take();
        let start = cost_of(&command, None);
        println!("  {kind} at {size}: all planes saved {all_saved:.0} ms, one {one_saved:.0} ms");
        println!("    textures {textures} MB; a start {start}");
    }
}

/// From the end of a save to the frame that has it, in a player that is watching.
fn time_to_screen(folder: &Path, size: &str, files: &[SavedFile]) -> f64 {
    let frame = json!({ "command": "frame", "path": "frame.raw" });
    let mut player = Served::start_with(folder, &format!("--watch --size {size}"));
    player.ask(json!({ "command": "load", "path": "scene.json" }));
    player.ask(json!({ "command": "start", "id": "scene" }));
    player.ask(frame.clone());

    median((1..=SAVES).map(|count| {
        // The advice on the last save is worked out in the background.
        std::thread::sleep(std::time::Duration::from_secs(4));
        save(folder, files, count % 2);
        millis(|| {
            player.wait_for("reloaded");
            assert_eq!(player.ask(frame.clone())["changed"], true);
        })
    }))
}

/// All the files take their names at once, so that the time to write them counts for neither kind.
fn save(folder: &Path, files: &[SavedFile], version: usize) {
    let draft = |file: &SavedFile| folder.join(format!("{}.draft", file.name));
    for file in files {
        fs::copy(folder.join(&file.versions[version]), draft(file)).unwrap();
    }
    for file in files {
        fs::rename(draft(file), folder.join(&file.name)).unwrap();
    }
}
