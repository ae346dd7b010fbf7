//! The stack of runs, and the clock that they share.

use super::active_run::ActiveRun;
use super::declarations::{self, TypeClashes};
use super::playable::StepOutcome;
use super::shared_state::SharedState;
use super::{Event, EventKind, FlowRun, LineLengths, SkipSource, View, Waiting};
use crate::model::{Body, Entry, Label, Library, Millis, Sound, Variables};
use crate::source::{Code, Problem, limits};
use std::sync::Arc;

/// Plays an entry and the runs that nest in it. Only the innermost run moves on.
#[derive(Clone)]
pub(crate) struct Player {
    /// The runs that are under way, the outermost first.
    pub(super) stack: Vec<ActiveRun>,
    pub(super) shared: SharedState,
}

/// Why a run finishes.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum FinishReason {
    ReachedEnd,
    /// The run is a chapter, and has its script go on from this label.
    LeftChapter(Label),
    Stopped,
}

impl Player {
    pub fn new(library: Arc<Library>, variables: Variables, seed: u64) -> Self {
        Self { stack: Vec::new(), shared: SharedState::new(library, variables, seed) }
    }

    /// The time since the outermost run started.
    pub fn now(&self) -> Millis {
        self.shared.now
    }

    pub fn is_playing(&self) -> bool {
        !self.stack.is_empty()
    }

    /// The entries that are running, the outermost first.
    pub fn entries(&self) -> Vec<Arc<Entry>> {
        self.stack.iter().map(|run| run.entry.clone()).collect()
    }

    /// The runs on the stack that are flows, the outermost first.
    pub fn flows(&self) -> impl Iterator<Item = &FlowRun> {
        self.stack.iter().filter_map(ActiveRun::flow)
    }

    /// The innermost run, if it is a flow.
    pub(super) fn innermost_flow(&self) -> Option<&FlowRun> {
        self.stack.last()?.flow()
    }

    /// The innermost run, if it is a flow, for steering it by hand.
    pub fn flow_mut(&mut self) -> Option<&mut FlowRun> {
        self.stack.last_mut()?.flow_mut()
    }

    /// The labels of the open menu, with no variables filled in.
    pub fn offered_as_written(&self) -> Vec<&str> {
        self.innermost_flow().map(FlowRun::offered_as_written).unwrap_or_default()
    }

    /// The input that the innermost run waits for. A skip waits for none.
    pub fn waiting(&self) -> Option<Waiting> {
        if self.shared.is_skipping() {
            return None;
        }
        self.stack.last()?.waiting()
    }

    /// Whether a skip may begin now. A gesture is a skip that the person who is watching asks for.
    pub fn can_skip(&self, source: SkipSource) -> bool {
        let is_forbidden = source == SkipSource::Gesture && self.shared.skippable == Some(false);
        let innermost = self.stack.last().filter(|_| !is_forbidden && !self.shared.is_skipping());
        innermost.is_some_and(|run| run.playable().can_skip(self.shared.counted_as(source)))
    }

    /// Overrules the content on whether the person who is watching may skip.
    pub fn set_skippable(&mut self, skippable: Option<bool>) {
        self.shared.skippable = skippable;
    }

    /// Overrules the themes. A line that is being typed goes on from where it is, and still ends when it would have.
    pub fn set_type_speed(&mut self, type_speed: Option<f64>) {
        self.shared.type_speed = type_speed;
        let Some(run) = self.stack.last_mut() else { return };
        let now = run.own_time(self.shared.now);
        for line in run.playable_mut().lines_mut() {
            line.retype(self.shared.typing_of(&line.text), now);
        }
    }

    /// The music, the ambience and the loops that play on, each with how long it has played.
    pub fn lasting_sounds(&self) -> impl Iterator<Item = (&Sound, Millis)> {
        let now = self.shared.now;
        self.shared.sounds.lasting(now).map(move |ongoing| (&*ongoing.sound, now - ongoing.started_at))
    }

    pub fn view(&self) -> View<'_> {
        let now = self.shared.now;
        let innermost = self.stack.last();
        let asking_flow = self.innermost_flow().filter(|flow| flow.open_menu().is_some());

