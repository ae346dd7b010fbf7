//! Making a plan playable, or saying why it is not and what would help.

use super::budget::SearchBudget;
use super::endings::TreeEndings;
use super::fill::{FillFailure, fill};
use super::mend::{self, Mending};
use super::plan::{ArcPlan, ClauseAt, is_overfull};
use super::rules::ArcRules;
use super::trees::ArcTreeBuilder;
use crate::format::lowering::Lowering;
use crate::model::Literal;
use crate::source::{Code, Place, Problem};

/// The plan with every role filled. With `--complete`, it is mended if it must be.
pub(super) fn solve(
    rules: &mut ArcRules,
    plan: &ArcPlan,
    arc_place: &Place,
    lowering: &Lowering,
) -> Result<ArcPlan, Problem> {
    let failed = match fill(rules, plan, &[], &mut SearchBudget::new()) {
        Ok(filled) => return Ok(filled),
        Err(FillFailure::OutOfBudget) => return Err(search_too_long(arc_place)),
        Err(FillFailure::Impossible(failed)) => failed,
    };
    let Some(&latest_failed) = failed.last() else {
        return Err(too_many_roles(rules, plan));
    };

    let cure = match mend_without_endless_events(rules, plan, lowering) {
        Mending::Found { plan: mended, .. } if lowering.options.mends_arcs => return Ok(mended),
        Mending::Found { plan: mended, is_shortest } => {
            let caveat = if is_shortest { "" } else { " (the search hit its bound, so fewer might do)" };
            format!("insert {}{caveat}; --complete does so", mend::describe_insertions(rules, &mended))
        }
        Mending::Impossible => "no four events would mend it; change `world`, or the events".into(),
        Mending::OutOfBudget => {
            format!("the search for events that would mend it hit its bound of {} steps", SearchBudget::STEPS)
        }
    };
    Err(unmet_clause(rules, plan, latest_failed).cure(cure))
}

/// Nothing would stop an inserted event, so the search is made again without any that turns out never to end.
fn mend_without_endless_events(rules: &mut ArcRules, plan: &ArcPlan, lowering: &Lowering) -> Mending {
    loop {
        let mending = mend::mend(rules, plan);
        let Mending::Found { plan: mended, .. } = &mending else { return mending };
        let Some(event) = first_endless_insertion(rules, mended, lowering) else { return mending };
        rules.events[event].is_endless = true;
    }
}

/// The event of the first inserted instance whose tree never ends. Any other fault of a tree is reported later, when
/// the scene's trees are built.
fn first_endless_insertion(rules: &ArcRules, plan: &ArcPlan, lowering: &Lowering) -> Option<usize> {
    let mut trees = ArcTreeBuilder::new(rules, lowering);
    let mut world = rules.first_world();

    for instance in plan.iter().flatten() {
        if instance.is_inserted {
            let tree = trees.build(instance).ok()?;
            if !TreeEndings::of(&tree, &world).may_end() {
                return Some(instance.event);
            }
        }

        let effects = instance.literals(&rules.events[instance.event].effects, rules);
        world.apply(&effects);
    }
    None
}

fn search_too_long(arc_place: &Place) -> Problem {
    let message = format!("the search for who takes the open roles hit its bound of {} steps", SearchBudget::STEPS);
    Problem::error(Code::Limit, message).at(arc_place.clone()).cure("name more of them in `with`")
}

fn too_many_roles(rules: &ArcRules, plan: &ArcPlan) -> Problem {
    let beat = plan.iter().position(|beat| is_overfull(beat, rules)).unwrap_or(0);
    let first = &plan[beat][0];

    let message = format!("beat {}, with `{}`, has more roles than there are objects", beat + 1, first.id);
    Problem::error(Code::BrokenArc, message)
        .at(first.place.clone())
        .cure("add objects, or move an instance down with `after`")
}

fn unmet_clause(rules: &ArcRules, plan: &ArcPlan, at: ClauseAt) -> Problem {
    let instance = at.instance_in(plan);
    let patterns = &rules.events[instance.event].requires[at.clause];
    let literals: Vec<_> = instance.literals(patterns, rules).iter().map(Literal::to_string).collect();

    let has_open_roles = instance.with.contains(&None);
    let whoever = if has_open_roles { ", whoever takes its open roles" } else { "" };
    let message = format!(
        "in beat {}, `{}` requires `{}`, which does not hold{whoever}",
        at.beat + 1,
        instance.id,
        literals.join("` or `")
    );
    Problem::error(Code::BrokenArc, message).at(instance.place.clone())
}
