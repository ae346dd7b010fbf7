//! Moving about in time under `--watch`: seeking, looping, and resting on the last picture.

use super::timeline_layer::TimelineLayer;
use crate::compose::editor::{Bar, Lane, Timeline};
use crate::media::{self, Soundtrack};
use crate::model::{Body, Millis, TimedAction, TimedEvent};
use crate::playback::AutoInput;
use crate::present::Presenter;
use crate::session::{Outline, OutlinedShot, ignore_event};
use std::collections::HashMap;
use std::ops::Range;

/// The timeline reaches no further than this past the present, since a story may never end.
const HORIZON: Millis = Millis(3_600_000.0);
const MOST_SOUND_BARS: usize = 500;

/// The timeline, and where on it the session loops or rests.
#[derive(Default)]
pub(super) struct TimeControls {
    timeline: Timeline,
    /// The layers that the timeline's first bars stand for.
    layers: Vec<TimelineLayer>,
    loop_from: Option<Millis>,
    loop_to: Option<Millis>,
    /// Whether the session is over, and rests on its last picture.
    is_at_end: bool,
    /// How many sounds the session had played when the timeline was built.
    sounds_played: usize,
}

impl TimeControls {
    pub fn new(presenter: &Presenter, loop_from: Option<Millis>) -> Self {
        let mut time_controls = Self { loop_from, ..Self::default() };
        time_controls.rebuild_timeline(presenter);
        time_controls
    }

    pub fn timeline(&self) -> &Timeline {
        &self.timeline
    }

    pub fn layers(&self) -> &[TimelineLayer] {
        &self.layers
    }

    pub fn is_at_end(&self) -> bool {
        self.is_at_end
    }

    pub fn leave_end(&mut self) {
        self.is_at_end = false;
    }

    /// Lays out the session as it has gone so far, and as it would go on with automatic input.
    pub fn rebuild_timeline(&mut self, presenter: &Presenter) {
        let Some(driver) = presenter.driver() else { return };
        let Ok(mut forecast) = driver.forecast() else { return };
        let mut outline = Outline::default();
        // If it is going to fail, the timeline ends there.
        let _ = outline.follow(&mut forecast, presenter.now() + HORIZON, &mut ignore_event);

        self.layers = outline.shots.iter().flat_map(|shot| TimelineLayer::all_of(&shot.entry, shot.began)).collect();
        let played = driver.session().soundtrack();
        self.sounds_played = played.cues.len();

        let mut bars: Vec<_> = self.layers.iter().map(layer_bar).collect();
        bars.extend(outline.lines.iter().map(|line| Bar::plain(Lane::Line, line.since..line.until, line.caption())));
        bars.extend(outline.shots.iter().flat_map(event_bars));
        bars.extend(sound_bars(forecast.session().soundtrack(), played, outline.length));
        self.timeline = Timeline::new(outline.length, bars);
    }

    /// A seek tells no events, though it may pass sounds that the timeline does not know of.
    pub fn lacks_sounds_of(&self, presenter: &Presenter) -> bool {
        presenter.session().is_some_and(|session| session.soundtrack().cues.len() > self.sounds_played)
    }

    /// Goes to a moment. A line or a menu that waits on the way is left waiting.
    pub fn seek(&mut self, presenter: &mut Presenter, time: Millis) {
        presenter.scrub(time.max(Millis::ZERO), None);
        self.leave_end();
    }

    /// Goes to a moment, with automatic input for what waits on the way.
    pub fn seek_answering(&mut self, presenter: &mut Presenter, time: Millis) {
        presenter.scrub(time.max(Millis::ZERO), Some(AutoInput::default()));
        self.leave_end();
    }

    pub fn toggle_loop_start(&mut self, now: Millis) {
        self.loop_from = (self.loop_from != Some(now)).then_some(now);
        self.loop_to = self.loop_to.filter(|to| *to > now);
    }

