//! The events whose effects might make a failed clause hold.

use super::plan::{ArcPlan, ClauseAt, PlannedInstance};
use super::rules::{ArcEvent, ArcRules, LiteralPattern, PatternArgument};
use std::collections::BTreeSet;

/// An event with some of its roles given, which might help if it comes before a beat.
pub(super) struct Remedy {
    pub event: usize,
    pub with: Vec<Option<usize>>,
    pub before_beat: usize,
}

impl Remedy {
    /// Whether one instance could serve as both remedies.
    pub fn overlaps(&self, other: &Self) -> bool {
        let may_agree =
            |(one, other): (&Option<usize>, &Option<usize>)| one.is_none() || other.is_none() || one == other;
        self.event == other.event && self.with.iter().zip(&other.with).all(may_agree)
    }

    /// The instance to insert. It gets its id when the mending is complete.
    pub fn to_instance(&self, rules: &ArcRules) -> PlannedInstance {
        PlannedInstance {
            id: String::new(),
            event: self.event,
            with: self.with.clone(),
            after: Vec::new(),
            terminates: Vec::new(),
            is_inserted: true,
            place: rules.events[self.event].place.clone(),
        }
    }
}

/// The remedies for any of these clauses, each once, beginning with those for the latest clause.
pub(super) fn find_remedies(rules: &ArcRules, plan: &ArcPlan, failed: &BTreeSet<ClauseAt>) -> Vec<Remedy> {
    let mut remedies = Vec::new();
    for at in failed.iter().rev() {
        let instance = at.instance_in(plan);
        for literal in &rules.events[instance.event].requires[at.clause] {
            add_remedies_for(literal, instance, at.beat, rules, &mut remedies);
        }
    }
    remedies
}

fn add_remedies_for(
    literal: &LiteralPattern,
    instance: &PlannedInstance,
    beat: usize,
    rules: &ArcRules,
    remedies: &mut Vec<Remedy>,
) {
    for (index, event) in rules.events.iter().enumerate() {
        if event.is_endless {
            continue;
        }

        for effect in &event.effects {
            let Some(with) = roles_to_satisfy(literal, instance, event, effect) else { continue };
            let is_known = remedies.iter().any(|known| known.event == index && known.with == with);
            if !is_known {
                remedies.push(Remedy { event: index, with, before_beat: beat });
            }
        }
    }
}

/// The objects that an event's roles need if its effect is to make an instance's literal true, if it can.
fn roles_to_satisfy(
    literal: &LiteralPattern,
    instance: &PlannedInstance,
    event: &ArcEvent,
    effect: &LiteralPattern,
) -> Option<Vec<Option<usize>>> {
    if effect.predicate != literal.predicate || effect.is_true != literal.is_true {
        return None;
    }

    let mut with = vec![None; event.roles.len()];
    for (offered, wanted) in effect.arguments.iter().zip(&literal.arguments) {
        // Any object may do for a role that the instance leaves open.
        let Some(object) = instance.object_for(*wanted) else { continue };

        match *offered {
            PatternArgument::Object(named) if named == object => {}
            PatternArgument::Role(role) if with[role] == Some(object) => {}
            PatternArgument::Role(role) if with[role].is_none() && !with.contains(&Some(object)) => {
                with[role] = Some(object);
            }
            _ => return None,
        }
    }
    Some(with)
}
