//! Before any choice, taking from each open role the objects with which a clause could never hold.

use super::constraints::{FillFailure, RequiredClause};
use super::search::RoleSearch;
use crate::format::arc::plan::ClauseAt;
use std::collections::BTreeSet;

/// Every combination of objects is tried, so a clause with more open roles than this would take too long.
const MOST_OPEN_ROLES: usize = 2;

pub(super) fn narrow_candidates(search: &mut RoleSearch, clause: &RequiredClause) -> Result<(), FillFailure> {
    let open_roles: BTreeSet<_> = clause.open_roles().collect();
    let mut blamed = BTreeSet::from([clause.at]);

    if open_roles.is_empty() && !may_hold_with_some(search, clause, &[], &mut blamed) {
        return Err(FillFailure::Impossible(blamed));
    }

    if open_roles.len() <= MOST_OPEN_ROLES {
        for &role in &open_roles {
            let other_roles: Vec<_> = open_roles.iter().copied().filter(|other| *other != role).collect();
            narrow_role(search, clause, role, &other_roles, &mut blamed)?;
        }
    }

    if search.budget.is_spent() { Err(FillFailure::OutOfBudget) } else { Ok(()) }
}

/// Fails if the role has no candidate left.
fn narrow_role(
    search: &mut RoleSearch,
    clause: &RequiredClause,
    role: usize,
    other_roles: &[usize],
    blamed: &mut BTreeSet<ClauseAt>,
) -> Result<(), FillFailure> {
    for object in 0..search.object_count() {
        search.chosen[role] = Some(object);
        if search.roles[role].is_candidate[object] && !may_hold_with_some(search, clause, other_roles, blamed) {
            search.roles[role].is_candidate[object] = false;
            search.roles[role].narrowed_by.extend(&*blamed);
        }
    }
    search.chosen[role] = None;

    let narrowed = &mut search.roles[role];
    if !narrowed.is_candidate.contains(&true) {
        return Err(FillFailure::Impossible(std::mem::take(&mut narrowed.narrowed_by)));
    }
    Ok(())
}

/// Whether some objects for `roles` may let a clause hold. `blamed` gets the clauses that stand in the way.
fn may_hold_with_some(
    search: &mut RoleSearch,
    clause: &RequiredClause,
    roles: &[usize],
    blamed: &mut BTreeSet<ClauseAt>,
) -> bool {
    let Some((&role, later_roles)) = roles.split_first() else {
        return may_hold_as_chosen(search, clause, blamed);
    };
    blamed.extend(&search.roles[role].narrowed_by);

    let mut may_hold = false;
    for object in 0..search.object_count() {
        search.chosen[role] = Some(object);
        if search.roles[role].is_candidate[object] && may_hold_with_some(search, clause, later_roles, blamed) {
            may_hold = true;
            break;
        }
    }
    search.chosen[role] = None;
    may_hold
}

fn may_hold_as_chosen(search: &mut RoleSearch, clause: &RequiredClause, blamed: &mut BTreeSet<ClauseAt>) -> bool {
    // Once the budget is spent nothing more is ruled out, and `narrow_candidates` gives up.
    if search.budget.is_spent() {
        return true;
    }

    let Some(conflict) = search.conflict_with(clause) else { return true };
    blamed.extend(conflict.clauses);
    false
}
