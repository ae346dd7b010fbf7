//! Text files as Windows, editors and hands leave them give what the clean ones do, in every format.

use crate::samples::{self, RUNS, script};
use crate::support::{Project, commented_json};
use encoding_rs::{SHIFT_JIS, WINDOWS_1251, WINDOWS_1252};
use serde_json::{Value, json};
use unicode_normalization::UnicodeNormalization;

type Save = fn(&str) -> Vec<u8>;

/// How to save a text, by the name of the habit.
const HABITS: [(&str, Save); 7] = [
    ("a byte order mark", |text| format!("\u{feff}{text}").into()),
    ("UTF-16LE", |text| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect()),
    ("UTF-16BE", |text| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_be_bytes).collect()),
    ("CRLF", |text| text.replace('\n', "\r\n").into()),
    ("CR", |text| text.replace('\n', "\r").into()),
    ("no-break indentation", |text| text.replace("\n ", "\n\u{a0}\u{a0}").into()),
    ("Windows-1251", |text| WINDOWS_1251.encode(text).0.into()),
];

#[track_caller]
fn assert_plays_as_clean(project: &Project, habit: &str) {
    let clean = samples::clean();
    for run in RUNS {
        assert_eq!(project.trace(run), clean.trace(run), "{run} with {habit}");
    }
}

#[test]
fn every_format_reads_the_same_in_any_encoding_with_any_line_ends() {
    for (habit, save) in HABITS {
        assert_plays_as_clean(&samples::saved_as(|_, text| save(text)), habit);
    }
}

#[test]
fn a_letter_typed_as_two_code_points_is_one() {
    let decomposed = |name: &str, text: &str| if name.ends_with(".lua") { text.into() } else { text.nfd().collect() };
    assert_plays_as_clean(&samples::saved_as(|name, text| String::into_bytes(decomposed(name, text))), "NFD");
}

#[test]
fn every_json_format_takes_comments_and_trailing_commas() {
    let project = samples::saved_as(|name, text| match name.ends_with(".json") {
        true => format!("// a draft\n{}, /* more to come */ }}", text.trim_end().strip_suffix('}').unwrap()).into(),
        false => text.into(),
    });
    assert_plays_as_clean(&project, "comments");
}

/// Keys in capitals, and numbers and truth values as text. What the writer named is left as it is.
fn respelt(json: Value, under: &str) -> Value {
    let own_names = ["actors", "expressions", "animations", "icons", "slots", "slotAssignments", "events", "with"];
    let key = |key: &str| if own_names.contains(&under) { key.into() } else { key.replace('_', "-").to_uppercase() };
    match json {
        _ if ["default", "params"].contains(&under) => json,
        Value::Object(members) => members.into_iter().map(|(name, json)| (key(&name), respelt(json, &name))).collect(),
        Value::Array(items) => items.into_iter().map(|item| respelt(item, "")).collect(),
        Value::String(name) if ["type", "nodeType", "easing", "scope"].contains(&under) => name.to_uppercase().into(),
        Value::Number(_) | Value::Bool(_) => json.to_string().into(),
        _ => json,
    }
}

#[test]
fn every_json_format_takes_keys_in_any_case_and_numbers_as_text() {
    let project = samples::saved_as(|name, text| match name.ends_with(".json") {
        true => respelt(commented_json(text), "").to_string().into(),
        false => text.into(),
    });
    assert_plays_as_clean(&project, "respelt keys");
}

#[test]
fn a_save_that_an_editor_has_written_again_still_resumes() {
    let project = samples::clean();
    project.trace("lighthouse.json --save clean.json --to 9000");
    let save = String::from_utf8(project.read("clean.json")).unwrap();
    let resumed = project.trace("lighthouse.json --save clean.json");
    for (habit, write) in HABITS {
        assert_eq!(project.write("a.json", write(&save)).trace("lighthouse.json --save a.json"), resumed, "{habit}");
    }
}

#[test]
fn a_code_page_is_named_in_a_warning() {
    let samples = [
        (WINDOWS_1251, "Windows-1251", "Привет"),
        (WINDOWS_1252, "Windows-1252", "Déjà vu"),
        (WINDOWS_1252, "Windows-1252", "Größe"),
        (SHIFT_JIS, "Shift_JIS", "こんにちは、世界"),
    ];
    for (page, name, text) in samples {
        let project = Project::new();
        project.write("a.cues", page.encode(&script(text)).0).run("trace a.cues").succeeds().says(&[name]);
        assert_eq!(project.trace("a.cues").only("line")["text"], text);
    }
}

