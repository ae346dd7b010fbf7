//! What no play of a story can reach, where a play can get stuck, and the route to each ending.

mod digest;
mod exploration;
mod explorer;
mod graph;
mod influence;
mod lua_code;
mod partial_play;
mod play_queue;
mod route_notes;
mod routes;
mod warnings;
mod wiring;

pub(super) use lua_code::LuaCode;

use crate::model::{Body, Entry, Flow, Library};
use crate::source::{Problem, Report};
use exploration::{Bound, Exploration, ExplorationSetup, Rolls};
use explorer::explore;
use influence::Influence;
use std::collections::HashSet;
use std::sync::Arc;
use wiring::Wiring;

const MOST_VARIABLES_NAMED: usize = 10;

/// Reports the problems of a story, and returns notes on it: the routes, and what could not be made sure of.
pub(super) fn check(library: &Arc<Library>, entry: &Arc<Entry>, lua: &mut LuaCode, report: &Report) -> Vec<String> {
    let Body::Flow(flow, start) = &entry.body else { return Vec::new() };
    let influence = Influence::of(&library.reachable_from(entry), lua);

    // The story is explored as it plays by itself, and again as it may play when the game or Lua sets variables.
    let setup = ExplorationSetup {
        library,
        entry,
        flow,
        deciding_variables: &influence.deciding_variables,
        external_variables: &HashSet::new(),
        rolls: Rolls::Every,
    };
    let by_itself = explore(setup);
    let with_external = if influence.external_variables.is_empty() {
        None
    } else {
        Some(explore(ExplorationSetup { external_variables: &influence.external_variables, ..setup }))
    };

    let mut notes = route_notes::describe(setup, &by_itself.routes, influence.does_lua_decide);
    report.extend(by_itself.faults.iter().cloned().map(Problem::into_warning));

    let widest = with_external.as_ref().unwrap_or(&by_itself);
    if let Some(bound) = widest.stopped_by {
        report_wiring(flow, &Wiring::of(flow, flow.step_at(*start)), report);
        notes.push(bound_note(entry, flow, bound));
    } else {
        report_exploration(flow, widest, &by_itself.faults, report);
    }

    if by_itself.stopped_by.is_none() && widest.true_conditions != by_itself.true_conditions {
        notes.push(external_variables_note(entry, &influence.external_variables));
    }
    notes
}

/// Reports what a complete exploration proves. A loop is left out if one of `reported_faults` tells of a loop already.
fn report_exploration(flow: &Flow, exploration: &Exploration, reported_faults: &[Problem], report: &Report) {
    report.extend(warnings::unreached_nodes(flow, &exploration.reached));
    report.extend(warnings::never_true_conditions(flow, exploration));
    report.extend(warnings::never_tried_conditions(flow, &exploration.reached));

    for &step in &exploration.endless_loops {
        let problem = warnings::endless_loop(flow, step);
        if !reported_faults.iter().any(|fault| fault.code == problem.code) {
            report.add(problem);
        }
    }
}

fn report_wiring(flow: &Flow, wiring: &Wiring, report: &Report) {
    report.extend(warnings::unreached_nodes(flow, &wiring.reached));
    for &step in &wiring.endless_loops {
        report.add(warnings::endless_loop(flow, step));
    }
}

fn bound_note(entry: &Entry, flow: &Flow, bound: Bound) -> String {
    let bound = match bound {
        Bound::Steps => format!("{} steps", explorer::step_bound(flow)),
        Bound::Memory => format!("{} MB", play_queue::MOST_MEGABYTES),
    };
    format!("`{}`: exploring stopped at its bound of {bound}, so only the wiring was checked in full", entry.id)
}

fn external_variables_note(entry: &Entry, variables: &HashSet<String>) -> String {
    let mut names: Vec<_> = variables.iter().map(|name| format!("`{name}`")).collect();
    names.sort();
    names.truncate(MOST_VARIABLES_NAMED);
    format!("`{}`: some of it plays only if the game or Lua sets {}", entry.id, names.join(", "))
}
