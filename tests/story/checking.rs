//! What `check` finds by playing every way, and the routes that it prints.

use crate::content::*;
use crate::support::{Project, Trace};
use serde_json::json;

/// Each as `code: message`.
fn findings(project: &Project, file: &str) -> Vec<String> {
    let found = Trace::parse(&project.run(&format!("check --json {file}")).succeeds().stdout).0;
    found.iter().map(|each| format!("{}: {}", each["code"].as_str().unwrap(), each["message"])).collect()
}

#[track_caller]
fn assert_finds(project: &Project, file: &str, expected: &[(&str, &str)]) {
    let found = findings(project, file);
    for (code, words) in expected {
        assert!(found.iter().any(|each| each.starts_with(code) && each.contains(words)), "no {code} in {found:#?}");
    }
    assert_eq!(found.len(), expected.len(), "{found:#?}");
}

#[test]
fn an_arm_that_an_earlier_one_shadows_is_found_with_the_ending_behind_it() {
    let test = branch_on("if", &["gold > 1", "gold > 2"], &["z", "lost", "z"]);
    let project = story(&[set("pay", "if", &[change("gold", "set", "5")]), test, end("lost"), end("z")]);
    assert_finds(&project, "scene.json", &[("never-taken", "gold > 2"), ("unreachable", "the ending `lost`")]);
    project.run("check --strict scene.json").exits_with(1);
}

#[test]
fn ports_without_branches_and_branches_without_ports_are_found() {
    let mut spare = ask("spare", &["bare", "z"]);
    spare["branches"] = to(&["bare", "z", "z"]);
    let project = story(&[spare, branch_on("bare", &["true"], &["z"]), end("z")]);
    assert_finds(&project, "scene.json", &[("spare-branch", "`spare`"), ("unwired-port", "`Else`")]);
}

#[test]
fn a_menu_that_can_be_empty_and_a_loop_with_no_way_out_are_found() {
    let shut = node("shut", "dialogue", &["z"], json!({ "choices": [{ "label": "Go", "condition": "flag" }] }));
    let open = set("open", "shut", &[change("flag", "toggle", "")]);
    let project = story(&[ask("fork", &["open", "shut", "round"]), open, shut, say("round", "round"), end("z")]);
    assert_finds(&project, "scene.json", &[("no-choice", "`shut`"), ("endless-loop", "`round`")]);
}

#[test]
fn a_division_by_zero_on_one_way_only_is_found_whichever_way_that_is() {
    for ways in [["pay", "wait"], ["wait", "pay"]] {
        let share = set("share", "z", &[change("steps", "set", "1 / gold")]);
        let pay = set("pay", "wait", &[change("gold", "set", "2")]);
        let project = story(&[ask("fork", &ways), pay, ask("wait", &["share"]), share, end("z")]);
        assert_finds(&project, "scene.json", &[("run", "division by zero at `share`")]);
        project.trace(&format!("scene.json {}", routes(&project, "scene.json")[0].1));
    }
}

#[test]
fn a_choice_whose_condition_fails_is_found_and_no_route_leads_past_it() {
    let choices = json!([{ "label": "Share", "condition": "1 / gold > 0" }, { "label": "Go" }]);
    let project = story(&[node("menu", "dialogue", &["z", "z"], json!({ "choices": choices })), end("z")]);
    assert_finds(&project, "scene.json", &[("run", "division by zero at `menu`")]);
    assert_eq!(routes(&project, "scene.json"), []);
}

#[test]
fn a_variable_that_lua_or_the_game_may_set_is_not_taken_for_a_constant() {
    let project = cutscene("*VAR: won = false | *IF: won | hurrah | *END_IF");
    assert_finds(&project, "scene.cues", &[]);
    let project = cutscene("*VAR: won = false | *SET: won = false | *CALL: win | *IF: won | hurrah | *END_IF");
    assert_finds(&project, "scene.cues", &[("never-taken", "won"), ("unreachable", "line 6")]);
    assert_finds(project.write("scene.lua", "function win() cutscene.set('won', true) end"), "scene.cues", &[]);
}

#[test]
fn a_story_without_end_of_states_is_explored_up_to_a_stated_bound() {
    let earn = set("earn", "if", &[change("gold", "add", "1")]);
    let project = story(&[earn, branch_on("if", &["gold < 0"], &["z", "earn2"]), say("earn2", "earn"), end("z")]);
    assert!(project.run("check --strict scene.json").succeeds().text().contains("stopped at its bound of 400"));
}

