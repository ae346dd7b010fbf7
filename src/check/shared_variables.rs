//! Stories that give one variable different types.

use crate::model::{Body, Declaration, Entry};
use crate::source::{Code, Problem, Report};
use std::collections::{HashMap, HashSet};
use std::sync::Arc;

pub(super) fn check(entries: &[&Arc<Entry>], report: &Report) {
    let mut seen_flows = HashSet::new();
    let mut first_of_kind = HashMap::<&str, Vec<&Declaration>>::new();

    for entry in entries {
        let Body::Flow(flow, _) = &entry.body else { continue };
        if !seen_flows.insert(Arc::as_ptr(flow)) {
            continue;
        }

        for declaration in &flow.variables {
            let earlier = first_of_kind.entry(&declaration.name).or_default();
            if let Some(other) = earlier.iter().find(|other| disagree(other, declaration)) {
                report.add(disagreement(other, declaration));
            }
            if !earlier.iter().any(|other| are_of_one_kind(other, declaration)) {
                earlier.push(declaration);
            }
        }
    }
}

fn have_one_type(one: &Declaration, other: &Declaration) -> bool {
    one.default.value_type() == other.default.value_type()
}

fn are_of_one_kind(one: &Declaration, other: &Declaration) -> bool {
    have_one_type(one, other) && one.per_episode == other.per_episode
}

/// An episode's own variable is gone when its story ends, so two of those are not shared.
fn disagree(one: &Declaration, other: &Declaration) -> bool {
    !(have_one_type(one, other) || one.per_episode && other.per_episode)
}

fn disagreement(earlier: &Declaration, later: &Declaration) -> Problem {
    let message = format!(
        "`{}` holds {} here, and {} at {}",
        later.name,
        later.default.value_type(),
        earlier.default.value_type(),
        earlier.place
    );
    let cure = "stories share their variables by name; rename one, or give both one type";
    Problem::warning(Code::Type, message).at(later.place.clone()).cure(cure)
}
