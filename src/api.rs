//! The library's whole public surface. What is here is promised for ever, so there is little of it.

use crate::compose::Look;
use crate::format::LoadOptions;
use crate::loading::{self, Needs};
use crate::media::no_waker;
use crate::model::{self, Millis, Variables};
use crate::playback::{Command, SkipSource};
use crate::present::{Capture, Input, Presenter, StartClock};
use crate::session::{Driver, Session, SessionSetup};
use crate::source::{Code, Problem, Problems, limits};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

/// The size that a long line is cut into pages for, until `render` gives another.
const FIRST_SIZE: [u32; 2] = [1280, 720];

/// Something that is wrong, as a message that names the file, the place and the cure.
#[derive(Clone, Debug)]
pub struct Error(String);

impl Error {
    fn of(problems: impl Into<Problems>) -> Self {
        Self(problems.into().to_string())
    }
}

impl std::fmt::Display for Error {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        out.write_str(&self.0)
    }
}

impl std::error::Error for Error {}

/// Content of any format, by id.
#[derive(Clone)]
pub struct Library(Arc<model::Library>);

impl Library {
    /// Reads files, or folders of them. A fault in one entry is told only when that entry is played.
    pub fn load(paths: impl IntoIterator<Item = impl AsRef<Path>>) -> Result<Self, Error> {
        let paths: Vec<PathBuf> = paths.into_iter().map(|path| path.as_ref().into()).collect();
        loading::load_library(&paths, &LoadOptions::default(), |_| {}).map(Self).map_err(Error::of)
    }

    /// The ids of all that can be played, in the order of the files.
    pub fn ids(&self) -> Vec<&str> {
        self.0.entries().map(|entry| entry.id.as_str()).collect()
    }

    /// Starts a run. The same content, seed and calls always give the same run.
    pub fn play(&self, id: &str, seed: u64) -> Result<Run, Error> {
        let entry = self.0.find(id).map_err(Error::of)?;
        let checked = loading::preflight(&self.0, entry, Needs::PICTURES).map_err(Error::of)?;
        let session = Session::start(SessionSetup::new(checked, seed, Variables::default())).map_err(Error::of)?;

        let look = Look { clear_world: true, ..Look::default() };
        let mut presenter = Presenter::new(look, FIRST_SIZE, 0.0, no_waker());
        presenter.start(Driver::new(session, None), StartClock::AtOnce);
        Ok(Run { presenter, capture: None })
    }
}

/// One playing of something, on the caller's clock. It runs Lua, and leaves sound to the caller, as `audio` events.
pub struct Run {
    presenter: Presenter,
    capture: Option<Capture>,
}

impl Run {
    /// Moves the clock on, and gives the events since the last call. A run that fails is stopped.
    pub fn advance(&mut self, by: Duration) -> Result<Vec<Event>, Error> {
        self.presenter.pass(by.into());
        if let Some(problem) = self.presenter.take_failure() {
            self.presenter.abandon(&problem);
            return Err(Error::of(problem));
        }

        let events = self.presenter.take_events();
        Ok(events.iter().filter_map(|event| Some(Event { json: event.to_json()?, at: event.at })).collect())
    }

    /// Whether the outermost run has yet to finish.
    pub fn is_playing(&self) -> bool {
        self.presenter.is_playing()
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

    /// Draws the present moment: premultiplied RGBA, top row first, clear where the game's own picture shows.
    /// The first call starts the GPU.
    pub fn render(&mut self, width: u32, height: u32) -> Result<Vec<u8>, Error> {
        if ![width, height].iter().all(|side| (1..=limits::SCREEN_SIDE).contains(side)) {
            return Err(Error::of(Problem::error(Code::Limit, "a side of a frame goes from 1 to 16,384, the limit")));
        }
        self.presenter.resize([width, height]);

        let mut pixels = Vec::new();
        let keep = &mut |rgba: &[u8]| {
            pixels.extend_from_slice(rgba);
            Ok(())
        };
        self.presenter.capture(self.capture.get_or_insert_with(Capture::begin), keep).map_err(Error::of)?;
        Ok(pixels)
    }
}

/// Something that happened. It displays as the JSON object that `cutscene trace` prints for it.
#[derive(Clone, Debug)]
pub struct Event {
    json: serde_json::Value,
    at: Millis,
}

impl Event {
    /// The kind of event, such as `line`, `choices` or `finished`.
    pub fn name(&self) -> &str {
        self.text("event").unwrap_or_default()
    }

    /// When it was due, since the run started.
    pub fn time(&self) -> Duration {
        Duration::from_millis(self.at.whole())
    }

    /// A field that is a text, such as a line's `speaker`.
    pub fn text(&self, field: &str) -> Option<&str> {
        self.json[field].as_str()
    }
}

impl std::fmt::Display for Event {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        self.json.fmt(out)
    }
}
