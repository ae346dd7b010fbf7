//! Scripts that do not load, and callbacks that a script lacks.

use crate::lua::Script;
use crate::model::{Entry, Mention, Variables};
use crate::source::{Code, Problem, Report, SourceFile};
use std::collections::{BTreeMap, HashMap, HashSet};
use std::path::Path;
use std::sync::Arc;

pub(super) fn check(entries: &[&Arc<Entry>], report: &Report) {
    let mut entries_by_script = BTreeMap::<_, Vec<_>>::new();
    let mut seen_uses = HashSet::new();
    for entry in entries.iter().filter(|entry| seen_uses.insert(Arc::as_ptr(&entry.uses))) {
        if let Some(path) = entry.context.script.as_ref().and_then(|script| script.file.as_ref()) {
            entries_by_script.entry(path).or_default().push(entry);
        }
    }

    // One script is loaded at a time, since each has a thread and a memory of its own.
    for (path, entries) in entries_by_script {
        let Some(script) = report.keep(load_script(entries[0], path, report)) else { continue };
        for entry in entries {
            report_missing_callbacks(entry, &script, path, report);
        }
    }
}

fn load_script(entry: &Entry, path: &Path, report: &Report) -> Result<Script, Problem> {
    let file = SourceFile::read(path, report)?;
    let (script, _commands) = Script::load(&file, 0, &Variables::default(), &entry.context.roots)?;
    Ok(script)
}

fn report_missing_callbacks(entry: &Entry, script: &Script, path: &Path, report: &Report) {
    // The script answers from a thread of its own, so it is asked only once about each function.
    let mut cures = HashMap::new();
    for Mention { name: function, place } in &entry.uses.callbacks {
        let Some(cure) = cures.entry(function).or_insert_with(|| script.cure_for_missing_function(function)) else {
            continue;
        };

        let message = format!("`{}` has no function `{function}`", path.display());
        report.add(Problem::warning(Code::MissingCallback, message).at(place.clone()).cure(cure.clone()));
    }
}
