//! Plays a story every way that it can go, with the real player: a copy of it for each way.
//!
//! A state is where a play stands at a fork or a loop, together with the values of the deciding variables. Only the
//! first play that comes to a state goes on from it.

use super::exploration::{Bound, ConditionId, Exploration, ExplorationSetup, Rolls};
use super::graph::StateGraph;
use super::partial_play::{PartialPlay, UpcomingStep};
use super::play_queue::{self, PlayQueue};
use super::routes::{Decision, Goal, Transitions};
use crate::model::{Body, Expression, Flow, Label, Menu, Op};
use crate::source::Problem;
use std::collections::{HashMap, HashSet};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::Arc;

/// A copy of a play costs about as much as this many steps.
const STEPS_PER_COPY: usize = 2;
/// Writing this much text, in a line, in labels or in variables, costs about as much as a step.
const BYTES_PER_STEP: usize = 4096;

/// The most steps that one exploration takes, over all its plays.
pub(super) fn step_bound(flow: &Flow) -> usize {
    400_000 + 4 * flow.steps.len()
}

pub(super) fn explore(setup: ExplorationSetup) -> Exploration {
    let mut explorer = Explorer::new(setup);
    while explorer.steps_left > 0
        && let Some(mut play) = explorer.queue.pop_front()
    {
        if let Err(fault) = explorer.follow(&mut play) {
            explorer.record_fault(&play, fault);
        }
    }
    explorer.finish()
}

/// What a condition comes to in one play.
#[derive(Clone, Copy, PartialEq)]
enum Verdict {
    True,
    False,
    /// The condition reads an external variable, and may go either way.
    Either,
    /// Working the condition out would stop the run.
    Fault,
}

impl Verdict {
    fn may_be_true(self) -> bool {
        matches!(self, Self::True | Self::Either)
    }
}

/// An exploration in progress.
struct Explorer<'a> {
    setup: ExplorationSetup<'a>,
    queue: PlayQueue,
    steps_left: usize,
    states_by_hash: HashMap<u64, usize>,
    graph: StateGraph,
    transitions: Transitions,
    reached: Vec<bool>,
    true_conditions: HashSet<ConditionId>,
    faults: Vec<Problem>,
    fault_messages: HashSet<String>,
    /// Whether a play was given up because it alone took too much memory.
    has_given_up_play: bool,
}

impl<'a> Explorer<'a> {
    fn new(setup: ExplorationSetup<'a>) -> Self {
        // The first state comes before any step.
        let mut graph = StateGraph::default();
        graph.add_state(None);

        let mut queue = PlayQueue::default();
        if let Some(play) = PartialPlay::start(setup) {
            queue.push_back(play);
        }

        Self {
            setup,
            queue,
            steps_left: step_bound(setup.flow),
            states_by_hash: HashMap::new(),
            graph,
            transitions: Transitions::default(),
            reached: vec![false; setup.flow.steps.len()],
            true_conditions: HashSet::new(),
            faults: Vec::new(),
            fault_messages: HashSet::new(),
            has_given_up_play: false,
        }
    }

    fn finish(self) -> Exploration {
        let in_some_play = |fault: Problem| Problem { message: format!("in some play, {}", fault.message), ..fault };
        let stopped_by = if self.steps_left == 0 {
            Some(Bound::Steps)
        } else {
            (self.has_given_up_play || self.queue.has_dropped_plays()).then_some(Bound::Memory)
        };

        Exploration {
            reached: self.reached,
            true_conditions: self.true_conditions,
            endless_loops: self.graph.endless_loops(),
            routes: self.transitions.into_shortest_routes(),
            faults: self.faults.into_iter().map(in_some_play).collect(),
            stopped_by,
        }
    }

    /// Plays on until the play ends, forks, or comes to a state where another has been.
    fn follow(&mut self, play: &mut PartialPlay) -> Result<(), Problem> {
        while self.steps_left > 0 {
            self.steps_left -= 1;
            let Some(step) = UpcomingStep::of(play, self.setup.flow) else {
                self.record_ending(play);
                break;
            };
            if let Some(own_index) = step.own_index {
                self.record_step(play, own_index);
            }

            if step.is_fork_or_loop() {
                let is_new_state = self.enter_state(play, &step);
                if !is_new_state {
                    break;
                }
            }

            let has_forked = self.fork(play, &step);
            if has_forked {
                break;
            }

            self.take_step(play, &step)?;
            if play.digest.own_bytes() > play_queue::MOST_BYTES {
                self.has_given_up_play = true;
                break;
            }
        }
        Ok(())
    }

    fn take_step(&mut self, play: &mut PartialPlay, step: &UpcomingStep) -> Result<(), Problem> {
        let is_flow = |id: &str| self.setup.library.get(id).is_some_and(|entry| matches!(entry.body, Body::Flow(..)));
        match step.op() {
            // A layered cutscene or a scene has no forks, so it is passed over.
            Some(Op::Start(id)) if !is_flow(id) => play.jump_to(step.index + 1),
            _ => play.player.step_unwatched()?,
        }

        let shown_bytes = play.drop_shown_text();
        let changed_bytes = play.digest.update(play.player.variables(), self.setup);
        self.count_text(shown_bytes + changed_bytes);
        Ok(())
    }

    fn count_text(&mut self, bytes: usize) {
        self.steps_left = self.steps_left.saturating_sub(bytes / BYTES_PER_STEP);
    }

