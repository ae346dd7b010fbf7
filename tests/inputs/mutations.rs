//! No damage to a file makes the player panic or hang. A failure names its seed.

use crate::damage::damaged;
use crate::samples::{self, RUNS};
use crate::support::{Disposal, FontTables, Patch, Project, RED, Running, Trace, animated, zip};
use fastrand::Rng;
use serde_json::{Value, json};
use std::io::Write;

const SEEDS: u64 = 40;

/// With `file` damaged in many ways, the command succeeds, or fails with a message.
#[track_caller]
fn assert_survives(project: &Project, file: &str, line: &str) {
    let whole = project.read(file);
    for seed in 0..SEEDS {
        let outcome = project.write(file, damaged(&whole, &mut Rng::with_seed(seed))).run(line);
        let said = outcome.stderr.clone() + &outcome.text();
        let is_orderly = outcome.code == Some(0) || (outcome.code == Some(1) && said.contains("error"));
        assert!(is_orderly && !said.contains("panicked"), "{file}, seed {seed}: {:?}\n{said}", outcome.code);
    }
    project.write(file, whole);
}

#[test]
fn damaged_content_of_any_format_is_played_or_refused() {
    let project = samples::clean();
    for run in RUNS {
        assert_survives(&project, run.split(' ').next().unwrap(), &format!("trace {run} --to 200000"));
    }
}

#[test]
fn a_damaged_theme_file_is_used_or_refused() {
    let project = samples::clean();
    let theme = serde_json::json!({ "layout": "panel", "textSize": 24, "boxWidth": 0.5, "boxHeight": 0.3,
        "choiceY": 200, "dim": 0.5, "boxImage": "box.png", "slice": 8, "speakers": { "ann": "#f00" } });
    project.plain("box.png", [9; 3]).json("theme.json", serde_json::json!({ "theme": theme }));
    project.write("short.cues", samples::script("*ANN\nIs it long enough to wrap?"));
    assert_survives(&project, "theme.json", "check short.cues theme.json");
}

#[test]
fn a_damaged_cast_script_or_save_is_used_or_refused() {
    let project = samples::clean();
    assert_survives(&project, "cast.json", "trace parcel.json --to 200000");
    assert_survives(&project, "parcel.lua", "trace parcel.json --to 200000");
    for story in ["lighthouse.json", "storm.cues"] {
        let line = format!("trace {story} --save {story}.save --to 15000");
        project.run(&line).succeeds();
        assert_survives(&project, &format!("{story}.save"), &line);
    }
}

#[test]
fn damaged_timed_events_and_transitions_are_played_or_refused() {
    let project = Project::new();
    let flash = json!({ "atMs": 5, "effect": "flash", "durationMs": 9, "strength": 2, "color": "#f00" });
    let events = json!([flash, { "atMs": 7, "luaCallback": "ring" }, { "atMs": 20, "signal": "go", "params": [1] }]);
    project.json("a.json", json!({ "id": "a", "lines": [{ "text": "Да", "startMs": 3 }], "events": events }));
    assert_survives(&project, "a.json", "check a.json");

    let menu = "*ACTION_CHOICE\n*CHOICE: Да\n*END_CHOICE\n*END_ACTION_CHOICE";
    project.write(
        "b.cues",
        format!("*CUTSCENE\n*TRANSITION: m.png, 1.5\n*SHOW: Я, 2, рад\n{menu}\n*BG: a\n*END_CUTSCENE"),
    );
    assert_survives(&project, "b.cues", "trace b.cues");
    project.run("trace b.cues --save b.save").succeeds();
    assert_survives(&project, "b.save", "trace b.cues --save b.save");
}

#[test]
fn damaged_layers_are_drawn_or_refused() {
    let keys = json!([{ "atMs": 0, "x": 1, "tint": "#f00" }, { "atMs": 90, "scale": 2, "easing": [0.3, 0, 0.6, 1] }]);
    let wipe = json!({ "wipe": "iris", "softness": 0.2 });
    let inner = json!([
        { "path": "a.png", "place": { "rotation": 9 }, "keys": keys, "loop": true, "tile": "x", "parallax": 2 },
        { "color": "#fff", "mask": "a.png", "blend": "add", "sway": { "periodMs": 70, "opacity": 1 } },
        { "particles": { "preset": "snow", "count": 5, "size": 9, "speed": 2, "angle": 5 } },
    ]);
    let panel = json!({ "layers": inner, "width": 40, "height": 20, "endMs": 99, "fadeInMs": 80, "enter": wipe });
    let canvas = json!({ "width": 64, "height": 36 });

    let project = Project::new();
    project.plain("a.png", [9, 99, 199]).json(
        "a.json",
        json!({ "id": "a", "canvas": canvas, "camera": { "zoom": 2 }, "letterbox": 2, "imageSegments": [panel] }),
    );
    assert_survives(&project, "a.json", "render a.json --size 64x36 --at 50 -o a.out.png");
    assert_survives(&project, "a.json", "check a.json");
}

