//! Reading expressions and assignments, and checking their types against the declared variables.

use crate::model::{Assignment, Change, Declaration, Expression, Instruction, Operator, Value, ValueType};
use crate::source::{BadValue, Code, Place, Problem, limits, names};
use std::collections::BTreeMap;

/// By rising precedence, below `!` and `-` and above `&&`. A longer sign comes before its own beginning.
const LEVELS: [&[(&str, Operator)]; 4] = [
    &[("===", Operator::Equal), ("==", Operator::Equal), ("!==", Operator::Unequal), ("!=", Operator::Unequal)],
    &[("<=", Operator::AtMost), (">=", Operator::AtLeast), ("<", Operator::Less), (">", Operator::Greater)],
    &[("+", Operator::Add), ("-", Operator::Subtract)],
    &[("*", Operator::Multiply), ("/", Operator::Divide), ("%", Operator::Remainder)],
];
/// A word processor curls quotes.
const QUOTES: [(char, &[char]); 6] =
    [('"', &['"']), ('\'', &['\'']), ('“', &['”']), ('‘', &['’']), ('«', &['»']), ('„', &['“', '”'])];
pub(super) const ASSIGNMENT_SIGNS: [(&str, Option<Operator>); 4] =
    [("+=", Some(Operator::Add)), ("-=", Some(Operator::Subtract)), ("*=", Some(Operator::Multiply)), ("=", None)];

/// The declared variables.
#[derive(Default)]
pub(super) struct Scope {
    declared: BTreeMap<String, Declaration>,
    hints: names::Hints,
}

impl Scope {
    pub fn declare(&mut self, declaration: Declaration) -> Result<(), Problem> {
        if let Some(earlier) = self.declared.get(&declaration.name) {
            let message =
                format!("the variable `{}` is declared twice: at {}, and here", declaration.name, earlier.place);
            return Err(Problem::error(Code::RepeatedId, message).at(declaration.place).cure("remove one of them"));
        }
        self.declared.insert(declaration.name.clone(), declaration);
        Ok(())
    }

    pub fn get(&self, name: &str) -> Option<&Declaration> {
        self.declared.get(name)
    }

    /// In order of name.
    pub fn into_declarations(self) -> Vec<Declaration> {
        self.declared.into_values().collect()
    }

    fn type_of(&self, name: &str) -> Result<ValueType, Problem> {
        self.get(name).map(|declared| declared.default.value_type()).ok_or_else(|| {
            let known = self.declared.keys().map(String::as_str).take(5000);
            let is_its = |known: &&str| known.rsplit_once('.').is_some_and(|(_, own)| own == name);
            let cure = match self.hints.give(|| known.clone().find(is_its).or_else(|| names::nearest(name, known))) {
                Some(near) => format!("did you mean `{near}`?"),
                None => "declare it, or put it in quotes if it is a text".into(),
            };
            Problem::error(Code::UndeclaredVariable, format!("the variable `{name}` is not declared")).cure(cure)
        })
    }

