//! `graph`, as SVG and as DOT.

use crate::content::*;
use crate::support::Project;
use serde_json::json;

const HOSTILE: &str = "</text>\"];&\\";

fn drawn(project: &Project, arguments: &str, kind: &str) -> String {
    project.run(&format!("graph {arguments} -o out.{kind}")).succeeds();
    String::from_utf8(project.read(&format!("out.{kind}"))).unwrap()
}

fn two_episodes(words: &str) -> Project {
    let talk = node(
        "talk",
        "dialogue",
        &["if"],
        json!({ "title": words, "dialogueLines": [{ "speaker": "alice", "text": words }] }),
    );
    let mut first = episode(
        "one",
        &[
            talk,
            branch_on("if", &["flag"], &["roll", "set"]),
            roll("roll", &[1], &["set"]),
            set("set", "do", &[change("gold", "add", "1")]),
            node("do", "event", &["out"], json!({})),
            node("memo", "comment", &[], json!({ "note": words })),
            link("out", json!([{ "targetEpisodeId": "two", "label": words }])),
        ],
    );
    (first["name"], first["description"]) = (words.into(), "At dusk".into());
    Project::with(saga(&[first, episode("two", &[end("z")])]))
}

#[test]
fn an_episode_has_each_type_of_node_in_its_own_colour() {
    let project = two_episodes("Hello");
    for kind in ["svg", "dot"] {
        let diagram = drawn(&project, "scene.json --episode one", kind);
        for colour in ["22c55e", "ef4444", "3b82f6", "f59e0b", "8b5cf6", "06b6d4", "ec4899", "6b7280"] {
            assert!(diagram.contains(colour), "no {colour} in {diagram}");
        }
    }
    assert_eq!(drawn(&project, "scene.json --episode one", "dot").matches("->").count(), 8);
}

#[test]
fn the_tree_shows_episodes_with_their_descriptions_characters_and_links() {
    let project = two_episodes("Hello");
    let svg = drawn(&project, "scene.json", "svg");
    assert!(["Hello", "At dusk", "Алиса", "two"].iter().all(|words| svg.contains(words)), "{svg}");
    assert_eq!(drawn(&project, "scene.json", "dot").matches("->").count(), 1);
}

#[test]
fn a_script_is_drawn_with_a_link_for_each_goto_and_each_running_on() {
    let project =
        script("*CUTSCENE | *GOTO: c | *END_CUTSCENE | *CUTSCENE | *END_CUTSCENE | *CUTSCENE: c | *END_CUTSCENE");
    let dot = drawn(&project, "scene.cues", "dot");
    assert_eq!((dot.matches("->").count(), dot.matches("GOTO").count()), (2, 1));
}

#[test]
fn hostile_titles_stay_text() {
    let project = two_episodes(HOSTILE);
    for arguments in ["scene.json", "scene.json --episode one"] {
        let svg = drawn(&project, arguments, "svg");
        assert!(svg.contains("&lt;/text") && !svg.contains("&\\"), "{svg}");
        assert_eq!(svg.matches("<text").count(), svg.matches("</text>").count());
        let dot = drawn(&project, arguments, "dot").replace("\\\\", "").replace("\\\"", "");
        let outside_quotes: String = dot.split('"').step_by(2).collect();
        assert!(dot.contains("/text") && !outside_quotes.contains("/text") && !outside_quotes.contains('&'), "{dot}");
    }
}

#[test]
fn an_event_card_tells_of_effects_and_of_what_is_stopped_or_hidden() {
    let flash = json!({ "eventType": "screen_effect", "params": { "effect": "flash" } });
    let actions = json!([flash, { "eventType": "stop_bgm" }, { "eventType": "hide_image" }]);
    let project = story(&[node("do", "event", &["z"], json!({ "eventActions": actions })), end("z")]);
    let svg = drawn(&project, "scene.json --episode one", "svg");
    assert!(["effect flash", "stop the music", "hide the image"].iter().all(|words| svg.contains(words)), "{svg}");
}

/// The arrows from a cutscene of these lines, which `next`, `a` and `b` follow, each as `target: label`.
fn arrows_from(lines: &str) -> Vec<String> {
    let ids = ["one", "next", "a", "b"];
    let others = ids[1..].iter().map(|id| format!(" | *CUTSCENE: {id} | *STOP | *END_CUTSCENE")).collect::<String>();
    let project = script(&format!("*VAR: n = 0 | *CUTSCENE: one | {lines} | *END_CUTSCENE{others}"));

    let describe = |statement: &str| {
        let (target, rest) = statement.split_once("-> n")?.1.split_once(" [label=\"")?;
        Some(format!("{}: {}", ids[target.parse::<usize>().ok()?], rest.split_once('"')?.0))
    };
    drawn(&project, "scene.cues", "dot").lines().filter_map(describe).collect()
}

/// A menu that asks so many times, of options that are each a label and its lines.
fn asking(times: u32, options: &[&str]) -> String {
    let choices: String = options.iter().map(|option| format!("*CHOICE: {option} | *END_CHOICE | ")).collect();
    format!("*ACTION_CHOICE: {times} | {choices}*END_ACTION_CHOICE")
}

#[test]
fn a_scripts_arrows_bear_the_options_and_conditions_that_lead_there() {
    assert_eq!(arrows_from(&asking(1, &["Left | *GOTO: a", "Right | *GOTO: b"])), ["a: Left", "b: Right"]);
    assert_eq!(arrows_from(&asking(1, &[" | Go | *GOTO: a", "Stay", "Sit"])), ["a: Go", "next: Stay / Sit"]);
    assert_eq!(arrows_from(&asking(1, &["Pay | *WHEN: n > 0 | *GOTO: a", "Die | *STOP"])), ["a: Pay · n > 0"]);
    assert_eq!(arrows_from("*IF: n > 1 | *GOTO: a | *END_IF | *GOTO: b"), ["a: n > 1", "b: otherwise"]);
    assert_eq!(arrows_from("*IF: n > 1 | *STOP | *ELIF: n > 0 | *GOTO: a | *ELSE | *STOP | *END_IF"), ["a: n > 0"]);

    let inner = asking(1, &["Up | *GOTO: a", "Down"]);
    let outer = asking(1, &[&format!("In | {inner}"), "Out | *GOTO: b"]);
    assert_eq!(arrows_from(&outer), ["a: In · Up", "b: Out", "next: In · Down"]);
}

#[test]
fn a_script_has_no_arrow_for_a_way_that_cannot_be_taken() {
    assert_eq!(arrows_from("*STOP | *GOTO: a | never"), [""; 0]);
    assert_eq!(arrows_from("*GOTO: a | *GOTO: b | never"), ["a: GOTO"]);
    assert_eq!(arrows_from("*IF: false | *GOTO: a | *END_IF"), ["next: "]);
    assert_eq!(arrows_from("*IF: true | *GOTO: a | *ELSE | *GOTO: b | *END_IF"), ["a: true"]);
    assert_eq!(arrows_from(&asking(2, &["Go | *GOTO: a", "Look"])), ["a: Go"]);
    assert_eq!(arrows_from(&asking(2, &["Go | *GOTO: a", "Out | *BREAK | *GOTO: b"])), ["a: Go", "next: Out"]);
}

#[test]
fn a_control_character_parts_words_as_a_space_does() {
    let project = two_episodes("one\ttwo\u{1f}three");
    for kind in ["svg", "dot"] {
        let diagram = drawn(&project, "scene.json --episode one", kind);
        assert!(diagram.contains("one two three") && !diagram.contains("onetwo") && !diagram.contains("twothree"));
    }
}
