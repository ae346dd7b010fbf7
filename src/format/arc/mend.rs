//! Finding the fewest events that would mend a broken arc.
//!
//! Any mending must make true some literal of the clauses that the failure is blamed on, so only events with such
//! an effect are tried. Failures that no one event could mend together give the least number that is worth trying.

use super::budget::SearchBudget;
use super::fill::{FillFailure, fill};
use super::plan::{ArcPlan, ClauseAt, PlannedInstance};
use super::remedies::{Remedy, find_remedies};
use super::rules::ArcRules;
use std::collections::BTreeSet;

const MOST_INSERTIONS: usize = 4;

/// What came of the search for events that would mend an arc.
pub(super) enum Mending {
    /// The plan is mended and filled. It may not be the shortest if a search for fewer events hit its bound.
    Found {
        plan: ArcPlan,
        is_shortest: bool,
    },
    Impossible,
    OutOfBudget,
}

/// Each number of events has a budget of its own.
pub(super) fn mend(rules: &ArcRules, plan: &ArcPlan) -> Mending {
    let mut has_hit_bound = false;
    for insertions in 1..=MOST_INSERTIONS {
        let mut budget = SearchBudget::new();
        if let Some(mut mended) = mend_within(rules, plan, insertions, &mut budget) {
            name_insertions(rules, &mut mended);
            return Mending::Found { plan: mended, is_shortest: !has_hit_bound };
        }
        has_hit_bound |= budget.is_spent();
    }

    if has_hit_bound { Mending::OutOfBudget } else { Mending::Impossible }
}

/// The plan, filled, with at most so many events inserted.
fn mend_within(rules: &ArcRules, plan: &ArcPlan, insertions: usize, budget: &mut SearchBudget) -> Option<ArcPlan> {
    let failed = match fill(rules, plan, &[], budget) {
        Ok(filled) => return Some(filled),
        Err(FillFailure::OutOfBudget) => return None,
        Err(FillFailure::Impossible(failed)) => failed,
    };
    if insertions == 0 || needs_more_than(insertions, rules, plan, &failed, budget) {
        return None;
    }

    // Just before it is needed is where an event most likely belongs.
    let remedies = find_remedies(rules, plan, &failed);
    for beats_early in 0..plan.len() {
        for remedy in &remedies {
            let Some(beat) = remedy.before_beat.checked_sub(beats_early) else { continue };
            let mut longer_plan = plan.clone();
            longer_plan.insert(beat, vec![remedy.to_instance(rules)]);

            let mended = mend_within(rules, &longer_plan, insertions - 1, budget);
            if mended.is_some() || budget.is_spent() {
                return mended;
            }
        }
    }
    None
}

/// Whether so many events are surely too few. It waives each failure in turn to find the next, and counts those
/// that share no remedy.
fn needs_more_than(
    insertions: usize,
    rules: &ArcRules,
    plan: &ArcPlan,
    first_failed: &BTreeSet<ClauseAt>,
    budget: &mut SearchBudget,
) -> bool {
    let mut failed = first_failed.clone();
    let mut waived = Vec::new();
    let mut counted_remedies = Vec::<Remedy>::new();
    let mut needed = 0;

    while needed <= insertions {
        let remedies = find_remedies(rules, plan, &failed);
        if remedies.is_empty() {
            return true;
        }

        let is_counted = |remedy: &Remedy| counted_remedies.iter().any(|counted| remedy.overlaps(counted));
        if !remedies.iter().any(is_counted) {
            counted_remedies.extend(remedies);
            needed += 1;
        }

        if let Some(latest) = failed.last() {
            waived.push(*latest);
        }
        match fill(rules, plan, &waived, budget) {
            Err(FillFailure::Impossible(next_failed)) => failed = next_failed,
            Ok(_) | Err(FillFailure::OutOfBudget) => break,
        }
    }
    needed > insertions
}

/// Gives each inserted instance an id like `Lull-1`, with the first number that is free.
fn name_insertions(rules: &ArcRules, plan: &mut ArcPlan) {
    let mut taken_ids: BTreeSet<_> = plan.iter().flatten().map(|instance| instance.id.clone()).collect();

    for instance in plan.iter_mut().flatten().filter(|instance| instance.is_inserted) {
        let event_name = &rules.events[instance.event].name;
        let mut ids = (1..).map(|number| format!("{event_name}-{number}"));
        instance.id = ids.find(|id| !taken_ids.contains(id)).unwrap_or_default();
        taken_ids.insert(instance.id.clone());
    }
}

/// The inserted events in words, each with the beat of the author's own that it comes before.
pub(super) fn describe_insertions(rules: &ArcRules, mended: &ArcPlan) -> String {
    let mut descriptions = Vec::new();
    let mut next_own_beat = 1;

    for beat in mended {
        if let Some(inserted) = beat.iter().find(|instance| instance.is_inserted) {
            descriptions.push(format!("{} before beat {next_own_beat}", describe_instance(rules, inserted)));
        } else {
            next_own_beat += 1;
        }
    }
    descriptions.join(", then ")
}

/// An instance in the form `Lull(who: timur, whom: warden)`.
fn describe_instance(rules: &ArcRules, instance: &PlannedInstance) -> String {
    let event = &rules.events[instance.event];
    let object_names = instance.objects().map(|object| rules.object_name(object));
    let roles: Vec<_> = event.roles.iter().zip(object_names).map(|(role, name)| format!("{role}: {name}")).collect();
    format!("{}({})", event.name, roles.join(", "))
}