    /// A default such as `"0"` makes a text of a variable, which is the likely cause of a mismatch that involves it.
    fn explained<'a>(&self, problem: Problem, names: impl IntoIterator<Item = &'a str>) -> Problem {
        let quoted = |name| {
            let Declaration { default: Value::Text(text), place, .. } = self.get(name)? else { return None };
            (BadValue::number(text).is_ok() || text.to_lowercase().parse::<bool>().is_ok())
                .then(|| format!("`{name}`, declared at {place}, is a text; write its \"{text}\" without quotes"))
        };
        match names.into_iter().find_map(quoted).filter(|_| problem.code == Code::Type) {
            Some(cure) => problem.cure(cure),
            None => problem,
        }
    }

    fn typed(&self, text: &str, place: &Place) -> Result<(Expression, ValueType), Problem> {
        let mut parser = Parser { scope: self, rest: text, code: Vec::new(), depth: 0 };
        let kind = parser.whole().map_err(|problem| self.explained(problem, words(text)).at(place.clone()))?;
        Ok((Expression { code: parser.code, text: text.trim().into(), place: place.clone() }, kind))
    }

    pub fn condition(&self, text: &str, place: &Place) -> Result<Expression, Problem> {
        let (expression, kind) = self.typed(text, place)?;
        expect(&kind, &ValueType::Bool, "a condition")
            .map_err(|problem| problem.at(place.clone()).cure("compare it with something, as in `gold > 0`"))
            .map_err(|problem| self.explained(problem, words(text)))?;
        Ok(expression)
    }

    /// The value of an expression that names no variable.
    pub fn constant(text: &str, place: &Place) -> Result<Value, Problem> {
        let value = Self::default().typed(text, place)?.0.evaluate(&Default::default());
        value.map_err(|words| Problem::error(Code::Expression, words).at(place.clone()))
    }

    /// With no `operator`, it sets. With no `text`, it toggles.
    pub fn assignment(
        &self,
        variable: &str,
        operator: Option<Operator>,
        text: Option<&str>,
        place: &Place,
    ) -> Result<Assignment, Problem> {
        let placed =
            |problem| self.explained(problem, words(text.unwrap_or_default()).chain([variable])).at(place.clone());
        let (held, subject) = (self.type_of(variable).map_err(placed)?, format!("the value for `{variable}`"));
        let change = match text.map(|text| self.typed(text, place)).transpose()? {
            None => expect(&held, &ValueType::Bool, "a variable that is toggled").map(|()| Change::Toggle),
            Some((expression, kind)) => expect(&kind, &held, &subject).and_then(|()| match operator {
                Some(operator) => result_of(operator, &held, &kind).map(|_| Change::By(operator, expression)),
                None => Ok(Change::Set(expression)),
            }),
        };
        Ok(Assignment { variable: variable.into(), change: change.map_err(placed)? })
    }
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|letter| !is_name_letter(letter))
}

fn expect(found: &ValueType, wanted: &ValueType, subject: &str) -> Result<(), Problem> {
    let mismatch =
        || Problem::error(Code::Type, format!("a type mismatch: {subject} should be {}, not {}", wanted, found));
    if found == wanted { Ok(()) } else { Err(mismatch().cure("a text is in quotes, and a number or true is not")) }
}

/// Types follow the same rules as values do.
fn result_of(operator: Operator, left: &ValueType, right: &ValueType) -> Result<ValueType, Problem> {
    let harmless = |kind: &ValueType| match kind {
        ValueType::Number => Value::Number(1.0),
        ValueType::Bool => Value::Bool(true),
        ValueType::Text => Value::Text(String::new()),
    };
    let result = operator.apply(&harmless(left), &harmless(right));
    result.map(|value| value.value_type()).map_err(|words| {
        Problem::error(Code::Type, format!("a type mismatch: {words}"))
            .cure("arithmetic takes numbers, and a comparison takes two of a kind")
    })
}

struct Parser<'a> {
    scope: &'a Scope,
    rest: &'a str,
    code: Vec<Instruction>,
    depth: usize,
}

