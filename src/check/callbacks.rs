//! Scripts that do not load, and callbacks that a script lacks.

use crate::lua::Script;
use crate::model::{Entry, Variables};
use crate::source::{Code, Problem, Report, SourceFile};
use std::collections::{HashMap, HashSet};
use std::sync::Arc;

pub(super) fn check(entries: &[&Arc<Entry>], report: &Report) {
    let (mut scripts, mut seen) = (HashMap::new(), HashSet::new());
    for entry in entries.iter().filter(|entry| seen.insert(Arc::as_ptr(&entry.uses))) {
        let Some(path) = entry.context.script.as_ref().and_then(|script| script.file.as_ref()) else { continue };
        let load = || {
            SourceFile::read(path, report)
                .and_then(|file| Script::load(&file, 0, &Variables::default(), &entry.context.roots))
        };
        let Some((script, _)) = scripts.entry(path).or_insert_with(|| report.keep(load())) else { continue };
        let mut cures = HashMap::new();
        for (function, place) in &entry.uses.callbacks {
            if let Some(cure) = cures.entry(function).or_insert_with(|| script.lacks(function)) {
                let problem = Problem::warning(
                    Code::MissingCallback,
                    format!("`{}` has no function `{function}`", path.display()),
                );
                report.add(problem.at(place.clone()).cure(cure.clone()));
            }
        }
    }
}
