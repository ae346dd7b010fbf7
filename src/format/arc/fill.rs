//! Filling open roles: the first way, in the order of beats, instances, roles and objects, that makes the arc valid.
//!
//! Open roles are tried in that order. Each failure names the earlier roles to blame, and the search jumps straight
//! back to the last of them, so that roles which have nothing to do with it are not tried again in vain.

use super::plan::{Argument, Pattern, Plan, Rules};
use std::collections::BTreeSet;

/// A beat, an instance in it, and one of its clauses.
pub(super) type ClauseAt = (usize, usize, usize);

pub(super) enum Failure {
    /// These clauses cannot all hold.
    Impossible(BTreeSet<ClauseAt>),
    OutOfBudget,
}

pub(super) struct Budget(pub i64);

impl Budget {
    pub const STEPS: i64 = 30_000_000;

    pub fn new() -> Self {
        Self(Self::STEPS)
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Term {
    Object(usize),
    /// An index among the open roles.
    Open(usize),
}

struct Atom {
    beat: usize,
    is_true: bool,
    predicate: usize,
    terms: Vec<Term>,
}

struct Clause {
    at: ClauseAt,
    literals: Vec<Atom>,
}

struct Role {
    beat: usize,
    /// By object, whether it might take this role; and the clauses that rule the others out.
    domain: Vec<bool>,
    ruled_by: BTreeSet<ClauseAt>,
}

/// Why something cannot be: the open roles whose present objects have a part in it, and the clauses.
#[derive(Clone, Default)]
struct Blame {
    roles: BTreeSet<usize>,
    clauses: BTreeSet<ClauseAt>,
}

struct Search<'a> {
    rules: &'a Rules,
    roles: Vec<Role>,
    chosen: Vec<Option<usize>>,
    /// By predicate, in order of time.
    effects: Vec<Vec<Atom>>,
    budget: &'a mut Budget,
}

/// The clauses that are `waived` count as true.
pub(super) fn fill(rules: &Rules, plan: &Plan, waived: &[ClauseAt], budget: &mut Budget) -> Result<Plan, Failure> {
    let effects = rules.predicates.iter().map(|_| Vec::new()).collect();
    let mut search = Search { rules, roles: Vec::new(), chosen: Vec::new(), effects, budget };
    let clauses = search.take_in(plan, waived)?;
    clauses.iter().try_for_each(|clause| search.narrow(clause))?;
    search.seat_all()?;
    search.choose(&clauses)?;
    let (mut filled, mut chosen) = (plan.clone(), search.chosen.into_iter());
    filled
        .iter_mut()
        .flatten()
        .flat_map(|draft| &mut draft.with)
        .filter(|object| object.is_none())
        .for_each(|object| *object = chosen.next().flatten());
    Ok(filled)
}

fn open_roles<'a>(atoms: impl IntoIterator<Item = &'a Atom>) -> impl Iterator<Item = usize> {
    atoms
        .into_iter()
        .flat_map(|atom| &atom.terms)
        .filter_map(|term| if let Term::Open(role) = term { Some(*role) } else { None })
}

/// Finds an object for a role, moving the `holders` of others if it must. `rivals` gets each role that was asked.
fn seat(
    roles: &[Role],
    role: usize,
    holders: &mut [Option<usize>],
    rivals: &mut BTreeSet<usize>,
    budget: &mut Budget,
) -> bool {
    if budget.0 < 0 || !rivals.insert(role) {
        return false;
    }
    budget.0 -= holders.len() as i64;
    let fit = || (0..roles[role].domain.len()).filter(|object| roles[role].domain[*object]);
    let free = fit().find(|object| holders[*object].is_none());
    let gives_way = |object: &usize| holders[*object].is_some_and(|other| seat(roles, other, holders, rivals, budget));
    let found = free.or_else(|| fit().find(gives_way));
    found.inspect(|object| holders[*object] = Some(role)).is_some()
}

