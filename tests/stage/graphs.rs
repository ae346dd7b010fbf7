//! Action graphs: each type of node, forks and joins, and mistakes.

use crate::content::*;
use crate::support::{Project, Trace};
use serde_json::{Value, json};

fn played(nodes: &[Value], paths: &str) -> Trace {
    Project::with(graph(nodes, paths)).trace("scene.json")
}

#[test]
fn a_move_takes_its_distance_over_its_own_speed_or_else_the_actors() {
    let fast = node("b", "move", json!({ "character": "ann", "target_x": 400, "target_y": 0, "speed": 700 }));
    let trace = played(&[walk("a", "ann", [400, 700]), fast], "in>a>b>out");
    let expected = ["0 start move ann 100,300", "5000 end move ann 400,700"];
    assert_eq!(actions(&trace)[..2], expected);
    assert_eq!(actions(&trace)[3], "6000 end move ann 400,0");
}

#[test]
fn a_second_move_stops_the_first_where_it_has_got_to() {
    let nodes =
        [walk("far", "ann", [900, 300]), wait("w", 1.0), walk("down", "ann", [200, 400]), say("s", "", "!", 1.)];
    let trace = played(&nodes, "in>far>s in>w>down");
    assert!(actions(&trace).contains(&"1000 stopped move ann 200,300".into()));
    assert!(actions(&trace).contains(&"2000 end move ann 200,400".into()));
    assert_eq!(trace.times("line"), [1000]);
}

#[test]
fn a_turn_goes_the_shorter_way_round() {
    for (facing, speed, ms) in [(0, None, 0), (90, None, 785), (270, None, 785), (180, Some(1), 3142), (-350, None, 87)]
    {
        let turn = node("t", "turn", json!({ "character": "ann", "target": "bob", "turn_speed": speed }));
        let mut content = graph(&[turn], "in>t>out");
        content["cast"]["actors"]["ann"]["facing"] = facing.into();
        assert_eq!(length(&Project::with(content).trace("scene.json")), ms, "from {facing}");
    }
}

#[test]
fn a_dialogue_lasts_its_duration_or_with_none_until_a_confirm() {
    let project = Project::with(graph(&[say("a", "ann", "One", 2.5), say("b", "bob", "Two", 0.0)], "in>a>b>out"));
    let trace = project.trace("scene.json --confirm-after 700");
    assert_eq!((trace.times("line"), length(&trace)), (vec![0, 2500], 3200));
    assert_eq!(trace.fields("line", "speaker"), ["Ann", "Bob"]);
}

#[test]
fn an_animation_takes_one_pass_a_second_without_art_and_no_time_when_it_loops() {
    for (name, looping, ms) in [("wave", false, 600), ("bow", false, 1000), ("wave", true, 0)] {
        let animation = node("a", "animation", json!({ "character": "ann", "animation_name": name, "loop": looping }));
        let mut content = graph(&[animation], "in>a>out");
        content["cast"]["actors"]["ann"]["animations"] =
            json!({ "wave": { "sheet": "w.png", "frames": 6, "fps": 10 } });
        assert_eq!(length(&Project::with(content).trace("scene.json")), ms);
    }
}

#[test]
fn a_join_waits_for_every_branch_that_can_be_reached() {
    let fork = node("p", "parallel", json!({}));
    let nodes = [fork, wait("a", 1.0), wait("b", 3.0), wait("lost", 9.0), say("s", "ann", "Hi", 1.0)];
    let trace = played(&nodes, "in>p>a>s>out p>b>s lost>s");
    assert_eq!((trace.times("line"), length(&trace)), (vec![3000], 4000));
}

#[test]
fn an_exit_does_not_cut_short_what_is_still_running() {
    assert_eq!(length(&played(&[wait("a", 1.0), wait("b", 3.0)], "in>a>out in>b")), 3000);
}

#[test]
fn a_path_finds_its_actor_whole_or_by_its_last_part_in_any_case() {
    let mut content = graph(&[say("a", "../Actors/ANN", "1", 1.0), say("b", "Crowd/bob", "2", 1.0)], "in>a>b>out");
    content["cast"]["actors"]["crowd/Bob"] = json!({ "name": "Other" });
    assert_eq!(Project::with(content).trace("scene.json").fields("line", "speaker"), ["Ann", "Other"]);
}

#[test]
fn without_a_cast_actors_spread_over_the_stage_in_order_of_mention() {
    let mut content = graph(&["z", "y", "x"].map(|who| say(who, who, "Hi", 1.0)), "in>z>out in>y in>x");
    content["cast"] = Value::Null;
    let project = Project::with(content);
    let starts = ["0 start dialogue z 320,360", "0 start dialogue y 640,360", "0 start dialogue x 960,360"];
    assert_eq!(actions(&project.trace("scene.json"))[..3], starts);
    project.json("cast.json", json!({ "actors": { "z": { "x": 5, "y": 6 } } }));
    assert_eq!(actions(&project.trace("scene.json"))[..2], ["0 start dialogue z 5,6", "0 start dialogue y 427,360"]);
}

#[test]
fn each_mistake_in_a_graph_is_an_error_with_its_place() {
    let slow =
        json!({ "character": "ann", "target": "bob", "target_x": 0, "target_y": 0, "speed": 0, "turn_speed": -1 });
    refused(graph(&[wait("a", 1.0), wait("a", 1.0)], "in>a"), "repeated-id", "`a`");
    refused(graph(&[wait("rest", 1.0)], "in>rets"), "unknown-id", "`rest`");
    refused(graph(&[node("again", "entry", json!({}))], ""), "entry-node", "`again`");
    refused(json!({ "nodes": [wait("a", 1.0)] }), "entry-node", "no entry");
    refused(graph(&[wait("a", 1.0), wait("b", 1.0)], "in>a>b>a"), "cycle", "`a` → `b` → `a`");
    refused(graph(&[node("a", "move", slow.clone())], "in>a"), "bad-value", "`speed`");
    refused(graph(&[node("a", "turn", slow)], "in>a"), "bad-value", "`turn_speed`");
    refused(graph(&[node("a", "mvoe", json!({}))], "in>a"), "bad-value", "`move`");
    refused(graph(&[node("a", "move", json!({}))], "in>a"), "missing-key", "`target_x`");
    refused(graph(&[wait("a", -1.0)], "in>a"), "bad-value", "`duration`");
}

#[test]
fn two_connections_cannot_share_an_id_but_need_none() {
    let mut content = graph(&[wait("a", 1.0)], "in>a>out");
    content["connections"][1]["id"] = "c0".into();
    refused(content.clone(), "repeated-id", "connection `c0`");
    (content["connections"][0]["id"], content["connections"][1]["id"]) = (Value::Null, Value::Null);
    Project::with(content).run("check scene.json --strict").succeeds();
}

#[test]
fn a_stray_node_and_a_missing_exit_are_only_warnings() {
    let project = Project::with(graph(&[wait("a", 1.0), wait("stray", 5.0)], "in>a"));
    finds(&project, "warning", "unreachable", "`stray`");
    finds(&project, "warning", "no-exit", "exit");
    assert_eq!(length(&project.trace("scene.json")), 1000);
}
