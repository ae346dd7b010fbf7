//! The way from an arc's JSON to the scene that plays.

use super::plan::{ArcPlan, PlannedInstance};
use super::rules::ArcRules;
use super::trees::{ArcTreeBuilder, EMPTY_TREE};
use super::{beats, endings, read, solve};
use crate::format::cast;
use crate::format::lowering::{Heading, Lowering};
use crate::model::{Body, Cast, EntryKind, FilledRole, Instance, Scene};
use crate::source::{Fields, Place, Problem};
use std::sync::Arc;

/// A faulty arc makes an entry too, which carries its problems.
pub(in crate::format) fn lower(top: Fields, lowering: &mut Lowering) {
    lowering.begin_entry();
    let heading = Heading::of_whole_file(&top, "arc", EntryKind::Arc);
    let mut cast = cast::read(Some(&top), lowering);
    note_objects(&top, &cast, lowering);
    let (mut rules, instances) = read::read(&top, &mut cast);
    // Dropping the fields reports their unknown keys, which belong to this entry.
    drop(top);

    let plan = playable_plan(&mut rules, instances, &heading.place, lowering).unwrap_or_default();
    let mut beats: Vec<_> = plan.iter().map(|beat| beat_without_trees(beat, &rules)).collect();
    let world = rules.first_world();
    match add_trees(&mut beats, &plan, &rules, lowering) {
        Ok(()) => endings::report_endless_instances(&beats, &world, lowering.report),
        Err(problem) => lowering.report.add(problem),
    }

    let actors: Vec<_> = rules.objects.iter().map(|object| object.actor).collect();
    let scene = Scene::new(cast, &actors, world, beats);
    lowering.end_entry(heading, Body::Scene(Arc::new(scene)));
}

fn note_objects(top: &Fields, cast: &Cast, lowering: &mut Lowering) {
    lowering.name_uses.set_cast(cast);
    for object in top.items("objects") {
        lowering.name_uses.note(object.text().unwrap_or_default(), top.reader.place(object));
    }
}

/// The instances in their beats, with every role filled. If there is no such plan, the report says why.
fn playable_plan(
    rules: &mut ArcRules,
    instances: Vec<PlannedInstance>,
    arc_place: &Place,
    lowering: &Lowering,
) -> Option<ArcPlan> {
    let report = lowering.report;
    if report.has_errors() {
        return None;
    }

    let plan = report.keep(beats::lay_out(instances))?;
    report.keep(solve::solve(rules, &plan, arc_place, lowering))
}

fn beat_without_trees(beat: &[PlannedInstance], rules: &ArcRules) -> Vec<Instance> {
    beat.iter().map(|planned| instance_without_tree(planned, beat, rules)).collect()
}

fn instance_without_tree(planned: &PlannedInstance, beat: &[PlannedInstance], rules: &ArcRules) -> Instance {
    let event = &rules.events[planned.event];
    let actors = planned.objects().map(|object| rules.objects[object].actor);
    let index_in_beat = |id: &str| beat.iter().position(|other| other.id == id);

    Instance {
        id: planned.id.clone(),
        event: event.name.clone(),
        with: event.roles.iter().zip(actors).map(|(role, actor)| FilledRole { role: role.clone(), actor }).collect(),
        tree: EMPTY_TREE,
        requires: event.requires.iter().map(|clause| planned.literals(clause, rules)).collect(),
        effects: planned.literals(&event.effects, rules),
        after: planned.after.iter().map(|link| link.id.clone()).collect(),
        terminates: planned.terminates.iter().filter_map(|link| index_in_beat(&link.id)).collect(),
        place: planned.place.clone(),
    }
}

/// Stops at the first failure: the script may be stuck, and each further call would wait for it.
fn add_trees(
    beats: &mut [Vec<Instance>],
    plan: &ArcPlan,
    rules: &ArcRules,
    lowering: &Lowering,
) -> Result<(), Problem> {
    let mut trees = ArcTreeBuilder::new(rules, lowering);
    for (instance, planned) in beats.iter_mut().flatten().zip(plan.iter().flatten()) {
        instance.tree = trees.build(planned)?;
    }
    Ok(())
}