impl Search<'_> {
    fn take_in(&mut self, plan: &Plan, waived: &[ClauseAt]) -> Result<Vec<Clause>, Failure> {
        let mut clauses = Vec::new();
        for (beat, drafts) in plan.iter().enumerate() {
            let mut free = vec![true; self.rules.objects.len()];
            if drafts.iter().map(|draft| draft.with.len()).sum::<usize>() > free.len() {
                return Err(Failure::Impossible(BTreeSet::new()));
            }
            drafts.iter().flat_map(|draft| &draft.with).flatten().for_each(|object| free[*object] = false);
            for (index, draft) in drafts.iter().enumerate() {
                let mut open = || {
                    self.roles.push(Role { beat, domain: free.clone(), ruled_by: BTreeSet::new() });
                    Term::Open(self.roles.len() - 1)
                };
                let (event, roles): (_, Vec<_>) = (
                    &self.rules.events[draft.event],
                    draft.with.iter().map(|object| object.map_or_else(&mut open, Term::Object)).collect(),
                );
                let term = |argument: &Argument| match *argument {
                    Argument::Role(role) => roles[role],
                    Argument::Object(object) => Term::Object(object),
                };
                let atom = |pattern: &Pattern| Atom {
                    beat,
                    is_true: pattern.is_true,
                    predicate: pattern.predicate,
                    terms: pattern.arguments.iter().map(term).collect(),
                };
                event.effects.iter().for_each(|effect| self.effects[effect.predicate].push(atom(effect)));
                let all = event.requires.iter().enumerate().map(|(clause, literals)| Clause {
                    at: (beat, index, clause),
                    literals: literals.iter().map(atom).collect(),
                });
                clauses.extend(all.filter(|clause| !waived.contains(&clause.at)));
                self.budget.0 -= 50;
            }
        }
        self.chosen = vec![None; self.roles.len()];
        Ok(clauses)
    }

    fn object(&self, term: Term) -> Option<usize> {
        match term {
            Term::Object(object) => Some(object),
            Term::Open(role) => self.chosen[role],
        }
    }

    /// Whether a literal whose own roles are chosen may hold, whoever takes those that are not. If not, `blame` says why.
    fn may_hold(&mut self, literal: &Atom, blame: &mut Vec<Reason>) -> bool {
        let objects: Vec<_> = literal.terms.iter().filter_map(|term| self.object(*term)).collect();
        let effects = &self.effects[literal.predicate];
        self.budget.0 -= 5;
        for effect in effects[..effects.partition_point(|effect| effect.beat < literal.beat)].iter().rev() {
            self.budget.0 -= 1;
            let miss = |(term, object): (&Term, &usize)| match *term {
                Term::Object(other) => (other != *object).then_some(Reason::Given),
                Term::Open(role) if !self.roles[role].domain[*object] => Some(Reason::Domain(role)),
                Term::Open(role) => {
                    self.chosen[role].is_some_and(|other| other != *object).then_some(Reason::Chosen(role))
                }
            };
            match effect.terms.iter().zip(&objects).filter_map(miss).min() {
                Some(reason) => blame.extend((effect.is_true == literal.is_true).then_some(reason)),
                None if effect.is_true == literal.is_true => return true,
                None if effect.terms.iter().all(|term| self.object(*term).is_some()) => {
                    blame.extend(open_roles([effect]).map(Reason::Chosen));
                    return false;
                }
                None => {}
            }
        }
        self.rules.world.contains(&(literal.predicate, objects)) == literal.is_true
    }

    /// Why a clause whose own roles are chosen cannot hold, if it cannot.
    fn objection(&mut self, clause: &Clause) -> Option<Blame> {
        let mut reasons = Vec::new();
        if clause.literals.iter().any(|literal| self.may_hold(literal, &mut reasons)) {
            return None;
        }
        let mut blame = Blame { roles: open_roles(&clause.literals).collect(), clauses: [clause.at].into() };
        for reason in reasons {
            match reason {
                Reason::Given => {}
                Reason::Domain(role) => blame.clauses.extend(&self.roles[role].ruled_by),
                Reason::Chosen(role) => _ = blame.roles.insert(role),
            }
        }
        self.budget.0 -= 20;
        Some(blame)
    }

    /// Whether some objects for `roles` may let a clause hold. `blame` gets the clauses that stand in the way.
    fn has_support(&mut self, clause: &Clause, roles: &[usize], blame: &mut BTreeSet<ClauseAt>) -> bool {
        let [role, rest @ ..] = roles else {
            // Once the budget is spent nothing more is ruled out, and `narrow` gives up.
            return self.budget.0 < 0 || self.objection(clause).map(|why| blame.extend(why.clauses)).is_none();
        };
        blame.extend(&self.roles[*role].ruled_by);
        let found = (0..self.rules.objects.len()).any(|object| {
            self.chosen[*role] = Some(object);
            self.roles[*role].domain[object] && self.has_support(clause, rest, blame)
        });
        self.chosen[*role] = None;
        found
    }

    /// Before any choice, takes from each role the objects with which a clause could never hold.
    fn narrow(&mut self, clause: &Clause) -> Result<(), Failure> {
        let (own, mut blame) = (open_roles(&clause.literals).collect::<BTreeSet<_>>(), BTreeSet::from([clause.at]));
        if own.is_empty() && !self.has_support(clause, &[], &mut blame) {
            return Err(Failure::Impossible(blame));
        }
        for &role in own.iter().filter(|_| own.len() <= 2) {
            let others: Vec<_> = own.iter().copied().filter(|other| *other != role).collect();
            for object in 0..self.rules.objects.len() {
                self.chosen[role] = Some(object);
                if self.roles[role].domain[object] && !self.has_support(clause, &others, &mut blame) {
                    self.roles[role].domain[object] = false;
                    self.roles[role].ruled_by.extend(&blame);
                }
            }
            self.chosen[role] = None;
            if !self.roles[role].domain.contains(&true) {
                return Err(Failure::Impossible(std::mem::take(&mut self.roles[role].ruled_by)));
            }
        }
        if self.budget.0 < 0 { Err(Failure::OutOfBudget) } else { Ok(()) }
    }

    /// Fails if some roles of a beat have too few fit objects between them, which `choose` would learn only by
    /// trying every order of those objects.
    fn seat_all(&mut self) -> Result<(), Failure> {
        for roles in self.roles.chunk_by(|one, other| one.beat == other.beat) {
            let mut holders = vec![None; self.rules.objects.len()];
            for role in 0..roles.len() {
                let mut rivals = BTreeSet::new();
                if !seat(roles, role, &mut holders, &mut rivals, self.budget) {
                    let clauses = rivals.iter().flat_map(|rival| &roles[*rival].ruled_by).copied().collect();
                    return Err(if self.budget.0 < 0 { Failure::OutOfBudget } else { Failure::Impossible(clauses) });
                }
            }
        }
        Ok(())
    }

    /// The last open role that a clause depends on: its own, or one of an earlier effect.
    fn last_role(&mut self, clause: &Clause) -> Option<usize> {
        let earlier = clause.literals.iter().flat_map(|literal| {
            let may_meet =
                |pair: (&Term, &Term)| !matches!(pair, (Term::Object(one), Term::Object(other)) if one != other);
            self.effects[literal.predicate]
                .iter()
                .take_while(|effect| effect.beat < literal.beat)
                .filter(move |effect| effect.terms.iter().zip(&literal.terms).all(may_meet))
        });
        open_roles(&clause.literals).max().or_else(|| open_roles(earlier).max())
    }

    /// Why the object that a role has just taken will not do; of several reasons, the one that reaches furthest back.
    fn refusal(&mut self, role: usize, clauses: &[&Clause]) -> Option<Blame> {
        let same_beat = (0..role).rev().take_while(|other| self.roles[*other].beat == self.roles[role].beat);
        let taken = same_beat
            .filter(|other| self.chosen[*other] == self.chosen[role])
            .map(|other| Blame { roles: [other].into(), ..Blame::default() })
            .next();
        let objections = clauses.iter().filter_map(|clause| self.objection(clause));
        objections.chain(taken).min_by_key(|blame| blame.roles.range(..role).next_back().copied())
    }

    fn choose(&mut self, clauses: &[Clause]) -> Result<(), Failure> {
        let mut due = vec![Vec::new(); self.roles.len()];
        clauses.iter().for_each(|clause| self.last_role(clause).into_iter().for_each(|role| due[role].push(clause)));
        let (mut blames, mut role) = (vec![Blame::default(); self.roles.len()], 0);
        while role < self.roles.len() {
            self.budget.0 -= 5;
            if self.budget.0 < 0 {
                return Err(Failure::OutOfBudget);
            }
            let untried = self.chosen[role].map_or(0, |tried| tried + 1)..self.rules.objects.len();
            self.chosen[role] = untried.into_iter().find(|object| self.roles[role].domain[*object]);
            let blame = if self.chosen[role].is_some() {
                let Some(blame) = self.refusal(role, &due[role]) else {
                    role += 1;
                    continue;
                };
                blame
            } else {
                let mut blame = std::mem::take(&mut blames[role]);
                blame.clauses.extend(&self.roles[role].ruled_by);
                let Some(&culprit) = blame.roles.range(..role).next_back() else {
                    return Err(Failure::Impossible(blame.clauses));
                };
                (culprit + 1..role).for_each(|between| (self.chosen[between], blames[between]) = Default::default());
                role = culprit;
                blame
            };
            blames[role].roles.extend(blame.roles.range(..role));
            blames[role].clauses.extend(blame.clauses);
        }
        Ok(())
    }
}

/// Why an effect is not about the objects of a literal. The lesser blames the less.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Reason {
    Given,
    Domain(usize),
    Chosen(usize),
}
