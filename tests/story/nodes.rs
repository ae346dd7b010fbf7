//! The eight types of node, and the ports between them.

use crate::content::*;
use crate::support::Project;
use serde_json::{Value, json};

/// What is said after each of three choices, given these branches to the nodes `a`, `b` and `c`.
fn wired(branches: Value) -> Vec<String> {
    let choices = json!([{ "id": "1", "label": "One" }, { "id": "11", "label": "Two" }, { "id": "x-1" }]);
    let menu = node("menu", "dialogue", &[], json!({ "choices": choices, "branches": branches }));
    let project = story(&[menu, say("a", "z"), say("b", "z"), say("c", "z"), end("z")]);
    (0..3).map(|choice| said(&project, &format!("scene.json --choose {choice}")).concat()).collect()
}

#[test]
fn a_handle_names_its_port_bare_or_after_a_prefix() {
    let branch = |handle, target| json!({ "sourceHandle": handle, "targetNodeId": target, "label": "One" });
    assert_eq!(wired(json!([branch("choice-x-1", "a"), branch("choice-11", "b"), branch("1", "c")])), ["c", "b", "a"]);
}

#[test]
fn labels_are_matched_first_and_the_other_branches_fill_the_other_ports_in_order() {
    let branches = json!([{ "targetNodeId": "a" }, { "targetNodeId": "b" }, { "targetNodeId": "c", "label": "Two" }]);
    assert_eq!(wired(branches), ["a", "c", "b"]);
}

#[test]
fn a_false_branch_gives_way_to_the_next_and_an_unwired_port_ends_the_story() {
    let branch = |handle, target, when| json!({ "sourceHandle": handle, "targetNodeId": target, "condition": when });
    let branches = json!([branch("1", "a", "flag"), branch("1", "b", "!flag"), branch("11", "c", "flag")]);
    assert_eq!(wired(branches), ["b", "", ""]);
}

#[test]
fn the_first_true_arm_wins_and_else_takes_the_rest() {
    let mut test = branch_on("if", &["gold >= 80", "gold >= 40"], &["low", "high", "mid"]);
    test["branches"][0]["sourceHandle"] = "else".into();
    let project = story(&[test, say("high", "z"), say("mid", "z"), say("low", "z"), end("z")]);
    let taken = [90, 40, 39].map(|gold| said(&project, &format!("scene.json --set gold={gold}")).concat());
    assert_eq!(taken, ["high", "mid", "low"]);
}

#[test]
fn rolls_follow_their_weights_and_their_seed() {
    let project = story(&[
        branch_on("more", &["gold + steps < 2000"], &["roll", "z"]),
        roll("roll", &[3, 0, 1], &["often", "never", "seldom"]),
        set("often", "more", &[change("gold", "add", "1")]),
        set("seldom", "more", &[change("steps", "add", "1")]),
        say("never", "z"),
        end("z"),
    ]);
    let [one, again, other] = [1, 1, 2].map(|seed| project.trace(&format!("scene.json --seed {seed}")));
    assert!((1400..1600).contains(&last_variables(&one)["gold"].as_u64().unwrap()));
    assert!(one == again && one != other && texts(&one).is_empty());
}

#[test]
fn lines_show_names_and_variables_and_choices_follow_the_last_confirm() {
    let lines = json!([
        { "speaker": "alice", "text": "{gold} {alice.trust} {other} {", "durationMs": 300 },
        { "speaker": "A voice", "text": "Well?" },
    ]);
    let choices = json!([
        { "label": "Hidden", "condition": "flag" },
        { "label": "Take {gold}", "variableChanges": [change("gold", "add", "5")] },
    ]);
    let talk = node("talk", "dialogue", &["z", "z"], json!({ "dialogueLines": lines, "choices": choices }));
    let trace = story(&[talk, end("z")]).trace("scene.json");
    assert_eq!(trace.fields("line", "speaker"), ["Алиса", "A voice"]);
    assert_eq!(texts(&trace)[0], "0 10 {other} {");
    assert_eq!((trace.times("line"), trace.times("choices")), (vec![0, 300], vec![1300]));
    assert_eq!(trace.only("choices")["options"], json!(["Take 0"]));
    assert_eq!(last_variables(&trace)["gold"], 5);
}