impl Parser<'_> {
    fn whole(&mut self) -> Result<ValueType, Problem> {
        let kind = self.logic(true)?;
        match self.rest.trim_start().chars().next() {
            None => Ok(kind),
            Some('=') => Err(self.wrong("write `==` to compare")),
            Some(_) => Err(self.wrong("an operator is missing; there are || && == != < <= > >= + - * / %")),
        }
    }

    fn wrong(&self, cure: &str) -> Problem {
        let message = match self.rest.trim().chars().take(20).collect::<String>() {
            rest if rest.is_empty() => "the expression ends too early".into(),
            rest => format!("the expression makes no sense from `{rest}` on"),
        };
        Problem::error(Code::Expression, message).cure(cure)
    }

    fn eat(&mut self, sign: &str) -> bool {
        let rest = self.rest.trim_start();
        // A word processor makes a dash of a minus.
        let after = rest.strip_prefix(sign).or_else(|| rest.strip_prefix(['–', '−']).filter(|_| sign == "-"));
        self.rest = after.unwrap_or(rest);
        after.is_some()
    }

    /// `||` when `is_or`, else `&&`.
    fn logic(&mut self, is_or: bool) -> Result<ValueType, Problem> {
        let operand = |parser: &mut Self| if is_or { parser.logic(false) } else { parser.level(0) };
        let (sign, kind) = (if is_or { "||" } else { "&&" }, operand(self)?);
        while self.eat(sign) {
            let settle = self.code.len();
            self.code.push(Instruction::Not);
            [kind, operand(self)?]
                .iter()
                .try_for_each(|side| expect(side, &ValueType::Bool, &format!("each side of `{sign}`")))?;
            self.code[settle] = Instruction::Settle { when: is_or, to: self.code.len() };
        }
        Ok(kind)
    }

    fn level(&mut self, level: usize) -> Result<ValueType, Problem> {
        let Some(operators) = LEVELS.get(level) else { return self.unary() };
        let mut kind = self.level(level + 1)?;
        while let Some((_, operator)) = operators.iter().find(|(sign, _)| self.eat(sign)) {
            kind = result_of(*operator, &kind, &self.level(level + 1)?)?;
            self.code.push(Instruction::Apply(*operator));
        }
        Ok(kind)
    }

    fn nested(&mut self, inner: impl FnOnce(&mut Self) -> Result<ValueType, Problem>) -> Result<ValueType, Problem> {
        self.depth += 1;
        if self.depth > limits::NESTING {
            return Err(Problem::error(
                Code::Limit,
                "this expression is nested more than 100 deep, which is the limit",
            )
            .cure("split it up"));
        }
        inner(self).inspect(|_| self.depth -= 1)
    }

    fn unary(&mut self) -> Result<ValueType, Problem> {
        for (sign, code, kind) in [
            ("!", Some(Instruction::Not), ValueType::Bool),
            ("-", Some(Instruction::Negate), ValueType::Number),
            ("+", None, ValueType::Number),
        ] {
            if self.eat(sign) {
                expect(&self.nested(Self::unary)?, &kind, &format!("what follows `{sign}`"))?;
                self.code.extend(code);
                return Ok(kind);
            }
        }
        if self.eat("(") {
            let kind = self.nested(|parser| parser.logic(true))?;
            return if self.eat(")") { Ok(kind) } else { Err(self.wrong("a `)` is missing")) };
        }
        let (code, kind) = self.atom()?;
        self.code.push(code);
        Ok(kind)
    }

    fn atom(&mut self) -> Result<(Instruction, ValueType), Problem> {
        let literal = |value: Value| Ok((Instruction::Push(value.clone()), value.value_type()));
        if let Some((inside, closers)) =
            QUOTES.iter().find_map(|(opener, closers)| Some((self.rest.strip_prefix(*opener)?, closers)))
        {
            return literal(Value::Text(self.text(inside, closers)?));
        }
        let is_number = self.rest.starts_with(|first: char| first.is_ascii_digit() || first == '.');
        let length = self
            .rest
            .find(|letter: char| !(is_name_letter(letter) || (is_number && letter == ',')))
            .unwrap_or(self.rest.len());
        let (word, rest) = self.rest.split_at(length);
        if word.is_empty() {
            return Err(self.wrong("a number, a text in quotes, true, false or a variable should stand here"));
        }
        self.rest = rest;
        match word.to_lowercase().parse() {
            _ if is_number => literal(Value::Number(BadValue::number(word).map_err(|bad_value| {
                Problem::error(Code::Expression, bad_value.sentence_about(&format!("`{word}`")))
            })?)),
            Ok(truth) => literal(Value::Bool(truth)),
            Err(_) => Ok((Instruction::Load(word.into()), self.scope.type_of(word)?)),
        }
    }

    /// From just inside its opening quote. A backslash takes the next letter as it is.
    fn text(&mut self, inside: &str, closers: &[char]) -> Result<String, Problem> {
        let (mut text, mut letters) = (String::new(), inside.chars());
        loop {
            match letters.next() {
                Some(letter) if closers.contains(&letter) => break,
                Some('\\') => text.extend(letters.next()),
                Some(letter) => text.push(letter),
                None => return Err(self.wrong("its closing quote is missing")),
            }
        }
        self.rest = &self.rest[self.rest.len() - letters.as_str().len()..];
        Ok(text)
    }
}

pub(super) fn is_name_letter(letter: char) -> bool {
    letter.is_alphanumeric() || matches!(letter, '_' | '.')
}
