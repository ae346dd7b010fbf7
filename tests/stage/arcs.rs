//! Beats, termination, failure and mistakes in an arc.

use crate::content::*;
use crate::support::Project;
use serde_json::{Value, json};

fn with_trees(instances: Value) -> Project {
    let project = Project::with(arc(
        json!({
            "Rest": { "roles": ["a"], "tree": "rest" },
            "Hum": { "roles": ["a"], "tree": "hum", "effects": ["merry(a)"] },
            "Try": { "roles": ["a"], "tree": "try", "effects": ["merry(a)"] },
            "Dance": { "roles": ["a"], "tree": "rest", "requires": [["merry(a)"]] },
        }),
        instances,
    ));
    let trees = [("rest", "wait(1000)"), ("hum", "loop(a:gesture('hum', 300))"), ("try", "holds('awake(bob)')")];
    project.write("scene.lua", trees.map(|(name, tree)| format!("function {name}(a) return {tree} end\n")).concat());
    project
}

#[test]
fn an_object_used_twice_moves_the_later_instance_down() {
    let rest = |id, who| json!({ "id": id, "event": "Rest", "with": { "a": who } });
    let trace = with_trees(json!([rest("one", "ann"), rest("two", "ann"), rest("three", "bob")])).trace("scene.json");
    assert_eq!(beats(&trace), [vec![rest("one", "ann"), rest("three", "bob")], vec![rest("two", "ann")]]);
    assert_eq!(trace.times("beat"), [0, 1000]);
    assert_eq!(trace.fields("beat", "index"), [1, 2]);
}

#[test]
fn a_terminated_instance_stops_and_still_has_its_effects() {
    let project = with_trees(json!([
        { "id": "hum", "event": "Hum", "with": { "a": "bob" } },
        { "id": "rest", "event": "Rest", "terminates": ["hum"] },
        { "id": "dance", "event": "Dance", "after": ["hum"] },
    ]));
    let trace = project.trace("scene.json");
    assert!(actions(&trace).contains(&"1000 stopped animation bob 500,300".into()));
    assert_eq!((&beats(&trace)[1][0]["with"]["a"], length(&trace)), (&json!("bob"), 2000));
}

#[test]
fn a_failed_tree_has_no_effects_and_what_needed_them_is_left_out() {
    let instances = json!([{ "id": "try", "event": "Try" }, { "id": "dance", "event": "Dance", "after": ["try"] }]);
    let trace = with_trees(instances).trace("scene.json");
    let warnings = Value::from(trace.fields("warning", "message")).to_string();
    assert!(warnings.contains("`try` failed") && warnings.contains("`dance` is left out"), "{warnings}");
    assert_eq!(length(&trace), 0);
}

#[test]
fn loops_that_only_terminate_each_other_never_end() {
    let hum = |id, other| json!({ "id": id, "event": "Hum", "terminates": [other] });
    finds(&with_trees(json!([hum("one", "two"), hum("two", "one")])), "error", "endless-loop", "`one`");
}

#[test]
fn mending_passes_over_an_event_that_would_never_end_in_a_beat_of_its_own() {
    let project = with_trees(json!([]));
    let events = json!({
        "Hum": { "roles": ["a"], "tree": "hum", "effects": ["merry(a)"] },
        "Nap": { "roles": ["a"], "tree": "rest", "effects": ["merry(a)"] },
        "Dance": { "roles": ["a"], "requires": [["merry(a)"]] },
    });
    project.json("scene.json", arc(events, json!([{ "id": "dance", "event": "Dance" }])));
    finds(&project, "error", "broken-arc", "insert Nap(a: ann)");
    assert_eq!(beats(&project.trace("scene.json --complete"))[0][0]["event"], "Nap");
}

#[test]
fn each_mistake_in_an_instance_is_an_error_with_its_place() {
    let meet = |id: &str, key: &str, value: Value| json!({ "id": id, "event": "Meet", key: value });
    for (instances, code, phrase) in [
        (json!([{ "id": "x", "event": "Mete" }]), "unknown-id", "`Meet`"),
        (json!([meet("x", "with", json!({ "c": "ann" }))]), "unknown-id", "no role `c`"),
        (json!([meet("x", "with", json!({ "a": "anne" }))]), "unknown-id", "`ann`"),
        (json!([meet("x", "with", json!({ "a": "ann", "b": "ann" }))]), "broken-arc", "two roles"),
        (json!([meet("x", "after", json!(["y"]))]), "unknown-id", "no instance `y`"),
        (json!([meet("x", "after", json!(["y"])), meet("y", "after", json!(["x"]))]), "cycle", "`x` → `y` → `x`"),
        (json!([meet("x", "terminates", json!(["y"])), meet("y", "after", json!(["x"]))]), "broken-arc", "beat 2"),
        (json!([meet("x", "with", json!({})), meet("x", "with", json!({}))]), "repeated-id", "`x`"),
        (json!([meet("x", "with", json!({})), meet("y", "with", json!({}))]), "broken-arc", "more roles than"),
    ] {
        refused(arc(json!({ "Meet": { "roles": ["a", "b"] } }), instances), code, phrase);
    }
}

#[test]
fn each_mistake_in_an_event_is_an_error_with_its_place() {
    let event = |event: Value| arc(json!({ "Meet": event }), json!([]));
    refused(event(json!({ "roles": ["a", "a"] })), "repeated-id", "role `a`");
    refused(event(json!({ "roles": ["a"], "effects": ["met(b)"] })), "unknown-id", "neither a role");
    refused(event(json!({ "requires": [["up(ann) | up(bob)"]] })), "bad-value", "is no fact");
}

#[test]
fn an_empty_clause_is_refused_rather_than_taken_as_true() {
    refused(arc(json!({ "Meet": { "requires": [[]] } }), json!([])), "bad-value", "can never hold");
}

#[test]
fn two_objects_cannot_be_one_actor() {
    refused(json!({ "arc": "scene", "objects": ["ann", "Ann"] }), "repeated-id", "`ann` and `Ann`");
    refused(json!({ "arc": "scene", "objects": ["ann", "ann"] }), "repeated-id", "`ann` is there twice");
    refused(json!({ "arc": "scene", "objects": [" "] }), "bad-value", "needs a name");
}
