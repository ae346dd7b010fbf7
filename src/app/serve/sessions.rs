//! Starting a session, or restoring one, in the place of whatever plays.

use super::request::StartRequest;
use super::server::Server;
use crate::app::{flags, terminal};
use crate::loading::{self, CheckedEntry, Needs};
use crate::model::{EntryKind, Millis};
use crate::playback::Command;
use crate::present::{Presenter, SavedState, StartClock};
use crate::session::{Driver, Session, SessionSetup};
use crate::source::{Code, Problem, Problems};

impl Server<'_> {
    pub fn check(&self, id: &str, needs: Needs) -> Result<CheckedEntry, Problems> {
        let library = self.content.library();
        loading::preflight(library, library.find(id)?, needs)
    }

    /// What a start would begin with just now, without the save file.
    pub fn setup(&self, checked: CheckedEntry, presenter: &Presenter) -> SessionSetup {
        let variables = match presenter.playing_session() {
            Some(session) => session.player().lasting_variables(),
            None => self.variables.clone(),
        };
        let setup = SessionSetup::new(checked, self.seed.unwrap_or_else(flags::random_seed), variables);
        SessionSetup { type_speed: presenter.look().settings.type_speed, ..setup }
    }

    /// Has a session write the save file, and resume from it if none has yet. Gives why it does not, if it does not.
    /// The file is the story's or the script's that first wrote it.
    pub fn attach_save_file(&self, setup: &mut SessionSetup) -> Result<Option<String>, Problems> {
        if !matches!(setup.entry.kind, EntryKind::Story | EntryKind::Script) {
            return Ok(Some("only a story or a cue script is".into()));
        }

        match self.save_file.attach_to(setup) {
            Ok(()) => setup.bookmark.take_if(|_| self.has_resumed),
            Err(Problems(problems)) if problems[0].code == Code::AnothersSave => {
                return Ok(Some(problems[0].message.clone()));
            }
            Err(problems) => return Err(problems),
        };
        Ok(None)
    }

    pub fn start(&mut self, request: &StartRequest, presenter: &mut Presenter) -> Result<(), Problems> {
        let checked = self.check(&request.id, Needs::EVERYTHING)?;
        let warnings = checked.warnings.clone();
        let mut setup =
            SessionSetup { can_be_saved: true, skippable: request.skippable, ..self.setup(checked, presenter) };
        let why_unsaved = if request.at > Millis::ZERO {
            Some("it was started part of the way in".into())
        } else {
            self.attach_save_file(&mut setup)?
        };

        let mut driver = Driver::new(Session::start(setup)?, None);
        terminal::tell_all(warnings.iter().chain(driver.session().script_warnings()));
        let mut events = Vec::new();
        driver.start_at(request.at, &mut |event| {
            events.push(event);
            Ok(())
        })?;

        let start_clock = self.make_way_for(driver.session(), presenter)?;
        presenter.start_after(events, driver, start_clock);
        if let Some(why) = why_unsaved.filter(|_| self.save_file.is_named()) {
            let message = format!("`{}` is not being saved to the --save file: {why}", request.id);
            presenter.warn_of(&[Problem::warning(Code::Save, message)]);
        }
        Ok(())
    }

    /// Nothing changes unless all of it can.
    pub fn restore(&mut self, text: &str, presenter: &mut Presenter) -> Result<(), Problems> {
        let mut state = SavedState::from_text(text)?;
        let reseeded = self.content.with_seed(state.seed().unwrap_or_default())?;
        let library = reseeded.as_ref().unwrap_or(&self.content).library();
        let setup = state.take_setup(library, Needs::EVERYTHING)?;
        let session = setup.map(|setup| self.restored_session(setup, presenter)).transpose()?;

        if let Some(session) = session {
            let start_clock = self.make_way_for(&session, presenter)?;
            presenter.restore(&state, Driver::new(session, None), start_clock);
        } else {
            self.stop(presenter)?;
        }

        self.seed = state.seed();
        self.variables = state.variables;
        if let Some(content) = reseeded {
            self.content = content;
            self.follow_content(presenter);
        }
        Ok(())
    }

    fn restored_session(&self, mut setup: SessionSetup, presenter: &Presenter) -> Result<Session, Problems> {
        setup.can_be_saved = true;
        setup.type_speed = presenter.look().settings.type_speed;
        // A save file that cannot be read is left as it is, and is no reason to refuse a state.
        let _ = self.attach_save_file(&mut setup);
        Session::start(SessionSetup { bookmark: None, ..setup })
    }

    fn stop(&mut self, presenter: &mut Presenter) -> Result<(), Problem> {
        presenter.obey(Command::Stop)?;
        self.report(presenter);
        Ok(())
    }

    /// Stops what plays, and gives when the next session's clock is to start.
    fn make_way_for(&mut self, session: &Session, presenter: &mut Presenter) -> Result<StartClock, Problem> {
        self.stop(presenter)?;
        self.has_resumed |= session.setup().tells_checkpoints;
        self.input.note_start();
        self.frames.note_files_in_use(session.files_met(), &[]);
        Ok(if self.arguments.offscreen { StartClock::AtOnce } else { StartClock::AtFirstPicture })
    }
}
