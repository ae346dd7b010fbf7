//! The figures of docs/performance.md that need no other player: `cargo bench`. Words after `--` choose parts, and
//! `CUTSCENE_BIN` another executable.

mod drawing;
mod editor;
mod game;
mod growth;
#[path = "../stage/large_arc.rs"]
mod large_arc;
mod measure;
mod paintings;
mod sound;
mod stories;
// Shared with the tests, which use the rest of it.
#[allow(dead_code, unused_imports)]
#[path = "../cli/support/mod.rs"]
mod support;

use std::path::Path;

/// Measures something in a folder of its own, and prints what it found.
type Part = fn(&Path);

const PARTS: &[(&str, Part)] = &[
    ("hand-over", drawing::hand_over),
    ("latest-frame", game::latest_frame),
    ("loads", game::loads),
    ("states", game::states),
    ("area", drawing::area),
    ("length", drawing::length),
    ("entrance", drawing::entrance),
    ("sprites", drawing::sprites),
    ("painting", paintings::painting),
    ("editor", editor::editor),
    ("demo", drawing::demo),
    ("mixing", sound::mixing),
    ("false-tones", sound::false_tones),
    ("story", stories::story),
    ("arc", stories::arc),
    ("growth", growth::growth),
];

fn main() {
    let chosen: Vec<_> = std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    for (name, part) in PARTS {
        if chosen.is_empty() || chosen.iter().any(|word| word == name) {
            println!("{name}");
            part(tempfile::tempdir().unwrap().path());
        }
    }
}
