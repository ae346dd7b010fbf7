//! Declaring a story's variables.

use super::editor_keys::EDITOR_KEYS;
use crate::format::expression::Scope;
use crate::model::{Declaration, Value};
use crate::source::Fields;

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

pub(super) fn declare_variables(top: &Fields, character_ids: &[String]) -> Scope {
    let mut scope = Scope::default();
    for variable in top.objects("variables") {
        declare_variable(&variable, character_ids, &mut scope);
    }
    scope
}

fn declare_variable(fields: &Fields, character_ids: &[String], scope: &mut Scope) {
    fields.ignore(&EDITOR_KEYS);
    fields.ignore(&["name", "description"]);
    let variable_scope = fields.named("scope", &VARIABLE_SCOPES).unwrap_or(VariableScope::Global);
    let default = fields.get("default").unwrap_or(Value::Number(0.0));
    let Some(id) = fields.require("id").name("id") else { return };

    let names = match variable_scope {
        VariableScope::Character => character_ids.iter().map(|character| character_variable(character, &id)).collect(),
        VariableScope::Global | VariableScope::Episode => vec![id],
    };
    let per_episode = variable_scope == VariableScope::Episode;

    for name in names {
        let declaration = Declaration { name, default: default.clone(), per_episode, place: fields.place_of("id") };
        if let Err(problem) = scope.declare(declaration) {
            fields.add(problem);
        }
    }
}