#[test]
fn a_damaged_file_in_a_folder_is_loaded_refused_or_passed_over() {
    let project = Project::new();
    let lines = json!([{ "text": "Да: «нет»" }]);
    project.json("a.json", json!({ "id": "a", "lines": lines, "audio": [], "durationMs": 5 }));
    project.json("story.json", json!({ "id": "saga", "episodes": ["one.json"] }));
    let start = json!({ "id": "start", "nodeType": "start" });
    project.json("one.json", json!({ "id": "one", "variables": [{ "id": "gold", "default": 1 }], "nodes": [start] }));
    for file in ["a.json", "story.json", "one.json"] {
        assert_survives(&project, file, "list .");
    }
}

#[test]
fn a_damaged_pack_is_used_or_refused() {
    let project = Project::new();
    let scene =
        json!({ "id": "a", "imageSegments": [{ "path": "a.png", "endMs": 9 }], "audio": [{ "path": "a.wav" }] });
    project.json("game/a.json", scene).plain("game/a.png", RED).tone("game/a.wav", 400, 5);
    project.run("pack game -o a.pak").succeeds();
    project.write("a.zip", zip(&["game/a.json", "game/a.png", "game/a.wav"].map(|name| (name, project.read(name)))));

    for pack in ["a.pak", "a.zip"] {
        assert_survives(&project, pack, &format!("check {pack}"));
        // Its list of files, which is at its end, gets a wrong number in each place.
        let whole = project.read(pack);
        for place in (whole.len() - 200..whole.len()).step_by(3) {
            let mut bytes = whole.clone();
            bytes[place] = !bytes[place];
            let outcome = project.write(pack, bytes).run(&format!("check {pack}"));
            assert!(matches!(outcome.code, Some(0 | 1)), "{pack}, byte {place}: {}", outcome.stderr);
        }
    }
}

#[test]
fn a_damaged_catalogue_is_used_or_refused() {
    let project = Project::new();
    project
        .json("a.json", json!({ "id": "a", "lines": [{ "speaker": "Ян", "text": "Да, {n}." }, { "text": "Нет." }] }));
    let entries = [
        "msgid \"\"\nmsgstr \"Content-Type: text/plain; charset=UTF-8\\n\"",
        "# A\n#. B\n#: a.json:1\n\
         msgctxt \"a | Ян\"\nmsgid \"Да, \"\n\"{n}.\"\nmsgstr \"<i>\\303\\xa9</i>\\t{n}\"",
        "#, fuzzy\n#| msgid \"Не.\"\nmsgid \"Нет!\"\nmsgid_plural \"Н\"\nmsgstr[0] \"No\"\nmsgstr[1] \"Noes\"",
        "#~| msgid \"Я\"\n#~ msgid \"Ян\"\n#~ msgstr \"\"\n#~ \"Jan\"",
    ];
    project.write("lang/en.po", entries.join("\n\n"));
    for line in ["trace a.json --lang en", "check a.json", "strings a.json -o lang/en.po"] {
        assert_survives(&project, "lang/en.po", line);
    }
}

#[test]
fn a_damaged_expression_is_evaluated_or_refused() {
    let project = Project::new();
    project.write("set.cues", "*SET: ok = !(n * -2 % 3 >= 1.5 / n) && (t + «я» != \"\" || ok)");
    project.write("a.cues", samples::script("*VAR: n = 3\n*VAR: t = 'a'\n*VAR: ok = true\n*INCLUDE: set.cues"));
    project.trace("a.cues");
    assert_survives(&project, "set.cues", "trace a.cues");
}

