//! `play --watch`, in a real window.

mod controls;
mod frames;
mod keying;
mod languages;
mod paintings;
mod posing;
mod saving;
mod timeline;

use crate::support::{BLUE, Frame, GREEN, Project, RED, Rgb, Screen, WHITE, Window, is_near, wait_until};
use serde_json::{Value, json};

/// The picture is 640 x 360 at the top left, and the timeline has the rest.
const SIZE: [u32; 2] = [640, 500];
const WATCH: &str = "scene.json --watch --size 640x500 --aspect 16:9";
const RULER_Y: u32 = 385;
/// Far longer than any test waits.
const AGES: u32 = 1_000_000;
/// Pauses at exactly 2000 ms, however late the keys come.
const REST_AT_2000: &str = "key p Home shift+Right shift+Right";

fn layer(path: &str, start: u32, end: u32) -> Value {
    json!({ "path": path, "startMs": start, "endMs": end })
}

fn still(path: &str) -> Value {
    json!({ "id": "scene", "imageSegments": [layer(path, 0, AGES)] })
}

/// Red, then `path` for the one millisecond from 2000, then blue: it shows only while paused at that moment.
fn glimpse(path: &str) -> Value {
    let layers = [layer("red.png", 0, 2000), layer(path, 2000, 2001), layer("blue.png", 2001, AGES)];
    json!({ "id": "scene", "imageSegments": layers })
}

fn paint(project: &Project, name: &str, [red, green, blue]: Rgb) {
    project.picture(name, [320, 180], |_, _| [red, green, blue, 255]);
}

/// A screen, and a project with `red.png`, `green.png`, `blue.png` and `white.png`.
fn desk(content: Value) -> (Screen, Project) {
    let project = Project::with(content);
    for (name, colour) in [("red.png", RED), ("green.png", GREEN), ("blue.png", BLUE), ("white.png", WHITE)] {
        paint(&project, name, colour);
    }
    (Screen::new(SIZE), project)
}

#[track_caller]
fn shows(screen: &Screen, colour: Rgb) -> Frame {
    screen.wait_to_show(&format!("the colour {colour:?}"), |frame| is_near(frame.center(), colour))
}

/// The window, once its controls are drawn and can be pressed.
#[track_caller]
fn watch<'a>(screen: &'a Screen, project: &Project) -> Window<'a> {
    let window = screen.play(project, WATCH);
    screen.wait_to_show("the picture", |frame| frame.center() != [0; 3]);
    window
}

/// Whether the dark red band of an error lies along the bottom.
fn has_error(frame: &Frame) -> bool {
    let [red, green, blue] = frame.at(2, SIZE[1] - 2);
    (80..110).contains(&red) && (15..40).contains(&green) && blue < 50
}

/// The middle of one of the timeline's rows, while it has no more than five.
fn row_y(row: u32) -> u32 {
    402 + 18 * row
}

/// Where a moment lies on a timeline that shows all of its length.
fn time_x(ms: u32, length: u32) -> u32 {
    136 + (496.0 * f64::from(ms) / (f64::from(length) * 1.04)).round() as u32
}

fn click([x, y]: [u32; 2]) -> String {
    format!("mousemove {x} {y} click 1")
}

fn drag([x, y]: [u32; 2], [to_x, to_y]: [u32; 2]) -> String {
    format!("mousemove {x} {y} mousedown 1 mousemove {to_x} {to_y} mouseup 1")
}

/// Gives input, and gives the file once that has changed it.
#[track_caller]
fn after(input: &str, screen: &Screen, project: &Project) -> Vec<u8> {
    let before = project.read("scene.json");
    screen.xdotool(input);
    wait_until("the file to change", || project.read("scene.json") != before);
    project.read("scene.json")
}

#[track_caller]
fn json_after(input: &str, screen: &Screen, project: &Project) -> Value {
    serde_json::from_slice(&after(input, screen, project)).unwrap()
}