#[test]
fn inline_options_play_their_lines_and_go_on_in_the_node() {
    let nod =
        json!({ "label": "Nod", "variableChanges": [change("gold", "set", "2")], "lines": [{ "text": "{gold}" }] });
    let brancher = json!({ "type": "brancher", "options": [{ "label": "Shrug" }, nod] });
    let lines = json!([{ "text": "before", "modifiers": [brancher] }, { "text": "after" }]);
    let project = story(&[node("talk", "dialogue", &["z"], json!({ "dialogueLines": lines })), end("z")]);
    assert_eq!(said(&project, "scene.json --choose 1"), ["before", "2", "after"]);
    assert_eq!(said(&project, "scene.json --choose 0"), ["before", "after"]);
}

#[test]
fn assignments_read_the_values_from_before_the_node_and_apply_in_order() {
    let changes = [
        change("gold", "set", "+= 4"),
        change("gold", "multiply", "3"),
        change("gold", "subtract", "gold + 1"),
        change("steps", "set", "= gold"),
        change("flag", "toggle", ""),
        json!({
            "variableId": "trust", "scope": "character", "characterId": "bob", "operation": "add", "expression": 2,
        }),
    ];
    let trace = story(&[set("set", "z", &changes), end("z")]).trace("scene.json");
    assert_eq!(Value::from(trace.fields("variable", "value")), json!([4, 12, 11, 0, true, 12]));
    assert_eq!(trace.fields("variable", "name")[5], "bob.trust");
}

#[test]
fn no_assignment_applies_if_one_fails() {
    let project =
        story(&[set("share", "z", &[change("steps", "set", "1"), change("gold", "set", "1 / gold")]), end("z")]);
    let outcome = project.run("trace scene.json").exits_with(1).says(&["division by zero", "`share`"]);
    assert!(!outcome.text().contains("\"event\":\"variable\""));
}

#[test]
fn a_node_that_may_not_be_entered_is_passed_over_with_its_actions() {
    let mut guarded = say("guarded", "next");
    guarded["enterConditions"] = json!([{ "expression": "true" }, { "expression": "flag" }]);
    guarded["variableActions"] = json!([change("gold", "set", "7")]);
    let project = story(&[guarded, say("next", "z"), end("z")]);
    let [closed, open] = ["false", "true"].map(|flag| project.trace(&format!("scene.json --set flag={flag}")));
    assert_eq!((texts(&closed).concat(), &last_variables(&closed)["gold"]), ("next".into(), &json!(0)));
    assert_eq!((texts(&open).concat(), &last_variables(&open)["gold"]), ("guardednext".into(), &json!(7)));
}

#[test]
fn a_true_link_wins_plain_links_are_offered_and_each_entry_resets_episode_variables() {
    let count = set("count", "out", &[change("gold", "add", "1"), change("steps", "add", "1")]);
    let links = json!([
        { "targetEpisodeId": "left", "label": "Left" },
        { "targetEpisodeId": "one", "condition": "gold < 2" },
        { "targetEpisodeId": "right" },
    ]);
    let project = Project::with(saga(&[
        episode("one", &[count, link("out", links)]),
        episode("left", &[end("z")]),
        episode("right", &[link("out", json!([{ "targetEpisodeId": "left" }]))]),
    ]));
    let trace = project.trace("scene.json --choose 1");
    assert_eq!(trace.fields("episode", "id"), ["one", "one", "right", "left"]);
    assert_eq!(trace.only("choices")["options"], json!(["Left", "right"]));
    assert_eq!(trace.fields("variable", "value"), [1, 1, 2, 1]);
    assert_eq!(project.trace("scene.json --episode right").fields("episode", "id"), ["right", "left"]);
    project.run("trace scene.json --episode rigth").says(&["right"]);
}

