//! States that are restored after a patch has changed the content.

use crate::runs::{line, load, play, read, restore, step};
use crate::stage;
use crate::story::content::{ask, end, episode, menu, rewrite, saga, say, script, story};
use crate::support::Project;
use serde_json::json;

fn with_gold(lines: &str) -> String {
    format!("*VAR: gold = 0 | *CUTSCENE: one | First. | *END_CUTSCENE | *CUTSCENE: two | {lines} | *END_CUTSCENE")
}

/// A script that was saved at `Here.`, with five gold.
fn saved_script() -> (Project, String) {
    let project = script(&with_gold("*SET: gold += 5 | Before. | Here. | After."));
    let mut run = play(&project);
    read(&mut run, 2);
    assert_eq!(line(&run), "Here.");
    (project, run.save().unwrap())
}

#[test]
fn a_script_resumes_at_its_line_wherever_that_has_moved_and_goes_on_with_the_new_text() {
    let (project, state) = saved_script();
    rewrite(&project, &with_gold("New. | *SET: gold += 100 | *IF: gold > 0 | Newer. | *END_IF | Here. | Changed."));

    let (mut run, events) = restore(&project, &state);
    assert_eq!((line(&run), events.all("warning").len()), (json!("Here."), 0));
    assert_eq!(read(&mut run, 1).fields("line", "text"), ["Changed."]);
    assert_eq!(run.variables(), json!({ "gold": 5 }));
}

#[test]
fn without_its_line_a_script_resumes_at_the_start_of_that_scene_with_a_warning_and_its_variables() {
    let (project, state) = saved_script();
    rewrite(&project, &with_gold("Quite. | Other. | Words. | Now."));

    let (run, events) = restore(&project, &state);
    assert_eq!((line(&run), run.variables()), (json!("Quite."), json!({ "gold": 5 })));
    assert!(events.only("warning")["message"].as_str().unwrap().contains("two"));
}

#[test]
fn of_equal_lines_the_same_one_is_found() {
    let project = script(&with_gold("Yes. | A. | Yes. | B. | Yes. | C."));
    let mut run = play(&project);
    read(&mut run, 3);
    rewrite(&project, &with_gold("New. | Yes. | A. | Yes. | B. | Yes. | C."));

    let (mut run, _) = restore(&project, &run.save().unwrap());
    assert_eq!(read(&mut run, 1).fields("line", "text"), ["B."]);
}

#[test]
fn a_menu_is_found_again_and_its_options_lead_where_they_now_do() {
    let project = script(&with_gold(&menu(&["Left", "Right"])));
    let mut run = play(&project);
    read(&mut run, 1);
    rewrite(&project, &with_gold(&format!("New. | {}", menu(&["Left", "Right"]).replace("Right!", "Starboard!"))));

    let (mut run, events) = restore(&project, &run.save().unwrap());
    assert_eq!((&run.status()["options"], events.all("warning").len()), (&json!(["Left", "Right"]), 0));
    run.choose(1).unwrap();
    assert_eq!(step(&mut run, 0).fields("line", "text"), ["Starboard!"]);
}

#[test]
fn a_story_resumes_at_its_node_among_new_ones() {
    let project = story(&[say("a", "b"), say("b", "menu"), ask("menu", &["end"]), end("end")]);
    let mut run = play(&project);
    read(&mut run, 1);
    let nodes = [say("new", "a"), say("newer", "end"), say("a", "b"), say("b", "newer"), end("end")];
    project.json("scene.json", saga(&[episode("one", &nodes)]));

    let (mut run, events) = restore(&project, &run.save().unwrap());
    assert_eq!((line(&run), events.0.len()), (json!("b"), 1));
    assert_eq!(read(&mut run, 1).fields("line", "text"), ["newer"]);
}

