//! Placed layers, keys, cameras, groups, blends, wipes and particles.

mod faults;
mod groups;
mod mixing;
mod particles;
mod placing;
mod properties;

use crate::support::{Frame, Project};
use serde_json::{Value, json};

const SIZE: [u32; 2] = [160, 90];

/// A cutscene of a second, on a canvas whose units are the screen's pixels. `dot.png` is a soft white spot.
fn cutscene(mut layers: Value, mut cutscene: Value) -> Project {
    for layer in layers.as_array_mut().unwrap() {
        layer.as_object_mut().unwrap().entry("endMs").or_insert(json!(1000));
    }
    cutscene["id"] = json!("a");
    cutscene["canvas"] = json!({ "width": SIZE[0], "height": SIZE[1] });
    cutscene["imageSegments"] = layers;

    let project = Project::with(cutscene);
    project.picture("dot.png", [24, 24], |x, y| {
        let distance = (f64::from(x) - 11.5).hypot(f64::from(y) - 11.5);
        [255, 255, 255, (255.0 * (-distance.powi(2) / 14.0).exp()) as u8]
    });
    project
}

fn layers(layers: Value) -> Project {
    cutscene(layers, json!({}))
}

fn frame(project: &Project, at: u32) -> Frame {
    project.frame(&format!("scene.json --size {}x{} --at {at}", SIZE[0], SIZE[1]))
}

fn film(project: &Project, fps: u32) -> Vec<Frame> {
    project.film(&format!("scene.json --fps {fps}"), SIZE)
}

/// How much red there is in a frame, in full pixels.
fn light(frame: &Frame) -> f64 {
    frame.0.pixels().map(|pixel| f64::from(pixel[0]) / 255.0).sum()
}

/// The centre of a frame's red.
fn centre(frame: &Frame) -> [f64; 2] {
    [0, 1].map(|axis| {
        let moment = |(x, y, pixel): (u32, u32, &image::Rgb<u8>)| (f64::from([x, y][axis]) + 0.5) * f64::from(pixel[0]);
        frame.0.enumerate_pixels().map(moment).sum::<f64>() / 255.0 / light(frame)
    })
}

#[track_caller]
fn assert_centre(frame: &Frame, [x, y]: [f64; 2]) {
    let [actual_x, actual_y] = centre(frame);
    assert!((actual_x - x).hypot(actual_y - y) < 0.1, "at {actual_x}, {actual_y}, not {x}, {y}");
}

fn noise(x: u32, y: u32) -> [u8; 4] {
    let [red, green, blue, _] = fastrand::Rng::with_seed((x * 1000 + y).into()).u32(..).to_le_bytes();
    [red, green, blue, 255]
}
