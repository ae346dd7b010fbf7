//! What has gone wrong for the users of other players.

use crate::faults::hears;
use crate::support::{Project, Pulse, Screen, WHITE, is_near, wait_until};
use serde_json::json;
use std::io::Write;

#[test]
fn at_a_display_scale_of_two_text_is_drawn_in_physical_pixels() {
    let (layer, line) = (json!({ "path": "a.png", "endMs": 1 }), json!({ "text": "Юг", "durationMs": 3_000_000 }));
    let project = Project::with(json!({ "id": "a", "imageSegments": [layer], "lines": [line] }));
    let expected = project.plain("a.png", WHITE).frame("scene.json --size 640x360 --at 500");
    let screen = Screen::new([640, 360]);
    let _window = screen.open(project.command("play scene.json --size 640x360").env("WINIT_X11_SCALE_FACTOR", "2"));
    screen.wait_to_show("the picture", |frame| is_near(frame.at(639, 359), WHITE));
    screen.capture().assert_like(&expected, 2);
}

#[test]
fn after_a_pause_and_a_skip_the_next_cutscene_plays_with_its_sound() {
    let cutscene = |id| json!({ "id": id, "durationMs": 3_000_000, "audio": [{ "path": id, "channel": "music" }] });
    let project = Project::with(json!([cutscene("a.wav"), cutscene("b.wav")]));
    project.tone("a.wav", 440, 5000).tone("b.wav", 1000, 5000);
    let (screen, pulse) = (Screen::new([320, 180]), Pulse::new());
    let player = screen.start(pulse.connect(&mut project.command("serve --size 320x180")));
    let send = |command| writeln!(player.child.stdin.as_ref().unwrap(), "{command}").unwrap();
    send(json!({ "command": "load", "path": "scene.json" }));
    send(json!({ "command": "start", "id": "a.wav" }));
    hears(&pulse, 440);
    send(json!({ "command": "pause" }));
    send(json!({ "command": "skip" }));
    send(json!({ "command": "start", "id": "b.wav" }));
    hears(&pulse, 1000);
    wait_until("the first to finish", || String::from_utf8_lossy(&player.stdout()).contains("finished"));
}
