//! Finding the fewest events that would mend a broken arc.
//!
//! Any mending must make true some literal of the clauses that the failure is blamed on, so only events with such
//! an effect are tried. Failures that no one event could mend together give the least number that is worth trying.

use super::fill::{Budget, ClauseAt, Failure, fill};
use super::plan::{Argument, Draft, Pattern, Plan, Rules};
use std::collections::BTreeSet;

const MOST_EVENTS: usize = 4;

/// An event with some of its roles given, which might help if it comes before a beat.
#[derive(PartialEq)]
struct Remedy {
    event: usize,
    with: Vec<Option<usize>>,
    before: usize,
}

/// The mended plan, filled; and whether the search was thorough, rather than cut short by its bound.
pub(super) fn mend(rules: &Rules, plan: &Plan) -> (Option<Plan>, bool) {
    let mut is_sure = true;
    for room in 1..=MOST_EVENTS {
        let mut budget = Budget::new();
        if let Some(mut mended) = search(rules, plan, room, &mut budget) {
            name_insertions(rules, &mut mended);
            return (Some(mended), is_sure);
        }
        is_sure &= budget.0 >= 0;
    }
    (None, is_sure)
}

fn search(rules: &Rules, plan: &Plan, room: usize, budget: &mut Budget) -> Option<Plan> {
    let culprits = match fill(rules, plan, &[], budget) {
        Err(Failure::Impossible(culprits)) if room > 0 => culprits,
        other => return other.ok(),
    };
    if least_needed(rules, plan, &culprits, room, budget) > room {
        return None;
    }
    let remedies = remedies(rules, plan, &culprits);
    // Just before it is needed is where an event most likely belongs.
    let places = (0..plan.len())
        .flat_map(|back| remedies.iter().filter_map(move |remedy| Some((remedy, remedy.before.checked_sub(back)?))));
    for (Remedy { event, with, .. }, beat) in places {
        let (mut plan, (id, after, terminates)) = (plan.clone(), Default::default());
        plan.insert(
            beat,
            vec![Draft {
                id,
                event: *event,
                with: with.clone(),
                after,
                terminates,
                inserted: true,
                place: rules.events[*event].place.clone(),
            }],
        );
        let mended = search(rules, &plan, room - 1, budget);
        if mended.is_some() || budget.0 < 0 {
            return mended;
        }
    }
    None
}

fn remedies(rules: &Rules, plan: &Plan, culprits: &BTreeSet<ClauseAt>) -> Vec<Remedy> {
    let mut remedies = Vec::new();
    for &(beat, index, clause) in culprits.iter().rev() {
        let draft = &plan[beat][index];
        for literal in &rules.events[draft.event].requires[clause] {
            for (event, effect) in rules
                .events
                .iter()
                .enumerate()
                .filter(|(_, event)| !event.is_endless)
                .flat_map(|(index, event)| event.effects.iter().map(move |effect| (index, effect)))
            {
                let remedy = binding(effect, rules.events[event].roles.len(), literal, draft).map(|with| Remedy {
                    event,
                    with,
                    before: beat,
                });
                remedies.extend(remedy.filter(|remedy| {
                    !remedies.iter().any(|known: &Remedy| (known.event, &known.with) == (remedy.event, &remedy.with))
                }));
            }
        }
    }
    remedies
}

/// The roles with which an effect makes a draft's literal true.
fn binding(effect: &Pattern, roles: usize, literal: &Pattern, draft: &Draft) -> Option<Vec<Option<usize>>> {
    let mut with =
        ((effect.predicate, effect.is_true) == (literal.predicate, literal.is_true)).then(|| vec![None; roles])?;
    for (argument, object) in effect
        .arguments
        .iter()
        .zip(&literal.arguments)
        .filter_map(|(argument, wanted)| Some((*argument, draft.object(*wanted)?)))
    {
        match argument {
            Argument::Role(role) if with[role].is_none() && !with.contains(&Some(object)) => with[role] = Some(object),
            Argument::Role(role) if with[role] == Some(object) => {}
            Argument::Object(named) if named == object => {}
            _ => return None,
        }
    }
    Some(with)
}

/// Waives each failure in turn to find the next, and counts those that share no remedy. Stops counting past `room`.
fn least_needed(rules: &Rules, plan: &Plan, culprits: &BTreeSet<ClauseAt>, room: usize, budget: &mut Budget) -> usize {
    let may_be_one = |one: &Remedy, other: &Remedy| {
        one.event == other.event
            && one.with.iter().zip(&other.with).all(|(one, other)| one.is_none() || other.is_none() || one == other)
    };
    let (mut culprits, mut waived, mut counted, mut needed) = (culprits.clone(), Vec::new(), Vec::new(), 0);
    while needed <= room {
        let remedies = remedies(rules, plan, &culprits);
        if remedies.is_empty() {
            return usize::MAX;
        } else if !remedies.iter().any(|remedy| counted.iter().any(|other| may_be_one(remedy, other))) {
            counted.extend(remedies);
            needed += 1;
        }
        waived.extend(culprits.last());
        let Err(Failure::Impossible(next)) = fill(rules, plan, &waived, budget) else { break };
        culprits = next;
    }
    needed
}

fn name_insertions(rules: &Rules, plan: &mut Plan) {
    let mut taken: BTreeSet<_> = plan.iter().flatten().map(|draft| draft.id.clone()).collect();
    for draft in plan.iter_mut().flatten().filter(|draft| draft.inserted) {
        draft.id = (1..)
            .map(|nth| format!("{}-{nth}", rules.events[draft.event].name))
            .find(|id| taken.insert(id.clone()))
            .unwrap_or_default();
    }
}

/// The inserted events, each with the beat of the author's own that it comes before.
pub(super) fn describe(rules: &Rules, mended: &Plan) -> String {
    let insertions = mended
        .iter()
        .enumerate()
        .filter_map(|(beat, drafts)| Some((beat, drafts.iter().find(|draft| draft.inserted)?)));
    let describe = |(earlier, (beat, draft)): (usize, (usize, &Draft))| {
        let event = &rules.events[draft.event];
        let roles: Vec<_> = event
            .roles
            .iter()
            .zip(draft.with.iter().flatten())
            .map(|(role, object)| format!("{role}: {}", rules.objects[*object].0))
            .collect();
        format!("{}({}) before beat {}", event.name, roles.join(", "), beat - earlier + 1)
    };
    insertions.enumerate().map(describe).collect::<Vec<_>>().join(", then ")
}
