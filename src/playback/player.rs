//! The stack of runs, and the clock that they share.

use super::run::{Next, Run, State};
use super::shared::{Shared, Skip};
use super::{Command, Event, EventKind, FlowRun, View, Waiting};
use crate::model::{Body, Declaration, Entry, Label, Library, Millis, Variables};
use crate::source::{Code, Problem, limits};
use std::sync::Arc;

#[derive(Clone)]
pub(crate) struct Player {
    pub(super) stack: Vec<Run>,
    pub(super) shared: Shared,
}

impl Player {
    pub fn new(library: Arc<Library>, variables: Variables, seed: u64) -> Self {
        Self { stack: Vec::new(), shared: Shared::new(library, variables, seed) }
    }

    /// Starts a run, inside the present one if there is one.
    pub fn start(&mut self, entry: &Arc<Entry>) -> Result<(), Problem> {
        if self.stack.len() >= limits::NESTING {
            let problem = Problem::error(
                Code::Limit,
                format!("`{}` would be a run more than 100 deep, which is the limit", entry.id),
            );
            return Err(problem.at(entry.place.clone()).cure("look for something that starts itself"));
        }
        match &entry.body {
            Body::Shot(shot) => drop(self.shared.skip.take_if(|skip| skip.gesture && !shot.skippable)),
            Body::Scene(_) => {}
            // A script's cutscenes share its variables, which are declared already.
            Body::Flow(flow, _) if self.flows().any(|run| Arc::ptr_eq(&run.flow, flow)) => {}
            Body::Flow(flow, _) => {
                for declared in &flow.variables {
                    let value = self
                        .shared
                        .variables
                        .get(&declared.name)
                        .map_or(Ok(declared.default.clone()), |value| declared.admit(value))?;
                    self.shared.variables.set(&declared.name, value);
                }
            }
        }
        self.stack.push(Run::new(entry.clone(), self.shared.now));
        self.shared.run = Some(entry.clone());
        self.shared.emit(EventKind::Started);
        Ok(())
    }

    /// The outermost, if several flows declare it. Each has its own in order of name.
    pub(super) fn declaration(&self, name: &str) -> Option<&Declaration> {
        self.flows().find_map(|run| {
            let declared = &run.flow.variables;
            declared.get(declared.binary_search_by_key(&name, |declared| &declared.name).ok()?)
        })
    }

    fn declarations(&self) -> impl Iterator<Item = &Declaration> {
        self.flows().flat_map(|run| &run.flow.variables)
    }

    /// The variables that outlive the run: all but an episode's own.
    pub fn lasting_variables(&self) -> Variables {
        let mut variables = self.shared.variables.clone();
        self.declarations()
            .filter(|declared| declared.per_episode)
            .for_each(|declared| variables.remove(&declared.name));
        variables
    }

    /// What is running, the outermost first.
    pub fn entries(&self) -> Vec<Arc<Entry>> {
        self.stack.iter().map(|run| run.entry.clone()).collect()
    }

    pub fn flows(&self) -> impl Iterator<Item = &FlowRun> {
        self.stack.iter().filter_map(Run::flow)
    }

    /// The innermost run, if it is a flow, for steering it by hand.
    pub fn flow_mut(&mut self) -> Option<&mut FlowRun> {
        self.stack.last_mut()?.flow_mut()
    }

    /// Takes one step with nobody watching: a line ends at once, and no event is kept.
    pub fn step_unwatched(&mut self) -> Result<(), Problem> {
        self.step()?;
        self.shared.outbox.clear();
        if let Some(run) = self.stack.last_mut().filter(|run| !run.playable().lines().is_empty()) {
            run.playable_mut().confirm(Millis::ZERO);
            self.shared.rest();
        }
        Ok(())
    }

    /// The labels on offer, with no variables filled in.
    pub fn offered_as_written(&self) -> Vec<&str> {
        self.stack.last().and_then(Run::flow).map(FlowRun::offered_as_written).unwrap_or_default()
    }

    pub fn now(&self) -> Millis {
        self.shared.now
    }

    pub fn variables(&self) -> &Variables {
        &self.shared.variables
    }

    pub fn is_playing(&self) -> bool {
        !self.stack.is_empty()
    }

    pub fn waiting(&self) -> Option<Waiting> {
        self.stack.last()?.waiting().filter(|_| self.shared.skip.is_none())
    }

    pub fn can_skip(&self, gesture: bool) -> bool {
        self.shared.skip.is_none() && self.stack.last().is_some_and(|run| run.playable().can_skip(gesture))
    }

    /// When something next happens, if no command comes first.
    pub fn due(&self) -> Millis {
        if !self.shared.outbox.is_empty() || self.shared.skip.is_some() {
            return self.shared.now;
        }
        self.stack.last().map_or(Millis::NEVER, |run| run.origin + run.playable().due())
    }

    /// The next event that is due by `until`. When there is none, the clock has moved to `until`.
    pub fn next_event(&mut self, until: Millis) -> Result<Option<Event>, Problem> {
        while self.shared.outbox.is_empty() && self.due().is_due(until) {
            self.step()?;
        }
        if self.shared.outbox.is_empty() && self.is_playing() {
            self.shared.now = self.shared.now.max(until);
        }
        Ok(self.shared.outbox.pop_front())
    }

