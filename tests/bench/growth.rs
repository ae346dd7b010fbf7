//! What loading and checking cost at one size, and at ten times that size.

use crate::measure::{Cost, cost, write_json, write_picture};
use serde_json::{Value, json};
use std::fs;
use std::path::Path;

/// One way for content to be large.
struct Shape {
    name: &'static str,
    smaller_count: usize,
    /// Writes the content into the folder `game`. What it writes to `../input` is the commands' stdin.
    write: fn(game: &Path, count: usize),
    commands: &'static [&'static str],
}

const CHECK: &[&str] = &["check game"];
const LOAD: &[&str] = &["list game", "check game"];
const LOAD_AND_RUN: &[&str] = &["list game", "check game", "trace game --id c0"];
const SERVE: &[&str] = &["serve --offscreen --mute --size 8x8"];

const SHAPES: &[Shape] = &[
    Shape { name: "files", smaller_count: 300, write: files, commands: LOAD_AND_RUN },
    Shape { name: "scripts", smaller_count: 300, write: scripts, commands: LOAD },
    Shape { name: "folders", smaller_count: 300, write: folders, commands: LOAD },
    Shape { name: "assets", smaller_count: 300, write: assets, commands: LOAD },
    Shape { name: "missing-assets", smaller_count: 300, write: missing_assets, commands: LOAD },
    Shape { name: "lua-files", smaller_count: 300, write: lua_files, commands: CHECK },
    Shape { name: "shared-cast", smaller_count: 100, write: shared_cast, commands: LOAD },
    Shape { name: "served-folder", smaller_count: 300, write: served_folder, commands: SERVE },
    Shape { name: "served-files", smaller_count: 200, write: served_files, commands: SERVE },
    Shape { name: "dialogues", smaller_count: 2000, write: dialogues, commands: LOAD },
    Shape {
        name: "scenes",
        smaller_count: 500,
        write: scenes,
        commands: &["list game", "check game", "graph game -o a.svg"],
    },
    Shape { name: "actors", smaller_count: 500, write: actors, commands: LOAD },
    Shape { name: "layers", smaller_count: 1000, write: layers, commands: LOAD },
    Shape { name: "stacked-layers", smaller_count: 1000, write: stacked_layers, commands: CHECK },
    Shape { name: "flags", smaller_count: 100, write: flags, commands: CHECK },
    Shape { name: "more-flags", smaller_count: 1000, write: flags, commands: CHECK },
    Shape { name: "wrong-items", smaller_count: 100_000, write: wrong_items, commands: CHECK },
    Shape { name: "empty-cutscenes", smaller_count: 100_000, write: empty_cutscenes, commands: CHECK },
    Shape { name: "unknown-keys", smaller_count: 5000, write: unknown_keys, commands: CHECK },
    Shape { name: "repeated-ids", smaller_count: 200, write: repeated_ids, commands: LOAD },
    Shape {
        name: "translated-lines",
        smaller_count: 5000,
        write: translated_lines,
        commands: &[
            "trace game --to 1",
            "trace game --to 1 --lang en",
            "check game",
            "strings game -o game/lang/en.po",
        ],
    },
    Shape {
        name: "edited-lines",
        smaller_count: 5000,
        write: edited_lines,
        commands: &["strings game -o game/lang/en.po"],
    },
];

/// `SHAPES=flags,layers` in the environment chooses among the shapes.
pub fn growth(folder: &Path) {
    let chosen = std::env::var("SHAPES").ok();
    let is_chosen =
        |shape: &&Shape| chosen.as_ref().is_none_or(|names| names.split(',').any(|name| name == shape.name));

    for shape in SHAPES.iter().filter(is_chosen) {
        let count = shape.smaller_count;
        let smaller = costs(folder, shape, count);
        let larger = costs(folder, shape, count * 10);

        println!("  {}, {count} and {}", shape.name, count * 10);
        for (command, (smaller, larger)) in shape.commands.iter().zip(smaller.iter().zip(larger)) {
            let verb = command.split(' ').next().unwrap();
            let times = larger.seconds / smaller.seconds.max(0.01);
            println!("    {verb:5} {smaller}; {larger}: {times:.1} times");
        }
    }
}

