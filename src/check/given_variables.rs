//! Starting values whose names are misspelt.

use crate::model::{Entry, Library, Variables};
use crate::source::{Code, Problem, names};
use std::collections::{BTreeSet, HashSet};
use std::sync::Arc;

/// A name that is like no known one may be meant for Lua, or for content that is not loaded.
pub(crate) fn misspelt_variables(library: &Library, given: &Variables) -> Vec<Problem> {
    if given.is_empty() {
        return Vec::new();
    }

    // The cutscenes of one script share their flow.
    let mut seen = HashSet::new();
    let entries = library.entries().filter(|entry| seen.insert(Arc::as_ptr(&entry.uses)));
    let known: BTreeSet<_> = entries.flat_map(|entry| variables_of(entry)).collect();

    let slip = |name: &str| {
        let near = known.iter().find(|known| names::is_slip_for(name, known))?;
        let problem =
            Problem::warning(Code::NearMiss, format!("--set names `{name}`, which no story declares or shows"));
        Some(problem.cure(format!("did you mean `{near}`?")))
    };
    given.iter().map(|(name, _)| name).filter(|name| !known.contains(name)).filter_map(slip).collect()
}

/// The names that an entry declares, and those that its texts show.
fn variables_of(entry: &Entry) -> impl Iterator<Item = &str> {
    let declared = entry.body.as_flow().into_iter().flat_map(|flow| &flow.variables);
    let of_layers = entry.body.layer_texts().into_iter().map(|(text, _)| &text.words);
    let texts = entry.body.texts().map(|(text, _)| text).chain(of_layers);
    declared.map(|variable| variable.name.as_str()).chain(texts.flat_map(|text| text.variable_names()))
}
