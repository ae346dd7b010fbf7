//! The stack of runs, and the clock that they share.

use super::run::{Next, Run, State};
use super::shared::{Shared, Skip};
use super::{Command, Event, View, Waiting, What};
use crate::model::{Entry, Library, Millis, Variables};
use crate::source::Problem;
use std::sync::Arc;

#[derive(Clone)]
pub(crate) struct Player {
    stack: Vec<Run>,
    shared: Shared,
}

impl Player {
    pub fn new(library: Arc<Library>, variables: Variables) -> Self {
        let shared = Shared {
            library,
            now: Millis::ZERO,
            run: None,
            variables,
            music: None,
            effects: Vec::new(),
            skip: None,
            outbox: Default::default(),
        };
        Self { stack: Vec::new(), shared }
    }

    pub fn start(&mut self, entry: &Arc<Entry>) -> Result<(), Problem> {
        self.stack.push(Run::new(entry.clone(), self.shared.now));
        self.shared.run = Some(entry.clone());
        self.shared.emit(What::Started);
        Ok(())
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
    fn step(&mut self) -> Result<(), Problem> {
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
            Next::Finish => self.finish(false),
        }
        Ok(())
    }

    fn finish(&mut self, stopped: bool) {
        let Some(run) = self.stack.pop() else { return };
        let shared = &mut self.shared;
        let variables = self.stack.is_empty().then(|| shared.variables.clone());
        let skipped = stopped || run.carried || shared.skip.is_some();
        shared.outbox.push_back(Event {
            at: shared.now,
            skipped,
            run: Some(run.entry),
            what: What::Finished { variables },
        });
        shared.skip.take_if(|skip| skip.depth > self.stack.len());
        shared.run = self.stack.last().map(|run| run.entry.clone());
    }

    /// Takes effect now; the events that it causes come from `next_event`.
    pub fn apply(&mut self, command: Command) -> Result<(), Problem> {
        match command {
            Command::Confirm => self.confirm(),
            Command::Skip { gesture } => self.skip(gesture),
            Command::Stop => (0..self.stack.len()).for_each(|_| self.finish(true)),
            Command::Set { name, value } => self.shared.set(&name, value),
            Command::Play(sound) => self.shared.play(sound),
            Command::StopMusic { fade } => self.shared.stop_music(fade),
            Command::Effect { effect, length } => self.shared.effect(effect, length),
            Command::Signal { name, params } => self.shared.emit(What::Signal { name, params }),
            Command::Warn(message) => self.shared.emit(What::Warning(message)),
        }
        Ok(())
    }

    fn confirm(&mut self) {
        if let (Some(Waiting::Confirm { .. }), Some(run)) = (self.waiting(), self.stack.last_mut()) {
            let now = self.shared.now - run.origin;
            run.playable_mut().confirm(now);
            self.shared.emit(What::Hush { sounds: false });
        }
    }

    fn skip(&mut self, gesture: bool) {
        if !self.can_skip(gesture) {
            return;
        }
        if let Some(Run { state: State::Shot(shot), origin, .. }) = self.stack.last_mut() {
            shot.freeze(self.shared.now - *origin);
        }
        self.shared.emit(What::Hush { sounds: true });
        self.shared.skip = Some(Skip { depth: self.stack.len(), gesture });
    }

    pub fn view(&self) -> View<'_> {
        let (now, innermost) = (self.shared.now, self.stack.last());
        View {
            now,
            runs: self.stack.iter().map(|run| run.playable().view(now - run.origin)).collect(),
            lines: innermost.into_iter().flat_map(Run::lines).collect(),
            effects: if self.is_playing() { &self.shared.effects } else { &[] },
            theme: innermost.map(|run| &run.entry.setting.theme),
        }
    }
}
