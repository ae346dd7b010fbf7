//! Which languages content has, and whether the one that was asked for can be used.

use crate::format::LoadOptions;
use crate::model::Document;
use crate::source::languages::{self, Language};
use crate::source::{Code, Problem, Problems, Report, names};
use std::collections::HashSet;

/// The languages that any of the documents has, in order of name.
pub(crate) fn known_languages<'a>(documents: impl IntoIterator<Item = &'a Document>) -> Vec<Language> {
    let mut seen = HashSet::new();
    let roots = documents.into_iter().flat_map(|document| &document.context.roots).filter(|root| seen.insert(*root));
    languages::known(&roots.cloned().collect::<Vec<_>>())
}

/// Fails if a catalogue is damaged, or if none of the documents has the language that they were loaded with.
pub(crate) fn verify_language<'a>(
    documents: impl IntoIterator<Item = &'a Document> + Clone,
    options: &LoadOptions,
) -> Result<(), Problems> {
    let Some(language) = &options.language else { return Ok(()) };
    let used = || documents.clone().into_iter().map(|document| &document.context.language);

    let report = Report::default();
    report.extend(used().flat_map(|used| used.errors.iter().cloned()));
    if used().next().is_some() && !used().any(|used| used.is_served) {
        report.add(unknown_language(language, &known_languages(documents)));
    }
    report.finish().map(drop)
}

fn unknown_language(language: &Language, known: &[Language]) -> Problem {
    let cure = if known.is_empty() {
        "no `lang` folder has any; start one with `cutscene strings`".into()
    } else {
        format!("{}; name none for the script's own", names::listed(known.iter().map(Language::name)))
    };
    Problem::error(Code::UnknownLanguage, format!("there is no language `{language}`")).cure(cure)
}
