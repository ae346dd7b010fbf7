//! Expressions, compiled to postfix code so that no length of one can overflow the stack.

use super::{Value, Variables};
use crate::source::Place;

const LONGEST_TEXT: usize = 1 << 20;

#[derive(Clone)]
pub(crate) struct Expression {
    pub code: Vec<Instruction>,
    /// As written.
    pub text: String,
    pub place: Place,
}

#[derive(Clone)]
pub(crate) enum Instruction {
    Push(Value),
    Load(String),
    Not,
    Negate,
    Apply(Operator),
    /// Leaves the value on top and jumps if it is `when`; else drops it. This is `&&` and `||`.
    Settle {
        when: bool,
        to: usize,
    },
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Operator {
    Equal,
    Unequal,
    Less,
    AtMost,
    Greater,
    AtLeast,
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
}

impl Operator {
    /// Fails with what went wrong, in a message's words.
    pub fn apply(self, left: &Value, right: &Value) -> Result<Value, String> {
        use Value::{Bool, Number, Text};
        let mismatch = || format!("{} and {} do not go together here", left.value_type(), right.value_type());
        let order = || match (left, right) {
            (Number(left), Number(right)) => left.partial_cmp(right).ok_or_else(mismatch),
            (Text(left), Text(right)) => Ok(left.cmp(right)),
            _ => Err(mismatch()),
        };
        let finite = |number: f64| {
            if number.is_finite() { Ok(Number(number)) } else { Err("a number has grown too large".to_owned()) }
        };
        match (self, left, right) {
            _ if left.value_type() != right.value_type() => Err(mismatch()),
            (Self::Equal, ..) => Ok(Bool(left == right)),
            (Self::Unequal, ..) => Ok(Bool(left != right)),
            (Self::Less, ..) => Ok(Bool(order()?.is_lt())),
            (Self::AtMost, ..) => Ok(Bool(order()?.is_le())),
            (Self::Greater, ..) => Ok(Bool(order()?.is_gt())),
            (Self::AtLeast, ..) => Ok(Bool(order()?.is_ge())),
            (Self::Add, Text(left), Text(right)) if left.len() + right.len() > LONGEST_TEXT => {
                Err("a text has grown past 1 MB, the limit".into())
            }
            (Self::Add, Text(left), Text(right)) => Ok(Text(format!("{left}{right}"))),
            (Self::Add, Number(left), Number(right)) => finite(left + right),
            (Self::Subtract, Number(left), Number(right)) => finite(left - right),
            (Self::Multiply, Number(left), Number(right)) => finite(left * right),
            (Self::Divide | Self::Remainder, _, Number(0.0)) => Err("a division by zero".into()),
            (Self::Divide, Number(left), Number(right)) => finite(left / right),
            (Self::Remainder, Number(left), Number(right)) => finite(left % right),
            _ => Err(mismatch()),
        }
    }
}

impl Expression {
    pub fn evaluate(&self, variables: &Variables) -> Result<Value, String> {
        let (mut stack, mut next) = (Vec::new(), 0);
        let pop = |stack: &mut Vec<Value>| stack.pop().ok_or("the expression is incomplete");
        while let Some(code) = self.code.get(next) {
            next += 1;
            let value = match code {
                Instruction::Push(value) => value.clone(),
                Instruction::Load(name) => variables.get(name).ok_or_else(|| format!("`{name}` has no value"))?.clone(),
                Instruction::Not => Value::Bool(pop(&mut stack)? == Value::Bool(false)),
                Instruction::Negate => Operator::Subtract.apply(&Value::Number(0.0), &pop(&mut stack)?)?,
                Instruction::Apply(operator) => {
                    let right = pop(&mut stack)?;
                    operator.apply(&pop(&mut stack)?, &right)?
                }
                Instruction::Settle { when, to } if pop(&mut stack)? == Value::Bool(*when) => {
                    next = *to;
                    Value::Bool(*when)
                }
                Instruction::Settle { .. } => continue,
            };
            stack.push(value);
        }
        Ok(pop(&mut stack)?)
    }

    pub fn holds(&self, variables: &Variables) -> Result<bool, String> {
        Ok(self.evaluate(variables)? == Value::Bool(true))
    }

    pub fn variables(&self) -> impl Iterator<Item = &str> {
        self.code.iter().filter_map(|code| if let Instruction::Load(name) = code { Some(name.as_str()) } else { None })
    }
}
