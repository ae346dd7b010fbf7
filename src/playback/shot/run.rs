//! The phases of a layered cutscene, and its steps through them.

use crate::model::{Millis, Shot, Speaker, TimedAction, TimedLine};
use crate::playback::playable::{Playable, StepOutcome};
use crate::playback::shared_state::SharedState;
use crate::playback::{EventKind, RunView, ShotView, SkipSource, SpokenLine};
use crate::source::Problem;
use std::sync::Arc;

/// A layered cutscene that is being played.
#[derive(Clone)]
pub(in crate::playback) struct ShotRun {
    pub(super) shot: Arc<Shot>,
    pub(super) phase: ShotPhase,
    pub(super) next_line: usize,
    pub(super) next_sound: usize,
    pub(super) next_event: usize,
    /// When the run was skipped. The closing fades run over the picture of that moment.
    pub(super) frozen_at: Option<Millis>,
}

#[derive(Clone)]
pub(super) enum ShotPhase {
    Opening,
    /// No line is on screen, and the next one, if there is one, begins no sooner than this.
    BeforeLine {
        until: Millis,
    },
    Speaking(SpokenLine),
    /// The lines are done, and the layers and the events play on until the closing fades.
    AfterLines {
        until: Millis,
    },
    Closing {
        since: Millis,
    },
}

/// How bright the fades leave the world behind a cutscene and the cutscene's own layers, each from 0 to 1.
struct Brightness {
    world: f64,
    layers: f64,
}

impl ShotRun {
    pub fn new(shot: Arc<Shot>) -> Self {
        Self { shot, phase: ShotPhase::Opening, next_line: 0, next_sound: 0, next_event: 0, frozen_at: None }
    }

    /// Keeps the picture as it is now, however far the run's clock goes on.
    pub fn freeze(&mut self, now: Millis) {
        self.frozen_at = Some(now);
    }

    fn end_of_phase(&self) -> Millis {
        match &self.phase {
            ShotPhase::Opening => self.shot.opening.length(),
            ShotPhase::BeforeLine { until } | ShotPhase::AfterLines { until } => *until,
            ShotPhase::Speaking(line) => line.until,
            ShotPhase::Closing { since } => *since + self.shot.closing.length(),
        }
    }

    fn next_sound_due(&self) -> Millis {
        self.shot.audio.get(self.next_sound).map_or(Millis::NEVER, |timed| timed.start)
    }

    fn play_next_sound(&mut self, shared: &mut SharedState) {
        let sound = &self.shot.audio[self.next_sound].sound;
        shared.play(sound.clone());
        self.next_sound += 1;
    }

    fn next_event_due(&self) -> Millis {
        self.shot.events.get(self.next_event).map_or(Millis::NEVER, |event| event.at)
    }

    fn perform_next_event(&mut self, shared: &mut SharedState) {
        match &self.shot.events[self.next_event].action {
            TimedAction::Effect(settings) => shared.start_effect(*settings),
            TimedAction::Call(function) => shared.emit(EventKind::TimedCall(function.clone())),
            TimedAction::Signal { name, params } => {
                shared.emit(EventKind::Signal { name: name.clone(), params: params.clone() });
            }
        }
        self.next_event += 1;
    }

    fn begin_next_line(&mut self, now: Millis, shared: &mut SharedState) {
        let Some(TimedLine { start, line }) = self.shot.lines.get(self.next_line) else {
            self.phase = ShotPhase::AfterLines { until: self.start_of_closing(now) };
            return;
        };
        if now < *start {
            self.phase = ShotPhase::BeforeLine { until: *start };
            return;
        }

        self.phase = ShotPhase::Speaking(shared.fill_and_say(line, Speaker::new(None, line), now));
        self.next_line += 1;
    }

    /// When the run will end. That is `NEVER` if a line waits before then, and may be if it is later than `horizon`.
    pub fn foreseen_end(&self, horizon: Millis, shared: &SharedState) -> Millis {
        let mut lines_end = self.end_of_phase();
        if let ShotPhase::Closing { .. } = self.phase {
            return lines_end;
        }

        for TimedLine { start, line } in &self.shot.lines[self.next_line..] {
            if lines_end > horizon {
                return Millis::NEVER;
            }
            lines_end = lines_end.max(*start) + shared.foreseen_length(line);
        }
        self.start_of_closing(lines_end) + self.shot.closing.length()
    }

