//! What holds for any arc, tried on seeded random ones.

use crate::content::*;
use crate::diagrams::{edges, labels};
use crate::large_arc::large_arc;
use crate::small_arc::{Beats, Instance, OBJECTS, SmallArc};
use crate::support::{Project, Trace};
use fastrand::Rng;
use serde_json::Value;
use std::collections::{BTreeMap, BTreeSet};

fn played(project: &Project, arguments: &str) -> Option<Beats> {
    let outcome = project.run(&format!("trace scene.json {arguments}"));
    if outcome.code != Some(0) {
        assert!(outcome.exits_with(1).says(&["beat"]).stdout.is_empty());
        return None;
    }
    let instance = |json: &Value| Instance {
        event: json["event"].as_str().unwrap().parse().unwrap(),
        with: json["with"].as_object().unwrap().values().map(|id| OBJECTS.iter().position(|it| id == it)).collect(),
    };
    Some(beats(&Trace::parse(&outcome.stdout)).iter().map(|beat| beat.iter().map(instance).collect()).collect())
}

#[test]
fn open_roles_get_the_first_filling_that_brute_force_finds() {
    let mut filled = 0;
    for seed in 0..300 {
        let arc = SmallArc::new(seed);
        let expected = arc.solve(&arc.laid_out(), 0);
        assert_eq!(played(&Project::with(arc.json()), ""), expected, "seed {seed}: {}", arc.json());
        filled += usize::from(expected.is_some());
    }
    assert!((50..250).contains(&filled), "{filled} of them could be filled");
}

#[test]
fn a_mended_arc_is_valid_and_has_as_few_new_events_as_brute_force_needs() {
    let mut counts = BTreeSet::new();
    for seed in 1000..1400 {
        let arc = SmallArc::new(seed);
        let (beats, case) = (arc.laid_out(), format!("seed {seed}: {}", arc.json()));
        let fewest = (0..=2).find(|spare| arc.solve(&beats, *spare).is_some());
        let mended = played(&Project::with(arc.json()), "--complete");
        let inserted = mended.as_ref().map(|mended| mended.len() - beats.len());
        assert_eq!(inserted.filter(|count| *count <= 2), fewest, "{case}");
        assert_eq!(mended.as_ref().and_then(|mended| arc.solve(mended, 0)), mended, "{case}");
        counts.extend(inserted);
    }
    assert!(counts.is_superset(&[0, 1, 2].into()), "{counts:?}");
}

#[test]
fn no_beat_shares_a_participant_and_every_precedence_edge_points_down() {
    let small = (0..100).map(SmallArc::new).filter(|arc| arc.solve(&arc.laid_out(), 1).is_some());
    for content in small.map(|arc| arc.json()).chain((8..12).map(large_arc)) {
        let (project, mut beat_of) = (Project::with(content.clone()), BTreeMap::new());
        for (number, beat) in beats(&project.trace("scene.json --complete")).iter().enumerate() {
            let mut objects = beat.iter().flat_map(|instance| instance["with"].as_object().unwrap().values());
            let mut busy = BTreeSet::new();
            assert!(objects.all(|object| busy.insert(object.as_str().unwrap())), "{content}");
            beat_of.extend(beat.iter().map(|instance| (instance["id"].as_str().unwrap().to_owned(), number)));
        }
        project.run("graph scene.json --complete -o out.dot").succeeds();
        let dot = String::from_utf8(project.read("out.dot")).unwrap();
        let (labels, edges) = (labels(&dot), edges(&dot, "solid"));
        let beat = |card: usize| beat_of[labels[card].split("\\n").nth(1).unwrap()];
        let written = content["instances"].as_array().unwrap().iter().flat_map(|it| it["after"].as_array().unwrap());
        assert!(edges.len() >= written.count() && edges.iter().all(|(from, to)| beat(*from) < beat(*to)), "{content}");
    }
}

/// What happened to whom and where, whenever it was.
fn untimed(trace: &Trace) -> Vec<String> {
    actions(trace).iter().map(|action| action.split_once(' ').unwrap().1.into()).collect()
}

#[test]
fn actors_end_in_the_same_places_at_any_frame_rate_and_after_a_skip() {
    for seed in 0..30 {
        let rng = &mut Rng::with_seed(seed);
        let expression = format!("sequence({}, ann:go_to(bob), bob:go_to(7, 9))", random_tree(rng, 3));
        let project = tree(&expression);
        let watched = project.trace("scene.json");
        assert_eq!(untimed(&watched).last().unwrap(), "end move bob 7,9");
        assert_eq!(project.trace(&format!("scene.json --fps {}", rng.u32(1..240))), watched, "{expression}");
        let moment = rng.u64(..length(&watched));
        let skipped = project.trace(&format!("scene.json --skip-at {moment}"));
        assert_eq!((untimed(&skipped), length(&skipped)), (untimed(&watched), moment), "{expression}");
    }
}
