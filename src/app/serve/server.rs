//! What each command of the protocol does.

use super::loaded_content::LoadedContent;
use super::outbox::EventOutbox;
use super::pipes::{Incoming, Pipes};
use super::request::{self, Key, ParsedLine, Request, SettingChanges};
use super::{Arguments, frame_file};
use crate::app::files_in_use::FilesInUse;
use crate::app::flags::DefaultSeed;
use crate::app::save_file::SaveFile;
use crate::app::terminal;
use crate::app::window::{WindowClient, WindowRequest};
use crate::format;
use crate::loading::{self, CheckedEntry, Needs};
use crate::media;
use crate::model::{Document, EntryKind, Millis, Point, Value, Variables};
use crate::playback::{Command, EventKind, SkipSource};
use crate::present::{Button, Capture, Input, Presenter, StartClock};
use crate::session::{Driver, Session, SessionSetup};
use crate::source::languages::Language;
use crate::source::{Code, Problem, Problems};
use serde_json::{Value as Json, json};
use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// Offscreen, how far sound runs on past the game's last step.
const SOUND_LEAD: Millis = Millis(150.0);

/// The fields of a reply, besides `reply` and `ok`.
type ReplyFields = Vec<(&'static str, Json)>;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum GameState {
    Connected,
    Gone,
}

/// Answers a game's commands, and sends it the events.
pub(super) struct Server<'a> {
    arguments: &'a Arguments,
    pipes: Pipes,
    outbox: EventOutbox,
    content: LoadedContent,
    save_file: SaveFile,
    /// The variables as the last session left them.
    variables: Variables,
    /// There is one offscreen, and none with a window.
    capture: Option<Capture>,
    /// The files that frames have been found safe to go to, since the files in use last changed.
    frame_paths: HashSet<PathBuf>,
    has_greeted: bool,
    /// The reply to a `preload` whose pictures are still on their way.
    held_reply: Option<Json>,
    wanted_size: Option<[u32; 2]>,
    pointer_is_down: bool,
    keys_down: HashSet<Key>,
    is_quitting: bool,
}

fn refusal(why: &str) -> Problems {
    Problem::error(Code::Protocol, why).into()
}

fn needs_offscreen() -> Problems {
    refusal("this command needs `serve --offscreen`; a window has its own clock, mouse and keys")
}

impl<'a> Server<'a> {
    pub fn new(arguments: &'a Arguments, pipes: Pipes, capture: Option<Capture>) -> Self {
        Self {
            arguments,
            pipes,
            outbox: EventOutbox::default(),
            content: LoadedContent::new(arguments.load.options_for(&arguments.start)),
            save_file: arguments.start.save_file(),
            variables: arguments.start.variables(),
            capture,
            frame_paths: HashSet::new(),
            has_greeted: false,
            held_reply: None,
            wanted_size: None,
            pointer_is_down: false,
            keys_down: HashSet::new(),
            is_quitting: false,
        }
    }

    /// Answers the commands that have come.
    pub fn serve(&mut self, presenter: &mut Presenter) -> GameState {
        if !self.has_greeted {
            self.pipes.send(&json!({ "event": "ready", "protocol": 1 }));
            self.has_greeted = true;
        }
        self.report(presenter);

        while !self.is_quitting {
            if let Some(reply) = &self.held_reply {
                if !presenter.is_preloaded() {
                    return GameState::Connected;
                }
                self.pipes.send(reply);
                self.held_reply = None;
            }
            match self.pipes.receive() {
                Incoming::Line(line) => self.answer(&line, presenter),
                Incoming::Nothing => return GameState::Connected,
                Incoming::Ended => break,
            }
        }
        GameState::Gone
    }

    fn answer(&mut self, line: &[u8], presenter: &mut Presenter) {
        let ParsedLine { number, request } = request::parse(line);
        let waits_for_pictures = matches!(request, Ok(Request::Preload(_))) && !self.arguments.offscreen;

        let outcome = request.and_then(|request| self.perform(request, presenter).map_err(|why| why.to_string()));
        let reply = match outcome {
            Ok(fields) => [("reply", number), ("ok", true.into())].into_iter().chain(fields).collect(),
            Err(error) => json!({ "reply": number, "ok": false, "error": error }),
        };

        self.report(presenter);
        if self.arguments.offscreen {
            presenter.update_sound(SOUND_LEAD);
        }

        if waits_for_pictures {
            self.held_reply = Some(reply);
        } else {
            self.pipes.send(&reply);
        }
    }

    /// Sends the events so far. A session that cannot go on is stopped, after a warning that says why.
    fn report(&mut self, presenter: &mut Presenter) {
        if let Some(problem) = presenter.take_failure() {
            presenter.abandon(&problem);
        }

        for event in presenter.take_events() {
            let event = self.save_file.note_or_warn(event);
            if let (EventKind::OutermostRunFinished { .. }, Some(session)) = (&event.kind, presenter.session()) {
                self.variables = session.player().variables().clone();
            }
            self.outbox.send(&event, &self.pipes);
        }
    }