    /// Does the innermost run's next thing, whenever that is due.
    pub(super) fn step(&mut self) -> Result<(), Problem> {
        let (depth, shared) = (self.stack.len(), &mut self.shared);
        let Some(run) = self.stack.last_mut() else { return Ok(()) };
        if shared.skip.is_some() && run.waiting().is_some() {
            let now = shared.now - run.origin;
            run.playable_mut().confirm(now);
        }
        let due = run.playable().due();
        match shared.skip {
            Some(_) => run.origin = shared.now - due,
            None => shared.now = shared.now.max(run.origin + due),
        }
        match run.playable_mut().step(due, shared)? {
            Next::Stay => {}
            Next::Land => run.carried = shared.skip.take_if(|skip| skip.depth == depth).is_some(),
            Next::Start { entry, is_chapter: false } => self.start(&entry)?,
            Next::Start { entry, is_chapter: true } => self.start_chapter(&entry)?,
            Next::Finish => self.finish(false, None),
            Next::Leave(label) => self.finish(false, Some(label)),
        }
        Ok(())
    }

    /// A script's cutscene begins before the background that the last one left.
    fn start_chapter(&mut self, entry: &Arc<Entry>) -> Result<(), Problem> {
        self.start(entry)?;
        if let [.., script, chapter] = &mut self.stack[..]
            && let (Some(script), Some(chapter)) = (script.flow_mut(), chapter.flow_mut())
        {
            chapter.is_chapter = true;
            chapter.tableau.background = std::mem::take(&mut script.tableau.background);
        }
        Ok(())
    }

    /// The run that started this one goes on: from `label`, or else from its next step.
    fn finish(&mut self, stopped: bool, label: Option<Label>) {
        let variables = (self.stack.len() == 1).then(|| (self.shared.variables.clone(), self.lasting_variables()));
        let (Some(run), shared) = (self.stack.pop(), &mut self.shared) else { return };
        let variables = variables.map(|(all, lasting)| {
            shared.variables = lasting;
            all
        });
        if let Some(Run { state: State::Flow(outer), origin, .. }) = self.stack.last_mut() {
            outer.resume(shared.now - *origin, label);
            if let Some(chapter) = run.flow().filter(|flow| flow.is_chapter) {
                outer.tableau.background = chapter.tableau.background.clone();
            }
        }
        let skipped = stopped || run.carried || shared.skip.is_some();
        shared.outbox.push_back(Event {
            at: shared.now,
            skipped,
            run: Some(run.entry),
            kind: variables
                .map_or(EventKind::NestedRunFinished, |variables| EventKind::OutermostRunFinished { variables }),
        });
        shared.skip.take_if(|skip| skip.depth > self.stack.len());
        shared.run = self.stack.last().map(|run| run.entry.clone());
    }

    /// Takes effect now; the events that it causes come from `next_event`.
    pub fn apply(&mut self, command: Command) -> Result<(), Problem> {
        match command {
            Command::Confirm => self.confirm(),
            Command::Choose(index) => match self.stack.last_mut() {
                Some(Run { state: State::Flow(flow), origin, .. }) => {
                    flow.choose(index, self.shared.now - *origin, &mut self.shared)?
                }
                _ => return Err(super::flow::no_menu()),
            },
            Command::Skip { gesture } => self.skip(gesture),
            Command::Stop => (0..self.stack.len()).for_each(|_| self.finish(true, None)),
            Command::Set { name, value } => {
                let admitted = self.declaration(&name).map(|declared| declared.admit(&value));
                self.shared.set(&name, admitted.unwrap_or(Ok(value))?);
            }
            Command::Play(sound) => self.shared.play(sound),
            Command::StopMusic { fade } => self.shared.stop_music(fade),
            Command::Effect { effect, length } => self.shared.effect(effect, length),
            Command::Signal { name, params } => self.shared.emit(EventKind::Signal { name, params }),
            Command::Warn(message) => self.shared.emit(EventKind::Warning(message)),
        }
        Ok(())
    }

    fn confirm(&mut self) {
        if let (Some(Waiting::Confirm { .. }), Some(run)) = (self.waiting(), self.stack.last_mut()) {
            let now = self.shared.now - run.origin;
            run.playable_mut().confirm(now);
            self.shared.emit(EventKind::Silence { sounds: false });
        }
    }

    fn skip(&mut self, gesture: bool) {
        if !self.can_skip(gesture) {
            return;
        }
        if let Some(Run { state: State::Shot(shot), origin, .. }) = self.stack.last_mut() {
            shot.freeze(self.shared.now - *origin);
        }
        self.shared.emit(EventKind::Silence { sounds: true });
        self.shared.skip = Some(Skip { depth: self.stack.len(), gesture });
    }

    pub fn view(&self) -> View<'_> {
        let (now, innermost) = (self.shared.now, self.stack.last());
        let asking = innermost.and_then(Run::flow).and_then(|flow| Some((flow, flow.offer()?)));
        View {
            options: asking.map_or(&[], |(_, offer)| &offer.labels),
            prompt: asking.and_then(|(flow, _)| flow.prompt.as_ref()),
            library: &self.shared.library,
            now,
            runs: self.stack.iter().map(|run| run.playable().view(now - run.origin)).collect(),
            lines: innermost.into_iter().flat_map(Run::lines).collect(),
            effects: if self.is_playing() { &self.shared.effects } else { &[] },
            theme: innermost.map(|run| &run.entry.context.theme),
        }
    }
}
