//! Content that is large in one way or another needs little memory, and its report stays short.

use crate::confined::with_memory;
use crate::samples::script;
use crate::support::Project;
use serde_json::{Value, json};

/// How many errors `check` lists, and how many warnings.
const MOST_LISTED: usize = 400;

fn repeated(count: usize, text: impl Fn(usize) -> String) -> String {
    (0..count).map(text).collect()
}

fn findings(report: &str) -> Vec<Value> {
    report.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn of_a_million_wrong_items_the_first_are_listed() {
    let project = Project::new();
    project.write("a.json", format!("{{ \"id\": \"a\", \"lines\": [{}] }}", "1,\n".repeat(1_000_000)));

    let listed = findings(&with_memory(&project, 200, "check a.json --json").exits_with(1).text());
    let (last, first) = listed.split_last().unwrap();
    assert_eq!(first[0]["code"], "limit");
    assert!(first[1..].iter().map(|finding| finding["line"].as_u64().unwrap()).eq(1..MOST_LISTED as u64));
    assert_eq!(last["code"], "more-findings");
    assert_eq!(last["severity"], "error");
}

#[test]
fn a_million_wrong_objects_of_any_kind_are_checked_in_little_memory() {
    let project = Project::new();
    let empty = "{},".repeat(1_000_000);
    for file in [
        format!("{{ \"cutscenes\": [{}] }}", repeated(1_000_000, |id| format!("{{\"id\":{id},\"lines\":1}},"))),
        format!("{{ \"cutscenes\": [{empty}] }}"),
        format!("{{ \"nodes\": [{empty}] }}"),
        format!("{{ \"episodes\": [{empty}] }}"),
        format!("{{ \"episodes\": {{ \"id\": \"a\", \"nodes\": [{empty}] }} }}"),
        format!("{{ \"dialogues\": {{ \"id\": \"a\", \"nodes\": [{empty}] }} }}"),
        format!("{{ \"instances\": [{empty}] }}"),
    ] {
        let told = with_memory(project.write("a.json", &file), 500, "check a.json").exits_with(1).text();
        assert!(told.contains("10,000 errors") && told.contains("more than 400 errors"), "{}", &file[..20]);
    }
}

#[test]
fn no_number_of_warnings_hides_an_error_or_fails_a_check() {
    let mut lines = vec![json!({ "text": "Да.", "mood": 1 }); 3000];
    let project = Project::with(json!({ "id": "a", "lines": lines }));
    assert!(project.run("check scene.json").succeeds().text().contains("0 errors and more than 400 warnings"));
    project.run("check scene.json --strict").exits_with(1);

    lines.push(json!({ "text": "Нет.", "durationMs": -1 }));
    project.json("scene.json", json!({ "id": "a", "lines": lines }));
    let report = project.run("check scene.json").exits_with(1).text();
    assert!(report.contains("cannot be negative") && report.contains("1 error and more than 400 warnings"));
    project.run("trace scene.json").exits_with(1).says(&["cannot be negative"]);
}

#[test]
fn as_many_findings_as_are_listed_have_no_word_of_more() {
    let project = Project::with(json!({ "id": "a", "lines": vec![1; MOST_LISTED] }));
    assert_eq!(findings(&project.run("check scene.json --json").exits_with(1).text()).len(), MOST_LISTED);
}

#[test]
fn one_id_used_thousands_of_times_needs_little_memory() {
    let project = Project::with(json!({ "cutscenes": vec![json!({ "id": "a" }); 3000] }));
    assert!(with_memory(&project, 100, "check scene.json").exits_with(1).text().contains("is used twice"));
}

#[test]
fn a_slip_gets_its_hint_among_thousands_of_files() {
    let layer = |index: usize| json!({ "path": format!("pitcure{}.png", index * 100), "endMs": 1 });
    let project = Project::with(json!({ "id": "a", "imageSegments": (0..50).map(layer).collect::<Value>() }));
    for index in 0..5000 {
        project.write(&format!("picture{index}.png"), "");
    }
    assert_eq!(project.run("check scene.json").exits_with(1).text().matches("did you mean `picture").count(), 50);
}

#[test]
fn scripts_share_the_memory_of_their_cast_and_each_has_its_faults() {
    let faces: Value = (0..20).map(|index| (format!("face{index}"), json!("face"))).collect();
    let actors: Value = (0..100).map(|index| (format!("a{index}"), json!({ "expressions": faces }))).collect();
    let project = Project::new();
    project.plain("face.png", [0; 3]).json("cast.json", json!({ "actors": actors }));
    for index in 0..600 {
        project.write(&format!("{index}.cues"), "*CUTSCENE\n*A1, 2, face3\nДа.\n*END_CUTSCENE");
    }
    with_memory(&project, 100, "check --strict .").succeeds();

    project.json("cast.json", json!({ "actors": { "a1": { "speed": "fast" } } }));
    project.run("trace . --id 599").exits_with(1).says(&["cast.json", "speed"]);
}

/// Menus that each may do `effect` and set a flag, and then conditions that read the flags.
fn flags(count: usize, effect: &str) -> String {
    let declarations = repeated(count, |index| format!("*VAR: f{index} = false\n"));
    let yes = |index| format!("*CHOICE: Да\n*SET: f{index} = true\n{effect}\n*END_CHOICE");
    let menu = |index| format!("*ACTION_CHOICE\n{}\n*CHOICE: Нет\n*END_CHOICE\n*END_ACTION_CHOICE\n", yes(index));
    declarations + &repeated(count, menu) + &repeated(count, |index| format!("*IF: f{index}\nДа.\n*END_IF\n"))
}

/// Gives the variable `text` half a megabyte.
fn long_text() -> String {
    format!("*VAR: text = \"x\"\n{}", "*SET: text += text\n".repeat(19))
}

#[track_caller]
fn assert_explored_in_bounds(body: &str) {
    let report = with_memory(Project::new().write("a.cues", script(body)), 450, "check a.cues").succeeds().text();
    assert!(report.contains("exploring stopped at its bound"), "{report}");
}

#[test]
fn a_thousand_flags_are_explored_in_bounded_memory() {
    assert_explored_in_bounds(&flags(1000, ""));
}

#[test]
fn variables_that_no_play_changes_do_not_count_against_the_bound() {
    let unused = repeated(5000, |index| format!("*VAR: unused{index} = 0\n"));
    let project = Project::new();
    project.write("a.cues", script(&(unused + &flags(11, "") + "*IF: f0 && !f0\nНет.\n*END_IF")));
    assert!(with_memory(&project, 100, "check a.cues").succeeds().text().contains("is never true"));
}

#[test]
fn plays_with_long_texts_are_explored_in_bounded_memory() {
    assert_explored_in_bounds(&(long_text() + &flags(30, "*SET: text += \"y\"")));

    let copies = repeated(1000, |index| format!("*VAR: copy{index} = \"\"\n*SET: copy{index} = text\n"));
    assert_explored_in_bounds(&(long_text() + &copies));
}

#[test]
fn plays_with_many_portraits_are_explored_in_bounded_memory() {
    assert_explored_in_bounds(&(repeated(200, |index| format!("*ACTOR{index}, sad\n")) + &flags(30, "")));
}

#[test]
fn a_text_that_is_filled_in_or_joined_may_have_1_mb() {
    let menu = |labels: &str| format!("*ACTION_CHOICE\n{labels}*END_ACTION_CHOICE");
    let too_long = [
        "{text}".repeat(20),
        menu(&format!("*CHOICE: {}\n*END_CHOICE\n", "{text}".repeat(20))),
        menu(&"*CHOICE: {text}\n*END_CHOICE\n".repeat(20)),
        "*SET: text += text + text".into(),
    ];
    for body in too_long {
        let project = Project::new();
        project.write("a.cues", script(&(long_text() + &body)));
        with_memory(&project, 100, "trace a.cues").exits_with(1).says(&["a.cues:22", "1 MB", "shorter"]);
        assert!(with_memory(&project, 100, "check a.cues").succeeds().text().contains("1 MB"));
    }

    Project::new().write("a.cues", script(&(long_text() + "{text}{text}"))).trace("a.cues");
}
