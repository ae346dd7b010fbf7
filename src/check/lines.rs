//! Lines that are too fast to read or too long for the box, letters that no font has, and misspelt variables.

use super::Screen;
use crate::compose::{self, Canvas, Composer};
use crate::model::{Body, Entry, Line, Millis, Pace, braced_names};
use crate::source::{Code, Place, Problem, Report, names};
use std::collections::HashSet;
use std::sync::Arc;

/// Characters a second. The player's own timing is slower; this is where subtitlers draw the line.
const FASTEST: f64 = 21.0;

pub(super) fn check(entries: &[&Arc<Entry>], screen: &Screen, report: &Report) {
    let (mut composer, mut seen) = (Composer::new(screen.look.clone(), Arc::new(|| {})), HashSet::new());
    for entry in entries.iter().filter(|entry| seen.insert(Arc::as_ptr(&entry.uses))) {
        let mut canvas = composer.canvas(screen.size, &entry.context.theme, Millis::ZERO);
        for line in entry.body.lines() {
            speed(line, report);
            length(line, &mut canvas, report);
            [&line.speaker, &line.text].into_iter().for_each(|text| glyphs(text, &line.place, &mut canvas, report));
        }
        entry.body.options().for_each(|option| glyphs(&option.label, &option.place, &mut canvas, report));
        variables(&entry.body, report);
    }
}

fn speed(line: &Line, report: &Report) {
    let Pace::Timed(length) = line.pace else { return };
    let speed = line.text.chars().count() as f64 * 1000.0 / length.0;
    if speed > FASTEST {
        let problem = Problem::warning(
            Code::FastLine,
            format!("this line is too fast to read, at {speed:.0} characters a second"),
        );
        report.add(
            problem
                .at(line.place.clone())
                .cure(format!("give it {} ms, or shorten it", Line::reading_time(&line.text).0)),
        );
    }
}

fn length(line: &Line, canvas: &mut Canvas, report: &Report) {
    let pages = compose::pages(canvas, &line.text);
    if pages > 1 {
        let problem =
            Problem::warning(Code::LongLine, format!("this line is too long for the box, and takes {pages} pages"));
        report.add(problem.at(line.place.clone()).cure("split it into several lines"));
    }
}

fn glyphs(text: &str, place: &Place, canvas: &mut Canvas, report: &Report) {
    report.extend(canvas.typesetter.missing_glyphs(text).into_iter().take(5).map(|problem| problem.at(place.clone())));
}

/// A name in braces that is like no declared one may be a variable that the game sets, or plain text.
fn variables(body: &Body, report: &Report) {
    let Body::Flow(flow, _) = body else { return };
    let declared = || flow.variables.iter().map(|variable| variable.name.as_str());
    let (mut seen, hints): (HashSet<_>, _) = (declared().collect(), names::Hints::default());
    let lines = body.lines().into_iter().map(|line| (&line.text, &line.place));
    for (text, place) in lines.chain(body.options().map(|option| (&option.label, &option.place))) {
        let shown = braced_names(text).map(|(_, name)| name);
        for name in shown.filter(|name| name.chars().count() > 1 && seen.insert(name)) {
            if let Some(near) = hints.give(|| names::nearest(name, declared())) {
                let problem =
                    Problem::warning(Code::NearMiss, format!("`{name}` is not declared, so its braces will show"));
                report.add(problem.at(place.clone()).cure(format!("did you mean `{{{near}}}`?")));
            }
        }
    }
}
