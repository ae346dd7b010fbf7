//! No damage to a painting or to a colour profile makes the player panic, hang or take much memory.

use crate::confined::with_memory;
use crate::support::{Packing, PaintedLayer, PaintedMask, Painting, Project, RED};
use fastrand::Rng;
use image::RgbaImage;
use serde_json::{Value, json};

/// One run checks so many damaged files.
const FILES_A_SEED: usize = 100;

fn sample(rng: &mut Rng) -> Vec<u8> {
    let speckled = RgbaImage::from_fn(5, 3, |x, y| [x as u8 * 50, y as u8, 7, 200].into());
    let inside = vec![
        PaintedLayer::new("Sun", [-1, 2], speckled.clone()).masked(PaintedMask::window([0, 1], [3, 3])),
        PaintedLayer::plain("Glow", [1, 1], [2, 4], RED).clipped().blended(b"scrn"),
    ];
    let layers = vec![PaintedLayer::plain("Sky", [0, 0], [5, 3], RED), PaintedLayer::group("Town", inside).faded(99)];
    let profile = moxcms::ColorProfile::new_adobe_rgb().encode().unwrap();
    let painting = Painting {
        packing: [Packing::Raw, Packing::RunLengths, Packing::Zip, Packing::ZipOfDifferences][rng.usize(..4)],
        is_psb: rng.bool(),
        is_deep: rng.bool(),
        is_grey: rng.u8(..4) == 0,
        merged: rng.bool().then_some(speckled),
        profile: if rng.u8(..4) == 0 { profile } else { Vec::new() },
        ..Painting::new([5, 3], layers)
    };
    painting.bytes()
}

/// Nothing moves, since the file's lengths would then only end the reading early.
fn overwritten(mut bytes: Vec<u8>, rng: &mut Rng) -> Vec<u8> {
    for _ in 0..rng.usize(1..4) {
        let at = rng.usize(..bytes.len());
        bytes[at] = [0, 1, 0x7f, 0x80, 0xff, rng.u8(..)][rng.usize(..6)];
    }
    bytes
}

/// `SEEDS=500` in the environment tries more.
#[test]
fn a_damaged_painting_is_drawn_or_refused() {
    let project = Project::new();
    let paths = (0..FILES_A_SEED).flat_map(|at| ["", "#Town", "#Town/Glow#in-group"].map(|it| format!("{at}.psd{it}")));
    let layers = Value::from_iter(paths.map(|path| json!({ "path": path, "endMs": 1000 })));
    project.json("scene.json", json!({ "id": "a", "imageSegments": layers }));

    for seed in 0..std::env::var("SEEDS").map_or(10, |count| count.parse().unwrap()) {
        let mut rng = Rng::with_seed(seed);
        for index in 0..FILES_A_SEED {
            project.write(&format!("{index}.psd"), overwritten(sample(&mut rng), &mut rng));
        }
        let outcome = with_memory(&project, 200, "check scene.json");
        let is_orderly = outcome.code == Some(1) && !outcome.stderr.contains("panicked");
        assert!(is_orderly, "seed {seed}: {:?}\n{}", outcome.code, outcome.stderr);
    }
}
