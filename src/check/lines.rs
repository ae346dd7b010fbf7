//! Lines that are too fast to read or too long for the box, letters that no font has, and misspelt variables.

use super::{Viewport, markup, slips};
use crate::compose::{self, Canvas};
use crate::media::PictureCatalogue;
use crate::model::{
    Body, Entry, Framing, Layer, LayerText, Layout, Line, Markup, Millis, Pace, Passage, StyledText, Theme, Typing,
};
use crate::source::{Code, Place, Problem, Report, names};
use crate::text::{FontFiles, Typesetter};
use std::collections::HashSet;
use std::sync::Arc;

/// Subtitlers allow no more characters of an alphabet a second than this. The player's own timing is slower.
const FASTEST: f64 = 21.0;
const MOST_MISSING_GLYPHS_A_TEXT: usize = 5;

pub(super) fn check(entries: &[&Arc<Entry>], Viewport { size, look }: &Viewport, report: &Report) {
    let mut typesetter = Typesetter::default();
    let no_pictures = PictureCatalogue::default();

    // The cutscenes of one script share their lines.
    let mut seen = HashSet::new();
    let mut seen_files = HashSet::new();
    for entry in entries.iter().filter(|entry| seen.insert(Arc::as_ptr(&entry.uses))) {
        let theme = &entry.context.theme;
        let fonts = look.fonts_for(theme);
        typesetter.begin(fonts.clone());
        let mut canvas = Canvas::new(look, theme, *size, Millis::ZERO, &no_pictures, &mut typesetter);

        for line in entry.body.lines() {
            let text = line.text.unfilled().styled;
            if !slips::is_mistimed(line, entry) {
                report.extend(too_fast(line, &text).or_else(|| ends_while_typed(line, &text, theme)));
            }
            report.extend(too_long(line, &text, &mut canvas));
            if line.translated_speaker.is_none() {
                report.extend(missing_glyphs(&line.speaker.as_str().into(), &fonts, &line.place, canvas.typesetter));
            }
        }
        for (text, place) in entry.body.texts() {
            check_text(text, place, &fonts, &entry.body, &typesetter, report);
        }
        if seen_files.insert(Arc::as_ptr(&entry.context)) {
            for (name, place) in entry.context.language.passages.iter().filter_map(Passage::translated_name) {
                report.extend(missing_glyphs(&name.into(), &fonts, place, &typesetter));
            }
        }
        for (text, layer) in entry.body.layer_texts() {
            let fonts = look.fonts_for_layer(text, theme);
            typesetter.load(&fonts);
            check_text(&text.words, &layer.content_place, &fonts, &entry.body, &typesetter, report);
            report.extend(too_wide(text, layer, entry, &fonts, &mut typesetter));
        }
        check_variable_names(&entry.body, report);
    }
}

fn check_text(text: &Markup, place: &Place, fonts: &FontFiles, body: &Body, typesetter: &Typesetter, report: &Report) {
    report.extend(missing_glyphs(&text.unfilled().styled, fonts, place, typesetter));
    report.extend(markup::first_fault(text, body).map(|problem| problem.at(place.clone())));
}

fn too_fast(line: &Line, text: &StyledText) -> Option<Problem> {
    let Pace::Timed(length) = line.pace else { return None };
    let speed = text.plain().chars().count() as f64 * 1000.0 / length.0;
    (Line::reading_length(text.plain()) * 1000.0 / length.0 > FASTEST).then(|| {
        Problem::warning(Code::FastLine, format!("this line is too fast to read, at {speed:.0} characters a second"))
            .at(line.place.clone())
            .cure(format!("give it {} ms, or shorten it", Line::reading_time(text.plain()).0))
    })
}

fn ends_while_typed(line: &Line, text: &StyledText, theme: &Theme) -> Option<Problem> {
    let Pace::Timed(length) = line.pace else { return None };
    let typing_time = Typing::new(text, theme.type_speed?).length;
    (typing_time >= length).then(|| {
        let message = format!("this line ends before it is typed, which takes {} ms", typing_time.whole());
        Problem::warning(Code::FastLine, message)
            .at(line.place.clone())
            .cure("give it more time, or raise the theme's \"typeSpeed\"")
    })
}

fn too_long(line: &Line, text: &StyledText, canvas: &mut Canvas) -> Option<Problem> {
    let pages = compose::page_count(canvas, text);
    (pages > 1).then(|| {
        Problem::warning(Code::LongLine, format!("this line is too long for the box, and takes {pages} pages"))
            .at(line.place.clone())
            .cure(match canvas.theme.layout {
                Layout::Subtitle => "split it into several lines",
                Layout::Panel => "split it into several lines, or raise the theme's \"boxHeight\"",
            })
    })
}

/// Finds a text layer that is wider than the canvas. One that travels across it, or has a width to wrap at, is not.
fn too_wide(
    text: &LayerText,
    layer: &Layer,
    entry: &Entry,
    fonts: &FontFiles,
    typesetter: &mut Typesetter,
) -> Option<Problem> {
    let (Body::Shot(shot), Framing::Placed(placement)) = (&entry.body, &layer.framing) else { return None };
    if layer.stated_size.x > 0.0 || placement.x.first_key().is_some() {
        return None;
    }

    let [scale_across, _] = placement.scales();
    let size = text.size(&entry.context.theme) * scale_across.least;
    let width = typesetter.typeset_styled(Some(fonts), text.words.unfilled().styled, size, f64::MAX).size().x;
    (width > shot.canvas.x).then(|| {
        Problem::warning(Code::LongLine, format!("this text is {width} wide, and the canvas only {}", shot.canvas.x))
            .at(layer.content_place.clone())
            .cure("shorten it, break it with \\n, or give the layer a `width` to wrap at")
    })
}

fn missing_glyphs(text: &StyledText, fonts: &FontFiles, place: &Place, typesetter: &Typesetter) -> Vec<Problem> {
    let problems = typesetter.missing_glyphs(fonts, text);
    problems.into_iter().take(MOST_MISSING_GLYPHS_A_TEXT).map(|problem| problem.at(place.clone())).collect()
}

/// A name in braces that is like no declared one may be a variable that the game sets, or plain text.
fn check_variable_names(body: &Body, report: &Report) {
    let Body::Flow(flow, _) = body else { return };
    let declared = || flow.variables.iter().map(|variable| variable.name.as_str());

    let mut seen: HashSet<_> = declared().collect();
    let hints = names::Hints::default();
    for (text, place) in body.texts() {
        for name in text.variable_names().filter(|name| name.chars().count() > 1 && seen.insert(name)) {
            let Some(near) = hints.give(|| names::nearest(name, declared())) else { continue };
            let problem =
                Problem::warning(Code::NearMiss, format!("`{name}` is not declared, so its braces will show"));
            report.add(problem.at(place.clone()).cure(format!("did you mean `{{{near}}}`?")));
        }
    }
}
