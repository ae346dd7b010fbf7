//! The state of one playing.

use super::history::{History, SavedInputs};
use super::input_log::{InputLog, LoggedCommand};
use super::scripts::LuaScripts;
use super::setup::Beginning;
use super::{SessionSetup, SessionSnapshot, snapshot};
use crate::media::{self, Soundtrack, SoundtrackSnapshot};
use crate::model::{Entry, Millis, Sound};
use crate::playback::{Command, Event, EventKind, LineLengths, PastLine, Player, SoundChange};
use crate::source::{Problem, Problems};
use std::collections::{HashSet, VecDeque};
use std::path::{Path, PathBuf};
use std::sync::Arc;

const BACKLOG_LINES: usize = 500;

/// A player with its Lua, its soundtrack and every input so far. Only a `Driver` moves it on.
pub(crate) struct Session {
    setup: SessionSetup,
    player: Player,
    scripts: LuaScripts,
    inputs: InputLog,
    soundtrack: Soundtrack,
    keeps_sounds: bool,
    backlog: VecDeque<PastLine>,
}

impl Session {
    pub fn start(setup: SessionSetup) -> Result<Self, Problems> {
        let scripts = LuaScripts::read(&setup)?;
        let mut session = Self { scripts, ..Self::without_lua(setup)? };
        session.restart_scripts()?;
        Ok(session)
    }

    /// For looking at how a session would go, without the effects that its callbacks have on the world.
    pub fn without_lua(setup: SessionSetup) -> Result<Self, Problem> {
        let Beginning { player, soundtrack, backlog } = setup.beginning(LineLengths::default())?;
        let later_inputs = setup.snapshot.iter().flat_map(|snapshot| snapshot.later_inputs.commands());
        let inputs = InputLog::awaiting(later_inputs);
        Ok(Self { player, setup, scripts: LuaScripts::default(), inputs, soundtrack, keeps_sounds: true, backlog })
    }

    /// A copy that can only go on: it has none of the inputs so far, and only the latest sounds.
    pub(super) fn copy_without_lua(&self, sound_count: usize) -> Self {
        Self {
            setup: SessionSetup { tells_checkpoints: false, ..self.setup.clone() },
            player: self.player.clone(),
            scripts: LuaScripts::default(),
            inputs: InputLog::awaiting(self.inputs.ahead().iter().cloned()),
            soundtrack: self.soundtrack.latest(sound_count),
            keeps_sounds: self.keeps_sounds,
            backlog: VecDeque::new(),
        }
    }

    /// With a soundtrack that stays empty, since that of a story which loops for a day could fill the memory.
    pub fn without_sounds(self) -> Self {
        Self { keeps_sounds: false, ..self }
    }

    pub fn setup(&self) -> &SessionSetup {
        &self.setup
    }

    /// The outermost entry.
    pub fn entry(&self) -> &Arc<Entry> {
        &self.setup.entry
    }

    pub fn player(&self) -> &Player {
        &self.player
    }

    pub fn now(&self) -> Millis {
        self.player.now()
    }

    pub fn is_playing(&self) -> bool {
        self.player.is_playing()
    }

    pub fn soundtrack(&self) -> &Soundtrack {
        &self.soundtrack
    }

    /// The last lines and choices, the latest last.
    pub fn backlog(&self) -> &VecDeque<PastLine> {
        &self.backlog
    }

    pub fn has_had_input(&self) -> bool {
        !self.inputs.is_empty()
    }

    /// Going back in time does not lessen it.
    pub fn input_count(&self) -> usize {
        self.inputs.count()
    }

    /// What was found wrong in reading its Lua files.
    pub fn script_warnings(&self) -> &[Problem] {
        self.scripts.warnings()
    }

    /// The files that it has met so far. What Lua plays or requires, and what a save shows, may be named nowhere else.
    pub fn files_met(&self) -> Vec<PathBuf> {
        self.files_lately_met(usize::MAX)
    }

