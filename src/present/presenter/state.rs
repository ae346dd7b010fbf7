//! A presenter's session: starting it, moving it in time, and giving it input.

use crate::compose::{Frame, Interaction, Look, Ui};
use crate::loading::CheckedEntry;
use crate::media::Waker;
use crate::model::{Millis, Variables};
use crate::playback::{AutoInput, Command, Event, EventKind};
use crate::present::controls::Controls;
use crate::present::live_sound::LiveSound;
use crate::present::{Input, Streamer};
use crate::session::{Driver, Session, SessionSetup, ignore_event};
use crate::source::{Problem, Problems};

/// Joins a driver to controls, pictures and sound. It reads no clock: its owner tells it how much time has passed.
pub(crate) struct Presenter {
    /// There is none before the first start.
    pub(super) driver: Option<Driver>,
    pub(super) controls: Controls,
    pub(super) streamer: Streamer,
    pub(super) sound: LiveSound,
    pub(super) size: [u32; 2],
    is_paused: bool,
    awaits_first_picture: bool,
    /// What could be pressed in the last frame, for as long as that frame shows the present line or menu.
    pub(super) on_screen: Option<Interaction>,
    events: Vec<Event>,
    /// What stopped the session from going on.
    failure: Option<Problem>,
}

/// When a new session's clock begins to run.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum StartClock {
    AtOnce,
    /// The clock starts when the first picture is on screen, so that no moment goes by unseen.
    AtFirstPicture,
}

impl Presenter {
    pub fn new(look: Look, size: [u32; 2], volume: f64, waker: Waker) -> Self {
        Self {
            driver: None,
            controls: Controls::default(),
            streamer: Streamer::new(look, waker),
            sound: LiveSound::new(volume),
            size,
            is_paused: false,
            awaits_first_picture: false,
            on_screen: None,
            events: Vec::new(),
            failure: None,
        }
    }

    pub fn driver(&self) -> Option<&Driver> {
        self.driver.as_ref()
    }

    pub fn session(&self) -> Option<&Session> {
        self.driver().map(Driver::session)
    }

    pub fn now(&self) -> Millis {
        self.session().map_or(Millis::ZERO, Session::now)
    }

    pub fn is_playing(&self) -> bool {
        self.playing_session().is_some()
    }

    pub fn playing_session(&self) -> Option<&Session> {
        self.session().filter(|session| session.is_playing())
    }

    /// The variables of the session, or those that it has left. There are none before the first.
    pub fn variables(&self) -> Option<&Variables> {
        Some(self.session()?.player().variables())
    }

    pub fn has_events(&self) -> bool {
        !self.events.is_empty()
    }

    /// What has happened since this was last asked.
    pub fn take_events(&mut self) -> Vec<Event> {
        std::mem::take(&mut self.events)
    }

    /// The session stands still from its failure until this is asked.
    pub fn take_failure(&mut self) -> Option<Problem> {
        self.failure.take()
    }
}

/// Starting, stopping and moving in time.
impl Presenter {
    /// Has the pictures that a session would open with made ready, and kept until it starts.
    pub fn preload(&mut self, setup: SessionSetup) -> Result<(), Problem> {
        let mut driver = Driver::new(Session::without_lua(setup)?, None);
        self.streamer.add_pictures_of(driver.session());
        driver.advance(Millis::ZERO, &mut ignore_event)?;

        let first_frame = self.streamer.lay_out(Some(driver.session()), &Ui::default(), self.size, |_| {});
        self.streamer.preload(&driver.session().entry().id, &first_frame);
        Ok(())
    }

    pub fn start(&mut self, driver: Driver, start_clock: StartClock) {
        self.streamer.forget_unmeasured();
        self.streamer.add_pictures_of(driver.session());
        self.streamer.end_preload(&driver.session().entry().id);

        self.driver = Some(driver);
        self.controls = Controls::default();
        self.is_paused = false;
        self.awaits_first_picture = start_clock == StartClock::AtFirstPicture;
        self.note_jump();
        self.advance(Millis::ZERO);
    }

