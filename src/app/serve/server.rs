//! What each command of the protocol does.

use super::pipes::{Incoming, Pipes};
use super::request::{self, Key, Request};
use super::{Arguments, frame_file};
use crate::app::terminal;
use crate::format::LoadOptions;
use crate::media;
use crate::model::{Document, EntryKind, Library, Millis, Value, Variables};
use crate::playback::{Command, EventKind};
use crate::render::GpuSearch;
use crate::show::{self, Camera, Grip, Input, Needs, Programme, Show, Theatre};
use crate::source::{Code, Problem, Problems, Report, files};
use serde_json::{Value as Json, json};
use std::collections::HashSet;
use std::path::Path;
use std::sync::Arc;

/// Offscreen, how far sound runs on past the game's last step.
const SOUND_LEAD: Millis = Millis(150.0);

pub(super) struct Server<'a> {
    arguments: &'a Arguments,
    pipes: Pipes,
    library: Arc<Library>,
    /// As the last run left them.
    variables: Variables,
    camera: Option<Camera>,
    gpu: Option<GpuSearch>,
    greeted: bool,
    /// The reply to a `preload` whose pictures are still on their way.
    held_reply: Option<Json>,
    dropped_events: u64,
    pointer_down: bool,
    keys_down: HashSet<Key>,
    quitting: bool,
}

fn refusal(words: &str) -> Problems {
    Problem::error(Code::Protocol, words).into()
}

impl<'a> Server<'a> {
    pub fn new(arguments: &'a Arguments, pipes: Pipes) -> Self {
        let (variables, gpu) = (arguments.starting.variables(), arguments.offscreen.then(GpuSearch::begin));
        let (library, camera, greeted, held_reply, dropped_events, pointer_down, keys_down, quitting) =
            Default::default();
        Self {
            arguments,
            pipes,
            library,
            variables,
            camera,
            gpu,
            greeted,
            held_reply,
            dropped_events,
            pointer_down,
            keys_down,
            quitting,
        }
    }

    /// Answers the commands that have come, and tells whether the game is still there.
    pub fn serve(&mut self, theatre: &mut Theatre) -> bool {
        if !std::mem::replace(&mut self.greeted, true) {
            self.pipes.send(&json!({ "event": "ready", "protocol": 1 }));
        }
        self.report(theatre);
        while !self.quitting {
            if self.held_reply.is_some() && !theatre.projector.is_preloaded() {
                return true;
            }
            self.held_reply.take().inspect(|reply| self.pipes.send(reply));
            match self.pipes.receive() {
                Incoming::Line(line) => self.answer(&line, theatre),
                Incoming::Nothing => return true,
                Incoming::Ended => break,
            }
        }
        false
    }

    fn answer(&mut self, line: &[u8], theatre: &mut Theatre) {
        let (number, request) = request::parse(line);
        let holds = matches!(request, Ok(Request::Preload(_))) && !self.arguments.offscreen;
        let reply =
            match request.and_then(|request| self.perform(request, theatre).map_err(|problems| problems.to_string())) {
                Ok(fields) => Json::from_iter([("reply", number), ("ok", true.into())].into_iter().chain(fields)),
                Err(error) => json!({ "reply": number, "ok": false, "error": error }),
            };
        self.report(theatre);
        if self.arguments.offscreen {
            theatre.sound(SOUND_LEAD);
        }
        if holds { self.held_reply = Some(reply) } else { self.pipes.send(&reply) }
    }

    /// Sends the events so far. A run that cannot go on is stopped, after a warning that says why.
    fn report(&mut self, theatre: &mut Theatre) {
        if let Some(problem) = theatre.failure.take() {
            theatre.abandon(&problem);
        }
        for event in theatre.events.drain(..) {
            if let (EventKind::OutermostRunFinished { .. }, Some(show)) = (&event.kind, &theatre.show) {
                self.variables = show.player.variables().clone();
            }
            let (Some(json), has_room) = (event.to_json(), self.pipes.has_room()) else { continue };
            if !has_room
                && !matches!(
                    event.kind,
                    EventKind::Started | EventKind::NestedRunFinished | EventKind::OutermostRunFinished { .. }
                )
            {
                self.dropped_events += 1;
                continue;
            }
            if self.dropped_events > 0 {
                let message = format!(
                    "{} events were dropped while the game was not reading",
                    std::mem::take(&mut self.dropped_events)
                );
                self.pipes.send(&json!({ "event": "warning", "t": event.at.whole(), "message": message }));
            }
            self.pipes.send(&json);
        }
    }