    pub fn toggle_loop_end(&mut self, now: Millis) {
        self.loop_to = (self.loop_to != Some(now)).then_some(now);
        self.loop_from = self.loop_from.filter(|from| *from < now);
    }

    pub fn clear_loop(&mut self) {
        self.loop_from = None;
        self.loop_to = None;
    }

    pub fn looped(&self) -> Option<Range<Millis>> {
        let is_marked = self.loop_from.is_some() || self.loop_to.is_some();
        let span = self.loop_from.unwrap_or_default()..self.loop_to.unwrap_or(Millis::NEVER);
        (is_marked && !span.is_empty()).then_some(span)
    }

    /// Loops, or rests on the last picture, where the time has come to. Gives how soon that may be so again.
    pub fn keep_in_bounds(&mut self, presenter: &mut Presenter, to: Millis) -> Millis {
        let Some(session) = presenter.session().filter(|_| !self.is_at_end) else { return Millis::NEVER };
        let looped = self.looped().filter(|_| !presenter.is_paused());
        let end = looped.as_ref().map_or(to, |looped| looped.end.min(to));
        if session.is_playing() && session.now() < end {
            return if presenter.is_paused() { Millis::NEVER } else { end - session.now() };
        }

        let reached = session.now().min(end);
        if let Some(looped) = looped.filter(|looped| looped.start < reached) {
            self.seek_answering(presenter, looped.start);
            return Millis::ZERO;
        }

        let closing_fades = match &session.entry().body {
            Body::Shot(shot) if !session.is_playing() => shot.closing.length(),
            _ => Millis::ZERO,
        };
        self.seek(presenter, (reached - closing_fades).just_before());
        self.is_at_end = true;
        presenter.set_paused(true);
        Millis::NEVER
    }
}

fn layer_bar(timed: &TimelineLayer) -> Bar {
    let layer = timed.layer();
    Bar {
        lane: Lane::Layer,
        span: timed.began + layer.start..timed.began + layer.end,
        fade_in: layer.fade_in.length,
        fade_out: layer.fade_out.length,
        label: file_name(layer.name()),
    }
}

fn event_bars(OutlinedShot { began, entry }: &OutlinedShot) -> Vec<Bar> {
    let Body::Shot(shot) = &entry.body else { return Vec::new() };
    shot.events.iter().map(|event| event_bar(event, *began + event.at)).collect()
}

fn event_bar(event: &TimedEvent, at: Millis) -> Bar {
    match &event.action {
        TimedAction::Effect(settings) => {
            Bar::plain(Lane::Effect, at..at + settings.length, settings.effect.name().into())
        }
        TimedAction::Call(function) => Bar::plain(Lane::Moment, at..at, format!("{function}()")),
        TimedAction::Signal { name, .. } => Bar::plain(Lane::Moment, at..at, name.clone()),
    }
}

/// What Lua plays is not in the forecast, and is known only as far as it has been played.
fn sound_bars(forecast: &Soundtrack, played: &Soundtrack, timeline_length: Millis) -> Vec<Bar> {
    let by_lua = played
        .cues
        .iter()
        .filter(|cue| !forecast.cues.iter().any(|other| other.start == cue.start && other.file == cue.file));

    let mut file_lengths = HashMap::new();
    let mut bars = Vec::new();
    for cue in forecast.cues.iter().chain(by_lua).take(MOST_SOUND_BARS) {
        let measure = || media::sound_length(&cue.file).unwrap_or_default();
        let length = if cue.sound.looping.is_some() {
            Millis::NEVER
        } else {
            *file_lengths.entry(&cue.file).or_insert_with(measure)
        };
        let end = cue.end(length).min(timeline_length);
        bars.push(Bar::plain(Lane::Sound, cue.start..end, file_name(&cue.file.to_string_lossy())));
    }
    bars
}

fn file_name(path: &str) -> String {
    path.rsplit(['/', '\\']).next().unwrap_or(path).into()
}
