//! An arc's instances while their beats and roles are being worked out.

use super::rules::{ArcRules, LiteralPattern, PatternArgument};
use super::written_literal::spell_fact;
use crate::model::Literal;
use crate::source::Place;

/// The instances of each beat.
pub(super) type ArcPlan = Vec<Vec<PlannedInstance>>;

/// An instance of an event, whose roles may still be open.
#[derive(Clone)]
pub(super) struct PlannedInstance {
    pub id: String,
    pub event: usize,
    /// The object in each role that is not open.
    pub with: Vec<Option<usize>>,
    pub after: Vec<InstanceLink>,
    pub terminates: Vec<InstanceLink>,
    /// Whether mending put the instance in.
    pub is_inserted: bool,
    pub place: Place,
}

/// A reference from one instance to another.
#[derive(Clone)]
pub(super) struct InstanceLink {
    pub id: String,
    /// The other's index among the instances of the file.
    pub index: usize,
}

/// Where a clause is in a plan. The order is that of time.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct ClauseAt {
    pub beat: usize,
    /// The index of the instance in its beat.
    pub instance: usize,
    /// The index of the clause among those that the instance's event requires.
    pub clause: usize,
}

impl ClauseAt {
    pub fn instance_in(self, plan: &ArcPlan) -> &PlannedInstance {
        &plan[self.beat][self.instance]
    }
}

/// Whether a beat has more roles than there are objects to take them.
pub(super) fn is_overfull(beat: &[PlannedInstance], rules: &ArcRules) -> bool {
    let role_count: usize = beat.iter().map(|instance| instance.with.len()).sum();
    role_count > rules.objects.len()
}

impl PlannedInstance {
    /// The objects of the roles that are not open.
    pub fn objects(&self) -> impl Iterator<Item = usize> {
        self.with.iter().flatten().copied()
    }

    /// The object that an argument stands for, unless it is an open role.
    pub fn object_for(&self, argument: PatternArgument) -> Option<usize> {
        match argument {
            PatternArgument::Role(role) => self.with[role],
            PatternArgument::Object(object) => Some(object),
        }
    }

    /// Patterns of this instance's event, with its objects in place of the roles. An open role keeps its own name.
    pub fn literals(&self, patterns: &[LiteralPattern], rules: &ArcRules) -> Vec<Literal> {
        patterns.iter().map(|pattern| self.literal(pattern, rules)).collect()
    }

    fn literal(&self, pattern: &LiteralPattern, rules: &ArcRules) -> Literal {
        let names: Vec<_> = pattern.arguments.iter().map(|argument| self.name_for(*argument, rules)).collect();
        Literal { fact: spell_fact(&rules.predicates[pattern.predicate], &names), is_true: pattern.is_true }
    }

    fn name_for<'a>(&self, argument: PatternArgument, rules: &'a ArcRules) -> &'a str {
        match argument {
            PatternArgument::Object(object) => rules.object_name(object),
            PatternArgument::Role(role) => match self.with[role] {
                Some(object) => rules.object_name(object),
                None => &rules.events[self.event].roles[role],
            },
        }
    }
}
