//! Story arcs: events with preconditions and effects, whose instances are laid out into beats, filled in, and if
//! need be mended.

mod beats;
mod fill;
mod mend;
mod plan;
mod read;
mod trees;

use super::cast;
use super::lowering::{Heading, Lowering};
use crate::model::{Body, EntryKind, Instance, Scene, Tree};
use crate::source::{Code, Fields, Problem};
use fill::{Budget, Failure};
use plan::{Draft, Plan, Rules};
use std::sync::Arc;

pub(super) fn lower(top: Fields, lowering: &mut Lowering) {
    lowering.begin_entry();
    let (heading, mut cast) = (Heading::or_file(&top, "arc", EntryKind::Arc), cast::read(Some(&top), lowering));
    let (mut rules, drafts) = read::read(&top, &mut cast);
    drop(top);
    let is_sound = !lowering.report.has_errors();
    let plan = is_sound.then(|| beats::lay_out(drafts)).and_then(|plan| lowering.report.keep(plan));
    let plan = plan.and_then(|plan| lowering.report.keep(settle(&mut rules, plan, &heading, lowering)));
    let mut beats: Vec<Vec<_>> =
        plan.iter().flatten().map(|beat| beat.iter().map(|draft| instance(&rules, draft, beat)).collect()).collect();
    let world = rules.first_world();
    if let Some(plan) = &plan {
        trees::grow(&rules, plan, &mut beats, &world, lowering);
    }
    let actors: Vec<_> = rules.objects.iter().map(|(_, actor)| *actor).collect();
    lowering.end_entries([(heading, Body::Scene(Arc::new(Scene::new(cast, &actors, world, beats))))]);
}

/// The plan with every role filled; with `--complete`, mended if it must be.
fn settle(rules: &mut Rules, plan: Plan, heading: &Heading, lowering: &Lowering) -> Result<Plan, Problem> {
    let culprits = match fill::fill(rules, &plan, &[], &mut Budget::new()) {
        Ok(filled) => return Ok(filled),
        Err(Failure::Impossible(culprits)) => culprits,
        Err(Failure::OutOfBudget) => {
            let problem = Problem::error(
                Code::Limit,
                format!("the search for who takes the open roles hit its bound of {} steps", Budget::STEPS),
            );
            return Err(problem.at(heading.place.clone()).cure("name more of them in `with`"));
        }
    };
    let Some(&(beat, index, clause)) = culprits.last() else {
        let crowded = plan
            .iter()
            .position(|beat| beat.iter().map(|draft| draft.with.len()).sum::<usize>() > rules.objects.len())
            .unwrap_or_default();
        let (number, first) = (crowded + 1, &plan[crowded][0]);
        let problem = Problem::error(
            Code::BrokenArc,
            format!("beat {number}, with `{}`, has more roles than there are objects", first.id),
        );
        return Err(problem.at(first.place.clone()).cure("add objects, or move an instance down with `after`"));
    };
    let draft = &plan[beat][index];
    let literals: Vec<_> = rules.events[draft.event].requires[clause]
        .iter()
        .map(|pattern| rules.literal(pattern, draft).to_string())
        .collect();
    let nobody = if draft.with.contains(&None) { ", whoever takes its open roles" } else { "" };
    let message = format!(
        "in beat {}, `{}` requires `{}`, which does not hold{nobody}",
        beat + 1,
        draft.id,
        literals.join("` or `")
    );
    let broken = Problem::error(Code::BrokenArc, message).at(draft.place.clone());
    match playable_mending(rules, &plan, lowering) {
        (Some(mended), _) if lowering.options.complete => Ok(mended),
        (Some(mended), is_sure) => {
            let caveat = if is_sure { "" } else { " (the search hit its bound, so fewer might do)" };
            Err(broken.cure(format!("insert {}{caveat}; --complete does so", mend::describe(rules, &mended))))
        }
        (None, true) => Err(broken.cure("no four events would mend it; change `world`, or the events")),
        (None, false) => {
            Err(broken
                .cure(format!("the search for events that would mend it hit its bound of {} steps", Budget::STEPS)))
        }
    }
}

/// Nothing would stop an inserted event, so the search is made again without any that turns out never to end.
fn playable_mending(rules: &mut Rules, plan: &Plan, lowering: &Lowering) -> (Option<Plan>, bool) {
    loop {
        let (mended, is_sure) = mend::mend(rules, plan);
        match mended.as_ref().and_then(|mended| trees::endless_insertion(rules, mended, lowering)) {
            Some(event) => rules.events[event].is_endless = true,
            None => return (mended, is_sure),
        }
    }
}

/// With no tree yet.
fn instance(rules: &Rules, draft: &Draft, beat: &[Draft]) -> Instance {
    let event = &rules.events[draft.event];
    let literals = |patterns: &Vec<_>| patterns.iter().map(|pattern| rules.literal(pattern, draft)).collect();
    Instance {
        id: draft.id.clone(),
        event: event.name.clone(),
        with: event
            .roles
            .iter()
            .cloned()
            .zip(draft.with.iter().flatten().map(|object| rules.objects[*object].1))
            .collect(),
        tree: Tree::Sequence(Vec::new()),
        requires: event.requires.iter().map(literals).collect(),
        effects: literals(&event.effects),
        after: draft.after.iter().map(|(id, _)| id.clone()).collect(),
        terminates: draft
            .terminates
            .iter()
            .filter_map(|(id, _)| beat.iter().position(|other| other.id == *id))
            .collect(),
        place: draft.place.clone(),
    }
}
