//! The declared variables, and the conditions and assignments that use them.

use super::parser;
use super::syntax::is_name_letter;
use super::types::{expect_type, result_type};
use crate::model::{Assignment, Change, Declaration, Expression, Operator, Value, ValueType, Variables};
use crate::source::{BadValue, Code, Place, Problem, names};
use std::collections::BTreeMap;

/// The search for the variable that an unknown name was meant to be looks at no more than this many.
const MOST_NAMES_SEARCHED: usize = 5000;

/// The variables that a story or a script declares.
#[derive(Default)]
pub(in crate::format) struct Scope {
    declared: BTreeMap<String, Declaration>,
    hints: names::Hints,
}

/// An expression, and the type of the value that it gives.
struct TypedExpression {
    expression: Expression,
    value_type: ValueType,
}

impl Scope {
    pub fn declare(&mut self, declaration: Declaration) -> Result<(), Problem> {
        let name = &declaration.name;
        if let Some(earlier) = self.declared.get(name) {
            let message = format!("the variable `{name}` is declared twice: at {}, and here", earlier.place);
            return Err(Problem::error(Code::RepeatedId, message).at(declaration.place).cure("remove one of them"));
        }
        self.declared.insert(name.clone(), declaration);
        Ok(())
    }

    pub fn get(&self, name: &str) -> Option<&Declaration> {
        self.declared.get(name)
    }

    /// The declarations come in order of name.
    pub fn into_declarations(self) -> Vec<Declaration> {
        self.declared.into_values().collect()
    }

    /// The value of an expression that names no variable.
    pub fn constant(text: &str, place: &Place) -> Result<Value, Problem> {
        let expression = Self::default().compile(text, place)?.expression;
        let value = expression.evaluate(&Variables::default());
        value.map_err(|failure| failure.into_problem(Code::Expression).at(place.clone()))
    }

    /// Compiles an expression that must be true or false.
    pub fn condition(&self, text: &str, place: &Place) -> Result<Expression, Problem> {
        let TypedExpression { expression, value_type } = self.compile(text, place)?;
        if let Err(mismatch) = expect_type(value_type, ValueType::Bool, "a condition") {
            let problem = mismatch.at(place.clone()).cure("compare it with something, as in `gold > 0`");
            return Err(self.blame_quoted_default(problem, names_in(text)));
        }
        Ok(expression)
    }

    /// Compiles a change to a variable. With no `operator`, it sets the variable. With no `text`, it toggles it.
    pub fn assignment(
        &self,
        variable: &str,
        operator: Option<Operator>,
        text: Option<&str>,
        place: &Place,
    ) -> Result<Assignment, Problem> {
        let variable_type = self.type_of(variable).map_err(|problem| problem.at(place.clone()))?;
        let change = match text {
            Some(text) => checked_change(variable, variable_type, operator, self.compile(text, place)?),
            None => checked_toggle(variable_type),
        };

        match change {
            Ok(change) => Ok(Assignment { variable: variable.into(), change }),
            Err(mismatch) => {
                let involved = names_in(text.unwrap_or_default()).chain([variable]);
                Err(self.blame_quoted_default(mismatch, involved).at(place.clone()))
            }
        }
    }

    fn compile(&self, text: &str, place: &Place) -> Result<TypedExpression, Problem> {
        let parsed = parser::parse(text, &|name| self.type_of(name))
            .map_err(|problem| self.blame_quoted_default(problem, names_in(text)).at(place.clone()))?;
        let expression = Expression { code: parsed.code, text: text.trim().into(), place: place.clone() };
        Ok(TypedExpression { expression, value_type: parsed.value_type })
    }

    fn type_of(&self, name: &str) -> Result<ValueType, Problem> {
        if let Some(declaration) = self.get(name) {
            return Ok(declaration.default.value_type());
        }

        let cure = match self.hints.give(|| self.variable_meant_by(name)) {
            Some(meant) => format!("did you mean `{meant}`?"),
            None => "declare it, or put it in quotes if it is a text".into(),
        };
        Err(Problem::error(Code::UndeclaredVariable, format!("the variable `{name}` is not declared")).cure(cure))
    }

    /// An unknown name is likeliest a character's variable without its character, and else a slip.
    fn variable_meant_by(&self, name: &str) -> Option<&str> {
        let known = self.declared.keys().map(String::as_str).take(MOST_NAMES_SEARCHED);
        let ends_with_name = |known: &&str| known.rsplit_once('.').is_some_and(|(_, last_part)| last_part == name);
        known.clone().find(ends_with_name).or_else(|| names::nearest(name, known))
    }

    /// A default such as `"0"` makes a text of a variable, which is the likely cause of a mismatch that involves it.
    fn blame_quoted_default<'a>(&self, problem: Problem, mut involved: impl Iterator<Item = &'a str>) -> Problem {
        if problem.code == Code::Type
            && let Some(cure) = involved.find_map(|name| self.cure_for_quoted_default(name))
        {
            return problem.cure(cure);
        }
        problem
    }

    fn cure_for_quoted_default(&self, name: &str) -> Option<String> {
        let Declaration { default: Value::Text(text), place, .. } = self.get(name)? else { return None };
        let reads_as_another_type = BadValue::number(text).is_ok() || text.to_lowercase().parse::<bool>().is_ok();
        reads_as_another_type
            .then(|| format!("`{name}`, declared at {place}, is a text; write its \"{text}\" without quotes"))
    }
}

fn checked_toggle(variable_type: ValueType) -> Result<Change, Problem> {
    expect_type(variable_type, ValueType::Bool, "a variable that is toggled")?;
    Ok(Change::Toggle)
}

fn checked_change(
    variable: &str,
    variable_type: ValueType,
    operator: Option<Operator>,
    value: TypedExpression,
) -> Result<Change, Problem> {
    expect_type(value.value_type, variable_type, &format!("the value for `{variable}`"))?;
    let Some(operator) = operator else { return Ok(Change::Set(value.expression)) };

    result_type(operator, variable_type, value.value_type)?;
    Ok(Change::By(operator, value.expression))
}

/// Everything in a text that could be a variable's name.
fn names_in(text: &str) -> impl Iterator<Item = &str> {
    text.split(|letter| !is_name_letter(letter))
}
