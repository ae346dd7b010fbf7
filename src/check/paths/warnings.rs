//! The warnings about nodes, conditions and loops that follow from where the plays of a story can go.

use super::exploration::{ConditionId, Exploration};
use crate::model::{Expression, Flow, Label, Node, NodeRole, Op, Step};
use crate::source::{Code, Problem};

/// Warns of the nodes that no play comes to. One warning does for a whole part, or for a stretch of a script.
pub(super) fn unreached_nodes(flow: &Flow, reached: &[bool]) -> Vec<Problem> {
    let is_reached = |step: usize| reached.get(step).copied().unwrap_or(true);
    let is_part_reached = |part: usize| is_reached(flow.step_at(flow.parts[part].start));

    let mut problems = Vec::new();
    let mut is_stretch_reported = false;
    for node in flow.nodes.iter().filter(|node| !matches!(node.role, NodeRole::Generated | NodeRole::Comment)) {
        if is_reached(node.first_step) {
            is_stretch_reported = false;
            continue;
        }

        let is_in_unreached_part = node.role != NodeRole::Part && node.part.is_some_and(|part| !is_part_reached(part));
        let is_script_line = node.id.is_empty();
        if is_in_unreached_part || (is_script_line && is_stretch_reported) {
            continue;
        }

        problems.push(unreached_node(node));
        if is_script_line {
            is_stretch_reported = true;
        }
    }
    problems
}

fn unreached_node(node: &Node) -> Problem {
    let kind = if node.role == NodeRole::End { "the ending " } else { "" };
    let message = format!("no play can reach {kind}{}", node.name());
    Problem::warning(Code::Unreachable, message).at(node.place.clone()).cure("lead a way to it, or remove it")
}

/// Warns of the conditions that plays try, but never find true.
pub(super) fn never_true_conditions(flow: &Flow, exploration: &Exploration) -> Vec<Problem> {
    let is_never_true = |id: ConditionId| !exploration.true_conditions.contains(&id);

    let mut problems = Vec::new();
    for step in (0..flow.steps.len()).filter(|step| exploration.reached[*step]) {
        match &flow.steps[step].op {
            Op::If { condition, .. } if is_never_true(ConditionId::of_if(step)) => {
                problems.push(never_true(condition, flow.node_of(step), "its way is never taken"));
            }
            Op::Menu(menu) => {
                for (index, option) in menu.options.iter().enumerate() {
                    if let Some(condition) = &option.condition
                        && is_never_true(ConditionId::of_option(step, index))
                    {
                        problems.push(never_true(condition, flow.node_of(step), "its choice never shows"));
                    }
                }
            }
            _ => {}
        }
    }
    problems
}

fn never_true(condition: &Expression, node: &Node, consequence: &str) -> Problem {
    let message = format!("`{}` is never true at {}, so {consequence}", condition.text, node.name());
    Problem::warning(Code::NeverTaken, message)
        .at(condition.place.clone())
        .cure("loosen it, or put it before the condition that wins")
}

/// Warns of the arms and links that no play even tries, though it comes to their node.
pub(super) fn never_tried_conditions(flow: &Flow, reached: &[bool]) -> Vec<Problem> {
    let mut problems = Vec::new();
    let mut is_earlier_one_tried = false;
    for (index, step) in flow.steps.iter().enumerate() {
        let Some(condition) = arm_or_link_condition(flow, step) else {
            is_earlier_one_tried = false;
            continue;
        };

        if reached[index] {
            is_earlier_one_tried = true;
        } else if is_earlier_one_tried {
            problems.push(never_tried(condition, flow.node_of(index)));
        }
    }
    problems
}

/// An arm of a condition node leads to an outlet of that node, and a link of an end node leads out of it.
/// Any other condition is a branch's or an entry's.
fn arm_or_link_condition<'a>(flow: &Flow, step: &'a Step) -> Option<&'a Expression> {
    let Op::If { condition, then } = &step.op else { return None };
    let is_in_same_node =
        |label: Label| flow.steps.get(flow.step_at(label)).is_some_and(|target| target.node == step.node);

    match flow.nodes[step.node].role {
        NodeRole::Condition if is_in_same_node(*then) => Some(condition),
        NodeRole::End if !is_in_same_node(*then) => Some(condition),
        _ => None,
    }
}

fn never_tried(condition: &Expression, node: &Node) -> Problem {
    let message =
        format!("`{}` is never tried at {}, since an earlier condition always holds", condition.text, node.name());
    Problem::warning(Code::NeverTaken, message)
        .at(condition.place.clone())
        .cure("put it before the condition that wins")
}

/// Warns that the loop through `step` has no way out.
pub(super) fn endless_loop(flow: &Flow, step: usize) -> Problem {
    let node = flow.node_of(step);
    let name = if node.role == NodeRole::Generated { "here".into() } else { node.name() };
    Problem::warning(Code::EndlessLoop, format!("the loop through {name} has no way out"))
        .at(node.place.clone())
        .cure("give it a way to an ending")
}