    pub(super) fn start_of_closing(&self, lines_end: Millis) -> Millis {
        let last_event = self.shot.events.last().map_or(Millis::ZERO, |event| event.at);
        lines_end.max(self.shot.layers_end).max(last_event)
    }

    fn begin_closing(&mut self, now: Millis, shared: &mut SharedState) {
        self.phase = ShotPhase::Closing { since: now };
        if !shared.is_skipping() {
            return;
        }

        // What is timed into the closing fades is passed over too, or a skip would end in a burst of sound.
        while self.next_sound_due() <= self.end_of_phase() {
            self.play_next_sound(shared);
        }

        // An effect that began before the skip would otherwise go on over whatever comes next.
        for event in &self.shot.events {
            if let TimedAction::Effect(settings) = &event.action {
                shared.stop_effect(settings.effect);
            }
        }
    }

    /// The opening fades darken the world, and then brighten the layers, which stay bright.
    fn opening_brightness(&self, time: Millis) -> Brightness {
        let fades = self.shot.opening;
        if fades.darken.is_due(time) {
            Brightness { world: 0.0, layers: (time - fades.darken).share_of(fades.brighten) }
        } else {
            Brightness { world: 1.0 - time / fades.darken, layers: 0.0 }
        }
    }

    /// The closing fades darken whatever was seen `before` them, and then brighten the world.
    fn closing_brightness(&self, before: Brightness, since: Millis, now: Millis) -> Brightness {
        let fades = self.shot.closing;
        let elapsed = now - since;
        if (since + fades.darken).is_due(now) {
            Brightness { world: (elapsed - fades.darken).share_of(fades.brighten), layers: 0.0 }
        } else {
            let share_left = 1.0 - elapsed.share_of(fades.darken);
            Brightness { world: before.world * share_left, layers: before.layers * share_left }
        }
    }
}

impl Playable for ShotRun {
    fn due(&self) -> Millis {
        self.end_of_phase().min(self.next_sound_due()).min(self.next_event_due())
    }

    fn step(&mut self, now: Millis, shared: &mut SharedState) -> Result<StepOutcome, Problem> {
        if self.next_sound_due() <= now {
            self.play_next_sound(shared);
            return Ok(StepOutcome::Continue);
        }
        if self.next_event_due() <= now {
            self.perform_next_event(shared);
            return Ok(StepOutcome::Continue);
        }

        match self.phase {
            ShotPhase::Opening => {
                shared.emit(EventKind::FadeInComplete { callback: self.shot.on_fade_in.clone() });
                self.phase = ShotPhase::BeforeLine { until: now };
                Ok(StepOutcome::Continue)
            }
            ShotPhase::BeforeLine { .. } | ShotPhase::Speaking(_) => {
                self.begin_next_line(now, shared);
                Ok(StepOutcome::Continue)
            }
            ShotPhase::AfterLines { .. } => {
                self.begin_closing(now, shared);
                Ok(StepOutcome::ReachedClosing)
            }
            ShotPhase::Closing { .. } => Ok(StepOutcome::Finish),
        }
    }

    fn lines(&self) -> Vec<&SpokenLine> {
        match &self.phase {
            ShotPhase::Speaking(line) => vec![line],
            _ => Vec::new(),
        }
    }

    fn lines_mut(&mut self) -> Vec<&mut SpokenLine> {
        match &mut self.phase {
            ShotPhase::Speaking(line) => vec![line],
            _ => Vec::new(),
        }
    }

    fn confirm(&mut self, now: Millis) {
        self.phase = ShotPhase::BeforeLine { until: now };
    }

    fn can_skip(&self, source: SkipSource) -> bool {
        let is_allowed = self.shot.skippable || source == SkipSource::Program;
        is_allowed && !matches!(self.phase, ShotPhase::Closing { .. })
    }

    fn view(&self, now: Millis) -> RunView<'_> {
        let time = self.frozen_at.unwrap_or(now);
        let mut brightness = self.opening_brightness(time);
        if let ShotPhase::Closing { since } = self.phase {
            brightness = self.closing_brightness(brightness, since, now);
        }

        RunView::Shot(ShotView {
            shot: &self.shot,
            time,
            is_advancing: self.frozen_at.is_none(),
            world_brightness: brightness.world,
            layer_brightness: brightness.layers,
            is_fading: matches!(self.phase, ShotPhase::Opening | ShotPhase::Closing { .. }),
        })
    }
}
