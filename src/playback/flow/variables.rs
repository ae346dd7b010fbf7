//! Working out a step's assignments.

use crate::model::{Assignment, Change, Failure, Value, Variables};
use std::collections::BTreeMap;

/// Each assignment's variable and its new value, in order.
///
/// Expressions read the values from `before`. Several changes to one variable build on each other.
pub(super) fn evaluate_assignments<'a>(
    assignments: &'a [Assignment],
    before: &Variables,
) -> Result<Vec<(&'a str, Value)>, Failure> {
    let mut changed = BTreeMap::<&str, Value>::new();
    let mut results = Vec::new();

    for assignment in assignments {
        let name = assignment.variable.as_str();
        let present = changed.get(name).or(before.get(name)).ok_or_else(|| Failure::no_value(name))?;
        let value = match &assignment.change {
            Change::Set(expression) => expression.evaluate(before)?,
            Change::By(operator, expression) => operator.apply(present, &expression.evaluate(before)?)?,
            Change::Toggle => Value::Bool(*present == Value::Bool(false)),
        };
        changed.insert(name, value.clone());
        results.push((name, value));
    }
    Ok(results)
}
