//! Names that are a slip away from known ones.

use crate::check::{assert_finds, assert_sound, findings};
use crate::support::Project;
use serde_json::json;

/// A script of these lines, whose cast has Sylvie, Anna and Hanna.
fn script(lines: &str) -> Project {
    let project = Project::new();
    let sylvie = json!({ "image": "face.png", "expressions": { "happy": "face.png" } });
    project.json("cast.json", json!({ "actors": { "sylvie": sylvie, "anna": {}, "hanna": {} } }));
    project.plain("face.png", [9; 3]).write("a.cues", format!("*CUTSCENE: a\n{lines}\nHello.\n*END_CUTSCENE\n"));
    project
}

#[track_caller]
fn assert_suggests(project: &Project, phrase: &str) {
    let all = findings(project, "a.cues");
    let [found] = &all[..] else { panic!("not one finding: {all:#?}") };
    assert!(found["severity"] == "warning" && found["message"].as_str().unwrap().contains(phrase), "{found}");
}

#[test]
fn an_actor_is_known_from_the_cast_or_from_frequent_use() {
    for cue in ["*SYLVEI", "*SYLVIE\n*SILVIE", "*SYLVEI: happy", "*SHOW: SYLVEI, happy"] {
        assert_suggests(&script(cue), "sylvie`?");
    }
    assert_suggests(&script("*GUARD\n*GAURD\n*GUARD\n*GUARD"), "did you mean `GUARD`?");
    assert_suggests(&script("*NARATOR"), "`*NARRATOR`");
}

#[test]
fn actors_who_are_merely_alike_are_left_alone() {
    let honest = [
        "*ANNA\n*ANNA\n*ANNA\n*HANNA",
        "*GUARD1\n*GUARD1\n*GUARD1\n*GUARD2",
        "*TOM\n*TOM\n*TOM\n*TIM",
        "*MARIA\n*MARIO",
        "*SYLVIE\n*SYLVIA\n*SYLVIA\n*SYLVIA",
    ];
    for lines in honest {
        script(lines).run("check --strict a.cues").succeeds();
    }

    let drawn = script("*SYLVIA, 2");
    drawn.plain("Characters/SYLVIA/default.png", [9; 3]).run("check --strict a.cues").succeeds();
}

#[test]
fn a_speaker_is_known_from_the_other_cutscenes_of_the_file() {
    let lines = |speakers: &[&str]| speakers.iter().map(|name| json!({ "speaker": name, "text": "a" })).collect();
    let cutscene = |id, lines: Vec<_>| json!({ "id": id, "lines": lines });
    let first = cutscene("a", lines(&["Captain"; 3]));

    assert_finds(json!([first, cutscene("b", lines(&["Captian"]))]), "warning near-miss", "`Captain`?");
    assert_sound(json!([first, cutscene("b", lines(&["CAPTAIN", "Chaplain"]))]));
}

#[test]
fn a_storys_speaker_is_known_by_a_characters_id_or_name() {
    let story = |speaker| {
        let start = json!({ "id": "a", "nodeType": "start", "branches": [{ "targetNodeId": "b" }] });
        let lines = json!([{ "speaker": speaker, "text": "a" }]);
        let to_end = json!([{ "targetNodeId": "c" }]);
        let said = json!({ "id": "b", "nodeType": "dialogue", "dialogueLines": lines, "branches": to_end });
        let episode = json!({ "id": "one", "nodes": [start, said, { "id": "c", "nodeType": "end" }] });
        json!({ "characters": [{ "id": "sylvie", "name": "Silvie" }], "episodes": [episode] })
    };
    assert_finds(story("sylvei"), "warning near-miss", "`sylvie`?");
    Project::with(story("Silvie")).run("check --strict scene.json").succeeds();
}

#[test]
fn a_graphs_character_is_known_from_the_cast() {
    let say = json!({ "id": "b", "type": "dialogue", "parameters": { "character": "sylvei", "text": "a" } });
    let nodes = json!([{ "id": "a", "type": "entry" }, say, { "id": "c", "type": "exit" }]);
    let connections = json!([{ "from_node": "a", "to_node": "b" }, { "from_node": "b", "to_node": "c" }]);
    let graph = json!({ "cast": { "actors": { "sylvie": {} } }, "nodes": nodes, "connections": connections });
    assert_finds(graph, "warning near-miss", "`sylvie`?");
}

#[test]
fn other_tools_names_for_sound_cues_are_pointed_out_and_still_reach_the_game() {
    for (name, own) in [("MUSIC", "`*BGM"), ("sfx", "`*SOUND")] {
        assert_suggests(&script(&format!("*{name}, theme")), own);

        let project = script(&format!("*{name}: theme"));
        assert_suggests(&project, own);
        let events = project.run("trace a.cues").succeeds().text();
        assert!(events.lines().any(|event| event.contains("signal") && event.contains(name)), "{events}");
    }
}

#[test]
fn a_missing_picture_comes_with_the_nearest_one() {
    assert_suggests(script("*BG: rivre").plain("BG/river.png", [9; 3]), "did you mean `river.png`?");
    assert_suggests(script("*BG: Rivr.png").plain("bg/river.png", [9; 3]), "did you mean `river.png`?");
    assert_suggests(script("*SYLVIE, 2, angyr").plain("Characters/Sylvie/angry.png", [9; 3]), "`angry.png`?");
    assert_suggests(&script("*SYLVIE, 2, hapy"), "did you mean `happy`?");
}

#[test]
fn a_starting_value_is_compared_with_what_is_declared_or_shown() {
    let project = script("*VAR: trust = 0\n{hero} waits.");
    project.run("trace a.cues --set trsut=1").succeeds().says(&["`trsut`", "did you mean `trust`?"]);
    project.run("trace a.cues --set Hero=Ann").succeeds().says(&["did you mean `hero`?"]);
    assert_eq!(project.run("trace a.cues --set trust=1 --set hero=Ann --set for_lua=1").succeeds().stderr, "");
}
