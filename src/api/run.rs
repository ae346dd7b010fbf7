//! One playing, on the caller's clock.

use super::{Error, Event, Library};
use crate::compose::Look;
use crate::loading::{self, Needs};
use crate::media::no_waker;
use crate::model::{Millis, Value, Variables, xy};
use crate::playback::{Command, SkipSource};
use crate::present::{Appearance, Capture, GameInput, Input, Key, Presenter, SavedState, StartClock};
use crate::session::{Driver, Session, SessionSetup};
use crate::source::{BadValue, limits, names};
use serde_json::Value as Json;
use std::time::Duration;

/// The size that a long line is cut into pages for, until `render` gives another.
const FIRST_SIZE: [u32; 2] = [1280, 720];

/// One playing of something, on the caller's clock. It runs Lua, and leaves sound to the caller, as `audio` events.
pub struct Run {
    library: Library,
    presenter: Presenter,
    input: GameInput,
    capture: Option<Capture>,
    last_rendered: Option<Appearance>,
    /// Those of a state that was saved with nothing playing.
    idle_variables: Variables,
}

impl Run {
    fn idle(library: Library) -> Self {
        let look = Look { clear_world: true, settings: library.options.settings.clone(), ..Look::default() };
        Self {
            library,
            presenter: Presenter::new(look, FIRST_SIZE, 0.0, no_waker()),
            input: GameInput::default(),
            capture: None,
            last_rendered: None,
            idle_variables: Variables::default(),
        }
    }

    fn driver_for(&self, setup: SessionSetup) -> Result<Driver, Error> {
        let setup = SessionSetup { can_be_saved: true, type_speed: self.library.options.settings.type_speed, ..setup };
        Ok(Driver::new(Session::start(setup).map_err(Error::of)?, None))
    }

    pub(super) fn start(library: Library, setup: SessionSetup, at: Millis) -> Result<Self, Error> {
        let mut run = Self::idle(library);
        let mut driver = run.driver_for(setup)?;
        let mut events = Vec::new();
        let reached = driver.start_at(at, &mut |event| {
            events.push(event);
            Ok(())
        });

        reached.map_err(Error::of)?;
        run.presenter.start_after(events, driver, StartClock::AtOnce);
        Ok(run)
    }

    pub(super) fn restore(library: Library, mut state: SavedState) -> Result<Self, Error> {
        let mut run = Self::idle(library);
        if let Some(setup) = state.take_setup(&run.library.content, Needs::PICTURES).map_err(Error::of)? {
            let driver = run.driver_for(setup)?;
            run.presenter.restore(&state, driver, StartClock::AtOnce);
        }
        run.idle_variables = state.variables;
        Ok(run)
    }

    /// Moves the clock on, and gives the events since the last call. A run that fails is stopped.
    pub fn advance(&mut self, by: Duration) -> Result<Vec<Event>, Error> {
        self.presenter.pass(by.into());
        self.stop_if_failed()?;
        Ok(self.presenter.take_events().iter().filter_map(Event::of).collect())
    }

    fn stop_if_failed(&mut self) -> Result<(), Error> {
        let Some(problem) = self.presenter.take_failure() else { return Ok(()) };
        self.presenter.abandon(&problem);
        Err(Error::of(problem))
    }

    /// Whether the outermost run has yet to finish.
    pub fn is_playing(&self) -> bool {
        self.presenter.is_playing()
    }

    /// What is on screen, as an object with the fields of the protocol's `status`.
    pub fn status(&self) -> Json {
        self.presenter.status()
    }

    /// Goes on from a line that waits, or turns its page.
    pub fn confirm(&mut self) {
        self.presenter.input(Input::Continue);
    }

    /// Takes one of the options that are shown, counting from 0.
    pub fn choose(&mut self, index: usize) -> Result<(), Error> {
        self.presenter.obey(Command::Choose(index)).map_err(Error::of)
    }

    /// Skips the innermost run, up to its next choice.
    pub fn skip(&mut self) {
        // A skip is never refused.
        let _ = self.presenter.obey(Command::Skip(SkipSource::Program));
    }

    /// Ends every run now, without fades or the remaining lines.
    pub fn stop(&mut self) {
        // Nor is a stop.
        let _ = self.presenter.obey(Command::Stop);
    }

    /// Goes to a time. Forwards, the events on the way are reported. A run that has finished stays so.
    pub fn seek(&mut self, time: Duration) -> Result<(), Error> {
        let time = checked_time(time)?;
        if self.is_playing() {
            self.presenter.seek(time);
        }
        Ok(())
    }

