//! Which variables decide the way through a story, and which of them may be set from outside it.

use super::lua_code::LuaCode;
use crate::model::{Assignment, Body, Change, Entry, Expression, Instruction, Op, Operator};
use std::collections::{BTreeSet, HashMap, HashSet};
use std::sync::Arc;

/// The variables that an exploration of a story has to take into account.
pub(super) struct Influence {
    /// The variables that a condition or a division reads, and those that feed them.
    /// Plays that differ only in other variables go the same way.
    pub deciding_variables: BTreeSet<String>,
    /// The deciding variables that Lua may set, those that nothing in the story sets and so are the game's, and
    /// those that either kind feeds.
    pub external_variables: HashSet<String>,
    /// Whether Lua may set a deciding variable.
    pub does_lua_decide: bool,
}

impl Influence {
    pub fn of(entries: &[&Arc<Entry>], lua: &mut LuaCode) -> Self {
        let dependencies = VariableDependencies::of(entries);
        let deciding = reachable(dependencies.tested, &dependencies.sources);

        let set_by_lua = lua.set_among(&deciding, entries);
        let is_set_outside = |name: &&str| !dependencies.sources.contains_key(name) || set_by_lua.contains(name);
        let set_outside = deciding.iter().copied().filter(is_set_outside).collect();
        let fed_from_outside = reachable(set_outside, &dependencies.dependents);

        Self {
            deciding_variables: deciding.iter().map(|name| name.to_string()).collect(),
            external_variables: fed_from_outside.intersection(&deciding).map(|name| name.to_string()).collect(),
            does_lua_decide: !set_by_lua.is_empty(),
        }
    }
}

/// How the steps of a story read and assign its variables.
#[derive(Default)]
struct VariableDependencies<'a> {
    /// The variables that a condition reads, or an expression that may divide by zero.
    tested: Vec<&'a str>,
    /// For each variable that the story assigns, the variables that its values are worked out from.
    sources: HashMap<&'a str, Vec<&'a str>>,
    /// For each variable, the variables whose values are worked out from it.
    dependents: HashMap<&'a str, Vec<&'a str>>,
}

impl<'a> VariableDependencies<'a> {
    fn of(entries: &[&'a Arc<Entry>]) -> Self {
        let mut dependencies = Self::default();
        let mut seen_flows = HashSet::new();
        for entry in entries {
            if let Body::Flow(flow, _) = &entry.body
                && seen_flows.insert(Arc::as_ptr(flow))
            {
                for step in &flow.steps {
                    dependencies.add_op(&step.op);
                }
            }
        }
        dependencies
    }

    fn add_op(&mut self, op: &'a Op) {
        match op {
            Op::If { condition, .. } => self.tested.extend(condition.variables()),
            Op::Menu(menu) => {
                let conditions = menu.options.iter().filter_map(|option| option.condition.as_ref());
                self.tested.extend(conditions.flat_map(Expression::variables));
            }
            Op::Assign(assignments) => {
                for assignment in assignments {
                    self.add_assignment(assignment);
                }
            }
            _ => {}
        }
    }

    fn add_assignment(&mut self, assignment: &'a Assignment) {
        // A toggle has no sources, but its variable still counts as one that the story assigns.
        let sources = self.sources.entry(&assignment.variable).or_default();
        let (Change::Set(expression) | Change::By(_, expression)) = &assignment.change else { return };

        for source in expression.variables() {
            sources.push(source);
            self.dependents.entry(source).or_default().push(&assignment.variable);
        }
        if may_divide_by_zero(expression) {
            self.tested.extend(expression.variables());
        }
    }
}

/// A divisor that is written as a number is the same in every play, and does not count.
fn may_divide_by_zero(expression: &Expression) -> bool {
    expression.code.array_windows().any(|[operand, instruction]| {
        let is_division = matches!(instruction, Instruction::Apply(Operator::Divide | Operator::Remainder));
        is_division && !matches!(operand, Instruction::Push(_))
    })
}

/// The `pending` variables, and all that can be reached from them along `edges`.
fn reachable<'a>(mut pending: Vec<&'a str>, edges: &HashMap<&'a str, Vec<&'a str>>) -> HashSet<&'a str> {
    let mut found = HashSet::new();
    while let Some(name) = pending.pop() {
        if found.insert(name)
            && let Some(neighbours) = edges.get(name)
        {
            pending.extend(neighbours);
        }
    }
    found
}