#[test]
fn utf_16_without_a_byte_order_mark_gets_a_message() {
    let bytes: Vec<_> = script("Привет").encode_utf16().flat_map(u16::to_le_bytes).collect();
    Project::new().write("a.cues", bytes).run("trace a.cues").exits_with(1).says(&["a.cues", "UTF-16", "in UTF-8"]);
}

#[test]
fn the_warning_about_a_code_page_points_at_the_first_byte_that_is_not_utf_8() {
    let bytes = ["*CUTSCENE\nПривет\n".as_bytes(), b"\x97\n*END_CUTSCENE\n"].concat();
    Project::new().write("a.cues", bytes).run("trace a.cues").says(&["not UTF-8", "a.cues:3:1"]);
}

#[test]
fn carets_stand_under_their_place_after_wide_letters() {
    let project = Project::new();
    let said = project.write("a.json", r#"{"id": "世界", "durationMs": -1}"#).run("trace a.json").exits_with(1).stderr;
    let carets = said.lines().find(|line| line.contains('^')).unwrap();
    assert_eq!(carets, format!("  │ {}^^", " ".repeat(r#"{"id": "....", "durationMs": "#.len())));
}

#[test]
fn the_code_page_of_a_required_lua_file_is_named_too() {
    let project = Project::new();
    project.write("a.cues", script("*CALL: greet")).write("words.lua", WINDOWS_1251.encode("return 'Привет'").0);
    let trace = project.write("a.lua", "function greet() cutscene.signal(require('words')) end").trace("a.cues");
    assert_eq!(trace.only("signal")["name"], "Привет");
    let warning = trace.only("warning")["message"].to_string();
    assert!(warning.contains("words.lua") && warning.contains("Windows-1251"), "{warning}");
}

#[test]
fn a_decimal_comma_is_an_error_that_shows_the_point() {
    let project = Project::with(json!({ "id": "a", "durationMs": "1,5" }));
    project.write("wait.cues", script("*WAIT: 1,5")).write("set.cues", script("*VAR: gold = 1,5"));
    for file in ["scene.json", "wait.cues", "set.cues"] {
        project.run(&format!("trace {file}")).exits_with(1).says(&["write 1.5"]);
    }
}

#[test]
fn of_one_key_given_twice_the_last_wins_and_both_places_are_named() {
    let project = Project::new();
    project.write("a.json", "{ \"id\": \"a\",\n\"durationMs\": 1,\n\"duration_ms\": 2 }");
    project.run("trace a.json").succeeds().says(&["a.json:2:1", "a.json:3:1"]);
    assert_eq!(project.trace("a.json").times("finished"), [2]);
}

#[test]
fn spaces_around_a_name_do_not_make_it_another() {
    let project = samples::saved_as(|_, text| text.replace(r#""holder": "guard""#, r#""holder": " guard ""#).into());
    assert_ne!(project.read("parcel.json"), samples::clean().read("parcel.json"));
    assert_plays_as_clean(&project, "spaces");
}

#[test]
fn a_path_is_found_whatever_its_case_and_composition_unless_two_files_fit() {
    let project = Project::with(json!({ "id": "a", "imageSegments": [{ "path": "Art\\Май.PNG", "endMs": 1 }] }));
    let decomposed: String = "art/май.png".nfd().collect();
    project.plain(&decomposed, [0; 3]).run("list scene.json").succeeds();
    assert!(project.run("check scene.json").succeeds().text().contains(&decomposed));
    let twice = project.plain("art/МАЙ.png", [0; 3]).run("check scene.json").exits_with(1).text();
    assert!(twice.contains(&decomposed) && twice.contains("art/МАЙ.png"), "{twice}");
}

#[test]
fn a_mismatch_that_comes_from_a_default_in_quotes_says_so() {
    for usage in ["*SET: gold += 1", "*IF: gold > 0\n*END_IF", "*IF: rich\n*END_IF"] {
        let project = Project::new();
        project.write("a.cues", script(&format!("*VAR: gold = \"0\"\n*VAR: rich = \"false\"\n{usage}")));
        project.run("trace a.cues").exits_with(1).says(&["is a text", "without quotes"]);
    }
}
