//! The rows of the timeline, from how a session has gone and how it would go on.

use super::shown_shot::ShownShot;
use crate::compose::editor::{Bar, BarSound, Lane, Row, Timing, WrittenBar};
use crate::media::{self, SoundCue, Soundtrack};
use crate::model::{Content, Framing, Layer, Millis, Pace, Subject, TimedAction, TimedEvent};
use crate::playback::SpokenLine;
use crate::session::Outline;
use crate::source::Place;
use std::collections::{HashMap, HashSet};

/// The share of the timeline that is kept for the label of a moment.
const MOMENT_LABEL_SHARE: f64 = 0.08;
/// Bars that would need more rows of their lane than this share the last.
const MOST_ROWS_A_LANE: usize = 16;
/// A group has no name, so its bar has those of so many of its layers.
const NAMED_OF_A_GROUP: usize = 8;
const MOST_SOUND_BARS: usize = 1000;

/// The rows of a cutscene's camera and layers, the top layer first.
pub(super) fn subject_rows(
    shown: &ShownShot,
    open_groups: &HashSet<Vec<usize>>,
    selected: Option<&Subject>,
) -> Vec<Row> {
    let mut rows = SubjectRows { shown, open_groups, selected, rows: Vec::new() };
    rows.add_inside(&[], shown.shot.layers_end);
    rows.rows
}

struct SubjectRows<'a> {
    shown: &'a ShownShot,
    open_groups: &'a HashSet<Vec<usize>>,
    selected: Option<&'a Subject>,
    rows: Vec<Row>,
}

impl SubjectRows<'_> {
    fn add_inside(&mut self, path: &[usize], length: Millis) {
        let shot = &self.shown.shot;
        let layers = shot.layers_in(path);
        let origin = self.shown.start_of(path);

        let camera = Subject::camera(path);
        let camera_place = &shot.camera_at(path).place;
        let moves_any = path.is_empty() && layers.iter().any(|layer| matches!(layer.framing, Framing::Placed(_)));
        if camera_place.is_some() || moves_any || self.selected == Some(&camera) {
            let written = camera_place.as_ref().map(|place| written(place, origin, Timing::Camera));
            self.add(
                Lane::Camera,
                "camera".into(),
                camera,
                Bar { span: origin..origin + length, written, ..Bar::default() },
            );
        }

        for (index, layer) in layers.iter().enumerate().rev() {
            let path = [path, &[index]].concat();
            let bar = Bar {
                span: origin + layer.start..origin + layer.end,
                label: layer.layers().iter().rev().take(NAMED_OF_A_GROUP).map(name_of).collect::<Vec<_>>().join(", "),
                fade_in: layer.fade_in.length,
                fade_out: layer.fade_out.length,
                written: Some(written(&layer.place, origin, Timing::Layer)),
                ..Bar::default()
            };
            self.add(Lane::Layer, name_of(layer), Subject::layer(&path), bar);

            if self.rows.last().is_some_and(|row| row.is_folded == Some(false)) {
                self.add_inside(&path, layer.length());
            }
        }
    }

    fn add(&mut self, lane: Lane, name: String, subject: Subject, bar: Bar) {
        let shot = &self.shown.shot;
        let is_group = lane == Lane::Layer && !shot.layers_in(&subject.path).is_empty();
        let is_folded = is_group.then(|| !self.open_groups.contains(&subject.path));
        let bar = with_keys(bar, self.shown.start_of(&subject.path), shot.key_times_of(&subject));
        self.rows.push(Row { lane, name, subject: Some(subject), is_folded, bars: vec![bar] });
    }
}

pub(super) fn name_of(layer: &Layer) -> String {
    match &layer.content {
        Content::Picture(picture) if picture.asset.sequence().is_none() => last_name(layer.name()),
        Content::Group(group) => format!("group of {}", group.layers.len()),
        Content::Colour(colour) => colour.written(),
        Content::Text(text) => text.words.plain(),
        _ => layer.name().into(),
    }
}

/// A file without its folders, or a painting's layer without its file and its groups.
fn last_name(path: &str) -> String {
    path.rsplit(['/', '\\', '#']).next().unwrap_or(path).into()
}

fn written(place: &Place, origin: Millis, timing: Timing) -> WrittenBar {
    WrittenBar { place: place.clone(), origin, earliest: origin, timing, key_times: Vec::new() }
}

fn with_keys(bar: Bar, start: Millis, key_times: Vec<Millis>) -> Bar {
    let keys = key_times.iter().map(|time| start + *time).collect();
    Bar { keys, written: bar.written.map(|written| WrittenBar { key_times, ..written }), ..bar }
}

