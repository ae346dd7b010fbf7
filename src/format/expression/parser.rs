//! Compiling an expression's text to postfix code, by recursive descent.

use super::syntax::{DASHES, PRECEDENCE_LEVELS, QUOTES, is_name_letter};
use super::types::{expect_type, result_type};
use crate::model::{Instruction, Operator, Value, ValueType};
use crate::source::{BadValue, Code, Problem, limits};

/// A syntax error quotes no more of the expression than this.
const MOST_LETTERS_QUOTED: usize = 20;

/// Gives the type of a variable, or fails if it is not declared.
type VariableTypes<'a> = dyn Fn(&str) -> Result<ValueType, Problem> + 'a;

/// An expression's code, and the type of the value that it gives.
pub(super) struct TypedCode {
    pub code: Vec<Instruction>,
    pub value_type: ValueType,
}

/// Compiles all of `text`. A problem that this returns has no place yet.
pub(super) fn parse(text: &str, type_of_variable: &VariableTypes) -> Result<TypedCode, Problem> {
    let mut parser = ExpressionParser { type_of_variable, rest: text, code: Vec::new(), depth: 0 };
    let value_type = parser.expression()?;

    match parser.rest.trim_start().chars().next() {
        None => Ok(TypedCode { code: parser.code, value_type }),
        Some('=') => Err(parser.syntax_error("write `==` to compare")),
        Some(_) => Err(parser.syntax_error("an operator is missing; there are || && == != < <= > >= + - * / %")),
    }
}

/// An operator that skips its right side when its left side settles the result.
#[derive(Clone, Copy, PartialEq)]
enum LogicalOperator {
    Or,
    And,
}

impl LogicalOperator {
    fn sign(self) -> &'static str {
        match self {
            Self::Or => "||",
            Self::And => "&&",
        }
    }

    /// The value of the left side that settles the result.
    fn settling_value(self) -> bool {
        self == Self::Or
    }
}

/// Each method for a rule of the grammar reads from `rest`, adds to `code`, and returns the type of what it read.
struct ExpressionParser<'a> {
    type_of_variable: &'a VariableTypes<'a>,
    /// The text that has not been read yet.
    rest: &'a str,
    code: Vec<Instruction>,
    /// How many brackets and prefixes are around what is being read.
    depth: usize,
}

impl ExpressionParser<'_> {
    fn expression(&mut self) -> Result<ValueType, Problem> {
        self.logical(LogicalOperator::Or)
    }

    fn logical(&mut self, operator: LogicalOperator) -> Result<ValueType, Problem> {
        let left = self.logical_operand(operator)?;
        while self.take_sign(operator.sign()) {
            // Where the jump lands is known only once the right side has been read.
            let when = operator.settling_value();
            let jump = self.code.len();
            self.code.push(Instruction::ShortCircuit { when, to: jump });
            let right = self.logical_operand(operator)?;
            self.code[jump] = Instruction::ShortCircuit { when, to: self.code.len() };

            let subject = format!("each side of `{}`", operator.sign());
            expect_type(left, ValueType::Bool, &subject)?;
            expect_type(right, ValueType::Bool, &subject)?;
        }
        Ok(left)
    }

    fn logical_operand(&mut self, operator: LogicalOperator) -> Result<ValueType, Problem> {
        match operator {
            LogicalOperator::Or => self.logical(LogicalOperator::And),
            LogicalOperator::And => self.binary(0),
        }
    }

    /// Reads operands that are joined by the operators at one index of `PRECEDENCE_LEVELS`.
    fn binary(&mut self, level: usize) -> Result<ValueType, Problem> {
        let Some(operators) = PRECEDENCE_LEVELS.get(level) else { return self.unary() };

        let mut left = self.binary(level + 1)?;
        while let Some(operator) = self.take_operator(operators) {
            let right = self.binary(level + 1)?;
            left = result_type(operator, left, right)?;
            self.code.push(Instruction::Apply(operator));
        }
        Ok(left)
    }

    fn unary(&mut self) -> Result<ValueType, Problem> {
        if self.take_sign("!") {
            self.prefixed_operand("!", ValueType::Bool)?;
            self.code.push(Instruction::Not);
            Ok(ValueType::Bool)
        } else if self.take_sign("-") {
            self.prefixed_operand("-", ValueType::Number)?;
            self.code.push(Instruction::Negate);
            Ok(ValueType::Number)
        } else if self.take_sign("+") {
            self.prefixed_operand("+", ValueType::Number)?;
            Ok(ValueType::Number)
        } else if self.take_sign("(") {
            self.bracketed()
        } else {
            self.literal_or_variable()
        }
    }

    fn prefixed_operand(&mut self, sign: &str, wanted: ValueType) -> Result<(), Problem> {
        let found = self.nested(Self::unary)?;
        expect_type(found, wanted, &format!("what follows `{sign}`"))
    }

    /// Reads on from just inside an opening bracket.
    fn bracketed(&mut self) -> Result<ValueType, Problem> {
        let value_type = self.nested(Self::expression)?;
        if !self.take_sign(")") {
            return Err(self.syntax_error("a `)` is missing"));
        }
        Ok(value_type)
    }

    /// Applies a rule one level deeper. The depth is limited, so that no expression can overflow the stack.
    fn nested(&mut self, rule: fn(&mut Self) -> Result<ValueType, Problem>) -> Result<ValueType, Problem> {
        if self.depth >= limits::NESTING {
            let message = format!("this expression is nested more than {} deep, which is the limit", limits::NESTING);
            return Err(Problem::error(Code::Limit, message).cure("split it up"));
        }

        self.depth += 1;
        let result = rule(self);
        self.depth -= 1;
        result
    }

    fn literal_or_variable(&mut self) -> Result<ValueType, Problem> {
        if let Some(text) = self.take_quoted_text()? {
            return Ok(self.add_literal(Value::Text(text)));
        }
        if let Some(number) = self.take_number()? {
            return Ok(self.add_literal(Value::Number(number)));
        }

        let word = self.take_while(is_name_letter);
        if word.is_empty() {
            return Err(self.syntax_error("a number, a text in quotes, true, false or a variable should stand here"));
        }
        if let Ok(truth) = word.to_lowercase().parse() {
            return Ok(self.add_literal(Value::Bool(truth)));
        }

        self.code.push(Instruction::Load(word.into()));
        (self.type_of_variable)(word)
    }

    fn add_literal(&mut self, value: Value) -> ValueType {
        let value_type = value.value_type();
        self.code.push(Instruction::Push(value));
        value_type
    }

    fn syntax_error(&self, cure: &str) -> Problem {
        let quoted: String = self.rest.trim().chars().take(MOST_LETTERS_QUOTED).collect();
        let message = if quoted.is_empty() {
            "the expression ends too early".into()
        } else {
            format!("the expression makes no sense from `{quoted}` on")
        };
        Problem::error(Code::Expression, message).cure(cure)
    }
}

