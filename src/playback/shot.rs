//! Playing a layered cutscene.

use super::run::{Next, Playable};
use super::shared::Shared;
use super::{EventKind, RunView, ShotView, SpokenLine};
use crate::model::{Millis, Shot};
use crate::source::Problem;
use std::sync::Arc;

#[derive(Clone)]
pub(super) struct ShotRun {
    shot: Arc<Shot>,
    phase: Phase,
    next_line: usize,
    next_audio: usize,
    /// When it was skipped: the closing fades run over the picture of that moment.
    frozen: Option<Millis>,
}

#[derive(Clone)]
enum Phase {
    Opening,
    /// The next line, if there is one, begins at this time.
    Between(Millis),
    Speaking(SpokenLine),
    /// The lines are done; the closing fades begin at this time.
    Resting(Millis),
    Closing(Millis),
}

impl ShotRun {
    pub fn new(shot: Arc<Shot>) -> Self {
        Self { shot, phase: Phase::Opening, next_line: 0, next_audio: 0, frozen: None }
    }

    pub fn freeze(&mut self, now: Millis) {
        self.frozen = Some(now);
    }

    fn phase_ends(&self) -> Millis {
        match &self.phase {
            Phase::Opening => self.shot.opening.length(),
            Phase::Between(time) | Phase::Resting(time) => *time,
            Phase::Speaking(line) => line.until,
            Phase::Closing(since) => *since + self.shot.closing.length(),
        }
    }

    fn audio_due(&self) -> Millis {
        self.shot.audio.get(self.next_audio).map_or(Millis::NEVER, |(start, _)| *start)
    }

    fn play_audio(&mut self, shared: &mut Shared) {
        shared.play(self.shot.audio[self.next_audio].1.clone());
        self.next_audio += 1;
    }

    /// The brightness of the world and of the layers during the opening fades, and after them.
    fn opening_light(&self, time: Millis) -> (f64, f64) {
        let fades = self.shot.opening;
        match fades.darken.is_due(time) {
            true => (0.0, (time - fades.darken).share_of(fades.brighten)),
            false => (1.0 - time / fades.darken, 0.0),
        }
    }
}

impl Playable for ShotRun {
    fn due(&self) -> Millis {
        self.phase_ends().min(self.audio_due())
    }

    fn step(&mut self, now: Millis, shared: &mut Shared) -> Result<Next, Problem> {
        if self.audio_due() <= now {
            self.play_audio(shared);
            return Ok(Next::Stay);
        }
        match self.phase {
            Phase::Opening => {
                shared.emit(EventKind::FadeInComplete { callback: self.shot.on_fade_in.clone() });
                self.phase = Phase::Between(now);
            }
            Phase::Between(_) | Phase::Speaking(_) => {
                self.phase = match self.shot.lines.get(self.next_line) {
                    Some(line) => Phase::Speaking(shared.say(line, &line.speaker, line.text.clone(), now)),
                    None => Phase::Resting(now.max(self.shot.content)),
                };
                self.next_line += 1;
            }
            Phase::Resting(_) => {
                self.phase = Phase::Closing(now);
                // What is timed into the closing fades is passed over too, or a skip would end in a burst of sound.
                while shared.skip.is_some() && self.audio_due() <= self.phase_ends() {
                    self.play_audio(shared);
                }
                return Ok(Next::Land);
            }
            Phase::Closing(_) => return Ok(Next::Finish),
        }
        Ok(Next::Stay)
    }

    fn lines(&self) -> Vec<&SpokenLine> {
        if let Phase::Speaking(line) = &self.phase { vec![line] } else { Vec::new() }
    }

    fn confirm(&mut self, now: Millis) {
        self.phase = Phase::Between(now);
    }

    fn can_skip(&self, gesture: bool) -> bool {
        (self.shot.skippable || !gesture) && !matches!(self.phase, Phase::Closing(_))
    }

    fn view(&self, now: Millis) -> RunView<'_> {
        let (shot, time) = (&*self.shot, self.frozen.unwrap_or(now));
        let (mut world, mut light) = self.opening_light(time);
        if let Phase::Closing(since) = self.phase {
            let left = 1.0 - (now - since).share_of(shot.closing.darken);
            (world, light) = match (since + shot.closing.darken).is_due(now) {
                true => ((now - since - shot.closing.darken).share_of(shot.closing.brighten), 0.0),
                false => (world * left, light * left),
            };
        }
        let fading = matches!(self.phase, Phase::Opening | Phase::Closing(_));
        let advancing = self.frozen.is_none() && time < shot.content;
        RunView::Shot(ShotView { shot, time: time.min(shot.content), advancing, world, light, fading })
    }
}