#[test]
fn a_damaged_font_is_drawn_or_refused() {
    let theme = json!({ "fonts": ["a.ttf"], "outline": 1 });
    let project = Project::with(json!({ "id": "a", "theme": theme, "lines": [{ "text": "A <b>A</b>" }] }));
    for (index, font) in [FontTables::cff2_square(), FontTables::layered(), FontTables::gradient()].iter().enumerate() {
        for seed in 0..SEEDS {
            let mut rng = Rng::with_seed(seed);
            let mut bytes = font.bytes();
            for _ in 0..3 {
                let place = rng.usize(..bytes.len());
                bytes[place] = rng.u8(..);
            }
            let outcome = project.write("a.ttf", bytes).run("render scene.json --size 320x180 --at 9 -o a.png");
            let is_orderly = matches!(outcome.code, Some(0 | 1)) && !outcome.stderr.contains("panicked");
            assert!(is_orderly, "font {index}, seed {seed}: {:?}\n{}", outcome.code, outcome.stderr);
        }
    }
}

#[test]
fn a_damaged_sound_or_picture_is_used_or_refused() {
    let project = Project::new();
    let plain = ["a.wav", "a.ogg", "a.opus", "a.flac", "a.mp3"].map(|name| (name, ""));
    let special = [
        ("ima.wav", "-c:a adpcm_ima_wav"),
        ("ms.wav", "-c:a adpcm_ms -ac 2"),
        ("surround.opus", "-ac 6"),
        ("tagged.ogg", "-metadata LOOPSTART=1000 -metadata LOOPLENGTH=4000"),
    ];
    for (name, options) in plain.into_iter().chain(special) {
        let audio = json!([{ "path": name, "channel": "ambience" }]);
        project.synthesise(name, "sin(2*PI*440*t)", 44_100, 300, options);
        project.json("a.json", json!({ "id": "a", "durationMs": 400, "audio": audio }));
        assert_survives(&project, name, "render a.json -o mix.wav");
    }
    for name in ["a.png", "a.jpg", "a.webp"] {
        project.picture(name, [32, 18], |x, y| [(x * y) as u8, 8 * x as u8, 0, 255]);
        project.json("a.json", json!({ "id": "a", "imageSegments": [{ "path": name, "endMs": 1 }] }));
        assert_survives(&project, name, "check a.json");
    }
}

#[test]
fn a_damaged_animated_file_is_played_or_refused() {
    let project = Project::new();
    let corner = Patch { corner: [4, 2], blends: true, disposal: Disposal::Clear, ..Patch::plain([3, 5], RED, 40) };
    let patches = [Patch::plain([16, 9], RED, 40), corner.clone(), corner];
    for name in ["a.png", "a.webp"] {
        project.write(name, animated(name, &patches));
        project.json("a.json", json!({ "id": "a", "imageSegments": [{ "path": name, "endMs": 200 }] }));
        assert_survives(&project, name, "check a.json");
        assert_survives(&project, name, "render a.json --size 16x9 -o out/%d.png");
    }
}

#[test]
fn every_damaged_protocol_line_gets_one_reply() {
    let commands = [
        json!({ "request": 1, "command": "load", "path": "storm.cues" }),
        json!({ "request": 1, "command": "start", "id": "storm" }),
        json!({ "request": 1, "command": "step", "ms": 500 }),
        json!({ "request": 1, "command": "seek", "ms": 200 }),
        json!({ "request": 1, "command": "choose", "index": 1 }),
        json!({ "request": 1, "command": "set", "name": "courage", "value": 2 }),
        json!({ "request": 1, "command": "pointer", "x": 4, "y": 4, "down": true }),
        json!({ "request": 1, "command": "settings", "textScale": 2, "hide": ["text"], "typeSpeed": 9 }),
        json!({ "request": 1, "command": "save" }),
        json!({ "request": 1, "command": "start", "id": "storm", "atMs": 900, "skippable": false }),
    ];
    let (project, mut rng) = (samples::clean(), Rng::with_seed(0));
    let mut player = Running::start(&mut project.command("serve --offscreen --size 8x8"));
    for command in commands.iter().cycle().take(700).map(Value::to_string) {
        let mut line = damaged(command.as_bytes(), &mut rng);
        line.retain(|byte| *byte != b'\n');
        player.child.stdin.as_ref().unwrap().write_all(&[&line, &b"\n"[..]].concat()).unwrap();
    }
    let said = Trace::parse(&player.finish().succeeds().stdout);
    assert_eq!(said.0.iter().filter(|message| message.get("ok").is_some()).count(), 700);
}
