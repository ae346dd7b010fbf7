//! The changes that a node or an option makes to variables.

use super::builder::StoryBuilder;
use super::variables::{VARIABLE_SCOPES, VariableScope, character_variable};
use crate::format::expression::ASSIGNMENT_SIGNS;
use crate::model::{Assignment, Op, Operator};
use crate::source::Fields;

/// How an assignment changes its variable.
#[derive(Clone, Copy, PartialEq)]
pub(in crate::format) enum Operation {
    Set,
    By(Operator),
    Toggle,
}

pub(in crate::format) const OPERATIONS: [(&str, Operation); 5] = [
    ("set", Operation::Set),
    ("add", Operation::By(Operator::Add)),
    ("subtract", Operation::By(Operator::Subtract)),
    ("multiply", Operation::By(Operator::Multiply)),
    ("toggle", Operation::Toggle),
];

impl StoryBuilder<'_, '_> {
    /// Adds one step for the whole list at a key, so that each assignment reads the values from before any.
    pub(super) fn add_assignments(&mut self, owner: &Fields, key: &'static str) {
        let assignments: Vec<_> = owner.objects(key).filter_map(|fields| self.read_assignment(&fields)).collect();
        if !assignments.is_empty() {
            self.out.add(Op::Assign(assignments));
        }
    }

    fn read_assignment(&self, fields: &Fields) -> Option<Assignment> {
        fields.ignore(&["id"]);
        let operation = fields.named("operation", &OPERATIONS).unwrap_or(Operation::Set);
        let text = fields.name("expression").unwrap_or_default();
        let variable = self.read_variable_name(fields)?;

        let is_declared = self.scope.get(&variable).is_some();
        let place = fields.place_of(if is_declared { "expression" } else { "variableId" });

        let assignment = match operation {
            Operation::Toggle => self.scope.assignment(&variable, None, None, &place),
            Operation::Set => {
                let (operator, value) = split_sign(&text);
                self.scope.assignment(&variable, operator, Some(value), &place)
            }
            Operation::By(operator) => {
                // An editor shows `add` as `+= 20`, and may save it so.
                let (written_operator, after_sign) = split_sign(&text);
                let value = if written_operator == Some(operator) { after_sign } else { &text };
                self.scope.assignment(&variable, Some(operator), Some(value), &place)
            }
        };
        self.lowering.report.keep(assignment)
    }

    /// The full name of the variable that an assignment is to.
    fn read_variable_name(&self, fields: &Fields) -> Option<String> {
        let written_scope = fields.named("scope", &VARIABLE_SCOPES);
        let character = fields.name("characterId");
        let id = fields.require("variableId").name("variableId")?;

        if let Some(character) = &character {
            let full_name = character_variable(self.id_in_cast(character), &id);
            let is_the_characters = match written_scope {
                Some(scope) => scope == VariableScope::Character,
                None => self.scope.get(&full_name).is_some() || self.scope.get(&id).is_none(),
            };
            if is_the_characters {
                return Some(full_name);
            }
        }

        // An id such as `ann.trust` names its character itself.
        if written_scope == Some(VariableScope::Character) && !id.contains('.') {
            fields.require("characterId");
            return None;
        }

        if let Some(scope) = written_scope
            && let Some(declaration) = self.scope.get(&id)
            && declaration.per_episode != (scope == VariableScope::Episode)
        {
            let fault = format!("is not the one that `{id}` is declared with");
            fields.refuse("scope", &fault, "remove it, or change the declaration");
            return None;
        }

        Some(id)
    }

    /// A character's id as the cast spells it, since the names of variables do not ignore case.
    fn id_in_cast<'a>(&'a self, character: &'a str) -> &'a str {
        let cast = &self.out.flow.cast;
        cast.find(character).map_or(character, |actor| &cast.actors()[actor].id)
    }
}

/// Takes a sign such as `+=` off the front of an expression, and returns the sign's operator with the rest.
fn split_sign(text: &str) -> (Option<Operator>, &str) {
    for (sign, operator) in ASSIGNMENT_SIGNS {
        if let Some(rest) = text.strip_prefix(sign) {
            return (operator, rest);
        }
    }
    (None, text)
}