#[test]
fn events_sound_call_and_block_and_the_rest_go_to_the_game() {
    let actions = [
        ("play_bgm", json!({ "track": "theme.ogg" })),
        ("play_sfx", json!({ "sound": "bell.ogg" })),
        ("wait", json!({ "duration": "0.5" })),
        ("call", json!({ "function": "pay" })),
        ("play_cutscene", json!({ "id": "shot" })),
        ("stop_bgm", Value::Null),
        ("unlock_achievement", json!({ "id": "first" })),
    ];
    let actions = actions.map(|(kind, params)| json!({ "eventType": kind, "params": params }));
    let project = story(&[node("do", "event", &["z"], json!({ "eventActions": actions })), end("z")]);
    project.write("scene.lua", "function pay() cutscene.set('gold', 3) end");
    let trace = project.json("shot.json", json!([{ "id": "shot", "durationMs": 200 }])).trace("scene.json shot.json");
    assert_eq!(trace.fields("audio", "action")[..3], ["play", "play", "stop"]);
    assert_eq!(trace.fields("audio", "channel")[..3], ["music", "sound", "music"]);
    assert_eq!((trace.times("started"), trace.times("signal")), (vec![0, 500], vec![700]));
    assert_eq!(trace.only("signal")["params"], json!({ "id": "first" }));
    assert_eq!(last_variables(&trace)["gold"], 3);
}

#[test]
fn an_editors_nulls_notes_and_comments_pass_a_strict_check() {
    let fields = json!({
        "title": null, "position": { "x": 1, "y": 2 }, "folderId": null, "metadata": {}, "note": "", "choices": null,
        "dialogueLines": [{ "id": null, "text": "hello", "speaker": null, "modifiers": null }], "assignments": [],
        "sceneTemplateId": null, "slotAssignments": null, "enterConditions": null, "variableActions": null,
    });
    let comment = node("memo", "comment", &[], json!({ "note": "never said" }));
    let project = story(&[node("talk", "dialogue", &["z"], fields), comment, end("z")]);
    project.run("check --strict scene.json").succeeds();
    assert_eq!(said(&project, "scene.json"), ["hello"]);
}

#[test]
fn each_broken_story_is_refused_with_its_cause_and_its_place() {
    let hidden = node("shut", "dialogue", &["z"], json!({ "choices": [{ "label": "No", "condition": "flag" }] }));
    let with = |fields| node("a", "dialogue", &["z"], fields);
    let cases = [
        (say("a", "zz"), "`zz`"),
        (say("z", "z"), "`z`"),
        (say("a", "memo"), "comment"),
        (node("a", "dialog", &["z"], json!({})), "dialogue"),
        (node("a", "start", &["z"], json!({})), "second start"),
        (link("a", json!([{ "targetEpisodeId": "two" }])), "`two`"),
        (roll("a", &[0], &["z"]), "weight"),
        (set("a", "z", &[change("gold", "toggle", "")]), "type mismatch"),
        (set("a", "z", &[json!({ "variableId": "trust", "scope": "character", "expression": "1" })]), "characterId"),
        (set("a", "z", &[json!({ "variableId": "gold", "scope": "episode", "expression": "1" })]), "scope"),
        (with(json!({ "sceneTemplateId": "inn" })), "`inn`"),
        (with(json!({ "slotAssignments": { "left": "bob" } })), "`left`"),
        (hidden, "every choice is hidden at `shut`"),
        (set("spin", "spin", &[]), "`spin` → `spin`"),
    ];
    for (broken, cause) in cases {
        let project = story(&[broken, node("memo", "comment", &[], json!({})), end("z")]);
        project.run("trace scene.json").exits_with(1).says(&[cause, "scene.json:"]);
    }
    let headless = Project::with(saga(&[json!({ "id": "one", "nodes": [end("z")] })]));
    headless.run("trace scene.json").exits_with(1).says(&["no start node"]);
}

#[test]
fn a_speaker_is_found_whatever_space_is_around_their_id() {
    let line = node("talk", "dialogue", &["z"], json!({ "dialogueLines": [{ "speaker": " alice ", "text": "Hi." }] }));
    assert_eq!(story(&[line, end("z")]).trace("scene.json").only("line")["speaker"], "Алиса");
}
