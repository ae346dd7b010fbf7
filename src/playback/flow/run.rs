//! The state of a flow that is being played.

use crate::model::{Expression, Failure, FilledText, Flow, Label, Millis, Op, Part, Variables};
use crate::playback::playable::StepOutcome;
use crate::playback::{Scenery, SpokenLine};
use crate::source::{Asset, Code, Problem};
use std::collections::BTreeMap;
use std::sync::Arc;

/// A flow that is being played.
#[derive(Clone)]
pub(crate) struct FlowRun {
    pub flow: Arc<Flow>,
    /// The index of the next step. While a menu or a nested run holds the flow up, it is the step that does so.
    pub at: usize,
    pub scenery: Scenery,
    /// For each menu that asks several times, by its step, the options used so far.
    pub used: BTreeMap<usize, Vec<usize>>,
    /// The last line, which stays on screen under a menu.
    pub prompt: Option<SpokenLine>,
    /// The voice that a cue has given to the next line.
    pub(super) next_voice: Option<Asset>,
    /// Whether this run is a cutscene that its own script started.
    pub(in crate::playback) is_chapter: bool,
    pub(super) waits_for: FlowWait,
    /// When the latest background has come in, on the run's clock.
    pub(super) transition_end: Millis,
}

/// What a flow waits for before it takes its next step.
#[derive(Clone)]
pub(super) enum FlowWait {
    Time(Millis),
    EndOfLine(SpokenLine),
    Choice(OpenMenu),
}

/// A menu that is on screen.
#[derive(Clone)]
pub(in crate::playback) struct OpenMenu {
    /// When the menu opened, on its run's clock.
    pub since: Millis,
    /// The labels that are shown, with variables filled in.
    pub labels: Vec<Arc<FilledText>>,
    /// For each label, the index of its option in the `Menu`.
    pub(super) options: Vec<usize>,
}

/// Where a flow goes after an `Op`.
pub(super) enum AfterOp {
    NextStep,
    Jump(Label),
    /// The flow stays at this step, and the player is told the outcome.
    Stay(StepOutcome),
}

impl FlowRun {
    pub(in crate::playback) fn new(flow: Arc<Flow>, start: Label) -> Self {
        Self {
            at: flow.step_at(start),
            flow,
            scenery: Scenery::default(),
            used: BTreeMap::new(),
            prompt: None,
            next_voice: None,
            is_chapter: false,
            waits_for: FlowWait::Time(Millis::ZERO),
            transition_end: Millis::ZERO,
        }
    }

    /// What the present step does. Past the last step there is none.
    pub fn op(&self) -> Option<&Op> {
        self.flow.steps.get(self.at).map(|step| &step.op)
    }

    /// The episode, or the script's cutscene, that the present step is in.
    pub(in crate::playback) fn part(&self) -> Option<&Part> {
        let step = self.flow.steps.get(self.at)?;
        let part = self.flow.nodes[step.node].part?;
        Some(&self.flow.parts[part])
    }

    pub(in crate::playback) fn continue_from(&mut self, label: Label, now: Millis) {
        self.at = self.flow.step_at(label);
        self.waits_for = FlowWait::Time(now);
    }

    pub(in crate::playback) fn continue_with_next_step(&mut self, now: Millis) {
        self.at += 1;
        self.waits_for = FlowWait::Time(now);
    }

    pub(in crate::playback) fn open_menu(&self) -> Option<&OpenMenu> {
        match &self.waits_for {
            FlowWait::Choice(menu) => Some(menu),
            _ => None,
        }
    }

    pub(super) fn holds(&self, condition: &Expression, variables: &Variables) -> Result<bool, Problem> {
        condition.holds(variables).map_err(|failure| self.failure_here(failure))
    }

    pub(super) fn failure_here(&self, failure: Failure) -> Problem {
        Problem { cure: failure.cure.map(String::from), ..self.problem_here(failure.words) }
    }

    /// An error that names the node of the present step.
    pub(super) fn problem_here(&self, words: impl std::fmt::Display) -> Problem {
        let node = self.flow.node_of(self.at);
        Problem::error(Code::Run, format!("{words} at {}", node.name())).at(node.place.clone())
    }
}
