//! Faults of the machine, brought about for real.

use crate::confined::with_disk;
use crate::samples::script;
use crate::support::{BLUE, Project, Pulse, RED, Running, Screen, Trace, is_near, wait_until};
use serde_json::{Value, json};
use std::time::Duration;

const SIZE: [u32; 2] = [320, 180];
const PLAY: &str = "play --events scene.json --size 320x180";

/// A picture under two lines that each wait for a confirm.
fn waiting(audio: Value) -> Project {
    let (layer, line) = (json!({ "path": "a.png", "endMs": 1 }), json!({ "text": "…", "waitForConfirm": true }));
    let project = Project::with(json!({ "id": "a", "imageSegments": [layer], "lines": [line, line], "audio": audio }));
    project.plain("a.png", BLUE);
    project
}

fn with_music() -> Project {
    let project = waiting(json!([{ "path": "a.wav", "channel": "music" }]));
    project.tone("a.wav", 440, 150_000);
    project
}

/// Waits for half a second more of sound that has this pitch in it.
#[track_caller]
pub fn hears(pulse: &Pulse, hertz: u32) {
    let since = pulse.heard().ms();
    wait_until(&format!("{hertz} Hz"), || {
        let heard = pulse.heard();
        heard.ms() > since + 500 && heard.level(hertz, heard.ms() - 50..heard.ms()) > 0.5
    });
}

#[track_caller]
fn hears_for_seconds(pulse: &Pulse, hertz: u32) {
    (0..5).for_each(|_| hears(pulse, hertz));
}

fn stall(player: &Running, meanwhile: impl FnOnce()) {
    // SAFETY: the child has not been reaped, so the id is still its own.
    let signal = |signal| unsafe { libc::kill(player.child.id().cast_signed(), signal) };
    signal(libc::SIGSTOP);
    meanwhile();
    signal(libc::SIGCONT);
}

#[test]
fn a_window_of_one_pixel_or_off_the_screen_draws_again_when_it_can() {
    let (screen, project) = (Screen::new(SIZE), waiting(json!([])));
    let window = screen.open(&mut project.command(PLAY));
    let shows_picture =
        |shown: bool| screen.wait_to_show("a change", |frame| is_near(frame.at(300, 20), BLUE) == shown);
    let id = window.id;
    for (away, back) in [
        (format!("windowsize {id} 1 1"), format!("windowsize {id} 320 180")),
        (format!("windowunmap {id}"), format!("windowmap {id}")),
    ] {
        shows_picture(true);
        screen.xdotool(&away);
        shows_picture(false);
        screen.xdotool(&back);
    }
    shows_picture(true);
    screen.xdotool("click 1");
    window.wait_for_events("line", 2);
    screen.xdotool("click 1");
    assert_eq!(window.finish().only("finished")["skipped"], false);
}

#[test]
fn a_stall_of_seconds_loses_no_event_and_makes_none_late() {
    let lines = vec![json!({ "text": "…", "durationMs": 33.3 }); 100];
    let (screen, project) = (Screen::new(SIZE), Project::with(json!({ "id": "a", "lines": lines })));
    let mut player = screen.start(&mut project.command(PLAY));
    wait_until("the first event", || !player.stdout().is_empty());
    stall(&player, || std::thread::sleep(Duration::from_secs(2)));
    let played = Trace::parse(&player.finish().succeeds().stdout);
    for fps in [30, 60, 144] {
        assert_eq!(played, project.trace(&format!("scene.json --fps {fps}")));
    }
}

#[test]
fn after_a_stall_music_goes_on_from_where_the_picture_is() {
    let audio = json!([{ "path": "a.wav", "channel": "music" }, { "path": "b.wav", "startMs": 0 }]);
    let (screen, pulse, project) = (Screen::new(SIZE), Pulse::new(), waiting(audio));
    project.tone("a.wav", 440, 150_000).tone("b.wav", 1000, 5000);
    let window = screen.open(pulse.connect(&mut project.command(PLAY)));
    hears(&pulse, 440);
    stall(&window.process, || std::thread::sleep(Duration::from_secs(5)));
    let since = pulse.heard().ms();
    hears_for_seconds(&pulse, 440);
    let heard = pulse.heard();
    // The short sound ended during the stall.
    heard.assert_level(1000, since + 1500..heard.ms(), 0.0);
    assert!(!window.process.stderr().contains("audio device"));
}

#[test]
fn a_save_is_seen_even_if_word_of_it_is_lost_in_a_flood_of_other_changes() {
    let (screen, project) = (Screen::new(SIZE), waiting(json!([])));
    let window = screen.open(&mut project.command(&format!("{PLAY} --watch")));
    screen.wait_to_show("the picture", |frame| is_near(frame.center(), BLUE));
    let room: usize =
        std::fs::read_to_string("/proc/sys/fs/inotify/max_queued_events").unwrap().trim().parse().unwrap();
    stall(&window.process, || {
        for index in 0..room {
            project.write(["one", "other"][index % 2], "");
        }
        project.plain("a.png", RED);
    });
    screen.wait_to_show("the saved picture", |frame| is_near(frame.center(), RED));
}