    fn record_step(&mut self, play: &mut PartialPlay, own_index: usize) {
        self.reached[own_index] = true;

        let flow = self.setup.flow;
        let node = flow.steps[own_index].node;
        if flow.nodes[node].part.is_some() || flow.parts.is_empty() {
            play.last_node = Some(node);
        }
    }

    fn record_ending(&mut self, play: &mut PartialPlay) {
        let ending = Goal::Ending { node: play.last_node.unwrap_or_default() };
        self.graph.add_exit(play.state);
        self.transitions.add(play.state, play.decision.take(), ending);
    }

    fn record_fault(&mut self, play: &PartialPlay, fault: Problem) {
        self.graph.add_exit(play.state);
        if self.fault_messages.insert(fault.message.clone()) {
            self.faults.push(fault);
        }
    }

    /// Moves a play to the state that it now stands in, and tells whether it is the first play there.
    fn enter_state(&mut self, play: &mut PartialPlay, step: &UpcomingStep) -> bool {
        let hash = state_hash(play);
        let state_count = self.graph.state_count();
        let state = *self.states_by_hash.entry(hash).or_insert_with(|| self.graph.add_state(step.own_index));
        let is_new = state == state_count;

        // A state does not include the dice, so with a seed only the play that went on from it is a way there.
        let decision = play.decision.take();
        if is_new || self.setup.rolls == Rolls::Every {
            self.transitions.add(play.state, decision, Goal::State(state));
        }

        self.graph.add_edge(play.state, state);
        play.state = state;
        is_new
    }

    fn judge(&self, condition: &Expression, play: &PartialPlay) -> Verdict {
        if condition.variables().any(|name| self.setup.external_variables.contains(name)) {
            return Verdict::Either;
        }
        match condition.holds(play.player.variables()) {
            Ok(true) => Verdict::True,
            Ok(false) => Verdict::False,
            Err(_) => Verdict::Fault,
        }
    }

    /// Queues a play for each way on from a step, and tells whether it did. If not, the player's own step is the way.
    fn fork(&mut self, play: &mut PartialPlay, step: &UpcomingStep) -> bool {
        match step.op() {
            Some(Op::If { condition, then }) => self.fork_at_if(play, step, condition, *then),
            Some(Op::Menu(menu)) => self.fork_at_menu(play, step, menu),
            Some(Op::Roll(outputs)) if self.setup.rolls == Rolls::Every => {
                self.fork_at_roll(play, step, outputs);
                true
            }
            _ => false,
        }
    }

    fn fork_at_if(&mut self, play: &PartialPlay, step: &UpcomingStep, condition: &Expression, then: Label) -> bool {
        let verdict = self.judge(condition, play);
        if let Some(own_index) = step.own_index
            && verdict.may_be_true()
        {
            self.true_conditions.insert(ConditionId::of_if(own_index));
        }
        if verdict != Verdict::Either {
            return false;
        }

        for target in [step.flow.step_at(then), step.index + 1] {
            let mut copy = play.copy_with(None);
            copy.jump_to(target);
            self.enqueue(copy);
        }
        true
    }

    fn fork_at_menu(&mut self, play: &mut PartialPlay, step: &UpcomingStep, menu: &Menu) -> bool {
        let mut options = play.player.flow_mut().map(|run| run.options_left(menu)).unwrap_or_default();
        let verdict_on = |option: usize| match &menu.options[option].condition {
            Some(condition) => self.judge(condition, play),
            None => Verdict::True,
        };

        // The player's own step tells of a fault in a condition, and of labels that are too long.
        if options.iter().any(|option| verdict_on(*option) == Verdict::Fault) {
            return false;
        }
        let sure_options: Vec<_> =
            options.iter().copied().filter(|option| verdict_on(*option) == Verdict::True).collect();
        let Some(label_bytes) = play.label_bytes(menu, &sure_options) else { return false };

        options.retain(|option| verdict_on(*option).may_be_true());
        self.count_text(label_bytes);

        for (position, &option) in options.iter().enumerate() {
            if let Some(own_index) = step.own_index {
                self.true_conditions.insert(ConditionId::of_option(own_index, option));
            }
            let mut copy = play.copy_with(Some(Decision::Choose(position)));
            copy.take_option(option);
            self.enqueue(copy);
        }
        !options.is_empty()
    }

    fn fork_at_roll(&mut self, play: &PartialPlay, step: &UpcomingStep, outputs: &[(f64, Label)]) {
        let weights: Arc<[f64]> = outputs.iter().map(|(weight, _)| *weight).collect();
        for (output, &(weight, target)) in outputs.iter().enumerate() {
            if weight > 0.0 {
                let mut copy = play.copy_with(Some(Decision::Roll { weights: weights.clone(), output }));
                copy.jump_to(step.flow.step_at(target));
                self.enqueue(copy);
            }
        }
    }

    /// A way that nobody has gone yet comes first, so that a story too wide to finish is still seen to its ends.
    fn enqueue(&mut self, mut play: PartialPlay) {
        self.steps_left = self.steps_left.saturating_sub(STEPS_PER_COPY);

        let is_at_new_step = play.player.flow_mut().is_some_and(|run| self.reached.get(run.at) == Some(&false));
        if is_at_new_step {
            self.queue.push_front(play);
        } else {
            self.queue.push_back(play);
        }
    }
}

fn state_hash(play: &PartialPlay) -> u64 {
    let mut hasher = DefaultHasher::new();
    for run in play.player.flows() {
        (Arc::as_ptr(&run.flow), run.at, &run.used).hash(&mut hasher);
    }
    play.digest.hash.hash(&mut hasher);
    hasher.finish()
}
