//! The stages of a search, from a plan with open roles to one without.

use super::constraints::{FillFailure, RoleConstraints};
use super::search::RoleSearch;
use super::{backjump, matching, narrow};
use crate::format::arc::budget::SearchBudget;
use crate::format::arc::plan::{ArcPlan, ClauseAt};
use crate::format::arc::rules::ArcRules;

/// The plan with an object in every role. The clauses that are `waived` count as true.
pub(in crate::format::arc) fn fill(
    rules: &ArcRules,
    plan: &ArcPlan,
    waived: &[ClauseAt],
    budget: &mut SearchBudget,
) -> Result<ArcPlan, FillFailure> {
    let RoleConstraints { roles, effects, clauses } = RoleConstraints::of(rules, plan, waived, budget)?;
    let mut search = RoleSearch::new(rules, roles, effects, budget);

    for clause in &clauses {
        narrow::narrow_candidates(&mut search, clause)?;
    }
    matching::check_enough_candidates(&search.roles, rules.objects.len(), search.budget)?;
    backjump::choose_objects(&mut search, &clauses)?;

    Ok(with_chosen_objects(plan, search.chosen))
}

/// `chosen` has an item for each open role of the plan, in order.
fn with_chosen_objects(plan: &ArcPlan, chosen: Vec<Option<usize>>) -> ArcPlan {
    let mut filled = plan.clone();
    let roles = filled.iter_mut().flatten().flat_map(|instance| &mut instance.with);
    let open_roles = roles.filter(|role| role.is_none());
    for (role, object) in open_roles.zip(chosen) {
        *role = object;
    }
    filled
}