    /// Tells where the pointer is, in the pixels of the last frame, and whether its button is down.
    pub fn set_pointer(&mut self, x: f64, y: f64, is_down: bool) {
        self.input.pointer(xy(x, y), is_down, &mut self.presenter);
    }

    /// Tells whether a key is down: `up`, `down`, `enter`, `escape` or `backlog`.
    pub fn set_key(&mut self, name: &str, is_down: bool) -> Result<(), Error> {
        let key = BadValue::named(name, &Key::NAMES).map_err(|bad| Error::of_usage(bad.sentence_about("the key")))?;
        self.input.key(key, is_down, &mut self.presenter);
        Ok(())
    }

    /// An object with every variable. Once the run is over, it has those that outlive it.
    pub fn variables(&self) -> Json {
        self.lasting_variables().to_json()
    }

    fn lasting_variables(&self) -> &Variables {
        self.presenter.variables().unwrap_or(&self.idle_variables)
    }

    /// Gives a variable a number, a text or a truth, while the run plays. `null` removes it.
    pub fn set_variable(&mut self, name: &str, value: impl Into<Json>) -> Result<(), Error> {
        if !self.is_playing() {
            return Err(Error::of_usage("nothing is playing; give the next run its variables in `Start`"));
        }
        let name = names::composed(name);
        let command = match variable_value(&name, &value.into())? {
            Some(value) => Command::Set { name, value },
            None => Command::Remove(name),
        };
        self.presenter.obey(command).map_err(Error::of)
    }

    /// Changes a setting of this run at once. [`Library::set_setting`] does so for later ones.
    pub fn set_setting(&mut self, name: &str, value: impl Into<Json>) -> Result<(), Error> {
        let mut library = self.library.clone();
        library.set_setting(name, value)?;

        let has_other_language = library.options.language != self.library.options.language;
        if let Some(session) = self.presenter.playing_session().filter(|_| has_other_language) {
            let entry = library.content.find(&session.entry().id).map_err(Error::of)?;
            let checked = loading::preflight(&library.content, entry, Needs::PICTURES).map_err(Error::of)?;
            self.presenter.change_language(checked).map_err(Error::of)?;
        }
        self.presenter.set_settings(library.options.settings.clone());
        self.library = library;
        Ok(())
    }

    /// The present moment as a text, for [`Library::restore`].
    pub fn save(&mut self) -> Result<String, Error> {
        self.stop_if_failed()?;
        let variables = self.lasting_variables().clone();
        self.presenter.save(&variables, Some(self.library.seed)).map_err(Error::of)
    }

    /// Draws the present moment: premultiplied RGBA, top row first, clear where the game's own picture shows.
    /// The first call starts the GPU.
    pub fn render(&mut self, width: u32, height: u32) -> Result<Vec<u8>, Error> {
        self.last_rendered = None;
        Ok(self.render_if_changed(width, height)?.unwrap_or_default())
    }

    /// The same, but it draws and gives nothing if the picture is the one that was rendered last.
    pub fn render_if_changed(&mut self, width: u32, height: u32) -> Result<Option<Vec<u8>>, Error> {
        if ![width, height].iter().all(|side| (1..=limits::SCREEN_SIDE).contains(side)) {
            return Err(Error::of_usage("a side of a frame goes from 1 to 16,384, the limit"));
        }
        self.presenter.resize([width, height]);

        let mut pixels = None;
        let keep = &mut |rgba: &[u8]| {
            pixels = Some(rgba.to_vec());
            Ok(())
        };
        let capture = self.capture.get_or_insert_with(Capture::begin);
        let known = self.last_rendered.take();
        self.last_rendered = Some(self.presenter.capture(capture, known.as_ref(), keep).map_err(Error::of)?);
        Ok(pixels)
    }
}

pub(super) fn checked_time(time: Duration) -> Result<Millis, Error> {
    Millis::checked(Millis::from(time).0).map_err(|bad_value| Error::of_usage(bad_value.sentence_about("the time")))
}

/// There is none for `null`.
pub(super) fn variable_value(name: &str, json: &Json) -> Result<Option<Value>, Error> {
    let bad_value = || Error::of_usage(format!("`{name}` should be a number, a text, true or false"));
    (!json.is_null()).then(|| Value::from_json(json).ok_or_else(bad_value)).transpose()
}