#[test]
fn slips_and_stray_lines_in_a_script_are_found() {
    let project = script("Draft | *CUTSCENE | *TITEL: Hi | *LOVE: 2 | * | *END_CUTSCENE");
    assert_finds(&project, "scene.cues", &[("outside-cutscene", "text"), ("near-miss", "TITLE"), ("bad-cue", "star")]);
}

#[test]
fn a_cue_without_its_colon_is_not_quietly_taken_for_an_actor() {
    assert_finds(&cutscene("*WAIT 2 | *Old Man | Hello"), "scene.cues", &[("near-miss", "*WAIT: 2")]);
}

#[test]
fn words_written_after_their_speakers_cue_are_not_quietly_lost() {
    let project =
        cutscene("*NARRATOR: It rains | *ANNA: Hello there | *ANNA: happy | *IVAN | *IVAN: Hi! | *LOVE: a lot");
    project.json("cast.json", json!({ "actors": { "anna": {} } }));
    assert_finds(
        &project,
        "scene.cues",
        &[("near-miss", "ignored"), ("near-miss", "expression"), ("near-miss", "signal")],
    );
}

#[test]
fn a_misspelt_variable_in_a_line_is_found_and_other_braces_are_left_alone() {
    let project = script("*VAR: gold = 1 | *CUTSCENE | {gold} {glod} {hero} {} | *END_CUTSCENE");
    assert_finds(&project, "scene.cues", &[("near-miss", "{gold}")]);
}

#[test]
fn a_misspelt_handle_is_found_and_an_editors_own_is_left_alone() {
    let choices = json!([{ "id": "pay", "label": "Pay" }, { "id": "leave", "label": "Leave" }]);
    let branches = ["choice-leav", "out-1"].map(|handle| json!({ "targetNodeId": "z", "sourceHandle": handle }));
    let menu = json!({ "id": "a", "nodeType": "dialogue", "choices": choices, "branches": branches });
    assert_finds(&story(&[menu, end("z")]), "scene.json", &[("near-miss", "`leave`")]);
}

#[test]
fn a_declaration_after_the_last_stop_is_not_called_unreachable() {
    assert_finds(&script("*CUTSCENE | {n} | *STOP | *END_CUTSCENE | *VAR: n = 1"), "scene.cues", &[]);
}

#[test]
fn a_route_has_the_fewest_choices_and_then_the_earliest_options() {
    let nodes = [ask("a", &["long", "b", "b", "long"]), ask("long", &["b", "b"]), ask("b", &["a", "z", "z"]), end("z")];
    assert_eq!(routes(&story(&nodes), "scene.json")[0].0, "`saga` ends at `z` in `one` with --choose 1,1");
}

#[test]
fn a_script_that_runs_out_is_said_to_play_to_the_end_of_its_last_cutscene() {
    let project =
        cutscene("*ACTION_CHOICE | *CHOICE: a | *STOP | *END_CHOICE | *CHOICE: b | *END_CHOICE | *END_ACTION_CHOICE");
    let told: Vec<_> = routes(&project, "scene.cues").into_iter().map(|route| route.0).collect();
    assert_eq!(told[0], "`scene` ends at line 4 in `one` with --choose 0");
    assert_eq!(told[1], "`scene` plays to the end of `one` with --choose 1");
}

#[test]
fn both_samples_pass_a_strict_check_and_play_to_three_different_endings() {
    for sample in ["lighthouse.json", "storm.cues"] {
        let project = Project::new();
        std::os::unix::fs::symlink(concat!(env!("CARGO_MANIFEST_DIR"), "/assets"), project.path("assets")).unwrap();
        let file = format!("assets/samples/{sample}");
        project.run(&format!("check --strict {file}")).succeeds();
        let last_line = |(_, options): &(String, String)| said(&project, &format!("{file} {options}")).pop().unwrap();
        let endings: std::collections::HashSet<_> = routes(&project, &file).iter().map(last_line).collect();
        assert_eq!(endings.len(), 3, "{endings:?}");
    }
}

#[test]
fn each_example_in_the_two_guides_passes_a_check() {
    let guides = [(include_str!("../../docs/stories.md"), "json"), (include_str!("../../docs/cue-scripts.md"), "cues")];
    for (guide, kind) in guides {
        let fence = format!("```{kind}\n");
        let examples: Vec<_> = guide.split(&fence).skip(1).filter_map(|rest| rest.split("```").next()).collect();
        assert!(!examples.is_empty());
        for example in examples {
            let (project, file) = (Project::new(), format!("example.{kind}"));
            let found = findings(project.write(&file, example), &file);
            assert!(found.iter().all(|each| each.starts_with("missing-asset")), "{found:#?}");
        }
    }
}
