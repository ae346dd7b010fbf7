//! One run, with its Lua, its soundtrack and every input so far. Going back in time is playing it again.

use super::replay::Replay;
use super::scripts::Scripts;
use crate::format::save;
use crate::media::{self, Soundtrack};
use crate::model::{Entry, Library, Millis, Variables};
use crate::playback::{AutoInput, Bookmark, Command, Event, EventKind, Player, SpokenLine};
use crate::source::{Code, Problem, Problems, Report};
use std::collections::VecDeque;
use std::path::{Path, PathBuf};
use std::sync::Arc;

const BACKLOG_LINES: usize = 500;

/// All that decides a run, besides its inputs.
#[derive(Clone)]
pub(crate) struct Programme {
    pub library: Arc<Library>,
    pub entry: Arc<Entry>,
    pub seed: u64,
    pub variables: Variables,
    /// The episode to begin with, if not the story's own first.
    pub episode: Option<String>,
    /// Where progress is written, and what that held at the start.
    pub save: Option<PathBuf>,
    pub bookmark: Option<Bookmark>,
}

impl Programme {
    pub fn new(library: Arc<Library>, entry: Arc<Entry>, seed: u64, variables: Variables) -> Self {
        Self { library, entry, seed, variables, episode: None, save: None, bookmark: None }
    }

    /// Resumes from this file if it is there, and writes progress to it.
    pub fn saving_to(self, path: &Path) -> Result<Self, Problems> {
        let bookmark = save::read(path, &self.library)?;
        if let Some(other) =
            bookmark.iter().flat_map(|bookmark| bookmark.runs.first()).find(|run| run.id != self.entry.id)
        {
            let problem = Problem::error(
                Code::AnothersSave,
                format!("`{}` is a save of `{}`, not of `{}`", path.display(), other.id, self.entry.id),
            );
            return Err(problem.cure(format!("play that with --id {}, or give --save another file", other.id)).into());
        }
        Ok(Self { save: Some(path.into()), bookmark, ..self })
    }

    /// Another entry of the same library, or the same from its very start.
    pub fn afresh(&self, entry: Arc<Entry>) -> Self {
        Self::new(self.library.clone(), entry, self.seed, self.variables.clone())
    }

    /// A player at its start, with no Lua.
    pub fn player(&self) -> Result<Player, Problem> {
        let mut player = Player::new(self.library.clone(), self.variables.clone(), self.seed);
        player.start(&self.entry)?;
        if let Some(bookmark) = &self.bookmark {
            player.resume(bookmark)?;
        } else if let (Some(part), Some(run)) =
            (self.episode.as_ref().map(|id| self.entry.episode(id)).transpose()?, player.flow_mut())
        {
            run.at = run.flow.step_at(run.flow.parts[part].start);
        }
        Ok(player)
    }
}

pub(crate) struct Show {
    pub programme: Programme,
    pub player: Player,
    pub soundtrack: Soundtrack,
    pub auto_input: Option<AutoInput>,
    /// The last lines and choices, the latest last.
    pub backlog: VecDeque<SpokenLine>,
    scripts: Scripts,
    replay: Replay,
}

impl Show {
    /// Also gives the warnings about its scripts.
    pub fn start(programme: Programme) -> Result<(Self, Vec<Problem>), Problems> {
        let report = Report::default();
        let scripts = Scripts::read(&programme.library, &programme.entry, programme.seed, &report)?;
        let warnings = report.finish()?;
        let (player, (soundtrack, auto_input, backlog, replay)) = (programme.player()?, Default::default());
        let mut show = Self { programme, player, soundtrack, auto_input, backlog, scripts, replay };
        show.rewind()?;
        Ok((show, warnings))
    }

    /// Goes back to the start. Advancing from there gives the same inputs again, until `go_live`.
    pub fn rewind(&mut self) -> Result<(), Problem> {
        (self.player, self.soundtrack) = (self.programme.player()?, Soundtrack::default());
        self.replay.rewind();
        self.backlog.clear();
        let mut commands = self.scripts.restart(self.player.variables())?;
        // What a script sets as it loads is a starting value, and a save has a later one.
        let saved = self.programme.bookmark.as_ref().map(|bookmark| &bookmark.variables);
        commands.retain(|command| !matches!((command, saved), (Command::Set { name, .. }, Some(saved)) if saved.get(name).is_some()));
        self.obey_script(commands);
        Ok(())
    }

    /// The same run from its start, with the same inputs and then a stand-in's, but without Lua.
    pub fn rehearsal(&self) -> Result<Self, Problem> {
        let (programme, player, replay) =
            (Programme { save: None, ..self.programme.clone() }, self.player.clone(), self.replay.clone());
        let mut rehearsal = Self {
            programme,
            player,
            soundtrack: Soundtrack::default(),
            auto_input: Some(AutoInput::default()),
            backlog: VecDeque::new(),
            scripts: Scripts::default(),
            replay,
        };
        rehearsal.rewind().map(|()| rehearsal)
    }

    /// Brings a show that has just started to the moment of an `earlier` one, with its inputs. No event is told.
    pub fn catch_up_with(&mut self, earlier: &Self) -> Result<(), Problem> {
        self.replay = earlier.replay.clone();
        self.replay.rewind();
        self.advance(earlier.now(), drop)
    }

    /// Its Lua files, with those that they have required.
    pub fn script_files(&self) -> Vec<PathBuf> {
        self.scripts.files()
    }

    /// Forgets the inputs that came after the present moment the last time round.
    pub fn go_live(&mut self) {
        self.replay.forget_ahead();
    }

    pub fn now(&self) -> Millis {
        self.player.now()
    }

    fn input_due(&self) -> Millis {
        match (self.replay.due(), &self.auto_input) {
            _ if !self.player.is_playing() => Millis::NEVER,
            (Some(time), _) => time.max(self.now()),
            (None, Some(auto_input)) => auto_input.due(&self.player).max(self.now()),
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
                self.note(&event)?;
                if let (Some(callback), Some(entry)) = (event.callback(), &event.run) {
                    let commands = self.scripts.call(entry, &callback, self.player.variables());
                    self.obey_script(commands);
                }
                return Ok(Some(event));
            }
            if !input_due.is_due(until) {
                return Ok(None);
            }
            if self.replay.due().is_some() {
                // An input that an edit has made senseless is left out.
                let _ = self.replay.next(&self.player, &self.programme.library).map(|command| self.obey(command));
            } else if let Some(command) = self
                .auto_input
                .as_mut()
                .filter(|_| self.player.is_playing())
                .map(|auto_input| auto_input.act(&self.player))
            {
                self.obey(command)?;
            }
        }
    }

    fn note(&mut self, event: &Event) -> Result<(), Problem> {
        self.soundtrack.note(event);
        match (&event.kind, &self.programme.save) {
            (EventKind::Line { speaker, text, .. }, _) => self.backlog.push_back(SpokenLine::past(speaker, text)),
            (EventKind::Chosen { label, .. }, _) => self.backlog.push_back(SpokenLine::past("", &format!("— {label}"))),
            (EventKind::Choices(_) | EventKind::Episode(_), Some(path)) => {
                self.player.bookmark().iter().try_for_each(|bookmark| save::write(path, bookmark))?
            }
            _ => {}
        }
        self.backlog.drain(..self.backlog.len().saturating_sub(BACKLOG_LINES));
        Ok(())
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
        self.replay.note(&command, &self.player);
        self.player.apply(command).inspect_err(|_| self.replay.unnote())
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
        let _ = self.player.apply(Command::Warn(problem.one_line()));
    }
}