        View {
            runs: self.stack.iter().map(|run| run.playable().view(run.own_time(now))).collect(),
            lines: innermost.into_iter().flat_map(ActiveRun::lines).collect(),
            turned_pages: self.shared.turned_pages,
            options: asking_flow.and_then(FlowRun::open_menu).map_or(&[], |menu| &menu.labels),
            prompt: asking_flow.and_then(|flow| flow.prompt.as_ref()),
            library: &self.shared.library,
            seed: self.shared.seed,
            variables: &self.shared.variables,
            effects: if self.is_playing() { &self.shared.effects } else { &[] },
            theme: innermost.map(|run| &run.entry.context.theme),
        }
    }

    /// How long its lines have lasted, for a player that is to play them again.
    pub fn line_lengths(&self) -> LineLengths {
        self.shared.line_lengths.as_ref().map(LineLengths::rewound).unwrap_or_default()
    }

    /// The same, without the lines that a replay has yet to reach.
    pub fn line_lengths_so_far(&self) -> LineLengths {
        self.shared.line_lengths.as_ref().map(LineLengths::so_far).unwrap_or_default()
    }

    /// Has the player keep the lengths of its lines, and give its first lines these.
    pub fn keep_to(&mut self, lengths: LineLengths) {
        self.shared.line_lengths = Some(lengths);
    }

    /// From here on each line takes its own time.
    pub fn forget_later_line_lengths(&mut self) {
        if let Some(lengths) = &mut self.shared.line_lengths {
            lengths.forget_ahead();
        }
    }

    /// Whether the story is where another player has it, whatever the languages of the two.
    pub fn stands_as(&self, other: &Self) -> bool {
        let ids = |player: &Self| -> Vec<_> { player.stack.iter().map(|run| run.entry.id.clone()).collect() };
        let lines = |player: &Self| -> Vec<_> {
            player.view().lines.iter().map(|line| line.text.source().plain().to_owned()).collect()
        };
        ids(self) == ids(other)
            && lines(self) == lines(other)
            && self.offered_as_written() == other.offered_as_written()
            && self.variables().to_json() == other.variables().to_json()
    }

    pub fn variables(&self) -> &Variables {
        &self.shared.variables
    }

    /// The variables that outlive the run: all but an episode's own.
    pub fn lasting_variables(&self) -> Variables {
        let mut variables = self.shared.variables.clone();
        for declaration in self.flows().flat_map(|run| &run.flow.variables) {
            if declaration.per_episode {
                variables.remove(&declaration.name);
            }
        }
        variables
    }

    /// When something next happens, if no command comes first.
    pub fn due(&self) -> Millis {
        if !self.shared.pending_events.is_empty() || self.shared.is_skipping() {
            return self.shared.now;
        }
        self.run_due().min(self.sounds_due())
    }

    fn run_due(&self) -> Millis {
        self.stack.last().map_or(Millis::NEVER, |run| run.player_time(run.playable().due()))
    }

    /// The next event that is due by `until`. When there is none, the clock has moved to `until`.
    pub fn next_event(&mut self, until: Millis) -> Result<Option<Event>, Problem> {
        while self.shared.pending_events.is_empty() && self.due().is_due(until) {
            if self.shared.is_skipping() || self.run_due() < self.sounds_due() {
                self.step()?;
                self.foresee_end_for_sounds();
            } else {
                self.stop_due_sounds();
            }
        }

        let event = self.shared.pending_events.pop_front();
        if event.is_none() && self.is_playing() {
            self.shared.now = self.shared.now.max(until);
        }
        Ok(event)
    }

    /// Takes one step with nobody watching: a line ends at once, and no event is kept.
    pub fn step_unwatched(&mut self) -> Result<(), Problem> {
        self.step()?;
        self.shared.pending_events.clear();

        if let Some(run) = self.stack.last_mut()
            && !run.playable().lines().is_empty()
        {
            run.playable_mut().confirm(Millis::ZERO);
            // The line would have taken time, so a loop through it is not endless.
            self.shared.loop_guard.reset_count();
        }
        Ok(())
    }

    /// Does the innermost run's next thing, whenever that is due.
    pub(super) fn step(&mut self) -> Result<(), Problem> {
        let depth = self.stack.len();
        let shared = &mut self.shared;
        let Some(run) = self.stack.last_mut() else { return Ok(()) };
        if shared.is_skipping() && run.waiting().is_some() {
            run.confirm(shared.now);
        }

        // A skip winds the run's clock forward to the step, while the player's clock stands still.
        let due = run.playable().due();
        if shared.is_skipping() {
            let passed = due - run.own_time(shared.now);
            run.origin = shared.now - due;
            shared.wind_sounds(passed);
        } else {
            shared.now = shared.now.max(run.player_time(due));
        }

        match run.playable_mut().step(due, shared)? {
            StepOutcome::Continue => {}
            StepOutcome::ReachedClosing => {
                if shared.skip.is_some_and(|skip| skip.depth == depth) {
                    shared.skip = None;
                    run.was_skipped_to_closing = true;
                }
            }
            StepOutcome::Start(entry) => self.start(&entry)?,
            StepOutcome::StartChapter(entry) => self.start_chapter(&entry)?,
            StepOutcome::Finish => self.finish(FinishReason::ReachedEnd),
            StepOutcome::LeaveChapter(label) => self.finish(FinishReason::LeftChapter(label)),
        }
        Ok(())
    }

    /// Starts a run, inside the present one if there is one.
    pub fn start(&mut self, entry: &Arc<Entry>) -> Result<(), Problem> {
        if self.stack.len() >= limits::NESTING {
            let message = format!("`{}` would be a run more than 100 deep, which is the limit", entry.id);
            let problem = Problem::error(Code::Limit, message).at(entry.place.clone());
            return Err(problem.cure("look for something that starts itself"));
        }

        let is_skipping_by_gesture = self.shared.skip.is_some_and(|skip| skip.source == SkipSource::Gesture);
        let mut clashes = TypeClashes::default();
        match &entry.body {
            Body::Shot(shot) if is_skipping_by_gesture && !shot.skippable => self.shared.skip = None,
            Body::Flow(flow, _) => clashes = declarations::declare(flow, &self.stack, &mut self.shared)?,
            Body::Shot(_) | Body::Scene(_) => {}
        }

        self.stack.push(ActiveRun::new(entry.clone(), self.shared.now, clashes.hidden_values));
        self.shared.innermost_entry = Some(entry.clone());
        self.shared.depth = self.stack.len();
        self.shared.emit(EventKind::Started);
        for warning in clashes.warnings {
            self.shared.warn(warning.one_line());
        }
        Ok(())
    }

    /// Starts one of a script's cutscenes, in front of the background that the last one left.
    fn start_chapter(&mut self, entry: &Arc<Entry>) -> Result<(), Problem> {
        self.start(entry)?;
        if let [.., script, chapter] = &mut self.stack[..]
            && let Some(script) = script.flow_mut()
            && let Some(chapter) = chapter.flow_mut()
        {
            chapter.is_chapter = true;
            chapter.scenery.background = std::mem::take(&mut script.scenery.background);
        }
        Ok(())
    }

    /// Takes the innermost run off the stack. The run that started it goes on.
    pub(super) fn finish(&mut self, reason: FinishReason) {
        self.stop_sounds_of_innermost_run();
        let kind = if self.stack.len() == 1 {
            let variables = self.shared.variables.clone();
            self.shared.variables = self.lasting_variables();
            EventKind::OutermostRunFinished { variables }
        } else {
            EventKind::NestedRunFinished
        };

        let Some(finished) = self.stack.pop() else { return };
        for (name, value) in finished.hidden_values.iter() {
            self.shared.variables.declare(name, value.clone());
        }
        self.continue_outer_flow(&finished, reason);

        let shared = &mut self.shared;
        let skipped = reason == FinishReason::Stopped || finished.was_skipped_to_closing || shared.is_skipping();
        shared.pending_events.push_back(Event { at: shared.now, skipped, run: Some(finished.entry), kind });

        if shared.skip.is_some_and(|skip| skip.depth > self.stack.len()) {
            shared.skip = None;
        }
        shared.innermost_entry = self.stack.last().map(|run| run.entry.clone());
        shared.depth = self.stack.len();
    }

    fn continue_outer_flow(&mut self, finished: &ActiveRun, reason: FinishReason) {
        let Some(outer) = self.stack.last_mut() else { return };
        let now = outer.own_time(self.shared.now);
        let Some(outer) = outer.flow_mut() else { return };

        match reason {
            FinishReason::LeftChapter(label) => outer.continue_from(label, now),
            FinishReason::ReachedEnd | FinishReason::Stopped => outer.continue_with_next_step(now),
        }
        if let Some(chapter) = finished.flow().filter(|flow| flow.is_chapter) {
            outer.scenery.background = chapter.scenery.background.clone();
        }
    }
}