    /// Starts a session that has come some way already, with the events that are to be told of that.
    pub fn start_after(&mut self, events: Vec<Event>, driver: Driver, start_clock: StartClock) {
        self.events.extend(events);
        self.start(driver, start_clock);
    }

    /// Lets go of a session that is over, with its Lua and its content. Its sound fades on.
    pub fn forget_finished_session(&mut self) {
        if !self.is_playing() {
            self.update_sound(Millis::NEVER);
            self.driver = None;
        }
    }

    /// What a session of edited files is to start from.
    pub fn setup_for_replay(&mut self) -> Option<&SessionSetup> {
        // A snapshot would lose its place as soon as its own line was edited.
        self.driver.as_mut()?.take_up_history();
        self.session().map(Session::setup)
    }

    /// Puts a session of edited files in the present one's place, at the same moment. What is sounding goes on.
    pub fn replace_session(&mut self, session: Session) -> Result<(), Problem> {
        let Some(driver) = &mut self.driver else { return Ok(()) };
        driver.replace_session(session)?;
        self.note_replacement();
        Ok(())
    }

    /// Goes on with the same entry as it is in another language, from the same place.
    pub fn change_language(&mut self, checked: CheckedEntry) -> Result<(), Problems> {
        let Some(driver) = &mut self.driver else { return Ok(()) };
        driver.change_language(checked)?;
        self.note_replacement();
        Ok(())
    }

    fn note_replacement(&mut self) {
        if let Some(driver) = &self.driver {
            self.streamer.add_pictures_of(driver.session());
        }
        self.sound.forget_finish();
        self.on_screen = None;
        self.failure = None;
    }

    /// Stops a session that cannot go on, after a warning that says why.
    pub fn abandon(&mut self, problem: &Problem) {
        if let Some(driver) = &mut self.driver {
            driver.warn(problem);
        }
        // A stop is never refused.
        let _ = self.obey(Command::Stop);
    }

    /// Turns problems into warnings among the events.
    pub fn warn_of(&mut self, problems: &[Problem]) {
        let Some(driver) = &mut self.driver else { return };
        for problem in problems {
            driver.warn(problem);
        }
        self.advance(Millis::ZERO);
    }

    pub fn is_paused(&self) -> bool {
        self.is_paused
    }

    pub fn set_paused(&mut self, is_paused: bool) {
        self.is_paused = is_paused;
    }

    pub fn awaits_first_picture(&self) -> bool {
        self.awaits_first_picture
    }

    pub fn note_picture_shown(&mut self) {
        self.awaits_first_picture = false;
    }

    fn clock_runs(&self) -> bool {
        !self.is_paused && !self.awaits_first_picture
    }

    /// Lets time pass, for the controls and, unless it is paused, for the session.
    pub fn pass(&mut self, elapsed: Millis) {
        if !self.is_playing() {
            self.sound.pass_after_finish(elapsed);
        }
        if !self.awaits_first_picture {
            self.controls.note_time_on_screen(elapsed);
        }
        self.advance(if self.clock_runs() { elapsed } else { Millis::ZERO });

        if let Some(driver) = &self.driver
            && let Some(skip) = self.controls.pass(elapsed, driver.session().player())
        {
            // A skip is never refused.
            let _ = self.obey(skip);
        }
    }

    fn advance(&mut self, by: Millis) {
        let Some(driver) = self.driver.as_mut().filter(|_| self.failure.is_none()) else { return };
        if by > Millis::ZERO {
            driver.end_replay();
        }

        let advanced = driver.advance(driver.session().now() + by, &mut |event| {
            match event.kind {
                EventKind::Choices(_) => self.controls.note_new_menu(),
                // It would stay over the game.
                EventKind::OutermostRunFinished { .. } => self.controls.close_backlog(),
                _ => {}
            }
            self.on_screen = None;
            self.events.push(event);
            Ok(())
        });
        self.failure = advanced.err();
    }

