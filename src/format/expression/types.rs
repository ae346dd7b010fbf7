//! Which types go together.

use crate::model::{Operator, Value, ValueType};
use crate::source::{Code, Problem};

/// Fails unless the types are the same. `subject` is what the message calls the thing whose type was `found`.
pub(super) fn expect_type(found: ValueType, wanted: ValueType, subject: &str) -> Result<(), Problem> {
    if found == wanted {
        return Ok(());
    }
    let message = format!("a type mismatch: {subject} should be {wanted}, not {found}");
    Err(Problem::error(Code::Type, message).cure("a text is in quotes, and a number or true is not"))
}

/// The type that an operator gives. Types follow the same rules as values do, so it is tried on a value of each.
pub(super) fn result_type(operator: Operator, left: ValueType, right: ValueType) -> Result<ValueType, Problem> {
    match operator.apply(&sample_of(left), &sample_of(right)) {
        Ok(result) => Ok(result.value_type()),
        Err(failure) => {
            let problem = Problem::error(Code::Type, format!("a type mismatch: {}", failure.words));
            Err(problem.cure("arithmetic takes numbers, and a comparison takes two of a kind"))
        }
    }
}

/// A value on which an operator fails only because of its type. The number is not 0, which nothing can be divided by.
fn sample_of(value_type: ValueType) -> Value {
    match value_type {
        ValueType::Number => Value::Number(1.0),
        ValueType::Bool => Value::Bool(true),
        ValueType::Text => Value::Text(String::new()),
    }
}