/// What each of a shape's commands costs at one size.
fn costs(parent: &Path, shape: &Shape, count: usize) -> Vec<Cost> {
    let folder = tempfile::tempdir_in(parent).unwrap();
    let game = folder.path().join("game");
    fs::create_dir(&game).unwrap();
    write_picture(&folder.path().join("picture.png"), 32, 18);
    fs::write(folder.path().join("input"), "").unwrap();

    (shape.write)(&game, count);
    shape.commands.iter().map(|command| cost(folder.path(), command, "input")).collect()
}

fn add_picture(game: &Path, name: &str) {
    fs::copy(game.join("../picture.png"), game.join(name)).unwrap();
}

fn write_script(game: &Path, index: usize, body: &str) {
    fs::write(game.join(format!("{index}.cues")), format!("*CUTSCENE: c{index}\n{body}\n*END_CUTSCENE\n")).unwrap();
}

fn repeated(count: usize, text: impl Fn(usize) -> String) -> String {
    (0..count).map(text).collect()
}

fn cutscene_showing(index: usize, path: &str) -> Value {
    json!({ "id": format!("c{index}"), "imageSegments": [{ "path": path, "endMs": 1000 }] })
}

fn files(game: &Path, count: usize) {
    for index in 0..count {
        let cutscene = json!({ "id": format!("c{index}"), "lines": [{ "text": "Да." }] });
        write_json(&game.join(format!("{index}.json")), &cutscene);
    }
}

fn scripts(game: &Path, count: usize) {
    fs::write(game.join("part.txt"), "Нет.").unwrap();
    for index in 0..count {
        write_script(game, index, "Да.\n*INCLUDE: part");
    }
}

/// Each file has a folder of its own, and names a picture of a common folder in the wrong case.
fn folders(game: &Path, count: usize) {
    fs::create_dir(game.join("art")).unwrap();
    for index in 0..count {
        add_picture(game, &format!("art/picture{index}.png"));
        fs::create_dir(game.join(index.to_string())).unwrap();
        let cutscene = cutscene_showing(index, &format!("../art/Picture{index}.png"));
        write_json(&game.join(format!("{index}/scene.json")), &cutscene);
    }
}

/// Each script names a picture beside it, without its ending.
fn assets(game: &Path, count: usize) {
    for index in 0..count {
        add_picture(game, &format!("picture{index}.png"));
        write_script(game, index, &format!("*BG: picture{index}\nДа."));
    }
}

/// Each file misspells a picture beside it.
fn missing_assets(game: &Path, count: usize) {
    for index in 0..count {
        add_picture(game, &format!("picture{index}.png"));
        write_json(&game.join(format!("{index}.json")), &cutscene_showing(index, &format!("pucture{index}.png")));
    }
}

fn lua_files(game: &Path, count: usize) {
    scripts(game, count);
    for index in 0..count {
        fs::write(game.join(format!("{index}.lua")), "function ring() end").unwrap();
    }
}

/// The cast has an actor for every ten scripts.
fn shared_cast(game: &Path, count: usize) {
    scripts(game, count);
    add_picture(game, "face.png");
    let actors: Value = (0..count / 10).map(|index| (format!("a{index}"), json!({ "image": "face" }))).collect();
    write_json(&game.join("cast.json"), &json!({ "actors": actors }));
}

fn write_loads(game: &Path, paths: impl Iterator<Item = String>) {
    let loads: String = paths.map(|path| format!("{}\n", json!({ "command": "load", "path": path }))).collect();
    fs::write(game.join("../input"), loads + "{\"command\": \"quit\"}\n").unwrap();
}

fn served_folder(game: &Path, count: usize) {
    files(game, count);
    write_loads(game, ["game".into()].into_iter());
}

fn served_files(game: &Path, count: usize) {
    files(game, count);
    write_loads(game, (0..count).map(|index| format!("game/{index}.json")));
}

fn dialogues(game: &Path, count: usize) {
    let line = json!({ "id": "a", "type": "Line", "text": "Да." });
    let dialogue = |index| json!({ "id": format!("d{index}"), "nodes": [line] });
    write_json(&game.join("all.json"), &json!({ "dialogues": (0..count).map(dialogue).collect::<Value>() }));
}

