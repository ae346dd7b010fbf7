//! The text of a state: what it survives, what is refused, and that every release reads those of the earlier ones.

use crate::any_game::{IDS, any_game, seed_count};
use crate::damage::damaged;
use crate::inputs::Input;
use crate::runs::{line, load, play, read, restore, step};
use crate::story::content::{cutscene, script};
use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use cutscene::Library;
use fastrand::Rng;
use flate2::Compression;
use flate2::bufread::{ZlibDecoder, ZlibEncoder};
use serde_json::json;
use std::io::Read;
use std::path::Path;
use std::time::Duration;

const PREFIX: &str = "cutscene.1.";

fn unpacked(state: &str) -> Vec<u8> {
    let packed = URL_SAFE_NO_PAD.decode(state.strip_prefix(PREFIX).unwrap()).unwrap();
    let mut json = Vec::new();
    ZlibDecoder::new(&packed[..]).read_to_end(&mut json).unwrap();
    json
}

fn packed(json: &[u8]) -> String {
    let mut packed = Vec::new();
    ZlibEncoder::new(json, Compression::fast()).read_to_end(&mut packed).unwrap();
    PREFIX.to_owned() + &URL_SAFE_NO_PAD.encode(packed)
}

#[test]
fn a_state_survives_what_a_text_file_adds_to_it() {
    let project = cutscene("One. | Two.");
    let mut run = play(&project);
    read(&mut run, 1);
    let state = run.save().unwrap();
    assert!(state.chars().all(|letter| letter.is_ascii_alphanumeric() || "._-".contains(letter)), "{state}");

    let (start, end) = state.split_at(40);
    for kept in [format!("\u{feff}{state}\r\n"), format!("  {start}\n{end}"), format!("{state}\0\0")] {
        assert_eq!(line(&restore(&project, &kept).0), "Two.");
    }
}

#[test]
fn a_cut_changed_newer_foreign_or_swollen_state_is_refused_with_its_cause() {
    let project = cutscene("One.");
    let state = play(&project).save().unwrap();
    let middle = state.len() / 2;
    let other_letter = if &state[middle..=middle] == "A" { "B" } else { "A" };

    let cases = [
        (state[..middle].to_owned(), "damaged"),
        ([&state[..middle], other_letter, &state[middle + 1..]].concat(), "damaged"),
        (state.replace(PREFIX, "cutscene.2."), "newer player"),
        (String::new(), "not a state"),
        (r#"{ "version": 1 }"#.into(), "--save"),
        (packed(&vec![b' '; 17 << 20]), "16 MB"),
        (packed("[".repeat(100_000).as_bytes()), "damaged"),
    ];
    for (text, cause) in cases {
        let error = load(&project).restore(&text).err().unwrap().to_string();
        assert!(error.contains(cause), "{error}");
    }
}

/// The checksum stops an accident, so the damage is done inside it.
#[test]
fn a_forged_state_is_refused_or_plays_on_without_a_panic() {
    let mut restored_count = 0;
    for seed in 0..seed_count(18) {
        let rng = &mut Rng::with_seed(seed);
        let project = any_game(rng);
        let library = load(&project);
        let mut run = library.play(IDS[seed as usize % IDS.len()], seed).unwrap();
        for _ in 0..rng.usize(1..12) {
            Input::any(rng).apply_to(&mut run);
        }

        let json = unpacked(&run.save().unwrap());
        for attempt in 0..60 {
            println!("seed {seed}, attempt {attempt}");
            let Ok(mut run) = library.restore(&packed(&damaged(&json, rng))) else { continue };
            restored_count += 1;
            for ms in [0, 700, 5000] {
                // It may fail, as any run may.
                let _ = run.advance(Duration::from_millis(ms));
                let _ = run.choose(0);
                let _ = run.save();
                run.status();
                run.confirm();
            }
            let _ = run.seek(Duration::from_millis(300));
            run.skip();
        }
    }
    assert!(restored_count > 100, "{restored_count}");
}

#[test]
fn the_state_of_a_long_story_is_no_larger_than_that_of_a_short_one_with_a_full_backlog() {
    let project = script(
        "*VAR: n = 0 | *CUTSCENE: round | *SET: n += 1 | *CALL: note | Круг {n}. | *GOTO: round | *END_CUTSCENE",
    );
    project.write("scene.lua", "function note() calls = (calls or 0) + 1 cutscene.signal('noted', { calls }) end");
    let mut run = play(&project);
    let mut size_after = |line_count| {
        for _ in 0..line_count {
            step(&mut run, 3000);
            run.confirm();
        }
        run.save().unwrap().len()
    };

    let early = size_after(3000);
    let after_ten_hours = size_after(9000);
    assert!(after_ten_hours < early * 5 / 4 && after_ten_hours < 20_000, "{early}, then {after_ten_hours}");

    let (mut run, _) = restore(&project, &run.save().unwrap());
    assert_eq!((line(&run), &run.status()["t"]), (json!("Круг 12001."), &json!(36_000_000)));
    assert_eq!(read(&mut run, 1).only("signal")["params"], json!([12002]));
}

/// Each line of the file has a state, and what its run went on to tell. None of it may ever change.
#[test]
fn the_states_of_version_1_go_on_as_they_did() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/saves/version-1");
    let library = Library::load([folder.join("game")]).unwrap();
    let cases = std::fs::read_to_string(folder.join("states.txt")).unwrap();
    assert!(cases.lines().count() >= 6);

    for case in cases.lines() {
        let (state, expected) = case.split_once(' ').unwrap();
        let mut run = library.restore(state).unwrap();
        let mut told = Vec::new();
        for _ in 0..4 {
            let events = step(&mut run, 1500);
            told.extend(events.outline());
            told.extend(
                events.fields("line", "text").iter().chain(&events.fields("signal", "params")).map(ToString::to_string),
            );
            run.confirm();
            let _ = run.choose(0);
        }
        assert_eq!(told.join("; "), expected);
    }
}
