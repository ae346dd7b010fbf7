//! Lines and effects of a layered cutscene that do not come when their author timed them to.

use super::slips;
use crate::model::{Entry, Library, Millis, Shot, TimedAction, TimedLine, Variables};
use crate::playback::{EventKind, Player};
use crate::source::{Code, Problem, Report};
use std::sync::Arc;

/// How long a person is taken to leave a line waiting.
const USUAL_WAIT: Millis = Millis(10_000.0);

/// When things happen in a cutscene, as far as its first line that waits for a confirm.
#[derive(Default)]
struct PlayedTimes {
    line_starts: Vec<Millis>,
    end: Option<Millis>,
}

/// Gives the time at which the cutscene ends, as far as that matters to its layers.
pub(super) fn check(library: &Arc<Library>, entry: &Arc<Entry>, shot: &Shot, report: &Report) -> Millis {
    let has_timed_line = shot.lines.iter().any(|timed| timed.start > Millis::ZERO);
    let has_placed_layers = !shot.blends.is_empty();
    if !has_timed_line && !has_placed_layers && shot.events.is_empty() {
        return shot.layers_end;
    }
    let Some(played) = report.keep(play(library, entry)) else { return shot.layers_end };

    let is_timed_as_meant = !slips::has_any(entry);
    let lines = shot.lines.iter().zip(&played.line_starts).enumerate();
    for (index, (timed, began)) in lines.filter(|_| is_timed_as_meant) {
        report.extend(late_line(timed, index, *began));
    }
    let Some(end) = played.end else {
        return played.line_starts.last().map_or(Millis::ZERO, |start| *start) + USUAL_WAIT;
    };
    report.extend(unseen_effects(shot, end).filter(|_| is_timed_as_meant));
    end - shot.closing.brighten
}

/// When a cutscene ends, unless a line in it waits.
pub(super) fn end_of(library: &Arc<Library>, entry: &Arc<Entry>) -> Option<Millis> {
    play(library, entry).ok()?.end
}

fn play(library: &Arc<Library>, entry: &Arc<Entry>) -> Result<PlayedTimes, Problem> {
    let mut player = Player::new(library.clone(), Variables::default(), 0);
    player.start(entry)?;

    let mut times = PlayedTimes::default();
    while let Some(event) = player.next_event(Millis::NEVER)? {
        match event.kind {
            EventKind::Line { .. } => times.line_starts.push(event.at),
            EventKind::OutermostRunFinished { .. } => times.end = Some(event.at),
            _ => {}
        }
    }
    Ok(times)
}

fn late_line(TimedLine { start, line }: &TimedLine, index: usize, began: Millis) -> Option<Problem> {
    if *start == Millis::ZERO || began.is_due(*start) {
        return None;
    }

    let obstacle = if index == 0 { "the opening" } else { "the line before it" };
    let message = format!("this line is timed for {} ms, but {obstacle} lasts until {} ms", start.0, began.0);
    let cure = format!("give it a later `startMs`, or shorten {obstacle}");
    Some(Problem::warning(Code::LateLine, message).at(line.place.clone()).cure(cure))
}

fn unseen_effects(shot: &Shot, end: Millis) -> impl Iterator<Item = Problem> {
    shot.events.iter().filter(move |event| end.is_due(event.at)).filter_map(|event| {
        let TimedAction::Effect(settings) = &event.action else { return None };
        let problem = Problem::warning(Code::UnseenEffect, "the cutscene ends just as this effect begins");
        let cure = format!("start it earlier, or make the cutscene last until {} ms", (event.at + settings.length).0);
        Some(problem.at(event.place.clone()).cure(cure))
    })
}