/// These methods each take one token from the front of `rest`, if it is there.
impl<'a> ExpressionParser<'a> {
    /// Skips any space, whether or not `sign` follows it.
    fn take_sign(&mut self, sign: &str) -> bool {
        self.rest = self.rest.trim_start();
        let after_sign = match self.rest.strip_prefix(sign) {
            None if sign == "-" => self.rest.strip_prefix(DASHES),
            after_sign => after_sign,
        };

        let Some(after_sign) = after_sign else { return false };
        self.rest = after_sign;
        true
    }

    fn take_operator(&mut self, operators: &[(&str, Operator)]) -> Option<Operator> {
        for (sign, operator) in operators {
            if self.take_sign(sign) {
                return Some(*operator);
            }
        }
        None
    }

    /// Within the quotes, a backslash takes the next letter as it is.
    fn take_quoted_text(&mut self) -> Result<Option<String>, Problem> {
        let mut letters = self.rest.chars();
        let first = letters.next();
        let Some((_, closers)) = QUOTES.iter().find(|(opener, _)| first == Some(*opener)) else { return Ok(None) };

        let mut text = String::new();
        while let Some(letter) = letters.next() {
            if closers.contains(&letter) {
                self.rest = letters.as_str();
                return Ok(Some(text));
            }
            if letter != '\\' {
                text.push(letter);
            } else if let Some(escaped) = letters.next() {
                text.push(escaped);
            }
        }
        Err(self.syntax_error("its closing quote is missing"))
    }

    /// A number takes in the letters and commas that touch it, so that `5s` or `1,5` gets a message of its own.
    fn take_number(&mut self) -> Result<Option<f64>, Problem> {
        if !self.rest.starts_with(|first: char| first.is_ascii_digit() || first == '.') {
            return Ok(None);
        }

        let word = self.take_while(|letter| is_name_letter(letter) || letter == ',');
        match BadValue::number(word) {
            Ok(number) => Ok(Some(number)),
            Err(bad_value) => Err(Problem::error(Code::Expression, bad_value.sentence_about(&format!("`{word}`")))),
        }
    }

    fn take_while(&mut self, belongs: impl Fn(char) -> bool) -> &'a str {
        let length = self.rest.find(|letter| !belongs(letter)).unwrap_or(self.rest.len());
        let (taken, rest) = self.rest.split_at(length);
        self.rest = rest;
        taken
    }
}
