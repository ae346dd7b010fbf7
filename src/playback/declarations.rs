//! Holding variables to the types that the running flows declare.

use super::active_run::ActiveRun;
use super::shared_state::SharedState;
use crate::model::{Declaration, Flow, Library, Value, Variables};
use crate::source::{Code, Problem};
use std::sync::Arc;

/// What became of the variables that a starting flow found with another story's type.
#[derive(Default)]
pub(super) struct TypeClashes {
    pub warnings: Vec<Problem>,
    /// The values that the flows around the new one get back when it ends.
    pub hidden_values: Variables,
}

/// Gives each of a flow's variables its default, unless it has a value already. `outer` are the runs around the flow.
pub(super) fn declare(flow: &Arc<Flow>, outer: &[ActiveRun], shared: &mut SharedState) -> Result<TypeClashes, Problem> {
    let SharedState { variables, library, .. } = shared;
    let mut clashes = TypeClashes::default();
    // A script's cutscenes share its variables, which are declared already.
    if outer.last().and_then(ActiveRun::flow).is_some_and(|run| Arc::ptr_eq(&run.flow, flow)) {
        return Ok(clashes);
    }
    if variables.is_empty() {
        *variables = flow.defaults().clone();
        return Ok(clashes);
    }

    for declaration in &flow.variables {
        let name = &declaration.name;
        let value = match variables.get(name) {
            None => declaration.default.clone(),
            Some(value) if declaration.suits(value) => value.clone(),
            Some(value) if variables.is_as_declared(name) || is_declared_so(library, name, value) => {
                clashes.warnings.push(clash(declaration, value));
                if find(outer, name).is_some() {
                    clashes.hidden_values.set(name, value.clone());
                }
                declaration.default.clone()
            }
            Some(value) => declaration.admit(value)?,
        };
        variables.declare(name, value);
    }
    Ok(clashes)
}

/// Whether some story could have left this value, which a game may have kept and given back.
fn is_declared_so(library: &Library, name: &str, value: &Value) -> bool {
    let flows = library.entries().filter_map(|entry| entry.body.as_flow());
    flows.filter_map(|flow| flow.declaration(name)).any(|declaration| declaration.suits(value))
}

/// If several of the runs declare a variable, the innermost counts.
pub(super) fn find<'a>(runs: &'a [ActiveRun], name: &str) -> Option<&'a Declaration> {
    runs.iter().rev().find_map(|run| run.flow()?.flow.declaration(name))
}

fn clash(declaration: &Declaration, value: &Value) -> Problem {
    let message = format!(
        "`{}` holds {} here, but another story or a save left {} in it, so it starts afresh",
        declaration.name,
        declaration.default.value_type(),
        value.value_type()
    );
    Problem::warning(Code::Type, message).at(declaration.place.clone())
}