    fn perform(&mut self, request: Request, presenter: &mut Presenter) -> Result<ReplyFields, Problems> {
        if matches!(request, Request::Load(_) | Request::Start(_) | Request::World(_) | Request::Settings(_)) {
            self.frame_paths.clear();
        }

        match request {
            Request::Step(_) | Request::Pointer { .. } | Request::Key { .. } if !self.arguments.offscreen => {
                return Err(needs_offscreen());
            }
            Request::Choose(_) | Request::Seek(_) if !presenter.is_playing() => {
                return Err(refusal("nothing is playing"));
            }

            Request::Load(path) => return self.load(&path, presenter),
            Request::Get(name) => return Ok(self.get(&name, presenter)),
            Request::Settings(changes) => return self.settings(&changes, presenter),
            Request::Frame(path) => return self.frame(&path, presenter),

            Request::Preload(id) => self.preload(&id, presenter)?,
            Request::Start(id) => self.start(&id, presenter)?,
            Request::Skip => presenter.obey(Command::Skip(SkipSource::Program))?,
            Request::Confirm => presenter.input(Input::Continue),
            Request::Pause => presenter.set_paused(true),
            Request::Resume => presenter.set_paused(false),
            Request::Stop => presenter.obey(Command::Stop)?,
            Request::Choose(index) => presenter.obey(Command::Choose(index))?,
            Request::Seek(time) => presenter.seek(time),
            Request::Set(name, value) if presenter.is_playing() => presenter.obey(Command::Set { name, value })?,
            Request::Set(name, value) => self.variables.set(&name, value),
            Request::Pointer { at, down } => self.pointer(at, down, presenter),
            Request::Key { key, down } => self.key(key, down, presenter),
            Request::Step(time) => presenter.pass(time),
            Request::Resize(size) => {
                presenter.resize(size);
                self.wanted_size = Some(size);
            }
            Request::Volume(level) => presenter.set_volume(level),
            Request::World(path) => set_world(path, presenter)?,
            Request::Quit => {
                self.is_quitting = true;
                presenter.obey(Command::Stop)?;
            }
        }
        Ok(Vec::new())
    }

    fn load(&mut self, path: &Path, presenter: &mut Presenter) -> Result<ReplyFields, Problems> {
        let loaded = self.content.load(path)?;
        for (file, _) in loaded.iter().flat_map(Document::asset_files) {
            presenter.refresh_file(file);
        }

        let mut seen = HashSet::new();
        let ids = loaded.iter().flat_map(|document| &document.entries).map(|entry| entry.id.as_str());
        Ok(vec![("ids", ids.filter(|id| !id.is_empty() && seen.insert(*id)).collect())])
    }

    fn get(&self, name: &str, presenter: &Presenter) -> ReplyFields {
        let variables = playing_session(presenter).map_or(&self.variables, |session| session.player().variables());
        vec![("value", variables.get(name).map_or(Json::Null, Value::to_json))]
    }

    fn settings(&mut self, changes: &SettingChanges, presenter: &mut Presenter) -> Result<ReplyFields, Problems> {
        let mut settings = presenter.look().settings.clone();
        for (name, value) in &changes.others {
            format::change_setting(&mut settings, name, value).map_err(|why| refusal(&why))?;
        }
        if let Some(name) = &changes.language {
            self.change_language(Language::named(name), presenter)?;
        }

        let mut all = format::settings_to_json(&settings);
        all["language"] = self.content.language().map_or("", Language::name).into();
        presenter.set_settings(settings);
        Ok(vec![("settings", all)])
    }

    /// Nothing changes unless all of it can.
    fn change_language(&mut self, language: Option<Language>, presenter: &mut Presenter) -> Result<(), Problems> {
        if language.as_ref() == self.content.language() {
            return Ok(());
        }

        let content = self.content.in_language(language)?;
        if let Some(session) = playing_session(presenter) {
            let library = content.library();
            let checked = loading::preflight(library, library.find(&session.entry().id)?, Needs::EVERYTHING)?;
            presenter.change_language(checked)?;
        }
        self.content = content;
        Ok(())
    }

    fn check(&self, id: &str) -> Result<CheckedEntry, Problems> {
        let library = self.content.library();
        loading::preflight(library, library.find(id)?, Needs::EVERYTHING)
    }

