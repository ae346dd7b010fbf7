//! The loop that answers a game: its commands in order, the events between them, and what goes on in the background.

use super::Arguments;
use super::frames::Frames;
use super::loaded_content::LoadedContent;
use super::outbox::EventOutbox;
use super::pipes::{Incoming, Pipes};
use super::preload_queue::PreloadQueue;
use super::request::{self, ParsedLine, Request};
use crate::app::flags::DefaultSeed;
use crate::app::save_file::SaveFile;
use crate::app::watch::Reloader;
use crate::app::window::{WindowClient, WindowRequest};
use crate::media::Waker;
use crate::model::{Millis, Variables};
use crate::playback::{Command, Event, EventKind};
use crate::present::{Capture, GameInput, Presenter};
use crate::source::{Code, Problem, Problems};
use serde_json::{Value as Json, json};

/// Offscreen, how far sound runs on past the game's last step.
const SOUND_LEAD: Millis = Millis(150.0);

pub(super) enum GameState {
    /// The server has something to do after so long, even if nothing wakes it.
    Connected {
        wake_in: Millis,
    },
    Gone,
}

/// Answers a game's commands, and sends it the events.
pub(super) struct Server<'a> {
    pub arguments: &'a Arguments,
    pub waker: Waker,
    pub content: LoadedContent,
    /// There is one under `--watch`, once something has been loaded.
    pub reloader: Option<Reloader>,
    pub save_file: SaveFile,
    /// Whether the story of the save file has been started, so that the next start of it is a new game.
    pub has_resumed: bool,
    /// The variables as the last session left them.
    pub variables: Variables,
    /// There is none where each start has a seed of its own.
    pub seed: Option<u64>,
    /// There is one offscreen, and none with a window.
    pub capture: Option<Capture>,
    pub frames: Frames,
    pub preloads: PreloadQueue,
    pub input: GameInput,
    pub wanted_size: Option<[u32; 2]>,
    pub is_quitting: bool,
    pipes: Pipes,
    outbox: EventOutbox,
    has_greeted: bool,
    /// The reply to a `preload` whose pictures are still on their way.
    held_reply: Option<Json>,
}

pub(super) fn refusal(why: &str) -> Problems {
    Problem::error(Code::Protocol, why).into()
}

impl<'a> Server<'a> {
    /// `waker` has `serve` called again.
    pub fn new(arguments: &'a Arguments, pipes: Pipes, waker: Waker) -> Self {
        let default_seed = if arguments.offscreen { DefaultSeed::Zero } else { DefaultSeed::Random };
        Self {
            arguments,
            waker,
            content: LoadedContent::new(arguments.load.options_for(&arguments.start)),
            reloader: None,
            save_file: arguments.start.save_file(),
            has_resumed: false,
            variables: arguments.start.variables(),
            seed: arguments.start.fixed_seed(default_seed),
            capture: arguments.offscreen.then(Capture::begin),
            frames: Frames::default(),
            preloads: PreloadQueue::default(),
            input: GameInput::default(),
            wanted_size: None,
            is_quitting: false,
            pipes,
            outbox: EventOutbox::default(),
            has_greeted: false,
            held_reply: None,
        }
    }

    /// Answers the commands that have come.
    pub fn serve(&mut self, presenter: &mut Presenter) -> GameState {
        if !self.has_greeted {
            self.pipes.send(&json!({ "event": "ready", "protocol": 1, "version": env!("CARGO_PKG_VERSION") }));
            self.has_greeted = true;
        }
        self.report(presenter);

        while !self.is_quitting {
            let wake_in = self.work_in_background(presenter);
            if let Some(reply) = &self.held_reply {
                if !presenter.is_preloaded() {
                    return GameState::Connected { wake_in };
                }
                self.pipes.send(reply);
                self.held_reply = None;
            }
            match self.pipes.receive() {
                Incoming::Line(line) => self.answer(&line, presenter),
                Incoming::Nothing => return GameState::Connected { wake_in },
                Incoming::Ended => break,
            }
        }
        GameState::Gone
    }

    /// Does a little of what no command waits for, and gives how soon there is more to do.
    fn work_in_background(&mut self, presenter: &mut Presenter) -> Millis {
        let reload_in = self.reload(presenter);
        let drawn = self.capture.as_mut().and_then(|capture| self.frames.go_on_drawing(presenter, capture));
        let preload_in = self.go_on_preloading(presenter);

        self.report(presenter);
        if let Some(fields) = drawn {
            self.send_event("drawn", fields, presenter);
        }
        reload_in.min(preload_in)
    }

    fn answer(&mut self, line: &[u8], presenter: &mut Presenter) {
        let ParsedLine { number, request, ignored } = request::parse(line);
        let waits_for_pictures =
            matches!(request, Ok(Request::Preload { waits: true, .. })) && !self.arguments.offscreen;

        let outcome = request.and_then(|request| self.perform(request, presenter).map_err(|why| why.to_string()));
        let reply = match outcome {
            Ok(mut fields) => {
                if !ignored.is_empty() {
                    fields["ignored"] = ignored.into();
                }
                joined(json!({ "reply": number, "ok": true }), fields)
            }
            Err(error) => json!({ "reply": number, "ok": false, "error": error }),
        };

        self.report(presenter);
        self.update_sound(presenter);
        if waits_for_pictures {
            self.held_reply = Some(reply);
        } else {
            self.pipes.send(&reply);
        }
    }

    /// A window does this itself.
    pub fn update_sound(&self, presenter: &mut Presenter) {
        if self.arguments.offscreen {
            presenter.update_sound(SOUND_LEAD);
        }
    }

    /// Sends the events so far. A session that cannot go on is stopped, after a warning that says why.
    pub fn report(&mut self, presenter: &mut Presenter) {
        if let Some(problem) = presenter.take_failure() {
            presenter.abandon(&problem);
        }
        for event in presenter.take_events() {
            self.pass_on(event, presenter);
        }
    }

    pub fn pass_on(&mut self, event: Event, presenter: &Presenter) {
        let event = self.save_file.note_or_warn(event);
        if let (EventKind::OutermostRunFinished { .. }, Some(variables)) = (&event.kind, presenter.variables()) {
            self.variables = variables.clone();
        }
        self.outbox.send(&event, &self.pipes);
    }

    /// Sends an event that is no part of any story. The game has asked for it, so it is never dropped.
    pub fn send_event(&self, name: &str, fields: Json, presenter: &Presenter) {
        self.pipes.send(&joined(json!({ "event": name, "t": presenter.now().whole() }), fields));
    }
}

/// An object with the fields of another after its own. `null` has none.
fn joined(mut object: Json, more: Json) -> Json {
    if let (Some(fields), Json::Object(more)) = (object.as_object_mut(), more) {
        fields.extend(more);
    }
    object
}

impl WindowClient for Server<'_> {
    fn update(&mut self, presenter: &mut Presenter) -> Result<WindowRequest, Problems> {
        Ok(match self.serve(presenter) {
            GameState::Gone => WindowRequest::Quit,
            GameState::Connected { wake_in } if presenter.is_playing() => WindowRequest::Show { wake_in },
            GameState::Connected { wake_in } => WindowRequest::Hide { wake_in },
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
