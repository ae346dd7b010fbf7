//! What no play of a story can reach, where a play can get stuck, and the way to each ending.

mod explorer;
mod influence;
mod routes;
mod ways;

use crate::model::{Body, Entry, Flow, Library, NodeRole, Op};
use crate::source::{Code, Problem, Report};
use explorer::{Exploration, Explorer, Rolls};
use influence::Influence;
use std::collections::HashSet;
use std::sync::Arc;

/// Gives its notes: the routes, and what it could not make sure of.
pub(super) fn check(library: &Arc<Library>, entry: &Arc<Entry>, report: &Report) -> Vec<String> {
    let Body::Flow(flow, start) = &entry.body else { return Vec::new() };
    let influence = Influence::of(&library.reachable_from(entry));
    let nothing = HashSet::new();
    let as_written =
        Explorer { library, entry, flow, deciding: &influence.deciding, open: &nothing, rolls: Rolls::Every };
    let plain = as_written.explore();
    let opened = (!influence.open.is_empty()).then(|| Explorer { open: &influence.open, ..as_written }.explore());
    let widest = opened.as_ref().unwrap_or(&plain);
    let mut notes = routes::describe(&as_written, &plain, influence.lua_decides);
    report.extend(plain.faults.iter().cloned().map(Problem::into_warning));
    if widest.complete {
        report.extend(unreached(flow, &widest.reached));
        report.extend(never_true(flow, widest));
        report.extend(shadowed(flow, &widest.reached));
        let is_covered = |found: &Problem| plain.faults.iter().any(|fault| fault.code == found.code);
        report.extend(widest.traps.iter().map(|step| no_way_out(flow, *step)).filter(|trap| !is_covered(trap)));
    } else {
        // With no regard to variables, which needs no bound.
        let (reached, traps) = explorer::by_wiring(flow, flow.step_at(*start));
        report.extend(unreached(flow, &reached));
        report.extend(traps.into_iter().map(|step| no_way_out(flow, step)));
        notes.push(format!(
            "`{}`: exploring stopped at its bound of {} steps, so only the wiring was checked in full",
            entry.id,
            explorer::bound(flow)
        ));
    }
    if plain.complete && opened.is_some_and(|opened| opened.came_true != plain.came_true) {
        let mut open: Vec<_> = influence.open.iter().map(|name| format!("`{name}`")).collect();
        open.sort();
        notes.push(format!(
            "`{}`: some of it plays only if the game or Lua sets {}",
            entry.id,
            open[..open.len().min(10)].join(", ")
        ));
    }
    notes
}

fn unreached(flow: &Flow, reached: &[bool]) -> Vec<Problem> {
    let (mut problems, mut told) = (Vec::new(), None);
    let is_reached = |step: usize| reached.get(step).copied().unwrap_or(true);
    for node in flow.nodes.iter().filter(|node| !matches!(node.role, NodeRole::Joint | NodeRole::Comment)) {
        if is_reached(node.first_step) {
            told = None;
            continue;
        }
        // One warning does for a whole part, or for a stretch of a script.
        let in_lost_part = node.role != NodeRole::Part
            && node.part.is_some_and(|part| !is_reached(flow.step_at(flow.parts[part].start)));
        if !in_lost_part && (!node.id.is_empty() || told.replace(()).is_none()) {
            let what = if node.role == NodeRole::End { "the ending " } else { "" };
            let problem = Problem::warning(Code::Unreachable, format!("no play can reach {what}{}", node.name()));
            problems.push(problem.at(node.place.clone()).cure("lead a way to it, or remove it"));
        }
    }
    problems
}

fn never_true(flow: &Flow, exploration: &Exploration) -> Vec<Problem> {
    let mut problems = Vec::new();
    for (index, step) in flow.steps.iter().enumerate().filter(|(index, _)| exploration.reached[*index]) {
        let (conditions, outcome) = match &step.op {
            Op::If { condition, .. } => (vec![Some(condition)], "its way is never taken"),
            Op::Menu(menu) => {
                (menu.options.iter().map(|option| option.condition.as_ref()).collect(), "its choice never shows")
            }
            _ => continue,
        };
        for (_, condition) in
            conditions.into_iter().enumerate().filter(|(arm, _)| !exploration.came_true.contains(&(index, *arm)))
        {
            problems.extend(condition.map(|condition| {
                let problem = Problem::warning(
                    Code::NeverTaken,
                    format!("`{}` is never true at {}, so {outcome}", condition.text, flow.node_of(index).name()),
                );
                problem.at(condition.place.clone()).cure("loosen it, or put it before the condition that wins")
            }));
        }
    }
    problems
}

/// Arms and links that no play even tries, though it comes to their node.
fn shadowed(flow: &Flow, reached: &[bool]) -> Vec<Problem> {
    let (mut problems, mut after_tried_arm) = (Vec::new(), false);
    for (index, step) in flow.steps.iter().enumerate() {
        let node = flow.node_of(index);
        // An arm leads to an outlet of its own node, and a link out of it; any other condition is a branch's or an entry's.
        let stays = |then| flow.steps.get(flow.step_at(then)).is_some_and(|target| target.node == step.node);
        let arm = match (&step.op, node.role) {
            (Op::If { condition, then }, NodeRole::Condition) if stays(*then) => Some(condition),
            (Op::If { condition, then }, NodeRole::End) if !stays(*then) => Some(condition),
            _ => None,
        };
        if let Some(condition) = arm.filter(|_| after_tried_arm && !reached[index]) {
            let message = format!(
                "`{}` is never tried at {}, since an earlier condition always holds",
                condition.text,
                node.name()
            );
            problems.push(
                Problem::warning(Code::NeverTaken, message)
                    .at(condition.place.clone())
                    .cure("put it before the condition that wins"),
            );
        }
        after_tried_arm = arm.is_some() && (after_tried_arm || reached[index]);
    }
    problems
}

fn no_way_out(flow: &Flow, step: usize) -> Problem {
    let node = flow.node_of(step);
    let name = if node.role == NodeRole::Joint { "here".into() } else { node.name() };
    Problem::warning(Code::EndlessLoop, format!("the loop through {name} has no way out"))
        .at(node.place.clone())
        .cure("give it a way to an ending")
}