    /// Gives the reply's own fields.
    fn perform(&mut self, request: Request, theatre: &mut Theatre) -> Result<Vec<(&'static str, Json)>, Problems> {
        let offscreen = self.arguments.offscreen;
        match request {
            Request::Step(_) | Request::Frame(_) | Request::Pointer { .. } | Request::Key { .. } if !offscreen => {
                return Err(refusal(
                    "this command needs `serve --offscreen`; a window has its own clock, mouse and keys",
                ));
            }
            Request::Load(path) => return Ok(vec![("ids", self.load(&path, theatre)?)]),
            Request::Preload(id) => self.preload(&id, theatre)?,
            Request::Start(id) => self.start(&id, theatre)?,
            Request::Skip => theatre.obey(Command::Skip { gesture: false })?,
            Request::Confirm => theatre.input(Input::Continue),
            Request::Pause => theatre.paused = true,
            Request::Resume => theatre.paused = false,
            Request::Stop => theatre.obey(Command::Stop)?,
            Request::Choose(_) | Request::Seek(_) if !theatre.is_playing() => {
                return Err(refusal("nothing is playing"));
            }
            Request::Choose(index) => theatre.obey(Command::Choose(index))?,
            Request::Seek(time) => theatre.seek(time),
            Request::Get(name) => {
                let playing = theatre.show.as_ref().filter(|_| theatre.is_playing());
                let value = playing.map_or(&self.variables, |show| show.player.variables()).get(&name);
                return Ok(vec![("value", value.map_or(Json::Null, Value::to_json))]);
            }
            Request::Set(name, value) if theatre.is_playing() => theatre.obey(Command::Set { name, value })?,
            Request::Set(name, value) => self.variables.set(&name, value),
            Request::Pointer { at, down } => {
                theatre.input(Input::Point(at));
                if std::mem::replace(&mut self.pointer_down, down) != down {
                    theatre.input(if down { Input::Press(Grip::Pointer) } else { Input::Release(Grip::Pointer) });
                }
            }
            Request::Key { key, down } => {
                let changed = if down { self.keys_down.insert(key) } else { self.keys_down.remove(&key) };
                if changed && let Some(input) = key.input(down) {
                    theatre.input(input);
                }
            }
            Request::Step(time) => theatre.pass(time),
            Request::Frame(path) => return self.frame(&path, theatre),
            Request::Resize(size) => theatre.resize(size),
            Request::Volume(level) => theatre.volume = level,
            Request::World(path) => {
                path.as_deref().map(media::picture_size).transpose()?;
                let (composer, path) = (&mut theatre.projector.composer, path.map(Arc::from));
                path.iter().for_each(|path| composer.pictures.refresh(path));
                composer.look.world = path;
            }
            Request::Quit => {
                self.quitting = true;
                theatre.obey(Command::Stop)?;
            }
        }
        Ok(Vec::new())
    }

    fn load(&mut self, path: &Path, theatre: &mut Theatre) -> Result<Json, Problems> {
        let options = LoadOptions { seed: self.arguments.starting.seed(false), ..self.arguments.loading.options() };
        let report = Report::default();
        let loaded = show::documents(&[path.into()], &options, &report);
        report.finish()?;
        let (identity, entries) = (files::identity(path), loaded.iter().flat_map(|document| &document.entries));
        let is_replaced = |other: &&Document| files::identity(&other.path).starts_with(&identity);
        let others =
            Library::new(self.library.documents().iter().filter(|other| !is_replaced(other)).cloned().collect());
        let library = show::build_library([others.documents(), &loaded].concat());
        if let Some(taken) = entries.clone().find(|entry| others.get(&entry.id).is_some()) {
            return Err(Problems(library.problems(&[taken])));
        }
        let assets = loaded.iter().flat_map(Document::assets);
        assets.filter_map(|asset| asset.file.as_ref()).for_each(|file| theatre.projector.composer.refresh(file));
        self.library = library;
        let mut ids: Vec<_> = entries.map(|entry| entry.id.as_str()).filter(|id| !id.is_empty()).collect();
        let mut seen = HashSet::new();
        ids.retain(|id| seen.insert(*id));
        Ok(ids.into())
    }

    fn programme(&self, id: &str, theatre: &Theatre) -> Result<(Programme, Vec<Problem>), Problems> {
        let (library, entry) = (self.library.clone(), self.library.find(id)?.clone());
        let warnings = show::preflight(&library, &entry, Needs::EVERYTHING)?;
        let playing = theatre.show.as_ref().filter(|_| theatre.is_playing());
        let variables = playing.map_or_else(|| self.variables.clone(), |show| show.player.lasting_variables());
        let programme =
            Programme::new(library, entry, self.arguments.starting.seed(!self.arguments.offscreen), variables);
        // The save is the story's or the script's that first wrote it; whatever else the game starts plays without.
        let save = self
            .arguments
            .starting
            .save
            .as_ref()
            .filter(|_| matches!(programme.entry.kind, EntryKind::Story | EntryKind::Script));
        match save.map(|path| programme.clone().saving_to(path)) {
            Some(Err(failed)) if failed.0[0].code == Code::AnothersSave => Ok((programme, warnings)),
            saving => Ok((saving.unwrap_or(Ok(programme))?, warnings)),
        }
    }

    fn preload(&mut self, id: &str, theatre: &mut Theatre) -> Result<(), Problems> {
        theatre.preload(&self.programme(id, theatre)?.0)?;
        if self.arguments.offscreen {
            let frame = theatre.compose(|_| {});
            self.camera()?.preload(&mut theatre.projector, &frame);
        }
        Ok(())
    }

    fn start(&mut self, id: &str, theatre: &mut Theatre) -> Result<(), Problems> {
        let (programme, warnings) = self.programme(id, theatre)?;
        let (show, script_warnings) = Show::start(programme)?;
        terminal::tell_all(&[warnings, script_warnings].concat());
        theatre.obey(Command::Stop)?;
        self.report(theatre);
        theatre.present(show);
        // A game that passes keys on only during a run never told of the release of the one that ended the last.
        self.keys_down.clear();
        theatre.curtain_down = !self.arguments.offscreen;
        Ok(())
    }

    fn camera(&mut self) -> Result<&mut Camera, Problem> {
        Camera::ready(&mut self.camera, || self.gpu.take().unwrap_or_else(GpuSearch::begin))
    }

    fn frame(&mut self, path: &Path, theatre: &mut Theatre) -> Result<Vec<(&'static str, Json)>, Problems> {
        let mut shoot = |camera: &mut Camera| theatre.shoot(camera, |rgba| frame_file::write(path, rgba));
        let camera = self.camera()?;
        match shoot(camera) {
            // A driver that has been reset gives a new device.
            Err(_) if camera.renderer.gpu.health().is_err() => shoot(self.camera()?)?,
            outcome => outcome?,
        }
        Ok(vec![("width", theatre.size[0].into()), ("height", theatre.size[1].into())])
    }
}