#[test]
fn a_layered_cutscene_resumes_at_its_line() {
    let film = |texts: &[&str]| {
        let lines: Vec<_> = texts.iter().map(|text| json!({ "text": text, "durationMs": 1000 })).collect();
        json!({ "id": "film", "lines": lines })
    };
    let project = Project::with(film(&["A", "B", "C"]));
    let mut run = play(&project);
    step(&mut run, 1400);
    project.json("scene.json", film(&["New", "A", "B", "D"]));

    let (mut run, events) = restore(&project, &run.save().unwrap());
    assert_eq!((line(&run), events.0.len()), (json!("B"), 1));
    assert_eq!(step(&mut run, 5000).fields("line", "text"), ["D"]);
}

#[test]
fn an_action_graph_resumes_at_its_line_and_plays_to_its_new_end() {
    let nodes = [stage::walk("go", "ann", [200, 300]), stage::say("hi", "ann", "Hi", 0.0), stage::wait("new", 1.0)];
    let project = Project::with(stage::graph(&nodes[..2], "in>go>hi>out"));
    let mut run = play(&project);
    step(&mut run, 3000);
    project.json("scene.json", stage::graph(&nodes, "in>go>hi>new>out"));

    let (mut run, events) = restore(&project, &run.save().unwrap());
    assert_eq!((line(&run), events.0.len()), (json!("Hi"), 1));
    run.confirm();
    assert_eq!(step(&mut run, 5000).times("finished"), [4000]);
}

#[test]
fn a_nested_cutscene_that_is_gone_leaves_the_story_able_to_go_on() {
    let project = script(&with_gold("*PLAY: film | After."));
    project.json("z.json", json!({ "id": "film", "durationMs": 5000 }));
    let mut run = load(&project).play("scene", 0).unwrap();
    read(&mut run, 1);
    assert_eq!(run.status()["id"], "film");
    rewrite(&project, &with_gold("After."));
    std::fs::remove_file(project.path("z.json")).unwrap();

    let (run, events) = restore(&project, &run.save().unwrap());
    assert_eq!((line(&run), events.all("warning").len()), (json!("After."), 1));
}

#[test]
fn a_state_of_content_that_is_not_loaded_is_refused_by_its_id() {
    let (_, state) = saved_script();
    let other = Project::with(json!({ "id": "film" }));
    assert!(load(&other).restore(&state).err().unwrap().to_string().contains("`scene`"));
}

#[test]
fn a_line_that_is_gone_is_not_taken_for_an_equal_one_elsewhere() {
    let project = script(&with_gold("A. | Yes. | B. | Yes. | C."));
    let mut run = play(&project);
    read(&mut run, 4);
    rewrite(&project, &with_gold("A. | Yes. | B. | C."));

    let (run, events) = restore(&project, &run.save().unwrap());
    assert_eq!((line(&run), events.all("warning").len()), (json!("A."), 1));
}

#[test]
fn a_dialogue_whose_nodes_were_numbered_anew_resumes_at_its_line() {
    let dialogue = |texts: &[&str]| {
        let line = |(id, text): (u32, _)| {
            let next = (id + 1).to_string();
            json!({ "id": id.to_string(), "type": "Line", "text": text, "next": next })
        };
        let end = json!({ "id": texts.len().to_string(), "type": "End" });
        let nodes: Vec<_> = (0..).zip(texts).map(line).chain([end]).collect();
        json!({ "dialogues": [{ "id": "talk", "nodes": nodes }] })
    };
    let project = Project::with(dialogue(&["A", "B", "C"]));
    let mut run = play(&project);
    read(&mut run, 1);
    project.json("scene.json", dialogue(&["New", "A", "B", "C"]));
    assert_eq!(line(&restore(&project, &run.save().unwrap()).0), "B");
}

#[test]
fn a_background_that_has_been_renamed_is_told_of() {
    let project = script(&with_gold("*BG: old.png | Here."));
    let mut run = play(project.plain("old.png", [9; 3]));
    read(&mut run, 1);
    rewrite(&project, &with_gold("*BG: new.png | Here."));
    std::fs::rename(project.path("old.png"), project.path("new.png")).unwrap();

    let (_, events) = restore(&project, &run.save().unwrap());
    assert!(events.only("warning")["message"].as_str().unwrap().contains("old.png"));
}