    /// Goes to a moment, with the events that `Driver::seek` tells.
    pub fn seek(&mut self, time: Millis) {
        let Some(driver) = &mut self.driver else { return };
        let sought = driver.seek(time, &mut |event| {
            self.events.push(event);
            Ok(())
        });
        self.failure = sought.err();
        self.note_jump();
    }

    /// Goes to a moment, and tells only the checkpoints. `auto_input` answers what waits on the way.
    pub fn scrub(&mut self, time: Millis, auto_input: Option<AutoInput>) {
        let Some(driver) = &mut self.driver else { return };
        driver.set_auto_input(auto_input);
        let sought = driver.seek(time, &mut |event| {
            if matches!(event.kind, EventKind::Checkpoint(_)) {
                self.events.push(event);
            }
            Ok(())
        });
        self.failure = sought.err();
        driver.set_auto_input(None);
        self.note_jump();
    }

    fn note_jump(&mut self) {
        self.controls.note_new_menu();
        self.on_screen = None;
        self.sound.reopen_files();
        self.sound.forget_finish();
    }

    /// How long nothing needs doing after this frame, unless there is input.
    pub fn idle_for(&self, frame: &Frame) -> Millis {
        if self.controls.ui().skip_progress.is_some() {
            return Millis::ZERO;
        }
        match &self.driver {
            Some(driver) if self.clock_runs() && self.is_playing() => frame.still_for.min(driver.due() - self.now()),
            _ => Millis::NEVER,
        }
    }
}

/// Input.
impl Presenter {
    pub fn obey(&mut self, command: Command) -> Result<(), Problem> {
        if let Some(driver) = &mut self.driver {
            driver.obey(command)?;
        }
        self.advance(Millis::ZERO);
        Ok(())
    }

    /// Takes what a person does in a window. Unlike a game, they may act before they have seen a menu.
    pub fn input_from_person(&mut self, input: Input) {
        if let Some(input) = self.session().and_then(|session| self.controls.held_back(input, session.player())) {
            self.input(input);
        }
    }

    /// Input is tested against the last frame. One is laid out only if the present line or menu has had none, as
    /// when a game sends input without asking for frames.
    pub fn input(&mut self, input: Input) {
        let on_screen = match self.on_screen.take() {
            Some(on_screen) => on_screen,
            None => self.lay_out(|_| {}).interaction,
        };
        let Some(driver) = &self.driver else { return };

        let skip_gesture = self.streamer.look().settings.skip_gesture;
        let backlog_before = self.controls.ui().backlog;
        let command = self.controls.handle(input, &on_screen, driver.session(), skip_gesture);

        let may_scroll_menu = matches!(input, Input::Move(_) | Input::Wheel(_) | Input::Release(_));
        let may_change_page = matches!(command, Some(Command::TurnPage { .. } | Command::Confirm));
        let is_still_shown = !may_scroll_menu && !may_change_page && self.controls.ui().backlog == backlog_before;
        self.on_screen = is_still_shown.then_some(on_screen);

        if let Some(command) = command {
            // A key for an option that is not there does nothing.
            let _ = self.obey(command);
        }
        self.pass(Millis::ZERO);
    }
}

/// Sound.
impl Presenter {
    pub fn set_volume(&mut self, volume: f64) {
        self.sound.set_volume(volume);
    }

    /// Has what is sounding read from its files anew.
    pub fn reopen_sounds(&mut self) {
        self.sound.reopen_files();
    }

    /// Tells the audio device where the session is, and that it may go on alone for `lead`.
    pub fn update_sound(&mut self, lead: Millis) {
        if let Some(driver) = self.driver.as_ref().filter(|_| !self.awaits_first_picture) {
            let lead = if self.is_paused { Millis::ZERO } else { lead };
            self.sound.follow(driver.session(), self.streamer.look().settings.levels, lead);
        }
    }

    /// How long sound goes on fading, now that the session is over.
    pub fn sound_fade_left(&self) -> Millis {
        self.session().map_or(Millis::ZERO, |session| self.sound.fade_left(session))
    }
}
