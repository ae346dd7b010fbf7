//! One run, with its Lua, its soundtrack and every input so far. Going back in time is playing it again.

use super::scripts::Scripts;
use crate::media::{self, Soundtrack};
use crate::model::{Entry, Library, Millis, Variables};
use crate::playback::{Command, Event, Player, StandIn};
use crate::source::{Problem, Problems, Report};
use std::collections::VecDeque;
use std::sync::Arc;

/// All that decides a run, besides its inputs.
#[derive(Clone)]
pub(crate) struct Programme {
    pub library: Arc<Library>,
    pub entry: Arc<Entry>,
    pub seed: u64,
    pub variables: Variables,
}

pub(crate) struct Show {
    pub programme: Programme,
    pub player: Player,
    pub soundtrack: Soundtrack,
    pub stand_in: Option<StandIn>,
    scripts: Scripts,
    /// The inputs so far.
    history: Vec<(Millis, Command)>,
    /// Inputs that a replay has yet to reach.
    ahead: VecDeque<(Millis, Command)>,
}

impl Show {
    /// Also gives the warnings about its scripts.
    pub fn start(programme: Programme) -> Result<(Self, Vec<Problem>), Problems> {
        let report = Report::default();
        let scripts = Scripts::read(&programme.library, &programme.entry, programme.seed, &report)?;
        let warnings = report.verdict()?;
        let player = Player::new(programme.library.clone(), Variables::default());
        let (soundtrack, stand_in, history, ahead) = Default::default();
        let mut show = Self { programme, player, soundtrack, stand_in, scripts, history, ahead };
        show.rewind()?;
        Ok((show, warnings))
    }

    fn rewind(&mut self) -> Result<(), Problem> {
        let Programme { library, entry, variables, .. } = &self.programme;
        self.player = Player::new(library.clone(), variables.clone());
        self.player.start(entry)?;
        self.soundtrack = Soundtrack::default();
        self.history.drain(..).rev().for_each(|input| self.ahead.push_front(input));
        let commands = self.scripts.restart(self.player.variables())?;
        self.obey_script(commands);
        Ok(())
    }

    pub fn now(&self) -> Millis {
        self.player.now()
    }

    fn input_due(&self) -> Millis {
        match (self.ahead.front(), &self.stand_in) {
            _ if !self.player.is_playing() => Millis::NEVER,
            (Some((time, _)), _) => time.max(self.now()),
            (None, Some(stand_in)) => stand_in.due(&self.player).max(self.now()),
            (None, None) => Millis::NEVER,
        }
    }

    /// When something next happens by itself.
    pub fn due(&self) -> Millis {
        self.player.due().min(self.input_due())
    }

    /// The next event that is due by `until`, after its callback has run. When there is none, it is `until`.
    pub fn next_event(&mut self, until: Millis) -> Result<Option<Event>, Problem> {
        loop {
            let input_due = self.input_due();
            if let Some(event) = self.player.next_event(until.min(input_due))? {
                self.soundtrack.note(&event);
                if let (Some(callback), Some(entry)) = (event.callback(), &event.run) {
                    let commands = self.scripts.call(entry, &callback, self.player.variables());
                    self.obey_script(commands);
                }
                return Ok(Some(event));
            }
            if !input_due.is_due(until) {
                return Ok(None);
            }
            let command = match (self.ahead.pop_front(), &mut self.stand_in) {
                (Some((_, command)), _) => command,
                (None, Some(stand_in)) => stand_in.act(&self.player),
                (None, None) => return Ok(None),
            };
            self.obey(command)?;
        }
    }

    /// Hands `hear` every event up to `until`.
    pub fn advance(&mut self, until: Millis, mut hear: impl FnMut(Event)) -> Result<(), Problem> {
        while let Some(event) = self.next_event(until)? {
            hear(event);
        }
        Ok(())
    }

    /// Gives an input, and remembers it for replays.
    pub fn obey(&mut self, command: Command) -> Result<(), Problem> {
        self.player.apply(command.clone())?;
        self.history.push((self.now(), command));
        Ok(())
    }

    /// A script's commands are not remembered: in a replay it gives them again.
    fn obey_script(&mut self, commands: Vec<Command>) {
        for command in commands {
            let unheard = match &command {
                Command::Play(sound) => sound
                    .clip
                    .file
                    .as_ref()
                    .map_or_else(|| sound.clip.problem.as_deref().cloned(), |file| media::sound_length(file).err()),
                _ => None,
            };
            if let Some(problem) = self.player.apply(command).err().or(unheard) {
                self.warn(&Problem { place: None, ..problem });
            }
        }
    }

    /// Tells of something that failed while playback goes on.
    pub fn warn(&mut self, problem: &Problem) {
        let _ = self.player.apply(Command::Warn(problem.brief()));
    }
}
