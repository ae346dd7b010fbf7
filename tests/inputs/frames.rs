//! Moving pictures of very many frames.

use crate::confined::with_memory;
use crate::support::{Patch, Project, RED, animated};
use serde_json::{Value, json};
use std::fs;

fn playing(path: &str, end: u32) -> Project {
    Project::with(json!({ "id": "a", "imageSegments": [{ "path": path, "fps": 100, "endMs": end }] }))
}

/// Gives `f/0.png` the further names `f/1.png` and so on.
fn multiply(project: &Project, count: usize) {
    for number in 1..count {
        fs::hard_link(project.path("f/0.png"), project.path(&format!("f/{number}.png"))).unwrap();
    }
}

#[test]
fn a_long_sequence_or_animated_file_is_streamed() {
    // The frames take 1.2 GB, were they all held.
    const COUNT: usize = 1200;
    const SIZE: [u32; 2] = [512, 512];
    let mut patches = vec![Patch::plain([2, 2], RED, 10); COUNT];
    patches[0] = Patch::plain(SIZE, RED, 10);

    for path in ["f/%d.png", "a.png", "a.webp"] {
        let project = playing(path, 12_000);
        if path.contains('%') {
            multiply(project.picture("f/0.png", SIZE, |_, _| [255; 4]), COUNT);
        } else {
            project.write(path, animated(path, &patches));
        }

        let figures = with_memory(&project, 800, "bench scene.json --size 512x512 --json").succeeds().text();
        let figures: Value = serde_json::from_str(&figures).unwrap();
        assert!(figures["peak_texture_mb"].as_f64().unwrap() < 30.0, "{path}: {figures}");
    }
}

#[test]
fn a_thousand_layers_share_ten_thousand_frames_in_little_memory() {
    let layer = |at: u32| json!({ "path": "f/%d.png", "startMs": at, "endMs": at + 1 });
    let project = Project::with(json!({ "id": "a", "imageSegments": (0..1000).map(layer).collect::<Value>() }));
    multiply(project.picture("f/0.png", [16, 9], |_, _| [255; 4]), 10_000);
    with_memory(&project, 100, "check scene.json --size 16x9").succeeds();
}

#[test]
fn too_many_frames_or_pixels_in_an_animated_file_are_refused() {
    // An `ANMF` is repeated; only its header is read.
    const BEFORE_FRAMES: usize = 44;
    let project = playing("a.webp", 1000);
    for (side, count, limit) in [(2, 100_001, "100,000 frames"), (1000, 20_001, "20 gigapixels")] {
        let one = animated("a.webp", &[Patch::plain([side, side], RED, 10)]);
        let mut bytes = [&one[..BEFORE_FRAMES], &one[BEFORE_FRAMES..].repeat(count)].concat();
        let stated_size = bytes.len() as u32 - 8;
        bytes[4..8].copy_from_slice(&stated_size.to_le_bytes());

        assert!(project.write("a.webp", bytes).run("check scene.json").exits_with(1).text().contains(limit));
        project.run("render scene.json --at 0 -o a.png").exits_with(1).says(&[limit]);
    }
}
