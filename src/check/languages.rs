//! What a language lacks, and translations that lose or add a variable or a tag.

use crate::model::{Document, Library, Markup, Passage, PassageKind, Translation};
use crate::source::languages::Language;
use crate::source::{Asset, Code, Place, Problem, Report, names};
use std::collections::{BTreeMap, HashSet};
use std::path::Path;

/// For a library that was loaded in the language, with its passages kept. It gives a note on how far the work is.
pub(super) fn check(library: &Library, language: &Language, report: &Report) -> String {
    // A file of another folder, with no such language near it, is not meant to have it.
    let documents: Vec<_> = library.documents().iter().filter(|document| document.context.language.is_served).collect();
    let mut seen = HashSet::new();
    let passages = documents.iter().flat_map(|document| document.passages());
    let distinct: Vec<_> =
        passages.filter(|passage| seen.insert((&passage.context, passage.source.written()))).collect();

    let mut missing = Vec::new();
    let mut stale = Vec::new();
    for passage in &distinct {
        match &passage.translation {
            Translation::Missing => missing.push(*passage),
            Translation::Stale(place) => stale.push(place),
            Translation::Given(text, place) => {
                report.extend(differences(passage, text).into_iter().map(|problem| problem.at(place.clone())));
            }
        }
    }

    // A folder with no catalogue holds only assets, or else something of the game's own.
    let catalogue = documents.iter().find_map(|document| document.context.language.catalogues.first());
    let total = distinct.len();
    report.extend(catalogue.and_then(|catalogue| untranslated(&missing, total, language, catalogue)));
    report.extend(marked_fuzzy(&stale, total, language));

    let voices = check_voices(&documents, language, report);
    let translated = total - missing.len() - stale.len();
    format!("`{language}`: {translated} translated, {} untranslated, {} stale{voices}", missing.len(), stale.len())
}

fn untranslated(missing: &[&Passage], total: usize, language: &Language, catalogue: &Path) -> Option<Problem> {
    let first = &missing.first()?.place;
    let message = format!("{} untranslated in `{language}`, the first at {first}", share(missing.len(), total));
    let cure = "bring the catalogue up to date with `cutscene strings`, and fill in its empty entries";
    Some(Problem::warning(Code::Untranslated, message).at(Place::whole(catalogue)).cure(cure))
}

fn marked_fuzzy(stale: &[&Place], total: usize, language: &Language) -> Option<Problem> {
    let first = *stale.first()?;
    let message =
        format!("{} stale in `{language}`, so the source shows; this is the first", share(stale.len(), total));
    let cure = "review each entry that is marked `fuzzy`, and take the mark off";
    Some(Problem::warning(Code::StaleTranslation, message).at(first.clone()).cure(cure))
}

fn share(count: usize, total: usize) -> String {
    let noun = if total == 1 { "text" } else { "texts" };
    let verb = if count == 1 { "is" } else { "are" };
    format!("{count} of {total} {noun} {verb}")
}

fn differences(passage: &Passage, translation: &Markup) -> Vec<Problem> {
    let [wanted, given] = [&passage.source, translation].map(|text| marks_in(text, passage.kind));

    let lost: Vec<_> = wanted.keys().filter(|mark| !given.contains_key(*mark)).map(String::as_str).collect();
    let added = given.keys().filter(|mark| !wanted.contains_key(*mark)).map(|mark| {
        let cure = match names::nearest(mark, lost.iter().copied()) {
            Some(near) => format!("did you mean `{near}`?"),
            None => "write variables and tags as the source has them".into(),
        };
        let message = format!("this translation has `{mark}`, which its source has not");
        Problem::warning(Code::TranslationDiffers, message).cure(cure)
    });
    let lacking = lost.iter().map(|mark| {
        let message = format!("this translation lacks the `{mark}` of its source, at {}", passage.place);
        Problem::warning(Code::TranslationDiffers, message).cure("put it in, wherever the sentence needs it")
    });
    let miscounted = given.iter().filter_map(|(mark, count)| {
        let expected = wanted.get(mark).filter(|expected| *expected != count)?;
        let message = format!("this translation has {count} of `{mark}`, and its source has {expected}");
        Some(Problem::warning(Code::TranslationDiffers, message).cure("write as many as the source has"))
    });
    added.chain(lacking).chain(miscounted).collect()
}

/// The variables of a text, in their braces, and its tags, with their counts. A variable may be repeated freely.
fn marks_in(text: &Markup, kind: PassageKind) -> BTreeMap<String, usize> {
    if kind == PassageKind::Name {
        return BTreeMap::new();
    }
    let mut marks: BTreeMap<_, _> = text.variable_names().map(|name| (format!("{{{name}}}"), 1)).collect();
    for tag in text.working_tags() {
        *marks.entry(tag).or_default() += 1;
    }
    marks
}

/// A language with no voices of its own is subtitled, and lacks none. It gives the end of the note.
fn check_voices(documents: &[&Document], language: &Language, report: &Report) -> String {
    let mut dubbed = 0;
    let mut undubbed: Vec<&Asset> = Vec::new();
    for document in documents {
        let folders = &document.context.language.asset_roots;
        for voice in document.passages().filter_map(|passage| passage.voice.as_ref()) {
            if voice.file.as_ref().is_some_and(|file| folders.iter().any(|folder| file.starts_with(folder))) {
                dubbed += 1;
            } else {
                undubbed.push(voice);
            }
        }
    }

    let total = dubbed + undubbed.len();
    for voice in undubbed.iter().filter(|_| dubbed > 0) {
        let problem = Problem::warning(Code::MissingVoice, format!("`{language}` has no voice `{}`", voice.written));
        report.add(problem.at(voice.place.clone()).cure(format!("put it under `lang/{language}/`")));
    }
    if total == 0 { String::new() } else { format!(", {dubbed} of {total} voices") }
}
