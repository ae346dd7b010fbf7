//! `play --watch`, in a real window.

mod controls;
mod frames;
mod languages;
mod paintings;
mod posing;
mod saving;

use crate::support::{BLUE, Frame, GREEN, Project, RED, Rgb, Screen, WHITE, Window, is_near};
use serde_json::{Value, json};

const SIZE: [u32; 2] = [640, 360];
const WATCH: &str = "scene.json --watch --size 640x360";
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

/// Large enough to get no advice, which would cover the bottom of the window.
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
