//! A plan as the search sees it: open roles, and the effects and clauses that speak of them.

use crate::format::arc::budget::SearchBudget;
use crate::format::arc::plan::{ArcPlan, ClauseAt, PlannedInstance, is_overfull};
use crate::format::arc::rules::{ArcRules, LiteralPattern, PatternArgument};
use std::collections::BTreeSet;

const STEPS_AN_INSTANCE: i64 = 50;

/// Why a plan's open roles were not filled.
pub(in crate::format::arc) enum FillFailure {
    /// These clauses cannot all hold. If there are none, a beat has more roles than there are objects.
    Impossible(BTreeSet<ClauseAt>),
    OutOfBudget,
}

/// A role that the plan gives no object.
pub(super) struct OpenRole {
    pub beat: usize,
    /// For each object, whether it might take this role.
    pub is_candidate: Vec<bool>,
    /// The clauses that have ruled objects out.
    pub narrowed_by: BTreeSet<ClauseAt>,
}

/// An argument of a literal in one instance.
#[derive(Clone, Copy)]
pub(super) enum LiteralTerm {
    Object(usize),
    /// An index among the open roles of the whole plan.
    Open(usize),
}

/// A literal that one instance requires, or has as an effect.
pub(super) struct TimedLiteral {
    pub beat: usize,
    pub is_true: bool,
    pub predicate: usize,
    pub terms: Vec<LiteralTerm>,
}

/// A clause that one instance requires. It holds if one of its literals does.
pub(super) struct RequiredClause {
    pub at: ClauseAt,
    pub literals: Vec<TimedLiteral>,
}

/// All that decides which objects may take a plan's open roles.
pub(super) struct RoleConstraints {
    /// The open roles, in the order of beats, instances and roles.
    pub roles: Vec<OpenRole>,
    /// For each predicate, its effects in order of time.
    pub effects: Vec<Vec<TimedLiteral>>,
    pub clauses: Vec<RequiredClause>,
}

impl RoleConstraints {
    /// The clauses that are `waived` are left out.
    pub fn of(
        rules: &ArcRules,
        plan: &ArcPlan,
        waived: &[ClauseAt],
        budget: &mut SearchBudget,
    ) -> Result<Self, FillFailure> {
        let effects = rules.predicates.iter().map(|_| Vec::new()).collect();
        let mut constraints = Self { roles: Vec::new(), effects, clauses: Vec::new() };

        for (beat, instances) in plan.iter().enumerate() {
            if is_overfull(instances, rules) {
                return Err(FillFailure::Impossible(BTreeSet::new()));
            }
            constraints.add_beat(rules, beat, instances, waived, budget);
        }
        Ok(constraints)
    }

    fn add_beat(
        &mut self,
        rules: &ArcRules,
        beat: usize,
        instances: &[PlannedInstance],
        waived: &[ClauseAt],
        budget: &mut SearchBudget,
    ) {
        let is_free = free_objects(instances, rules.objects.len());

        for (index, instance) in instances.iter().enumerate() {
            budget.spend(STEPS_AN_INSTANCE);
            let event = &rules.events[instance.event];
            let role_terms = self.add_open_roles(instance, beat, &is_free);

            for effect in &event.effects {
                self.effects[effect.predicate].push(TimedLiteral::new(effect, beat, &role_terms));
            }

            for (clause, patterns) in event.requires.iter().enumerate() {
                let at = ClauseAt { beat, instance: index, clause };
                if !waived.contains(&at) {
                    let literals = patterns.iter().map(|pattern| TimedLiteral::new(pattern, beat, &role_terms));
                    self.clauses.push(RequiredClause { at, literals: literals.collect() });
                }
            }
        }
    }

    /// Adds an instance's open roles, and gives the term for each of its roles, open or not.
    fn add_open_roles(&mut self, instance: &PlannedInstance, beat: usize, is_free: &[bool]) -> Vec<LiteralTerm> {
        let mut terms = Vec::with_capacity(instance.with.len());
        for given in &instance.with {
            if let Some(object) = *given {
                terms.push(LiteralTerm::Object(object));
            } else {
                terms.push(LiteralTerm::Open(self.roles.len()));
                self.roles.push(OpenRole { beat, is_candidate: is_free.to_vec(), narrowed_by: BTreeSet::new() });
            }
        }
        terms
    }
}

/// For each object, whether it has no role in a beat yet.
fn free_objects(beat: &[PlannedInstance], object_count: usize) -> Vec<bool> {
    let mut is_free = vec![true; object_count];
    for instance in beat {
        for object in instance.objects() {
            is_free[object] = false;
        }
    }
    is_free
}

impl TimedLiteral {
    fn new(pattern: &LiteralPattern, beat: usize, role_terms: &[LiteralTerm]) -> Self {
        let terms = pattern.arguments.iter().map(|argument| match *argument {
            PatternArgument::Role(role) => role_terms[role],
            PatternArgument::Object(object) => LiteralTerm::Object(object),
        });
        Self { beat, is_true: pattern.is_true, predicate: pattern.predicate, terms: terms.collect() }
    }

    #[inline]
    pub fn open_roles(&self) -> impl Iterator<Item = usize> {
        self.terms.iter().filter_map(|term| match *term {
            LiteralTerm::Open(role) => Some(role),
            LiteralTerm::Object(_) => None,
        })
    }

    /// Whether two literals of one predicate could be about the same objects, once their open roles are filled.
    pub fn may_match(&self, other: &Self) -> bool {
        self.terms.iter().zip(&other.terms).all(|pair| match pair {
            (LiteralTerm::Object(one), LiteralTerm::Object(other)) => one == other,
            _ => true,
        })
    }
}

impl RequiredClause {
    #[inline]
    pub fn open_roles(&self) -> impl Iterator<Item = usize> {
        self.literals.iter().flat_map(TimedLiteral::open_roles)
    }
}
