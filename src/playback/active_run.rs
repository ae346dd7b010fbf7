//! One run on the player's stack.

use super::playable::Playable;
use super::scene::SceneRun;
use super::shot::ShotRun;
use super::{FlowRun, SpokenLine};
use crate::model::{Body, Entry, Millis, Variables};
use std::sync::Arc;

/// The input that a run cannot go on without. Times are on the player's clock.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Waiting {
    /// A line waits to be confirmed. While it is being typed, `since` is still to come.
    Confirm { since: Millis },
    /// A menu waits for one of its options to be taken.
    Choice { since: Millis },
}

/// A run that has started and has not finished. It has a clock of its own, which a skip winds forward.
#[derive(Clone)]
pub(super) struct ActiveRun {
    pub entry: Arc<Entry>,
    /// The player's time at 0 on this run's clock.
    pub origin: Millis,
    /// Whether a skip brought the run to its closing fades. The skip ends there, but the run counts as skipped.
    pub was_skipped_to_closing: bool,
    /// The outer runs' values of the variables that this run declares with another type.
    pub hidden_values: Variables,
    pub state: RunState,
}

#[derive(Clone)]
pub(super) enum RunState {
    Shot(ShotRun),
    Flow(Box<FlowRun>),
    Scene(Box<SceneRun>),
}

impl ActiveRun {
    pub fn new(entry: Arc<Entry>, origin: Millis, hidden_values: Variables) -> Self {
        let state = match &entry.body {
            Body::Shot(shot) => RunState::Shot(ShotRun::new(shot.clone())),
            Body::Flow(flow, start) => RunState::Flow(Box::new(FlowRun::new(flow.clone(), *start))),
            Body::Scene(scene) => RunState::Scene(Box::new(SceneRun::new(scene.clone(), entry.kind))),
        };
        Self { entry, origin, was_skipped_to_closing: false, hidden_values, state }
    }

    /// Converts a time on the player's clock to this run's clock.
    pub fn own_time(&self, player_time: Millis) -> Millis {
        player_time - self.origin
    }

    /// Converts a time on this run's clock to the player's clock.
    pub fn player_time(&self, own_time: Millis) -> Millis {
        self.origin + own_time
    }

    pub fn playable(&self) -> &dyn Playable {
        match &self.state {
            RunState::Shot(shot) => shot,
            RunState::Flow(flow) => flow.as_ref(),
            RunState::Scene(scene) => scene.as_ref(),
        }
    }

    pub fn playable_mut(&mut self) -> &mut dyn Playable {
        match &mut self.state {
            RunState::Shot(shot) => shot,
            RunState::Flow(flow) => flow.as_mut(),
            RunState::Scene(scene) => scene.as_mut(),
        }
    }

    pub fn flow(&self) -> Option<&FlowRun> {
        match &self.state {
            RunState::Flow(flow) => Some(flow),
            _ => None,
        }
    }

    pub fn flow_mut(&mut self) -> Option<&mut FlowRun> {
        match &mut self.state {
            RunState::Flow(flow) => Some(flow),
            _ => None,
        }
    }

    pub fn shot(&self) -> Option<&ShotRun> {
        match &self.state {
            RunState::Shot(shot) => Some(shot),
            _ => None,
        }
    }

    pub fn shot_mut(&mut self) -> Option<&mut ShotRun> {
        match &mut self.state {
            RunState::Shot(shot) => Some(shot),
            _ => None,
        }
    }

    /// The lines that are on screen, with times on the player's clock.
    pub fn lines(&self) -> impl Iterator<Item = SpokenLine> {
        self.playable().lines().into_iter().map(|line| SpokenLine {
            since: self.player_time(line.since),
            until: self.player_time(line.until),
            ..line.clone()
        })
    }

    pub fn waiting(&self) -> Option<Waiting> {
        if let Some(menu) = self.flow().and_then(FlowRun::open_menu) {
            return Some(Waiting::Choice { since: self.player_time(menu.since) });
        }

        let line = self.playable().lines().into_iter().find(|line| line.waits())?;
        Some(Waiting::Confirm { since: self.player_time(line.typed_at()) })
    }

    /// Whether there is a rest to show. There is not, once the line that has waited longest is whole: a confirm is
    /// then meant for that one.
    pub fn is_typing(&self, player_time: Millis) -> bool {
        let now = self.own_time(player_time);
        let lines = self.playable().lines();
        match lines.iter().find(|line| line.waits()) {
            Some(waiting) => waiting.is_typing(now),
            None => lines.iter().any(|line| line.is_typing(now)),
        }
    }

    /// Shows the rest of every line.
    pub fn finish_typing(&mut self, player_time: Millis) {
        let now = self.own_time(player_time);
        for line in self.playable_mut().lines_mut() {
            line.show_whole(now);
        }
    }

    /// Has the line that has waited longest typed on from this byte of its text.
    pub fn type_from(&mut self, byte: usize, player_time: Millis) {
        let now = self.own_time(player_time);
        if let Some(line) = self.playable_mut().lines_mut().into_iter().find(|line| line.waits()) {
            line.type_from(byte, now);
        }
    }

    /// Ends the line that has waited longest.
    pub fn confirm(&mut self, player_time: Millis) {
        let now = self.own_time(player_time);
        self.playable_mut().confirm(now);
    }
}