    /// The same, with only so many of the latest sounds.
    pub fn files_lately_met(&self, sound_count: usize) -> Vec<PathBuf> {
        let sounds: HashSet<_> = self.soundtrack.cues.iter().rev().take(sound_count).map(|cue| &cue.file).collect();
        let media = sounds.into_iter().chain(self.saved_pictures());
        media.map(|file| file.to_path_buf()).chain(self.scripts.files()).collect()
    }

    /// The pictures that a save file or a snapshot shows, which the story may no longer name.
    pub fn saved_pictures(&self) -> impl Iterator<Item = &Arc<Path>> {
        let restored_runs = self.player.flows().filter(|_| self.setup.snapshot.is_some());
        let shown = restored_runs.flat_map(|run| run.scenery.pictures());
        shown.filter_map(|picture| picture.file.as_ref()).chain(self.setup.saved_pictures())
    }

    /// Goes back to the start, with the inputs so far waiting to be given again.
    pub(super) fn rewind(&mut self) -> Result<(), Problem> {
        Beginning { player: self.player, soundtrack: self.soundtrack, backlog: self.backlog } =
            self.setup.beginning(self.player.line_lengths())?;
        self.inputs.rewind();
        self.restart_scripts()
    }

    /// The earliest moment that a rewind can lead to.
    pub(super) fn first_moment(&self) -> Millis {
        self.setup.snapshot.as_ref().map_or(Millis::ZERO, |snapshot| snapshot.time())
    }

    /// Has the next rewind of a restored session go to its very start, if its snapshot tells the way from there.
    pub(super) fn take_up_history(&mut self) {
        let snapshot = self.setup.snapshot.take_if(|snapshot| snapshot.history.is_some());
        let Some(history) = snapshot.as_ref().and_then(|snapshot| snapshot.history.as_ref()) else { return };

        self.setup.variables = history.variables.clone();
        self.inputs.prepend(history.inputs.commands());
        self.player.keep_to(history.line_lengths.followed_by(&self.player.line_lengths()));
    }

    /// Call this while it plays, when every event that is due has been taken. `warn` is told of what is left out.
    pub fn snapshot(&self, warn: impl FnMut(Problem)) -> Result<SessionSnapshot, Problem> {
        let index = self.setup.content_index();
        let earlier = match &self.setup {
            SessionSetup { snapshot: Some(snapshot), .. } => snapshot.history.clone(),
            SessionSetup { bookmark: None, episode: None, .. } => {
                Some(History::beginning_with(self.setup.variables.clone()))
            }
            _ => None,
        };

        Ok(SessionSnapshot {
            player: self.player.snapshot(&index),
            scripts: self.scripts.snapshot(warn)?,
            soundtrack: SoundtrackSnapshot::of(&self.soundtrack, self.now(), &index),
            backlog: snapshot::of_backlog(&self.backlog, &index),
            history: earlier
                .and_then(|earlier| earlier.continued(self.inputs.past(), &self.player.line_lengths_so_far())),
            later_inputs: SavedInputs::default().followed_by(self.inputs.ahead()).unwrap_or_default(),
        })
    }

    /// It holds for replays too, in which each line still lasts as it did.
    pub(super) fn set_type_speed(&mut self, type_speed: Option<f64>) {
        if self.setup.type_speed != type_speed {
            self.setup.type_speed = type_speed;
            self.player.set_type_speed(type_speed);
        }
    }

    fn restart_scripts(&mut self) -> Result<(), Problem> {
        if let Some(snapshot) = &self.setup.snapshot {
            return self.scripts.restore(&snapshot.scripts, self.player.variables());
        }

        let mut commands = self.scripts.restart(self.player.variables())?;
        if let Some(bookmark) = &self.setup.bookmark {
            // What a script sets as it loads is a starting value, and a save has a later one.
            let is_saved = |name: &str| bookmark.variables.get(name).is_some();
            commands.retain(|command| !matches!(command, Command::Set { name, .. } if is_saved(name)));
        }
        self.obey_script(commands);
        Ok(())
    }

