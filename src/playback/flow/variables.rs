//! How a flow's steps use variables: in assignments, and in the text that they show.

use crate::model::{Assignment, Change, Failure, Value, Variables, braced_names};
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
        let present =
            changed.get(name).or(before.get(name)).ok_or_else(|| Failure::new(format!("`{name}` has no value")))?;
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

/// Replaces a name in braces, such as `{gold}`, with that variable's value. Other braces stay text.
///
/// Fails if that makes the text longer than `most_bytes`. A text may always be as long as it was written.
pub(super) fn fill_in_variables(text: &str, variables: &Variables, most_bytes: usize) -> Result<String, Failure> {
    let most_bytes = most_bytes.max(text.len());
    let mut filled = String::new();
    let mut copied_until = 0;

    for (span, name) in braced_names(text) {
        if let Some(value) = variables.get(name) {
            filled.push_str(&text[copied_until..span.start]);
            filled.push_str(&value.to_string());
            copied_until = span.end;
        }
        if filled.len() > most_bytes {
            return Err(Failure::text_too_long());
        }
    }

    filled.push_str(&text[copied_until..]);
    if filled.len() > most_bytes { Err(Failure::text_too_long()) } else { Ok(filled) }
}
