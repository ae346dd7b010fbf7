//! PSD and PSB files, and colour profiles.

mod drawing;
mod faults;
mod naming;
mod profiles;
mod scenes;
mod trimming;

use crate::support::{
    BLACK, BLUE, Frame, GREEN, Packing, PaintedLayer, PaintedMask, Painting, Project, RED, Rgb, WHITE,
};
use image::RgbaImage;
use serde_json::{Value, json};

/// Most paintings here are four squares side by side.
const SIZE: [u32; 2] = [64, 16];

/// A layer over some of the squares.
fn squares(name: &str, covered: std::ops::Range<i32>, colour: Rgb) -> PaintedLayer {
    PaintedLayer::plain(name, [covered.start * 16, 0], [covered.len() as u32 * 16, 16], colour)
}

fn window_on(covered: std::ops::Range<i32>) -> PaintedMask {
    PaintedMask::window([covered.start * 16, 0], [covered.len() as u32 * 16, 16])
}

fn with_painting(layers: Vec<PaintedLayer>) -> Project {
    let project = Project::new();
    project.write("a.psd", Painting::new(SIZE, layers).bytes());
    project
}

/// Writes `scene.json`, which shows each picture for a second.
fn show<'a>(project: &'a Project, paths: &[&str]) -> &'a Project {
    let slide = |(path, at): (_, u32)| json!({ "path": path, "startMs": at * 1000, "endMs": at * 1000 + 1000 });
    project
        .json("scene.json", json!({ "id": "a", "imageSegments": Value::from_iter(paths.iter().zip(0..).map(slide)) }))
}

#[track_caller]
fn frames_of(project: &Project, paths: &[&str]) -> Vec<Frame> {
    let frames = show(project, paths).film("scene.json --fps 1", SIZE);
    assert_eq!(frames.len(), paths.len());
    frames
}

fn of_squares(colours: [Rgb; 4]) -> Frame {
    Frame::painted(SIZE, |x, _| colours[x as usize / 16])
}

/// Each picture shows its four squares, over black.
#[track_caller]
fn assert_shows(project: &Project, expected: &[(&str, [Rgb; 4])]) {
    let paths: Vec<_> = expected.iter().map(|(path, _)| *path).collect();
    for (frame, (path, colours)) in frames_of(project, &paths).iter().zip(expected) {
        println!("{path}");
        frame.assert_like(&of_squares(*colours), 2);
    }
}

#[track_caller]
fn checked(project: &Project, path: &str, code: i32) -> String {
    show(project, &[path]).run("check scene.json --json --size 64x16").exits_with(code).text()
}