/// The rows that run through the whole session: its cutscenes, lines, events and sounds.
pub(super) fn story_rows(outline: &Outline, soundtrack: &Soundtrack, is_one_shot: bool) -> Vec<Row> {
    let shots: Vec<_> = outline.shots.iter().filter_map(ShownShot::of).collect();
    let shot_at = |time: Millis| shots[..shots.partition_point(|shot| shot.began.is_due(time))].last();

    let line_bar = |(index, line): (usize, &SpokenLine)| {
        let earlier_end = index.checked_sub(1).map_or(Millis::ZERO, |earlier| outline.lines[earlier].until);
        let written = shot_at(line.since).and_then(|shown| written_line(shown, line, earlier_end));
        Bar { span: line.since..line.until, label: line.caption(), written, ..Bar::default() }
    };
    let events = shots.iter().flat_map(|shown| shown.shot.events.iter().map(|event| event_bar(event, shown.began)));
    let (moments, effects) = events.partition(|bar| bar.span.start == bar.span.end);

    let mut file_lengths = HashMap::new();
    let sound_bar = |cue: &SoundCue| {
        let measure = || media::sound_length(&cue.file).unwrap_or_default();
        let file_length = *file_lengths.entry(cue.file.clone()).or_insert_with(measure);
        let end = cue.end(if cue.sound.looping.is_some() { Millis::NEVER } else { file_length });
        sound_bar(cue, end.min(outline.length), shot_at(cue.start))
    };

    let lanes = [
        (Lane::Cutscene, "cutscenes", shots.iter().filter(|_| !is_one_shot).map(shot_bar).collect()),
        (Lane::Line, "lines", outline.lines.iter().enumerate().map(line_bar).collect()),
        (Lane::Effect, "effects", effects),
        (Lane::Moment, "events", moments),
        (Lane::Sound, "sounds", soundtrack.cues.iter().take(MOST_SOUND_BARS).map(sound_bar).collect()),
    ];
    lanes.into_iter().flat_map(|(lane, name, bars)| rows_of(lane, name, bars, outline.length)).collect()
}

/// Each bar takes the first row that is free by its start.
fn rows_of(lane: Lane, name: &str, bars: Vec<Bar>, timeline_length: Millis) -> Vec<Row> {
    let room_after = if lane == Lane::Moment { timeline_length * MOMENT_LABEL_SHARE } else { Millis::ZERO };
    let mut rows = Vec::<Row>::new();
    for bar in bars {
        let is_free =
            |row: &Row| row.bars.last().is_some_and(|last| (last.span.end + room_after).is_due(bar.span.start));
        let index = rows.iter().position(is_free).unwrap_or(rows.len().min(MOST_ROWS_A_LANE - 1));
        if index == rows.len() {
            let name = if index == 0 { name.into() } else { String::new() };
            rows.push(Row { lane, name, subject: None, is_folded: None, bars: Vec::new() });
        }
        rows[index].bars.push(bar);
    }
    rows
}

fn shot_bar(ShownShot { entry, shot, began }: &ShownShot) -> Bar {
    Bar { span: *began..*began + shot.layers_end, label: entry.id.clone(), ..Bar::default() }
}

/// A line cannot begin before the one before it ends, nor during the opening fades.
fn written_line(shown: &ShownShot, spoken: &SpokenLine, earlier_end: Millis) -> Option<WrittenBar> {
    let line = &shown.shot.lines.iter().find(|timed| spoken.text.is_filled_from(&timed.line.text))?.line;
    let earliest = earlier_end.max(shown.began + shown.shot.opening.length());
    Some(WrittenBar {
        earliest,
        ..written(&line.place, shown.began, Timing::Line { waits: line.pace == Pace::Confirm })
    })
}

fn event_bar(event: &TimedEvent, began: Millis) -> Bar {
    let (label, length, timing) = match &event.action {
        TimedAction::Effect(settings) => (settings.effect.name().into(), settings.length, Timing::Effect),
        TimedAction::Call(function) => (format!("{function}()"), Millis::ZERO, Timing::Moment),
        TimedAction::Signal { name, .. } => (name.clone(), Millis::ZERO, Timing::Moment),
    };
    let at = began + event.at;
    Bar { span: at..at + length, label, written: Some(written(&event.place, began, timing)), ..Bar::default() }
}

fn sound_bar(cue: &SoundCue, end: Millis, latest_shot: Option<&ShownShot>) -> Bar {
    let sound = &cue.sound;
    let written = latest_shot.and_then(|shown| {
        let timed = shown.shot.audio.iter().find(|timed| std::sync::Arc::ptr_eq(&timed.sound, sound))?;
        Some(written(&timed.place, shown.began, Timing::Sound { length: sound.end }))
    });

    let bar = Bar {
        span: cue.start..end,
        label: last_name(&cue.file.to_string_lossy()),
        fade_in: sound.fade_in.unwrap_or_default(),
        fade_out: sound.fade_out.unwrap_or_default(),
        sound: Some(BarSound { file: cue.file.clone(), looping: sound.looping }),
        written,
        ..Bar::default()
    };
    with_keys(bar, cue.start, sound.volume.times().collect())
}
