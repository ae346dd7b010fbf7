//! The command line: its results are those of Linux.

use crate::content::{green_size, project};
use crate::cpp::repository;
use crate::support::{Audio, BLUE, GREEN, Project, RED, Trace, is_near, wait_until};
use crate::wine::Wine;
use serde_json::json;

#[test]
fn the_demo_and_the_samples_have_the_events_the_pixels_and_the_sound_of_linux() {
    let (project, wine) = (Project::new(), Wine::new());
    std::os::unix::fs::symlink(repository("assets"), project.path("assets")).unwrap();

    let lines = [
        "trace",
        "trace assets/samples/episode --lang en",
        "trace assets/samples/lighthouse.json --seed 7",
        "trace assets/samples/stage/parcel.json",
        "render --size 320x180 --fps 0.25 -o -",
        "render assets/samples/episode --size 640x360 --at 9000 -o -",
    ];
    for line in lines {
        assert!(wine.run(&project, line).succeeds().stdout == project.run(line).succeeds().stdout, "{line}");
    }

    wine.run(&project, "render --to 3000 -o windows.wav").succeeds();
    let windows = Audio::from_wav(&project.read("windows.wav")).samples;
    let linux = project.mix("--to 3000").samples;
    assert!(windows.len() == linux.len() && windows.iter().zip(linux).all(|(one, other)| (one - other).abs() < 1e-4));
}

#[test]
fn a_long_cyrillic_path_is_played_packed_and_written_to() {
    let (project, wine) = (Project::new(), Wine::new());
    let folder = ["Очень-длинное-имя-папки-художника"; 9].join("/");
    let scene =
        json!({ "id": "a", "imageSegments": [{ "path": "рисунки\\небо.png", "endMs": 900 }], "onFadeInCallback": "f" });
    project.json(&format!("{folder}/сцена.json"), scene).plain(&format!("{folder}/рисунки/небо.png"), BLUE);
    project.write(&format!("{folder}/сцена.lua"), "function f() cutscene.signal(require('слова.имя')) end");
    project.write(&format!("{folder}/слова/имя.lua"), "return 'привет'");

    wine.run(&project, &format!("pack {folder} -o игра.pak")).succeeds();
    project.run(&format!("pack {folder} -o linux.pak")).succeeds();
    assert!(project.read("игра.pak") == project.read("linux.pak"));

    for content in [folder.replace('/', "\\"), "игра.pak".into()] {
        let events = Trace::parse(&wine.run(&project, &format!("trace {content}")).succeeds().stdout);
        assert_eq!(events.only("signal")["name"], "привет");

        wine.run(&project, &format!("render {content} --size 64x36 --at 500 -o {folder}/кадр.png")).succeeds();
        let frame = image::open(project.path(&format!("{folder}/кадр.png"))).unwrap().into_rgb8();
        assert_eq!(frame[(9, 9)].0, BLUE);
    }
}

#[test]
fn a_path_in_the_wrong_case_is_told_of_though_it_opens() {
    let (project, wine) = (Project::new(), Wine::new());
    let layers = ["art/sky.png", "Art/sky.png", "art/SKY.png"].map(|path| json!({ "path": path, "endMs": 9 }));
    project.json("a.json", json!({ "id": "a", "imageSegments": layers })).plain("art/sky.png", BLUE);

    let findings = Trace::parse(&wine.run(&project, "check a.json --json").succeeds().stdout).0;
    assert_eq!(findings.iter().filter(|finding| finding["code"] == "inexact-path").count(), 2);
}

#[test]
fn an_export_whose_old_file_is_open_is_kept_under_another_name() {
    let (project, wine) = (project(), Wine::new());
    project.write("mix.wav", "old");
    let mut holder = wine.game(&project);
    holder.does(json!(["openFile", "mix.wav"]));

    let outcome = wine.run(&project, "render scene.json -o mix.wav").exits_with(1).says(&["mix (2).wav"]);
    assert!(!outcome.stderr.contains(r"\\?\") && !outcome.stderr.contains('\x1b'), "{}", outcome.stderr);
    assert!(project.read("mix.wav") == b"old" && project.read("mix (2).wav").starts_with(b"RIFF"));
    assert!(project.names_in("").iter().all(|name| !name.ends_with(".part")));
}

#[test]
fn a_window_shows_the_cutscene_and_takes_a_click() {
    let (project, wine) = (project(), Wine::new());
    let mut player = wine.start(&project, "play scene.json --id still --size 320x180 --events");
    let shown = wine.screen.wait_to_show("the cutscene", |shown| green_size(shown) == Some([320, 180]));

    let [columns, rows] = shown.bounds(|pixel| is_near(pixel, GREEN)).unwrap();
    wine.screen.xdotool(&format!("mousemove {} {} click 1", columns.start + 50, rows.start + 50));
    assert_eq!(Trace::parse(&player.finish().succeeds().stdout).only("finished")["skipped"], false);
}

#[test]
fn a_saved_picture_and_a_saved_script_show_at_once() {
    let (project, wine) = (Project::new(), Wine::new());
    let showing = |path| json!({ "id": "a", "imageSegments": [{ "path": path, "endMs": 900_000 }] });
    project.json("сцена.json", showing("арт/а.png")).plain("арт/а.png", GREEN).plain("арт/б.png", BLUE);
    let _player = wine.start(&project, "play сцена.json --watch --size 600x320");
    let shows = |colour| wine.screen.wait_to_show("the picture", |shown| is_near(shown.center(), colour));
    shows(GREEN);

    project.plain("арт/а.png", RED);
    shows(RED);
    project.json("сцена.json", showing("арт/б.png"));
    shows(BLUE);
}

#[test]
fn a_window_whose_frames_are_slow_still_takes_a_click() {
    let (project, wine) = (project(), Wine::new());
    let glow =
        json!({ "color": "#010", "blend": "screen", "endMs": 900_000, "sway": { "periodMs": 900, "opacity": 0.5 } });
    let mut layers = vec![json!({ "path": "green.png", "endMs": 900_000, "to": { "scale": 99 } })];
    layers.resize(400, glow);
    let lines = json!([{ "text": "a", "waitForConfirm": true }, { "text": "b" }]);
    project.json("slow.json", json!({ "id": "slow", "imageSegments": layers, "lines": lines }));

    let player = wine.start(&project, "play slow.json --size 600x320 --events");
    wine.screen.wait_to_show("the cutscene", |shown| is_near(shown.center(), GREEN));
    wine.screen.xdotool("sleep 1 mousemove 320 180 click 1");
    wait_until("the next line", || Trace::parse(&player.stdout()).all("line").len() == 2);
}
