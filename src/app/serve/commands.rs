//! What each command of the protocol does.

use super::request::{FrameRequest, Request, ThumbnailRequest};
use super::server::{Server, refusal};
use crate::app::files_in_use::FilesInUse;
use crate::app::process;
use crate::format::GameOptions;
use crate::loading::{self, Needs};
use crate::model::{Document, Value, Variables};
use crate::playback::{Command, SkipSource};
use crate::present::{Input, Presenter};
use crate::source::languages::Language;
use crate::source::{Problem, Problems};
use crate::{media, session};
use serde_json::{Value as Json, json};
use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

fn needs_offscreen() -> Problems {
    refusal("this command needs `serve --offscreen`; a window has its own clock and mouse, and draws its own frames")
}

impl Server<'_> {
    /// Gives the reply's fields besides `reply` and `ok`, or `null` if it has none.
    pub fn perform(&mut self, request: Request, presenter: &mut Presenter) -> Result<Json, Problems> {
        match request {
            Request::Step(_) | Request::Draw(_) if !self.arguments.offscreen => return Err(needs_offscreen()),
            Request::Pointer { .. } if !self.arguments.offscreen && !self.arguments.leave_input => {
                return Err(needs_offscreen());
            }
            Request::Choose(_) | Request::Seek(_) if !presenter.is_playing() => {
                return Err(refusal("nothing is playing"));
            }

            Request::Load(path) => return self.load(&path, presenter),
            Request::Unload(path) => return self.unload(&path, presenter),
            Request::List => return Ok(json!({ "entries": session::listed_entries(self.content.library()) })),
            Request::Save => return Ok(json!({ "state": presenter.save(&self.variables, self.seed)? })),
            Request::Status => return Ok(presenter.status()),
            Request::Get(name) => {
                return Ok(json!({ "value": self.variables_now(presenter).get(&name).map(Value::to_json) }));
            }
            Request::Variables => return Ok(json!({ "variables": self.variables_now(presenter).to_json() })),
            Request::Settings(changes) => return self.settings(&changes, presenter),
            Request::Frame(request) => return self.frame(&request, presenter),
            Request::Thumbnail(request) => return self.thumbnail(&request, presenter),

            Request::Preload { id, waits: true } => self.preload(&id, presenter)?,
            Request::Preload { id, waits: false } => self.preloads.ids.push_back(id),
            Request::Start(request) => self.start(&request, presenter)?,
            Request::Restore(state) => self.restore(&state, presenter)?,
            Request::Skip => presenter.obey(Command::Skip(SkipSource::Program))?,
            Request::Confirm => presenter.input(Input::Continue),
            Request::Pause => pause(presenter),
            Request::Resume => presenter.set_paused(false),
            Request::Stop => presenter.obey(Command::Stop)?,
            Request::Choose(index) => presenter.obey(Command::Choose(index))?,
            Request::Seek(time) => presenter.seek(time),
            Request::Set(name, value) => self.set(name, value, presenter)?,
            Request::Pointer { at, down } => self.input.pointer(at, down, presenter),
            Request::Key { key, down } => self.input.key(key, down, presenter),
            Request::Step(time) => presenter.pass(time),
            Request::Draw(request) => {
                self.protect_files_from(&request.path, presenter)?;
                self.frames.begin_drawing(request)?;
            }
            Request::Resize(size) => {
                presenter.resize(size);
                self.wanted_size = Some(size);
            }
            Request::Volume(level) => presenter.set_volume(level),
            Request::World(path) => self.set_world(path, presenter)?,
            Request::Trim => self.trim(presenter),
            Request::Quit => {
                self.is_quitting = true;
                presenter.obey(Command::Stop)?;
            }
        }
        Ok(Json::Null)
    }

    fn load(&mut self, path: &Path, presenter: &mut Presenter) -> Result<Json, Problems> {
        let loaded = self.content.load(path)?;
        self.refresh_assets_of(&loaded.documents, presenter);
        self.frames.note_files_in_use(loaded.documents.iter().flat_map(Document::paths), &loaded.broken);
        self.follow_content(presenter);

        let findings = loading::findings_in(&loaded.documents);
        let warnings: Json = loaded.warnings.iter().chain(&findings).map(Problem::to_json).collect();
        Ok(json!({ "ids": ids_of(&loaded.documents), "warnings": warnings }))
    }

    fn refresh_assets_of(&mut self, documents: &[Document], presenter: &mut Presenter) {
        for (file, _) in documents.iter().flat_map(Document::asset_files) {
            presenter.refresh_file(file);
            self.frames.refresh_file(file);
        }
    }

    fn unload(&mut self, path: &Path, presenter: &mut Presenter) -> Result<Json, Problems> {
        let unloaded = self.content.unload(path)?;
        self.refresh_assets_of(&unloaded.read_again, presenter);
        // It may be all that still keeps a pack open.
        presenter.forget_finished_session();
        self.follow_content(presenter);

        let mut ids = ids_of(&unloaded.removed);
        ids.retain(|id| self.content.library().get(id).is_none());
        Ok(json!({ "ids": ids }))
    }

    fn variables_now<'a>(&'a self, presenter: &'a Presenter) -> &'a Variables {
        presenter.playing_session().map_or(&self.variables, |session| session.player().variables())
    }

    fn set(&mut self, name: String, value: Option<Value>, presenter: &mut Presenter) -> Result<(), Problem> {
        match value {
            Some(value) if presenter.is_playing() => presenter.obey(Command::Set { name, value })?,
            None if presenter.is_playing() => presenter.obey(Command::Remove(name))?,
            Some(value) => self.variables.set(&name, value),
            None => self.variables.remove(&name),
        }
        Ok(())
    }

    /// Nothing changes unless all of it can.
    fn settings(&mut self, changes: &[(&str, Json)], presenter: &mut Presenter) -> Result<Json, Problems> {
        let mut options =
            GameOptions { settings: presenter.look().settings.clone(), language: self.content.language().cloned() };
        for (name, value) in changes {
            options.change(name, value).map_err(|why| refusal(&why))?;
        }
        if options.language.as_ref() != self.content.language() {
            self.change_language(options.language, presenter)?;
        }

        presenter.set_settings(options.settings.clone());
        options.language = self.content.language().cloned();
        Ok(json!({ "settings": options.to_json() }))
    }

    fn change_language(&mut self, language: Option<Language>, presenter: &mut Presenter) -> Result<(), Problems> {
        let content = self.content.in_language(language)?;
        if let Some(session) = presenter.playing_session() {
            let library = content.library();
            let checked = loading::preflight(library, library.find(&session.entry().id)?, Needs::EVERYTHING)?;
            presenter.change_language(checked)?;
        }

        self.content = content;
        self.frames.forget_safe_paths();
        self.follow_content(presenter);
        Ok(())
    }

    fn set_world(&mut self, path: Option<PathBuf>, presenter: &mut Presenter) -> Result<(), Problem> {
        if let Some(path) = &path {
            media::measure_picture(path)?;
        }
        self.frames.note_files_in_use(path.clone(), &[]);
        presenter.set_world(path.map(Arc::from));
        self.follow_content(presenter);
        Ok(())
    }

    fn protect_files_from(&mut self, path: &Path, presenter: &Presenter) -> Result<(), Problem> {
        if self.frames.is_known_safe(path) {
            return Ok(());
        }
        self.save_file.protect_from(path)?;
        if !path.exists() {
            return Ok(());
        }

        let library = self.content.library();
        let met = presenter.session().map(session::Session::files_met).unwrap_or_default();
        let paths = library.paths().chain(met).chain(presenter.look().files());
        FilesInUse::new(paths, &library.broken_files).protect_from(path)?;
        self.frames.note_safe(path);
        Ok(())
    }

    fn frame(&mut self, request: &FrameRequest, presenter: &mut Presenter) -> Result<Json, Problems> {
        self.protect_files_from(&request.path, presenter)?;
        let capture = self.capture.as_mut().ok_or_else(needs_offscreen)?;
        let has_changed = self.frames.write(request, presenter, capture)?;

        let [width, height] = presenter.size();
        Ok(json!({ "width": width, "height": height, "changed": has_changed }))
    }

    fn thumbnail(&mut self, request: &ThumbnailRequest, presenter: &Presenter) -> Result<Json, Problems> {
        self.protect_files_from(&request.path, presenter)?;
        let setup = self.setup(self.check(&request.id, Needs::PICTURES)?, presenter);
        self.frames.write_thumbnail(request, setup, presenter.look())?;

        let [width, height] = request.size;
        Ok(json!({ "width": width, "height": height }))
    }

    fn trim(&mut self, presenter: &mut Presenter) {
        self.frames.trim();
        presenter.trim(self.capture.as_mut());
        process::give_back_free_memory();
    }
}

fn ids_of(documents: &[Document]) -> Vec<&str> {
    let mut seen = HashSet::new();
    let ids = documents.iter().flat_map(|document| &document.entries).map(|entry| entry.id.as_str());
    ids.filter(|id| !id.is_empty() && seen.insert(*id)).collect()
}

/// A hold that is under way would otherwise go on to skip, since the game's own menu takes the release.
fn pause(presenter: &mut Presenter) {
    presenter.input(Input::Cancel);
    presenter.set_paused(true);
}