    fn setup(&self, checked: CheckedEntry, presenter: &Presenter) -> Result<SessionSetup, Problems> {
        let default_seed = if self.arguments.offscreen { DefaultSeed::Zero } else { DefaultSeed::Random };
        let variables = match playing_session(presenter) {
            Some(session) => session.player().lasting_variables(),
            None => self.variables.clone(),
        };
        let mut setup = SessionSetup::new(checked, self.arguments.start.seed(default_seed), variables);

        // The save is the story's or the script's that first wrote it; whatever else the game starts plays without.
        if matches!(setup.entry.kind, EntryKind::Story | EntryKind::Script)
            && let Err(failed) = self.save_file.attach_to(&mut setup)
            && !failed.0.iter().any(|problem| problem.code == Code::AnothersSave)
        {
            return Err(failed);
        }
        Ok(setup)
    }

    fn preload(&mut self, id: &str, presenter: &mut Presenter) -> Result<(), Problems> {
        let checked = self.check(id)?;
        let setup = self.setup(checked, presenter)?;
        presenter.preload(setup)?;
        if let Some(capture) = &mut self.capture {
            presenter.finish_preload(capture)?;
        }
        Ok(())
    }

    fn start(&mut self, id: &str, presenter: &mut Presenter) -> Result<(), Problems> {
        let checked = self.check(id)?;
        let warnings = checked.warnings.clone();
        let setup = self.setup(checked, presenter)?;
        let session = Session::start(setup)?;
        terminal::tell_all(warnings.iter().chain(session.script_warnings()));

        presenter.obey(Command::Stop)?;
        self.report(presenter);

        let start_clock = if self.arguments.offscreen { StartClock::AtOnce } else { StartClock::AtFirstPicture };
        presenter.start(Driver::new(session, None), start_clock);
        // A game that passes keys on only during a session never told of the release of the one that ended the last.
        self.keys_down.clear();
        Ok(())
    }

    fn pointer(&mut self, at: Point, down: bool, presenter: &mut Presenter) {
        presenter.input(Input::Point(at));
        if self.pointer_is_down != down {
            self.pointer_is_down = down;
            presenter.input(Input::of_button(Button::Pointer, down));
        }
    }

    fn key(&mut self, key: Key, down: bool, presenter: &mut Presenter) {
        let has_changed = if down { self.keys_down.insert(key) } else { self.keys_down.remove(&key) };
        if has_changed && let Some(input) = key.to_input(down) {
            presenter.input(input);
        }
    }

    /// A game asks for frames many times a second, so each of its files is looked at only once.
    fn protect_files_from(&mut self, frame_path: &Path, presenter: &Presenter) -> Result<(), Problem> {
        if self.frame_paths.contains(frame_path) {
            return Ok(());
        }
        self.save_file.protect_from(frame_path)?;
        if !frame_path.exists() {
            return Ok(());
        }

        let met = presenter.session().map(Session::files_met).unwrap_or_default();
        let paths = self.content.library().paths().chain(met).chain(presenter.look().files());
        FilesInUse::new(paths, self.content.broken_files()).protect_from(frame_path)?;
        self.frame_paths.insert(frame_path.into());
        Ok(())
    }

    fn frame(&mut self, path: &Path, presenter: &mut Presenter) -> Result<ReplyFields, Problems> {
        self.protect_files_from(path, presenter)?;

        let capture = self.capture.as_mut().ok_or_else(needs_offscreen)?;
        let write = &mut |rgba: &[u8]| frame_file::write(path, rgba);
        match presenter.capture(capture, write) {
            // The second try is on a new device.
            Err(_) if capture.has_lost_its_gpu() => presenter.capture(capture, write)?,
            outcome => outcome?,
        }

        let [width, height] = presenter.size();
        Ok(vec![("width", width.into()), ("height", height.into())])
    }
}

fn playing_session(presenter: &Presenter) -> Option<&Session> {
    presenter.session().filter(|session| session.is_playing())
}

fn set_world(path: Option<PathBuf>, presenter: &mut Presenter) -> Result<(), Problem> {
    if let Some(path) = &path {
        media::measure_picture(path)?;
    }
    presenter.set_world(path.map(Arc::from));
    Ok(())
}

impl WindowClient for Server<'_> {
    fn update(&mut self, presenter: &mut Presenter) -> Result<WindowRequest, Problems> {
        Ok(match self.serve(presenter) {
            GameState::Gone => WindowRequest::Quit,
            GameState::Connected if presenter.is_playing() => WindowRequest::Show { wake_in: Millis::NEVER },
            GameState::Connected => WindowRequest::Hide { wake_in: Millis::NEVER },
        })
    }

    /// The window is the game's to end; closing it only stops what is playing.
    fn close(&mut self, presenter: &mut Presenter) -> Result<WindowRequest, Problems> {
        presenter.obey(Command::Stop)?;
        self.update(presenter)
    }

    fn drawing_failed(&mut self, presenter: &mut Presenter, problems: Vec<Problem>) -> Result<(), Problems> {
        presenter.warn_of(&problems);
        Ok(())
    }

    fn take_wanted_size(&mut self) -> Option<[u32; 2]> {
        self.wanted_size.take()
    }
}
