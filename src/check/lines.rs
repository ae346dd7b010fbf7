//! Lines that are too fast to read or too long for the box, letters that no font has, and misspelt variables.

use super::Viewport;
use crate::compose::{self, Canvas};
use crate::media::PictureCatalogue;
use crate::model::{Body, Entry, Line, Millis, Pace, braced_names};
use crate::source::{Code, Place, Problem, Report, names};
use crate::text::Typesetter;
use std::collections::HashSet;
use std::sync::Arc;

/// Subtitlers allow no more characters a second than this. The player's own timing is slower.
const FASTEST: f64 = 21.0;
const MOST_MISSING_GLYPHS_A_TEXT: usize = 5;

pub(super) fn check(entries: &[&Arc<Entry>], Viewport { size, look }: &Viewport, report: &Report) {
    let mut typesetter = Typesetter::default();
    let no_pictures = PictureCatalogue::default();

    // The cutscenes of one script share their lines.
    let mut seen = HashSet::new();
    for entry in entries.iter().filter(|entry| seen.insert(Arc::as_ptr(&entry.uses))) {
        let theme = &entry.context.theme;
        typesetter.begin(look.fonts_for(theme));
        let mut canvas = Canvas::new(look, theme, *size, Millis::ZERO, &no_pictures, &mut typesetter);

        for line in entry.body.lines() {
            report.extend(too_fast(line));
            report.extend(too_long(line, &mut canvas));
            report.extend(missing_glyphs(&line.speaker, &line.place, &canvas));
            report.extend(missing_glyphs(&line.text, &line.place, &canvas));
        }
        for option in entry.body.options() {
            report.extend(missing_glyphs(&option.label, &option.place, &canvas));
        }
        check_variable_names(&entry.body, report);
    }
}

fn too_fast(line: &Line) -> Option<Problem> {
    let Pace::Timed(length) = line.pace else { return None };
    let speed = line.text.chars().count() as f64 * 1000.0 / length.0;
    (speed > FASTEST).then(|| {
        Problem::warning(Code::FastLine, format!("this line is too fast to read, at {speed:.0} characters a second"))
            .at(line.place.clone())
            .cure(format!("give it {} ms, or shorten it", Line::reading_time(&line.text).0))
    })
}

fn too_long(line: &Line, canvas: &mut Canvas) -> Option<Problem> {
    let pages = compose::page_count(canvas, &line.text);
    (pages > 1).then(|| {
        Problem::warning(Code::LongLine, format!("this line is too long for the box, and takes {pages} pages"))
            .at(line.place.clone())
            .cure("split it into several lines")
    })
}

fn missing_glyphs(text: &str, place: &Place, canvas: &Canvas) -> impl Iterator<Item = Problem> {
    let problems = canvas.typesetter.missing_glyphs(text);
    problems.into_iter().take(MOST_MISSING_GLYPHS_A_TEXT).map(|problem| problem.at(place.clone()))
}

/// A name in braces that is like no declared one may be a variable that the game sets, or plain text.
fn check_variable_names(body: &Body, report: &Report) {
    let Body::Flow(flow, _) = body else { return };
    let declared = || flow.variables.iter().map(|variable| variable.name.as_str());
    let lines = body.lines().into_iter().map(|line| (&line.text, &line.place));
    let labels = body.options().map(|option| (&option.label, &option.place));

    let mut seen: HashSet<_> = declared().collect();
    let hints = names::Hints::default();
    for (text, place) in lines.chain(labels) {
        for (_, name) in braced_names(text).filter(|(_, name)| name.chars().count() > 1 && seen.insert(name)) {
            let Some(near) = hints.give(|| names::nearest(name, declared())) else { continue };
            let problem =
                Problem::warning(Code::NearMiss, format!("`{name}` is not declared, so its braces will show"));
            report.add(problem.at(place.clone()).cure(format!("did you mean `{{{near}}}`?")));
        }
    }
}
