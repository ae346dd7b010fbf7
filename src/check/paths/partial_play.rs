//! One of the plays that an exploration follows.

use super::digest::VariablesDigest;
use super::exploration::{ExplorationSetup, Rolls};
use super::routes::{Decision, FIRST_STATE};
use crate::model::{Flow, Menu, Millis, Op, Variables};
use crate::playback::{FlowRun, Player};
use std::sync::Arc;

/// About how much memory a play takes, and each of its runs, apart from what can grow.
const BASE_BYTES: usize = 1024;

/// One way through the story, as far as it has been followed.
#[derive(Clone)]
pub(super) struct PartialPlay {
    pub player: Player,
    pub digest: VariablesDigest,
    /// The last state that the play passed.
    pub state: usize,
    /// What the play decided at `state`.
    pub decision: Option<Decision>,
    /// The last node of the story's own flow that the play passed, which names its ending.
    pub last_node: Option<usize>,
}

impl PartialPlay {
    pub fn start(setup: ExplorationSetup) -> Option<Self> {
        let seed = match setup.rolls {
            Rolls::Every => 0,
            Rolls::Seeded(seed) => seed,
        };
        let mut player = Player::new(setup.library.clone(), Variables::default(), seed);
        player.start(setup.entry).ok()?;

        let digest = VariablesDigest::new(player.variables(), setup);
        Some(Self { player, digest, state: FIRST_STATE, decision: None, last_node: None })
    }

    /// About how much memory the play would take, if it shared with others only what it started with.
    pub fn bytes(&self) -> usize {
        BASE_BYTES + self.digest.own_bytes() + self.player.flows().map(bytes_of_run).sum::<usize>()
    }

    /// How long the labels of these options are with their variables filled in, unless that is past the limit.
    pub fn label_bytes(&self, menu: &Menu, options: &[usize]) -> Option<usize> {
        let labels = self.player.flows().last()?.fill_in_labels(menu, options, self.player.variables()).ok()?;
        Some(labels.iter().map(|label| label.plain().len()).sum())
    }

    /// No play is shown, so its last line and title would only take memory. Gives their length.
    pub fn drop_shown_text(&mut self) -> usize {
        let Some(run) = self.player.flow_mut() else { return 0 };
        let card = std::mem::take(&mut run.scenery.card);
        let line = run.prompt.take().map(|line| line.text);
        [line, card.title, card.subtitle].into_iter().flatten().map(|text| text.plain().len()).sum()
    }

    pub fn copy_with(&self, decision: Option<Decision>) -> Self {
        Self { decision, ..self.clone() }
    }

    pub fn jump_to(&mut self, step: usize) {
        if let Some(run) = self.player.flow_mut() {
            run.at = step;
        }
    }

    pub fn take_option(&mut self, option: usize) {
        if let Some(run) = self.player.flow_mut() {
            run.take_option(option, Millis::ZERO);
        }
    }
}

fn bytes_of_run(run: &FlowRun) -> usize {
    let scenery = &run.scenery;
    let expressions = scenery.portraits.iter().map(|portrait| &portrait.expression);
    let expression_bytes: usize = expressions.map(|expression| expression.value.len() + expression.before.len()).sum();
    let portrait_bytes = size_of_val(scenery.portraits.as_slice()) + expression_bytes;

    let used_bytes: usize = run.used.values().map(|used| size_of_val(used) + size_of_val(used.as_slice())).sum();
    BASE_BYTES + portrait_bytes + used_bytes
}

/// The step that a play takes next.
pub(super) struct UpcomingStep {
    /// The innermost flow, which may be one that the story has started.
    pub flow: Arc<Flow>,
    pub index: usize,
    /// The same index, if the step is one of the story's own flow.
    pub own_index: Option<usize>,
}

impl UpcomingStep {
    /// There is no next step once the play has ended.
    pub fn of(play: &mut PartialPlay, own_flow: &Arc<Flow>) -> Option<Self> {
        let run = play.player.flow_mut()?;
        let is_own = Arc::ptr_eq(&run.flow, own_flow) && run.at < own_flow.steps.len();
        Some(Self { flow: run.flow.clone(), index: run.at, own_index: is_own.then_some(run.at) })
    }

    pub fn op(&self) -> Option<&Op> {
        self.flow.steps.get(self.index).map(|step| &step.op)
    }

    pub fn is_fork_or_loop(&self) -> bool {
        match self.op() {
            Some(Op::If { .. } | Op::Menu(_) | Op::Roll(_)) => true,
            Some(Op::Jump(label) | Op::Leave { alone: label, .. }) => self.flow.step_at(*label) <= self.index,
            _ => false,
        }
    }
}
