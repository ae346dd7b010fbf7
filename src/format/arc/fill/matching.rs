//! Making sure that each open role of a beat can have a candidate to itself.

use super::constraints::{FillFailure, OpenRole};
use crate::format::arc::budget::SearchBudget;
use std::collections::BTreeSet;

/// Fails if some roles of a beat have too few candidates between them, which choosing would learn only by trying
/// every order of those candidates.
pub(super) fn check_enough_candidates(
    roles: &[OpenRole],
    object_count: usize,
    budget: &mut SearchBudget,
) -> Result<(), FillFailure> {
    for roles in roles.chunk_by(|one, other| one.beat == other.beat) {
        let mut matching = BeatMatching { roles, role_of: vec![None; object_count], budget };
        for role in 0..roles.len() {
            matching.add(role)?;
        }
    }
    Ok(())
}

/// A pairing of one beat's open roles with objects, which grows by a role at a time.
struct BeatMatching<'a> {
    roles: &'a [OpenRole],
    /// For each object, the index in `roles` of the role that has it.
    role_of: Vec<Option<usize>>,
    budget: &'a mut SearchBudget,
}

impl BeatMatching<'_> {
    fn add(&mut self, role: usize) -> Result<(), FillFailure> {
        let mut asked_roles = BTreeSet::new();
        if self.find_object(role, &mut asked_roles) {
            return Ok(());
        }
        if self.budget.is_spent() {
            return Err(FillFailure::OutOfBudget);
        }

        let clauses = asked_roles.iter().flat_map(|asked| &self.roles[*asked].narrowed_by);
        Err(FillFailure::Impossible(clauses.copied().collect()))
    }

    /// Gives a role an object, moving other roles if it must. `asked_roles` gets each role that looked for one.
    fn find_object(&mut self, role: usize, asked_roles: &mut BTreeSet<usize>) -> bool {
        if self.budget.is_spent() || !asked_roles.insert(role) {
            return false;
        }
        self.budget.spend(self.role_of.len() as i64);

        let is_candidate = &self.roles[role].is_candidate;
        let candidates = (0..is_candidate.len()).filter(|object| is_candidate[*object]);
        if let Some(free) = candidates.clone().find(|object| self.role_of[*object].is_none()) {
            self.role_of[free] = Some(role);
            return true;
        }

        for object in candidates {
            if let Some(other_role) = self.role_of[object]
                && self.find_object(other_role, asked_roles)
            {
                self.role_of[object] = Some(role);
                return true;
            }
        }
        false
    }
}
