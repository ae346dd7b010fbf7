//! One run on the stack. It has a clock of its own, which a skip winds forward.

use super::scene::SceneRun;
use super::shared::Shared;
use super::shot::ShotRun;
use super::{FlowRun, RunView, SpokenLine};
use crate::model::{Body, Entry, EntryKind, Label, Millis};
use crate::source::Problem;
use std::sync::Arc;

/// What the player must do after a run's step.
pub(super) enum Next {
    Stay,
    /// The run has passed all that a skip of it passes; what is left of it is watched.
    Land,
    Start {
        entry: Arc<Entry>,
        is_chapter: bool,
    },
    Finish,
    /// Finish, and have the script that started this chapter go on from here.
    Leave(Label),
}

/// What a run cannot go on without.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Waiting {
    Confirm { since: Millis },
    Choice { since: Millis },
}

/// What each kind of run does. Times are on the run's own clock.
pub(super) trait Playable {
    /// When it next has something to do.
    fn due(&self) -> Millis;
    /// Does one thing, so that a callback can act before the next.
    fn step(&mut self, now: Millis, shared: &mut Shared) -> Result<Next, Problem>;
    fn lines(&self) -> Vec<&SpokenLine>;
    /// Ends the line that has waited longest.
    fn confirm(&mut self, now: Millis);
    fn can_skip(&self, gesture: bool) -> bool;
    fn view(&self, now: Millis) -> RunView<'_>;
}

#[derive(Clone)]
pub(super) enum State {
    Shot(ShotRun),
    Flow(Box<FlowRun>),
    Scene(Box<SceneRun>),
}

#[derive(Clone)]
pub(super) struct Run {
    pub entry: Arc<Entry>,
    /// The player's time at 0 on this run's clock.
    pub origin: Millis,
    /// Whether a skip carried it to its closing.
    pub carried: bool,
    pub state: State,
}

impl Run {
    pub fn new(entry: Arc<Entry>, origin: Millis) -> Self {
        let state = match &entry.body {
            Body::Shot(shot) => State::Shot(ShotRun::new(shot.clone())),
            Body::Scene(scene) => State::Scene(Box::new(SceneRun::new(scene.clone(), entry.kind == EntryKind::Arc))),
            Body::Flow(flow, start) => State::Flow(Box::new(FlowRun::new(flow.clone(), *start))),
        };
        Self { entry, origin, carried: false, state }
    }

    pub fn playable(&self) -> &dyn Playable {
        match &self.state {
            State::Shot(shot) => shot,
            State::Flow(flow) => &**flow,
            State::Scene(scene) => &**scene,
        }
    }

    pub fn playable_mut(&mut self) -> &mut dyn Playable {
        match &mut self.state {
            State::Shot(shot) => shot,
            State::Flow(flow) => &mut **flow,
            State::Scene(scene) => &mut **scene,
        }
    }

    pub fn flow(&self) -> Option<&FlowRun> {
        if let State::Flow(flow) = &self.state { Some(flow) } else { None }
    }

    pub fn flow_mut(&mut self) -> Option<&mut FlowRun> {
        if let State::Flow(flow) = &mut self.state { Some(flow) } else { None }
    }

    /// Its lines, with times on the player's clock.
    pub fn lines(&self) -> impl Iterator<Item = SpokenLine> {
        let shifted = |line: &SpokenLine| SpokenLine {
            since: line.since + self.origin,
            until: line.until + self.origin,
            ..line.clone()
        };
        self.playable().lines().into_iter().map(shifted)
    }

    pub fn waiting(&self) -> Option<Waiting> {
        let choice =
            self.flow().and_then(FlowRun::offer).map(|offer| Waiting::Choice { since: offer.since + self.origin });
        let line = || self.playable().lines().into_iter().find(|line| line.waits());
        choice.or_else(|| line().map(|line| Waiting::Confirm { since: line.since + self.origin }))
    }
}