    /// Has a session that has just started wait for the inputs of another.
    pub(super) fn copy_inputs_from(&mut self, other: &Self) {
        self.inputs = other.inputs.clone();
        self.inputs.rewind();
    }

    /// Has a session that has just started give its lines the time that they took in another.
    pub(super) fn copy_line_lengths_from(&mut self, other: &Self) {
        self.player.keep_to(other.player.line_lengths());
    }

    /// When the next input of the last time round was given.
    pub(super) fn replay_due(&self) -> Option<Millis> {
        self.inputs.due()
    }

    pub(super) fn replay_next_input(&mut self) {
        if let Some(command) = self.inputs.next(&self.player, &self.setup.library) {
            // An input that an edit has made senseless is left out.
            let _ = self.obey(command);
        }
    }

    /// Forgets the inputs that came after the present moment the last time round.
    pub(super) fn forget_later_inputs(&mut self) {
        self.inputs.forget_ahead();
        self.player.forget_later_line_lengths();
    }

    /// The next event that is due by `until`, after its callback has run. When there is none, it is `until`.
    pub(super) fn next_event(&mut self, until: Millis) -> Result<Option<Event>, Problem> {
        let Some(event) = self.player.next_event(until)? else { return Ok(None) };

        if self.keeps_sounds {
            self.soundtrack.note(&event);
        }
        self.add_to_backlog(&event);
        if let EventKind::Sound(SoundChange::Start { id, sound, .. }) = &event.kind {
            self.player.note_sound_length(*id, || length_of(sound));
        }

        if let (Some(callback), Some(entry)) = (event.callback(), &event.run) {
            let commands = self.scripts.call(entry, &callback, self.player.variables());
            self.obey_script(commands);
        }
        Ok(Some(event))
    }

    fn add_to_backlog(&mut self, event: &Event) {
        let line = match &event.kind {
            EventKind::Line { who, text, .. } => PastLine::Said { who: who.clone(), text: text.clone() },
            EventKind::Chosen { label, .. } => PastLine::Chosen(label.clone()),
            _ => return,
        };
        if self.backlog.len() >= BACKLOG_LINES {
            self.backlog.pop_front();
        }
        self.backlog.push_back(line);
    }

    /// Gives an input, and remembers it for replays.
    pub(super) fn obey(&mut self, command: Command) -> Result<(), Problem> {
        let logged = LoggedCommand::new(&command, &self.player);
        self.player.apply(command)?;
        self.inputs.add(logged);
        Ok(())
    }

    /// A script's commands are not remembered: in a replay it gives them again.
    fn obey_script(&mut self, commands: Vec<Command>) {
        for command in commands {
            let unplayable = match &command {
                Command::Play(sound) => why_unplayable(sound),
                _ => None,
            };
            if let Some(problem) = self.player.apply(command).err().or(unplayable) {
                self.warn(&Problem { place: None, ..problem });
            }
        }
    }

    /// Tells of something that failed while playback goes on.
    pub(super) fn warn(&mut self, problem: &Problem) {
        // A warning is never refused.
        let _ = self.player.apply(Command::Warn(problem.one_line()));
    }
}

/// A sound that cannot be measured is taken to go on: the game may be mixing it from a file of its own.
fn length_of(sound: &Sound) -> Millis {
    sound.clip.file.as_ref().and_then(|file| media::sound_length(file).ok()).unwrap_or(Millis::NEVER)
}

/// A sound that Lua names was not checked before the start.
fn why_unplayable(sound: &Sound) -> Option<Problem> {
    match &sound.clip.file {
        Some(file) => media::probe_sound(file).err(),
        None => sound.clip.problem.as_deref().cloned(),
    }
}
