//! A show with an audience: controls, pictures and a loudspeaker, on a clock that someone else winds.

use super::controls::Controls;
use super::{Camera, Input, Programme, Projector, Show};
use crate::compose::{Canvas, Frame, Look, Ui, backlog};
use crate::media::{AudioOutput, Playhead, Soundtrack, Waker};
use crate::model::{Millis, Uses, Variables};
use crate::playback::{Command, Event, EventKind, Player};
use crate::source::{AssetKind, Problem};
use std::sync::Arc;

pub(crate) struct Theatre {
    pub show: Option<Show>,
    pub projector: Projector,
    pub size: [u32; 2],
    /// A size that the window is asked to take.
    pub wanted_size: Option<[u32; 2]>,
    pub paused: bool,
    /// A new show's clock stands until its first picture can be shown.
    pub curtain_down: bool,
    pub volume: f64,
    /// What has happened, for the driver to take.
    pub events: Vec<Event>,
    /// What stopped the show from going on, for the driver to take.
    pub failure: Option<Problem>,
    controls: Controls,
    speaker: Option<AudioOutput>,
    /// Counts jumps in time, for the speaker.
    jumps: u64,
    since_finish: Millis,
}

impl Theatre {
    pub fn new(look: Look, size: [u32; 2], volume: f64, waker: Waker) -> Self {
        Self {
            show: None,
            projector: Projector::new(look, waker),
            wanted_size: None,
            size,
            paused: false,
            curtain_down: false,
            volume,
            events: Vec::new(),
            failure: None,
            controls: Controls::default(),
            speaker: None,
            jumps: 0,
            since_finish: Millis::ZERO,
        }
    }

    pub fn present(&mut self, show: Show) {
        self.projector.release(&show.programme.entry.id);
        (self.show, self.controls) = (Some(show), Controls::default());
        (self.paused, self.curtain_down, self.since_finish) = (false, true, Millis::ZERO);
        self.jumps += 1;
        self.advance(Millis::ZERO);
    }

    /// Has the pictures that a programme opens with made ready, and kept until it starts.
    pub fn preload(&mut self, programme: &Programme) -> Result<(), Problem> {
        let mut player = programme.player()?;
        while player.next_event(Millis::ZERO)?.is_some() {}
        let frame = self.projector.composer.compose(&player.view(), &Ui::default(), self.size, |_| {});
        // After composing, which chose the theme's fonts.
        self.projector.composer.typesetter.warm_up();
        self.projector.hold(&programme.entry.id, &frame);
        Ok(())
    }

    /// Puts a show of edited files in the present one's place, at the same moment. What is sounding goes on.
    pub fn replace(&mut self, mut show: Show) -> Result<(), Problem> {
        self.show.iter().try_for_each(|earlier| show.catch_up_with(earlier))?;
        (self.show, self.failure, self.since_finish) = (Some(show), None, Millis::ZERO);
        Ok(())
    }

    /// Has the speaker read its files anew.
    pub fn reopen_sounds(&mut self) {
        self.jumps += 1;
    }

    pub fn ui(&mut self) -> &mut Ui {
        &mut self.controls.ui
    }

    pub fn resize(&mut self, size: [u32; 2]) {
        (self.size, self.wanted_size) = (size, Some(size));
    }

    /// Forwards, the events on the way are told. Backwards, only which nested runs were left and entered.
    pub fn seek(&mut self, time: Millis) {
        let Some(show) = &mut self.show else { return };
        (self.jumps, self.since_finish) = (self.jumps + 1, Millis::ZERO);
        self.controls.turn_over();
        if time >= show.now() {
            self.failure = show.advance(time, |event| self.events.push(event)).err();
            return;
        }
        let before = show.player.entries();
        self.failure = show.rewind().and_then(|()| show.advance(time, drop)).err();
        let after = show.player.entries();
        let kept = before.iter().zip(&after).take_while(|(one, other)| Arc::ptr_eq(one, other)).count();
        let event = |run: &Arc<_>, skipped, kind| Event { at: time, skipped, run: Some(Arc::clone(run)), kind };
        self.events.extend(before[kept..].iter().rev().map(|run| event(run, true, EventKind::NestedRunFinished)));
        self.events.extend(after[kept..].iter().map(|run| event(run, false, EventKind::Started)));
    }

    /// Stops a show that cannot go on, after a warning that says why.
    pub fn abandon(&mut self, problem: &Problem) {
        self.show.iter_mut().for_each(|show| show.warn(problem));
        let _ = self.obey(Command::Stop);
    }

    pub fn is_playing(&self) -> bool {
        self.show.as_ref().is_some_and(|show| show.player.is_playing())
    }

