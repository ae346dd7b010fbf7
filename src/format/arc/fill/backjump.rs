//! Choosing an object for each open role in turn, and jumping back to the role that is to blame when none will do.

use super::constraints::{FillFailure, RequiredClause};
use super::search::{RoleConflict, RoleSearch};
use std::{cmp, mem};

const STEPS_A_CHOICE: i64 = 5;

/// On success, `search.chosen` has an object for every role.
pub(super) fn choose_objects(search: &mut RoleSearch, clauses: &[RequiredClause]) -> Result<(), FillFailure> {
    let role_count = search.roles.len();
    let clauses_of = clauses_by_last_role(search, clauses);
    // For each role, why the objects that it has tried so far will not do.
    let mut conflicts = vec![RoleConflict::default(); role_count];

    let mut role = 0;
    while role < role_count {
        search.budget.spend(STEPS_A_CHOICE);
        if search.budget.is_spent() {
            return Err(FillFailure::OutOfBudget);
        }

        search.chosen[role] = next_candidate(search, role);
        if search.chosen[role].is_none() {
            role = jump_back(search, role, &mut conflicts)?;
        } else if let Some(conflict) = conflict_with_choice(search, role, &clauses_of[role]) {
            record_conflict(&mut conflicts, role, conflict);
        } else {
            role += 1;
        }
    }
    Ok(())
}

/// For each role, the clauses that can be tested as soon as it is chosen.
fn clauses_by_last_role<'c>(search: &RoleSearch, clauses: &'c [RequiredClause]) -> Vec<Vec<&'c RequiredClause>> {
    let mut clauses_of = vec![Vec::new(); search.roles.len()];
    for clause in clauses {
        if let Some(role) = search.last_role_of(clause) {
            clauses_of[role].push(clause);
        }
    }
    clauses_of
}

fn next_candidate(search: &RoleSearch, role: usize) -> Option<usize> {
    let first_untried = search.chosen[role].map_or(0, |tried| tried + 1);
    let is_candidate = &search.roles[role].is_candidate;
    (first_untried..is_candidate.len()).find(|object| is_candidate[*object])
}

/// Why the object that a role has just taken will not do. Of several reasons, this is the one that allows the
/// longest jump back.
fn conflict_with_choice(search: &mut RoleSearch, role: usize, clauses: &[&RequiredClause]) -> Option<RoleConflict> {
    let mut best = None;
    for clause in clauses {
        if let Some(conflict) = search.conflict_with(clause) {
            best = Some(further_back(best, conflict, role));
        }
    }

    if let Some(other_role) = role_with_same_object(search, role) {
        let conflict = RoleConflict { roles: [other_role].into(), ..RoleConflict::default() };
        best = Some(further_back(best, conflict, role));
    }
    best
}

/// The conflict that jumps further back from `role`. If they are level, `best` stays.
fn further_back(best: Option<RoleConflict>, other: RoleConflict, role: usize) -> RoleConflict {
    match best {
        Some(best) => cmp::min_by_key(best, other, |conflict| last_blamed_before(conflict, role)),
        None => other,
    }
}

fn last_blamed_before(conflict: &RoleConflict, role: usize) -> Option<usize> {
    conflict.roles.range(..role).next_back().copied()
}

/// An earlier role of the same beat that has already taken this role's object.
fn role_with_same_object(search: &RoleSearch, role: usize) -> Option<usize> {
    let beat = search.roles[role].beat;
    let mut earlier_in_beat = (0..role).rev().take_while(|other| search.roles[*other].beat == beat);
    earlier_in_beat.find(|other| search.chosen[*other] == search.chosen[role])
}

/// Leaves a role that has no candidate left, and gives the earlier role that must try another.
fn jump_back(search: &mut RoleSearch, role: usize, conflicts: &mut [RoleConflict]) -> Result<usize, FillFailure> {
    let mut conflict = mem::take(&mut conflicts[role]);
    conflict.clauses.extend(&search.roles[role].narrowed_by);
    let Some(blamed_role) = last_blamed_before(&conflict, role) else {
        return Err(FillFailure::Impossible(conflict.clauses));
    };

    let skipped_roles = blamed_role + 1..role;
    search.chosen[skipped_roles.clone()].fill(None);
    conflicts[skipped_roles].fill_with(RoleConflict::default);

    record_conflict(conflicts, blamed_role, conflict);
    Ok(blamed_role)
}

/// Notes why a role's present object will not do. Only the roles before it can be to blame for that.
fn record_conflict(conflicts: &mut [RoleConflict], role: usize, conflict: RoleConflict) {
    conflicts[role].roles.extend(conflict.roles.range(..role));
    conflicts[role].clauses.extend(conflict.clauses);
}