#[test]
fn a_player_that_is_killed_while_it_saves_leaves_a_save_that_opens() {
    let menu = json!({
        "id": "menu", "nodeType": "dialogue", "choices": [{ "label": "Ещё" }], "branches": [{ "targetNodeId": "menu" }],
    });
    let start = json!({ "id": "start", "nodeType": "start", "branches": [{ "targetNodeId": "menu" }] });
    // A large save, written at every turn of the loop, so that the player does little else.
    let variables = json!([{ "id": "diary", "default": "я".repeat(100_000) }]);
    let project = Project::with(json!({ "variables": variables, "episodes": [{ "id": "a", "nodes": [start, menu] }] }));
    for pause in 0..20 {
        let player = Running::start(&mut project.command("trace scene.json --save save.json --to 86400000"));
        wait_until("a save", || project.path("save.json").exists() && !player.stdout().is_empty());
        std::thread::sleep(Duration::from_micros(pause * 370));
        drop(player);
        assert!(project.read("save.json").len() > 200_000);
        assert!(project.trace("scene.json --save save.json --to 1").all("warning").is_empty());
    }
}

#[test]
fn an_audio_device_that_goes_away_costs_one_line_and_is_used_again_when_there_is_one() {
    let (screen, first, second, project) = (Screen::new(SIZE), Pulse::new(), Pulse::new(), with_music());
    // The device is named in a file that outlives the first server.
    let use_server = |pulse: &Pulse| {
        let mut probe = project.command("");
        let settings = pulse.connect(&mut probe).get_envs().find(|(name, _)| *name == "ALSA_CONFIG_PATH");
        project.write("alsa.conf", std::fs::read(settings.unwrap().1.unwrap()).unwrap());
    };
    use_server(&first);
    let window =
        screen.open(second.connect(&mut project.command(PLAY)).env("ALSA_CONFIG_PATH", project.path("alsa.conf")));
    hears(&first, 440);
    drop(first);
    window.wait_to_say("the audio device went away");
    screen.xdotool("click 1");
    window.wait_for_events("line", 2);
    use_server(&second);
    hears(&second, 440);
    assert_eq!(window.process.stderr().matches("without sound").count(), 1);
}

#[test]
fn music_that_is_being_saved_over_in_place_plays_on_until_it_is_whole() {
    let (screen, pulse, project) = (Screen::new(SIZE), Pulse::new(), with_music());
    let next = project.tone("b.wav", 1000, 150_000).read("b.wav");
    let window = screen.open(pulse.connect(&mut project.command(&format!("{PLAY} --watch"))));
    hears(&pulse, 440);
    project.write("a.wav", &next[..1000]);
    window.wait_to_say("half-written");
    hears_for_seconds(&pulse, 440);
    screen.xdotool("key Home");
    hears_for_seconds(&pulse, 440);
    project.write("a.wav", next);
    hears(&pulse, 1000);
}

#[test]
fn a_full_disk_leaves_the_earlier_save_whole() {
    let (project, label) = (Project::new(), "я".repeat(2000));
    project.write("a.cues", script(&format!("*ACTION_CHOICE\n*CHOICE: {label}\n*END_CHOICE\n*END_ACTION_CHOICE")));
    project.trace("a.cues --save saves/a.json");
    let earlier = project.read("saves/a.json");
    with_disk(&project, 2000, "trace a.cues --save saves/a.json").exits_with(1).says(&["cannot write", "a.json"]);
    assert_eq!((project.names_in("saves"), project.read("saves/a.json")), (vec!["a.json".into()], earlier));
}

#[test]
fn a_full_disk_leaves_the_earlier_export_of_any_kind_whole() {
    let project = Project::new();
    project.write("a.cues", script(&"Раз, два, три.\n".repeat(100)));
    for (command, name) in [("render", "a.wav"), ("render", "a.srt"), ("render --at 500", "a.png"), ("graph", "a.svg")]
    {
        project.write(&format!("{name}s/{name}"), "earlier");
        let line = format!("{command} a.cues -o {name}s/{name}");
        with_disk(&project, 400, &line).exits_with(1).says(&["cannot write", name]);
        assert_eq!(project.names_in(&format!("{name}s")), [name]);
        assert_eq!(project.read(&format!("{name}s/{name}")), b"earlier");
    }
}

#[test]
fn a_window_that_is_destroyed_while_it_draws_ends_the_run_in_order() {
    let layer = json!({ "path": "a.png", "endMs": 3_000_000, "to": { "scale": 1000 } });
    let (screen, project) = (Screen::new(SIZE), Project::with(json!({ "id": "a", "imageSegments": [layer] })));
    project.plain("a.png", BLUE);
    // It is a matter of timing, so it is tried several times.
    for _ in 0..12 {
        let window = screen.open(&mut project.command(PLAY));
        window.wait_for_events("started", 1);
        screen.xdotool(&format!("windowclose {}", window.id));
        assert_eq!(window.finish().only("finished")["skipped"], true);
    }
}
