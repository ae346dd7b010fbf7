//! Sounds that are not heard as their author meant.

use super::{slips, timing};
use crate::media;
use crate::model::{Body, Entry, EntryKind, Library, Line, Millis, Op, Pace, Shot, Sound};
use crate::source::{Code, Place, Problem, Report};
use std::sync::Arc;

/// A recording ends in a little silence, which may as well be cut.
const TRAILING_SILENCE: Millis = Millis(100.0);

pub(super) fn check(library: &Arc<Library>, entries: &[&Arc<Entry>], report: &Report) {
    // The cutscenes of a script share one flow, and have no timed lines and no points of a loop.
    for entry in entries.iter().filter(|entry| entry.kind != EntryKind::Script) {
        let lines = entry.body.lines().into_iter().filter(|line| !slips::is_mistimed(line, entry));
        report.extend(lines.filter_map(cut_voice));

        match &entry.body {
            Body::Shot(shot) => {
                if !slips::has_any(entry) {
                    report.extend(unheard_sounds(library, entry, shot));
                }
                report.extend(shot.audio.iter().filter_map(|timed| loop_past_end(&timed.sound, &timed.place)));
            }
            Body::Flow(flow, _) => report.extend(flow.steps.iter().filter_map(|step| match &step.op {
                Op::Play(sound) => loop_past_end(sound, &flow.nodes[step.node].place),
                _ => None,
            })),
            Body::Scene(_) => {}
        }
    }
}

fn cut_voice(line: &Line) -> Option<Problem> {
    let Pace::Timed(line_length) = line.pace else { return None };
    let voice = line.voice.as_ref()?;
    let voice_length = media::sound_length(voice.file.as_ref()?).ok()?;
    if voice_length <= line_length + TRAILING_SILENCE {
        return None;
    }

    let [voice_ms, line_ms] = [voice_length, line_length].map(Millis::whole);
    let message = format!("the voice `{}` lasts {voice_ms} ms, and its line only {line_ms} ms", voice.written);
    let cure = format!("give the line a `durationMs` of {voice_ms} or more");
    Some(Problem::warning(Code::CutVoice, message).at(line.place.clone()).cure(cure))
}

fn unheard_sounds(library: &Arc<Library>, entry: &Arc<Entry>, shot: &Shot) -> Vec<Problem> {
    let may_be_late = shot.audio.last().is_some_and(|last| last.start >= shot.layers_end && last.start > Millis::ZERO);
    let Some(end) = may_be_late.then(|| timing::end_of(library, entry)).flatten() else { return Vec::new() };

    // Music that starts at the very end plays on in whatever started the cutscene.
    let late = shot
        .audio
        .iter()
        .filter(|timed| if timed.sound.channel.is_background() { timed.start > end } else { end.is_due(timed.start) });
    late.map(|timed| {
        let message = format!("this sound starts at {} ms, but the cutscene ends at {} ms", timed.start.0, end.whole());
        let cure = "start it earlier, or give the cutscene a longer `durationMs`";
        Problem::warning(Code::UnheardSound, message).at(timed.place.clone()).cure(cure)
    })
    .collect()
}

fn loop_past_end(sound: &Sound, place: &Place) -> Option<Problem> {
    let start = sound.looping?.start?;
    let length = media::sound_length(sound.clip.file.as_ref()?).ok().filter(|length| *length <= start)?;

    let message = format!("`loopStartMs` has no effect: `{}` is only {} ms long", sound.clip.written, length.whole());
    let cure = "give it in milliseconds, not in samples";
    Some(Problem::warning(Code::NoEffect, message).at(place.clone()).cure(cure))
}
