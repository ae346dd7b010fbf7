//! Broken arcs: how they are explained, and what `--complete` makes of them.

use crate::content::*;
use crate::large_arc::large_arc;
use crate::support::Project;
use serde_json::{Map, Value, json};

#[test]
fn a_large_arc_with_half_its_roles_open_is_mended_with_the_three_events_that_it_lacks() {
    for seed in 0..8 {
        let arc = large_arc(seed);
        let sizes = ["objects", "instances"].map(|key| arc[key].as_array().unwrap().len());
        assert_eq!((sizes, arc["events"].as_object().unwrap().len()), ([30, 50], 20));
        let project = Project::with(arc);
        let refusal = project.run("trace scene.json").exits_with(1).says(&["--complete does so"]).stderr;
        assert!(!refusal.contains("bound"), "seed {seed}: {refusal}");
        let trace = project.trace("scene.json --complete");
        let played: usize = trace.fields("beat", "instances").iter().map(|beat| beat.as_array().unwrap().len()).sum();
        assert_eq!((played, trace.all("warning").len()), (53, 0), "seed {seed}");
    }
}

/// A last step that needs so many others before it, each of which needs the one before.
fn ladder(missing: usize) -> Project {
    let step = |nth: usize| {
        let requires: Vec<_> = (nth > 0).then(|| [format!("done{}(who)", nth - 1)]).into_iter().collect();
        let event = json!({ "roles": ["who"], "requires": requires, "effects": [format!("done{nth}(who)")] });
        (format!("Step{nth}"), event)
    };
    let last = json!([{ "id": "top", "event": format!("Step{missing}"), "with": { "who": "bob" } }]);
    Project::with(arc((0..=missing).map(step).collect::<Map<_, _>>().into(), last))
}

#[test]
fn a_broken_arc_names_the_beat_the_instance_the_clause_and_the_cure() {
    let cure = "insert Step0(who: bob) before beat 1, then Step1(who: bob) before beat 1";
    ladder(2).run("trace scene.json").exits_with(1).says(&["beat 1", "`top`", "`done1(bob)`", cure, "scene.json:"]);
}

#[test]
fn four_events_are_inserted_in_beats_of_their_own_but_not_five() {
    let beats = beats(&ladder(4).trace("scene.json --complete"));
    let ids: Vec<_> = beats.iter().map(|beat| beat[0]["id"].clone()).collect();
    assert_eq!(ids, ["Step0-1", "Step1-1", "Step2-1", "Step3-1", "top"]);
    ladder(5).run("trace scene.json --complete").exits_with(1).says(&["no four events"]);
}

fn crowd(size: usize) -> Vec<String> {
    (0..size).map(|nth| format!("o{nth}")).collect()
}

#[test]
fn a_beat_with_too_few_fit_objects_is_explained_rather_than_given_up_on() {
    let world: Vec<_> = crowd(13).iter().map(|id| format!("fit({id})")).collect();
    let instances: Value = crowd(14).iter().map(|id| json!({ "id": id, "event": "Run" })).collect();
    let events = json!({ "Run": { "roles": ["a"], "requires": [["fit(a)"]] } });
    let content = json!({ "objects": crowd(20), "world": world, "events": events, "instances": instances });
    refused(content, "broken-arc", "requires `fit(a)`");
}

#[test]
fn a_search_among_very_many_objects_stops_at_its_bound_and_says_so() {
    let events = json!({ "Meet": { "roles": ["a", "b"], "requires": [["near(a, b)"]] } });
    let content = json!({ "objects": crowd(1500), "events": events, "instances": [{ "id": "x", "event": "Meet" }] });
    refused(content, "limit", "30000000 steps");
}