/// The cutscenes of one script, each with a picture and a variable of its own.
fn scenes(game: &Path, count: usize) {
    for index in 0..count {
        add_picture(game, &format!("picture{index}.png"));
    }
    let body = |index| format!("*VAR: v{index} = 0\n*BG: picture{index}\nДа.");
    let scene = |index| format!("*CUTSCENE: c{index}\n{}\n*END_CUTSCENE\n", body(index));
    fs::write(game.join("all.cues"), repeated(count, scene)).unwrap();
}

/// Each actor of one cutscene takes the place of the last.
fn actors(game: &Path, count: usize) {
    write_script(game, 0, &repeated(count, |index| format!("*ACTOR{index}, 2\nДа.\n")));
}

fn write_layers(game: &Path, layers: Value) {
    add_picture(game, "a.png");
    write_json(&game.join("all.json"), &json!({ "id": "a", "imageSegments": layers }));
}

/// A slide show with cross-fades.
fn layers(game: &Path, count: usize) {
    let slide = |ms| json!({ "path": "a.png", "startMs": ms, "endMs": ms + 140, "fadeInMs": 20, "fadeOutMs": 20 });
    write_layers(game, (0..count).map(|index| slide(index * 100)).collect());
}

/// Each layer stays to the end, where they all fade out.
fn stacked_layers(game: &Path, count: usize) {
    let end = count * 100 + 1000;
    let layer = |start| json!({ "path": "a.png", "startMs": start, "endMs": end, "fadeInMs": 20, "fadeOutMs": 20 });
    write_layers(game, (0..count).map(|index| layer(index * 100)).collect());
}

/// A menu sets each flag, and then a condition reads each.
fn flags(game: &Path, count: usize) {
    let declarations = repeated(count, |index| format!("*VAR: f{index} = false\n"));
    let yes = |index| format!("*CHOICE: Да\n*SET: f{index} = true\n*END_CHOICE");
    let menu = |index| format!("*ACTION_CHOICE\n{}\n*CHOICE: Нет\n*END_CHOICE\n*END_ACTION_CHOICE\n", yes(index));
    let conditions = repeated(count, |index| format!("*IF: f{index}\nДа.\n*END_IF\n"));
    write_script(game, 0, &(declarations + &repeated(count, menu) + &conditions));
}

fn wrong_items(game: &Path, count: usize) {
    let text = format!(r#"{{ "cutscenes": [{{ "id": "a", "lines": [{}] }}] }}"#, "1,".repeat(count));
    fs::write(game.join("all.json"), text).unwrap();
}

fn empty_cutscenes(game: &Path, count: usize) {
    // Without the first, the file would not be plainly content.
    let text = format!(r#"{{ "cutscenes": [{{ "id": "a" }}, {}] }}"#, "{},".repeat(count));
    fs::write(game.join("all.json"), text).unwrap();
}

fn unknown_keys(game: &Path, count: usize) {
    let lines = vec![json!({ "text": "Да.", "speeker": "Айгуль" }); count];
    write_json(&game.join("all.json"), &json!({ "id": "a", "lines": lines }));
}

fn repeated_ids(game: &Path, count: usize) {
    write_json(&game.join("all.json"), &json!({ "cutscenes": vec![json!({ "id": "a" }); count] }));
}

/// A script whose lines have one `verb`, and a catalogue of the same lines with another.
fn write_translated(game: &Path, count: usize, verb: &str, translated_verb: &str) {
    let line = |index, verb| format!("Поезд номер {index} {verb} на рассвете, и никто его не провожал.");
    write_script(game, 0, &repeated(count, |index| line(index, verb) + "\n"));

    let entry = |index| {
        let source = line(index, translated_verb);
        format!("msgctxt \"c0 | (narrator)\"\nmsgid \"{source}\"\nmsgstr \"Train {index} left at dawn.\"\n\n")
    };
    fs::create_dir(game.join("lang")).unwrap();
    fs::write(game.join("lang/en.po"), repeated(count, entry)).unwrap();
}

fn translated_lines(game: &Path, count: usize) {
    write_translated(game, count, "ушёл", "ушёл");
}

/// Every line has been edited since it was translated.
fn edited_lines(game: &Path, count: usize) {
    write_translated(game, count, "уходит", "ушёл");
}
