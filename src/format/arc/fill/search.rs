//! The state of a search, and testing a clause against the objects that are chosen so far.

use super::constraints::{LiteralTerm, OpenRole, RequiredClause, TimedLiteral};
use crate::format::arc::budget::SearchBudget;
use crate::format::arc::plan::ClauseAt;
use crate::format::arc::rules::{ArcFact, ArcRules};
use std::collections::BTreeSet;

const STEPS_A_LITERAL: i64 = 5;
const STEPS_AN_EFFECT: i64 = 1;
const STEPS_A_CONFLICT: i64 = 20;

/// A search for the objects that take a plan's open roles.
pub(super) struct RoleSearch<'a> {
    rules: &'a ArcRules,
    pub roles: Vec<OpenRole>,
    /// For each open role, the object that is being tried in it.
    pub chosen: Vec<Option<usize>>,
    /// For each predicate, its effects in order of time.
    effects: Vec<Vec<TimedLiteral>>,
    pub budget: &'a mut SearchBudget,
}

/// Why some choice cannot stand: the open roles whose present objects have a part in that, and the clauses.
#[derive(Clone, Default)]
pub(super) struct RoleConflict {
    pub roles: BTreeSet<usize>,
    pub clauses: BTreeSet<ClauseAt>,
}

/// What keeps an effect from making a literal hold. The lesser of two blames the less.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum EffectObstacle {
    /// The plan itself gives the effect another object.
    GivenObject,
    /// The literal's object is no candidate for this open role.
    NoCandidate(usize),
    /// The object that is now chosen for this open role stands in the way.
    ChosenObject(usize),
}

impl<'a> RoleSearch<'a> {
    pub fn new(
        rules: &'a ArcRules,
        roles: Vec<OpenRole>,
        effects: Vec<Vec<TimedLiteral>>,
        budget: &'a mut SearchBudget,
    ) -> Self {
        let chosen = vec![None; roles.len()];
        Self { rules, roles, chosen, effects, budget }
    }

    #[inline]
    pub fn object_count(&self) -> usize {
        self.rules.objects.len()
    }

    /// The last open role that a clause depends on: its own, or else one of an earlier effect.
    pub fn last_role_of(&self, clause: &RequiredClause) -> Option<usize> {
        if let Some(own) = clause.open_roles().max() {
            return Some(own);
        }

        let effects = clause.literals.iter().flat_map(|literal| {
            effects_before(&self.effects, literal).iter().filter(|effect| effect.may_match(literal))
        });
        effects.flat_map(TimedLiteral::open_roles).max()
    }

    /// Why a clause whose own roles are chosen cannot hold, if it cannot.
    pub fn conflict_with(&mut self, clause: &RequiredClause) -> Option<RoleConflict> {
        let mut obstacles = Vec::new();
        for literal in &clause.literals {
            if self.may_hold(literal, &mut obstacles) {
                return None;
            }
        }

        self.budget.spend(STEPS_A_CONFLICT);
        let mut conflict = RoleConflict { roles: clause.open_roles().collect(), clauses: BTreeSet::from([clause.at]) };
        for obstacle in obstacles {
            match obstacle {
                EffectObstacle::GivenObject => {}
                EffectObstacle::NoCandidate(role) => conflict.clauses.extend(&self.roles[role].narrowed_by),
                EffectObstacle::ChosenObject(role) => {
                    conflict.roles.insert(role);
                }
            }
        }
        Some(conflict)
    }

    /// Whether a literal whose own roles are chosen may hold, whoever takes those that are not.
    /// If it cannot, `obstacles` gets the reasons.
    fn may_hold(&mut self, literal: &TimedLiteral, obstacles: &mut Vec<EffectObstacle>) -> bool {
        self.budget.spend(STEPS_A_LITERAL);
        let objects: Vec<_> = literal.terms.iter().filter_map(|term| self.object_of(*term)).collect();

        // The latest effect on these objects decides.
        for effect in effects_before(&self.effects, literal).iter().rev() {
            self.budget.spend(STEPS_AN_EFFECT);
            let would_help = effect.is_true == literal.is_true;

            if let Some(obstacle) = self.least_mismatch(effect, &objects) {
                if would_help {
                    obstacles.push(obstacle);
                }
            } else if would_help {
                return true;
            } else if effect.open_roles().all(|role| self.chosen[role].is_some()) {
                obstacles.extend(effect.open_roles().map(EffectObstacle::ChosenObject));
                return false;
            }
        }

        let fact = ArcFact { predicate: literal.predicate, objects };
        self.rules.first_facts.contains(&fact) == literal.is_true
    }

    #[inline]
    fn object_of(&self, term: LiteralTerm) -> Option<usize> {
        match term {
            LiteralTerm::Object(object) => Some(object),
            LiteralTerm::Open(role) => self.chosen[role],
        }
    }

    /// Why an effect is not about these objects, if it is not. Of several reasons, this is the one that blames least.
    #[inline]
    fn least_mismatch(&self, effect: &TimedLiteral, objects: &[usize]) -> Option<EffectObstacle> {
        effect.terms.iter().zip(objects).filter_map(|(term, object)| self.mismatch(*term, *object)).min()
    }

    #[inline]
    fn mismatch(&self, term: LiteralTerm, object: usize) -> Option<EffectObstacle> {
        match term {
            LiteralTerm::Object(given) if given != object => Some(EffectObstacle::GivenObject),
            LiteralTerm::Open(role) if !self.roles[role].is_candidate[object] => {
                Some(EffectObstacle::NoCandidate(role))
            }
            LiteralTerm::Open(role) if self.chosen[role].is_some_and(|chosen| chosen != object) => {
                Some(EffectObstacle::ChosenObject(role))
            }
            _ => None,
        }
    }
}

/// The effects on a literal's predicate in the beats before its own.
#[inline]
fn effects_before<'e>(effects: &'e [Vec<TimedLiteral>], literal: &TimedLiteral) -> &'e [TimedLiteral] {
    let on_predicate = &effects[literal.predicate];
    let count = on_predicate.partition_point(|effect| effect.beat < literal.beat);
    &on_predicate[..count]
}
