//! Expressions, compiled to postfix code so that no length of one can overflow the stack.

use super::{Value, Variables};
use crate::source::{Code, Place, Problem, limits, names};
use std::cmp::Ordering;

/// Why a value or a text cannot be worked out.
pub(crate) struct Failure {
    /// What went wrong, in a message's words.
    pub words: String,
    pub cure: Option<&'static str>,
}

impl Failure {
    pub fn new(words: impl Into<String>) -> Self {
        Self { words: words.into(), cure: None }
    }

    pub fn no_value(variable: &str) -> Self {
        Self::new(format!("`{variable}` has no value"))
    }

    pub fn text_too_long() -> Self {
        Self {
            cure: Some("put it together from fewer or shorter texts"),
            ..Self::new("a text has grown past 1 MB, the limit")
        }
    }

    pub fn into_problem(self, code: Code) -> Problem {
        Problem { cure: self.cure.map(String::from), ..Problem::error(code, self.words) }
    }
}

/// A condition, or the value of an assignment.
#[derive(Clone)]
pub(crate) struct Expression {
    pub code: Vec<Instruction>,
    /// The expression as its author wrote it.
    pub text: String,
    pub place: Place,
}

/// One step of an expression's code, which works on a stack of values.
#[derive(Clone)]
pub(crate) enum Instruction {
    Push(Value),
    /// Pushes the value of the variable with this name.
    Load(String),
    /// Replaces the top value with its logical opposite.
    Not,
    /// Changes the sign of the top value.
    Negate,
    /// Replaces the top two values with the operator's result. The top one is the right operand.
    Apply(Operator),
    /// Lets the left side of `&&` or `||` decide the result. If the top value is `when`, it stays, and the code goes on
    /// from the index `to`. Otherwise it is dropped.
    ShortCircuit {
        when: bool,
        to: usize,
    },
}

/// An operator that takes two values of the same type.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Operator {
    Equal,
    Unequal,
    Less,
    AtMost,
    Greater,
    AtLeast,
    /// Adds numbers, or joins texts.
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
}

impl Operator {
    pub fn apply(self, left: &Value, right: &Value) -> Result<Value, Failure> {
        use Value::{Bool, Number, Text};

        if left.value_type() != right.value_type() {
            return Err(mismatch(left, right));
        }

        match (self, left, right) {
            (Self::Equal, ..) => Ok(Bool(left == right)),
            (Self::Unequal, ..) => Ok(Bool(left != right)),
            (Self::Less, ..) => Ok(Bool(compare(left, right)?.is_lt())),
            (Self::AtMost, ..) => Ok(Bool(compare(left, right)?.is_le())),
            (Self::Greater, ..) => Ok(Bool(compare(left, right)?.is_gt())),
            (Self::AtLeast, ..) => Ok(Bool(compare(left, right)?.is_ge())),
            (Self::Add, Text(left), Text(right)) => join(left, right),
            (Self::Add, Number(left), Number(right)) => finite(left + right),
            (Self::Subtract, Number(left), Number(right)) => finite(left - right),
            (Self::Multiply, Number(left), Number(right)) => finite(left * right),
            (Self::Divide | Self::Remainder, _, Number(0.0)) => Err(Failure::new("a division by zero")),
            (Self::Divide, Number(left), Number(right)) => finite(left / right),
            (Self::Remainder, Number(left), Number(right)) => finite(left % right),
            _ => Err(mismatch(left, right)),
        }
    }
}

fn mismatch(left: &Value, right: &Value) -> Failure {
    Failure::new(format!("{} and {} do not go together here", left.value_type(), right.value_type()))
}

fn compare(left: &Value, right: &Value) -> Result<Ordering, Failure> {
    let order = match (left, right) {
        (Value::Number(left), Value::Number(right)) => left.partial_cmp(right),
        (Value::Text(left), Value::Text(right)) => Some(left.cmp(right)),
        _ => None,
    };
    order.ok_or_else(|| mismatch(left, right))
}

fn join(left: &str, right: &str) -> Result<Value, Failure> {
    if left.len() + right.len() > limits::BUILT_TEXT_BYTES {
        return Err(Failure::text_too_long());
    }
    Ok(Value::Text(names::composed(&[left, right].concat())))
}

fn finite(number: f64) -> Result<Value, Failure> {
    if number.is_finite() { Ok(Value::Number(number)) } else { Err(Failure::new("a number has grown too large")) }
}

fn pop(stack: &mut Vec<Value>) -> Result<Value, Failure> {
    stack.pop().ok_or_else(|| Failure::new("the expression is incomplete"))
}

impl Expression {
    pub fn evaluate(&self, variables: &Variables) -> Result<Value, Failure> {
        let mut stack = Vec::new();
        let mut next = 0;

        while let Some(instruction) = self.code.get(next) {
            next += 1;
            match instruction {
                Instruction::Push(value) => stack.push(value.clone()),
                Instruction::Load(name) => {
                    let value = variables.get(name).ok_or_else(|| Failure::no_value(name))?;
                    stack.push(value.clone());
                }
                Instruction::Not => {
                    let operand = pop(&mut stack)?;
                    stack.push(Value::Bool(operand == Value::Bool(false)));
                }
                Instruction::Negate => {
                    let operand = pop(&mut stack)?;
                    stack.push(Operator::Subtract.apply(&Value::Number(0.0), &operand)?);
                }
                Instruction::Apply(operator) => {
                    let right = pop(&mut stack)?;
                    let left = pop(&mut stack)?;
                    stack.push(operator.apply(&left, &right)?);
                }
                Instruction::ShortCircuit { when, to } => {
                    let left = pop(&mut stack)?;
                    if left == Value::Bool(*when) {
                        stack.push(left);
                        next = *to;
                    }
                }
            }
        }
        pop(&mut stack)
    }

    /// Whether the expression's value is `true`.
    pub fn holds(&self, variables: &Variables) -> Result<bool, Failure> {
        Ok(self.evaluate(variables)? == Value::Bool(true))
    }

    /// The names of the variables that the expression reads, once for each mention.
    pub fn variables(&self) -> impl Iterator<Item = &str> {
        self.code.iter().filter_map(|instruction| match instruction {
            Instruction::Load(name) => Some(name.as_str()),
            _ => None,
        })
    }
}