    /// How long sound goes on fading, now that the show is over.
    pub fn rings_for(&self) -> Millis {
        let heard = self.speaker.is_some() && self.show.as_ref().is_some_and(|show| !show.soundtrack.cues.is_empty());
        if heard { Soundtrack::LAST_FADE - self.since_finish } else { Millis::ZERO }
    }

    fn is_running(&self) -> bool {
        !self.paused && !self.curtain_down
    }

    /// Lets time pass, for the controls and, unless it is paused, for the show.
    pub fn pass(&mut self, elapsed: Millis) {
        if !self.is_playing() {
            self.since_finish = self.since_finish + elapsed;
        }
        self.advance(if self.is_running() { elapsed } else { Millis::ZERO });
        if let Some(skip) = self.show.as_ref().and_then(|show| self.controls.pass(elapsed, &show.player)) {
            let _ = self.obey(skip);
        }
    }

    fn advance(&mut self, by: Millis) {
        let Some(show) = self.show.as_mut().filter(|_| self.failure.is_none()) else { return };
        if by > Millis::ZERO {
            show.go_live();
        }
        let advanced = show.advance(show.now() + by, |event| {
            if matches!(event.kind, EventKind::Line { .. } | EventKind::Choices(_)) {
                self.controls.turn_over();
            }
            self.events.push(event);
        });
        self.failure = advanced.err();
    }

    pub fn obey(&mut self, command: Command) -> Result<(), Problem> {
        if let Some(show) = self.show.as_mut().filter(|show| show.player.is_playing()) {
            show.obey(command)?;
            show.go_live();
        }
        self.advance(Millis::ZERO);
        Ok(())
    }

    pub fn input(&mut self, input: Input) {
        let frame = self.compose(|_| {});
        if let Some(command) = self.show.as_ref().and_then(|show| self.controls.handle(input, &frame, show)) {
            // A key for an option that is not there does nothing.
            let _ = self.obey(command);
        }
        self.pass(Millis::ZERO);
    }

    pub fn compose(&mut self, overlay: impl FnOnce(&mut Canvas)) -> Frame {
        let idle = Player::new(Default::default(), Variables::default(), 0);
        let view = self.show.as_ref().map_or(&idle, |show| &show.player).view();
        self.projector.composer.compose(&view, &self.controls.ui, self.size, |canvas| {
            if let Some((show, back)) = self.show.as_ref().zip(self.controls.ui.backlog) {
                backlog::draw(canvas, show.backlog.range(..show.backlog.len().saturating_sub(back)));
            }
            overlay(canvas);
        })
    }

    /// Draws the present moment without a window, and lends its pixels.
    pub fn shoot(
        &mut self,
        camera: &mut Camera,
        take: impl FnOnce(&[u8]) -> Result<(), Problem>,
    ) -> Result<(), Problem> {
        let frame = self.compose(|_| {});
        camera.shoot(&mut self.projector, &frame, take)?;
        let problems = self.projector.composer.take_problems();
        self.warn_of(&problems);
        Ok(())
    }

    /// Turns what went wrong in drawing into warnings.
    pub fn warn_of(&mut self, problems: &[Problem]) {
        if let Some(show) = &mut self.show {
            problems.iter().for_each(|problem| show.warn(problem));
        }
        self.advance(Millis::ZERO);
    }

    /// How long nothing needs doing, unless there is input.
    pub fn idle_for(&self, frame: &Frame) -> Millis {
        match &self.show {
            _ if self.controls.ui.hold.is_some() => Millis::ZERO,
            Some(show) if self.is_running() && show.player.is_playing() => frame.still_for.min(show.due() - show.now()),
            _ => Millis::NEVER,
        }
    }

    /// Tells the speaker where the show is, and that it may go on alone for `lead`.
    pub fn sound(&mut self, lead: Millis) {
        let Some(show) = self.show.as_ref().filter(|_| !self.curtain_down) else { return };
        // A device costs time to open and to feed, so a silent show goes without.
        if self.speaker.is_none() && self.volume > 0.0 && self.since_finish == Millis::ZERO && may_sound(show) {
            self.speaker = Some(AudioOutput::open());
        }
        let now = show.now() + self.since_finish;
        let until = if !show.player.is_playing() {
            Millis::NEVER
        } else if self.paused {
            now
        } else {
            now + lead
        };
        if let Some(speaker) = &self.speaker {
            speaker.follow(Playhead {
                soundtrack: show.soundtrack.clone(),
                jumps: self.jumps,
                now,
                until,
                volume: self.volume,
            });
        }
    }
}

fn may_sound(show: &Show) -> bool {
    let entry = &show.programme.entry;
    let names_sound = Uses::of(&[entry])
        .into_iter()
        .flat_map(|uses| &uses.assets)
        .take(1000)
        .any(|asset| asset.kind == AssetKind::Sound);
    names_sound || entry.context.script.is_some() || !show.soundtrack.cues.is_empty()
}
