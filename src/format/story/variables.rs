//! Declaring the variables of a story and of its episodes, which all share them.

use super::editor_keys::EDITOR_KEYS;
use crate::format::expression::Scope;
use crate::model::{Declaration, Value};
use crate::source::{Code, Fields, Place, Problem};
use std::collections::HashMap;

/// What a variable belongs to.
#[derive(Clone, Copy, PartialEq)]
pub(in crate::format) enum VariableScope {
    Global,
    /// Entering an episode resets the variable.
    Episode,
    /// Each character has a variable of this id.
    Character,
}

pub(in crate::format) const VARIABLE_SCOPES: [(&str, VariableScope); 3] =
    [("global", VariableScope::Global), ("episode", VariableScope::Episode), ("character", VariableScope::Character)];

/// The full name of one character's variable.
pub(super) fn character_variable(character_id: &str, variable_id: &str) -> String {
    format!("{character_id}.{variable_id}")
}

/// One item of a list of `variables`.
struct WrittenVariable {
    id: String,
    scope: VariableScope,
    default: Value,
    place: Place,
}

/// `owners` are the story and its episodes. An editor repeats a shared variable in each episode, so one may declare
/// again what an earlier one has, if it does so alike.
pub(super) fn declare_variables<'a>(owners: impl Iterator<Item = &'a Fields<'a>>, character_ids: &[String]) -> Scope {
    let mut scope = Scope::default();
    // An id may be both a global variable's and a character variable's, since their full names differ.
    let mut declared_by_id = HashMap::<String, Vec<WrittenVariable>>::new();

    for owner in owners {
        let mut newly_declared = Vec::new();
        for variable in owner.objects("variables").filter_map(|fields| WrittenVariable::read(&fields)) {
            match declared_by_id.get(&variable.id) {
                Some(earlier) if earlier.iter().any(|earlier| variable.difference_from(earlier).is_none()) => {}
                Some(earlier) => owner.reader.report.extend(variable.disagreement_with(&earlier[0])),
                None => newly_declared.push(variable),
            }
        }

        for variable in newly_declared {
            for declaration in variable.declarations(character_ids) {
                owner.reader.report.keep(scope.declare(declaration));
            }
            declared_by_id.entry(variable.id.clone()).or_default().push(variable);
        }
    }
    scope
}

impl WrittenVariable {
    fn read(fields: &Fields) -> Option<Self> {
        fields.ignore(&EDITOR_KEYS);
        fields.ignore(&["name", "description"]);
        let scope = fields.named("scope", &VARIABLE_SCOPES).unwrap_or(VariableScope::Global);
        let default = fields.get("default").unwrap_or(Value::Number(0.0));
        let id = fields.require("id").name("id")?;
        Some(Self { id, scope, default, place: fields.place_of("id") })
    }

    fn declarations(&self, character_ids: &[String]) -> Vec<Declaration> {
        let declaration = |name| Declaration {
            name,
            default: self.default.clone(),
            per_episode: self.scope == VariableScope::Episode,
            place: self.place.clone(),
        };
        match self.scope {
            VariableScope::Character => {
                character_ids.iter().map(|character| declaration(character_variable(character, &self.id))).collect()
            }
            VariableScope::Global | VariableScope::Episode => vec![declaration(self.id.clone())],
        }
    }

    /// The first thing in which two declarations differ, in a message's words.
    fn difference_from(&self, other: &Self) -> Option<&'static str> {
        if self.scope != other.scope {
            Some("scope")
        } else if self.default.value_type() != other.default.value_type() {
            Some("type")
        } else if self.default != other.default {
            Some("default")
        } else {
            None
        }
    }

    fn disagreement_with(&self, earlier: &Self) -> Option<Problem> {
        let difference = self.difference_from(earlier)?;
        let message = format!(
            "the variable `{}` is declared with one {difference} at {}, and another here",
            self.id, earlier.place
        );

        // Such a variable looks like each episode's own, but saves, `--set` and the game know it by its name alone.
        let is_per_episode = self.scope == VariableScope::Episode && earlier.scope == VariableScope::Episode;
        let cure = if self.default.value_type() != earlier.default.value_type() {
            "give both one default, or rename one of them; the default sets the type, and one in quotes is a text"
        } else if is_per_episode {
            "rename one of them, or give both one default and set the other in the start node's `variableActions`"
        } else {
            "declare it alike in both places, or rename one of them"
        };
        Some(Problem::error(Code::RepeatedId, message).at(self.place.clone()).cure(cure))
    }
}
