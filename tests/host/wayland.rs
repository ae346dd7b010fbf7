//! `play` and `serve` under Wayland.

use crate::content::{green_size, project};
use crate::drivers::Served;
use crate::support::{Project, Running, Trace};
use crate::sway::{SIZE, Sway};
use serde_json::json;

const WINDOWED: Option<[u32; 2]> = Some([320, 180]);

fn serve(sway: &Sway, project: &Project, arguments: &str) -> Served {
    let mut command = project.command(&format!("serve --mute --size 320x180 {arguments}"));
    let mut player = Served::new(sway.connect(&mut command));
    player.load("scene.json");
    player
}

#[track_caller]
fn wait_for_size(sway: &Sway, size: Option<[u32; 2]>) {
    sway.screen.wait_to_show(&format!("a cutscene of {size:?}"), |shown| green_size(shown) == size);
}

#[test]
fn play_switches_full_screen_and_takes_a_click_and_keys() {
    let (project, sway) = (project(), Sway::new());
    let mut player =
        Running::start(sway.connect(&mut project.command("play scene.json --id still --size 320x180 --events")));
    for size in [WINDOWED, Some(SIZE)] {
        wait_for_size(&sway, size);
        sway.screen.xdotool("key F11");
    }
    wait_for_size(&sway, WINDOWED);

    sway.screen.xdotool("mousemove 300 150 click 1");
    assert_eq!(Trace::parse(&player.finish().succeeds().stdout).only("finished")["skipped"], false);
}

#[test]
fn the_window_of_serve_shows_only_while_something_plays_and_takes_keys_each_time() {
    let (project, sway) = (project(), Sway::new());
    for (arguments, size) in [("", WINDOWED), ("--fullscreen", Some(SIZE))] {
        let mut player = serve(&sway, &project, arguments);
        player.ask("preload", json!({ "id": "still" }));
        for count in 1..=3 {
            assert_eq!(green_size(&sway.screen.capture()), None);
            player.start("still");
            wait_for_size(&sway, size);

            sway.screen.xdotool("key Return");
            player.wait_for_event("finished", count);
            wait_for_size(&sway, None);
        }
        player.process.finish().succeeds();
    }
}

#[test]
fn a_covered_window_answers_and_tells_its_events_and_draws_again_when_it_is_back() {
    let (project, sway) = (project(), Sway::new());
    let snow = json!({ "particles": { "preset": "snow", "count": 20 }, "endMs": 600_000 });
    let lines = json!([{ "text": "a", "waitForConfirm": true }, { "text": "b", "durationMs": 1500 }, { "text": "c" }]);
    let layers = json!([{ "path": "green.png", "endMs": 600_000 }, snow]);
    project.json("scene.json", json!({ "id": "moving", "imageSegments": layers, "lines": lines }));

    let mut player = serve(&sway, &project, "");
    player.start("moving");
    wait_for_size(&sway, WINDOWED);

    sway.tell("workspace 2");
    wait_for_size(&sway, None);
    player.tell("confirm").wait_for_event("line", 3);
    assert_eq!(player.status()["playing"], true);

    sway.tell("workspace 1");
    let first = sway.screen.wait_to_show("the cutscene", |shown| green_size(shown) == WINDOWED);
    sway.screen.wait_to_show("the snow to move", |shown| *shown != first);
}
